// expect: valid
pdl_interp.func @f(%r: !pdl.range<operation>, %t: !pdl.type, %a: !pdl.attribute, %v: !pdl.value) {
  pdl_interp.foreach %o : !pdl.operation in %r {
    %0 = pdl_interp.create_operation "d.op"(%v : !pdl.value) {"a" = %a} -> (%t : !pdl.type) {note}
    pdl_interp.continue
  } {note} -> ^end
^end:
  pdl_interp.finalize
}

// -----
// expect: valid
func.func @f(%v: !pdl.value, %vs: !pdl.range<value>) {
  %0 = pdl_interp.get_value_type of %v : !pdl.type
  %1 = pdl_interp.get_value_type of %vs : !pdl.range<type>
  %2 = pdl_interp.create_range %0, %1 : !pdl.type, !pdl.range<type>
  return
}

// -----
// expect: valid
func.func @f(%o: !pdl.operation) {
  pdl_interp.switch_operand_count of %o to dense<[0, 2]> : vector<2xi32>(^end, ^end) -> ^end
^end:
  return
}

// -----
// expect: invalid
// mlir-opt: 'pdl_interp.switch_type' op expected number of cases to match the number of case values, got 1 but expected 2
func.func @f(%t: !pdl.type) {
  pdl_interp.switch_type %t to [i32, f32](^end) -> ^end
^end:
  return
}

// -----
// expect: invalid
// mlir-opt: 'pdl_interp.create_range' op expected operand to have element type '!pdl.type', but got '!pdl.value'
func.func @f(%t: !pdl.type, %v: !pdl.value) {
  %0 = pdl_interp.create_range %t, %v : !pdl.type, !pdl.value
  return
}

// -----
// expect: invalid
// mlir-opt: 'pdl_interp.get_value_type' op failed to verify that `value` type matches arity of `result`
func.func @f(%vs: !pdl.range<value>) {
  %0 = "pdl_interp.get_value_type"(%vs) : (!pdl.range<value>) -> !pdl.type
  return
}

// -----
// expect: invalid
// mlir-opt: 'pdl_interp.create_operation' op with inferred results cannot also have explicit result types
func.func @f(%t: !pdl.type) {
  %0 = "pdl_interp.create_operation"(%t) <{inferredResultTypes, inputAttributeNames = [], name = "d.op", operandSegmentSizes = array<i32: 0, 0, 1>}> : (!pdl.type) -> !pdl.operation
  return
}

// -----
// expect: invalid
// mlir-opt: 'pdl_interp.foreach' op requires exactly one argument
func.func @f(%r: !pdl.range<operation>) {
  "pdl_interp.foreach"(%r)[^end] ({
    pdl_interp.continue
  }) : (!pdl.range<operation>) -> ()
^end:
  return
}

// -----
// expect: invalid
// mlir-opt: 'pdl_interp.foreach' op operand must be a range of loop variable type
func.func @f(%r: !pdl.range<operation>) {
  "pdl_interp.foreach"(%r)[^end] ({
  ^body(%x: !pdl.value):
    pdl_interp.continue
  }) : (!pdl.range<operation>) -> ()
^end:
  return
}
