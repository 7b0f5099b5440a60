// Both tools refuse each paragraph. Its comment is a part of our message.

// entry block must have 1 arguments to match function signature
"func.func"() <{sym_name = "f", function_type = (i32) -> ()}> ({
  func.return
}) : () -> ()

// arguments may only have dialect attributes
func.func private @f(i32 {plain})

// results may only have dialect attributes
func.func private @f() -> (i32 {plain})

// expects argument attribute array to have the same number of elements as the number of function 
"func.func"() <{sym_name = "f", sym_visibility = "private", function_type = (i32) -> (), arg_attrs = []}> ({}) : () -> ()

// public
func.func @f()

// has 0 operands
func.func @f() -> i32 {
  %0 = arith.constant 1
  return
}

// func.func
module {
  func.return
}

// 'g' does not reference
func.func @f() {
  call @g() : () -> ()
  return
}

// does not reference a valid function
module @g {}
func.func @f() {
  call @g() : () -> ()
  return
}

// incorrect number of operands for callee
func.func @f(%a: i32) {
  call @f() : () -> ()
  return
}

// mismatched type
func.func @f() {
  %0 = constant @f : (i32) -> ()
  return
}

// callee_operands
func.func @f(%f: (i32) -> (), %a: i64) {
  "func.call_indirect"(%f, %a) : ((i32) -> (), i64) -> ()
  return
}

// si8
%0 = arith.constant 1 : si8

// 'value'
%0 = arith.constant "a" : i32

// needs a splat
%0 = arith.constant dense<[1, 2]> : vector<[2]xi8>

// f32
func.func @f(%a: f32) {
  %0 = arith.addi %a, %a : f32
  return
}

// memref<2xf32>
func.func @f(%a: memref<2xf32>) {
  %0 = math.sin %a : memref<2xf32>
  return
}

// predicate
func.func @f(%a: i8) {
  %0 = "arith.cmpi"(%a, %a) <{predicate = 10}> : (i8, i8) -> i1
  return
}

// 'result'
func.func @f(%a: vector<2xi8>) {
  %0 = "arith.cmpi"(%a, %a) <{predicate = 0}> : (vector<2xi8>, vector<2xi8>) -> i1
  return
}

// shape of operand
func.func @f(%c: vector<3xi1>, %a: vector<2xi8>) {
  %0 = arith.select %c, %a, %a : vector<3xi1>, vector<2xi8>
  return
}

// 'arith.extsi' op
func.func @f(%a: i8) {
  %0 = arith.extsi %a : i8 to i8
  return
}

// 'arith.extf' op
func.func @f(%a: f16) {
  %0 = arith.extf %a : f16 to bf16
  return
}

// 'arith.trunci' op
func.func @f(%a: i8) {
  %0 = arith.trunci %a : i8 to i16
  return
}

// 'arith.extui' op
func.func @f(%a: tensor<2xi8>) {
  %0 = arith.extui %a : tensor<2xi8> to tensor<?xi16>
  return
}

// 'arith.sitofp' op
func.func @f(%a: tensor<2xi8, "code">) {
  %0 = arith.sitofp %a : tensor<2xi8, "code"> to tensor<2xf16>
  return
}

// on one side
func.func @f(%a: i8) {
  %0 = arith.index_cast %a : i8 to i16
  return
}

// other than 'index'
func.func @f(%a: index) {
  %0 = arith.index_cast %a : index to index
  return
}

// 'arith.index_castui' op
func.func @f(%a: memref<2xi8>) {
  %0 = arith.index_castui %a : memref<2xi8> to vector<2xindex>
  return
}

// 'arith.index_cast' op
func.func @f(%a: memref<*xi8>) {
  %0 = arith.index_cast %a : memref<*xi8> to memref<*xindex>
  return
}

// width of
func.func @f(%a: i32) {
  %0 = arith.bitcast %a : i32 to tf32
  return
}

// 'arith.scaling_extf' op
func.func @f(%a: f16, %s: vector<2xf32>) {
  %0 = arith.scaling_extf %a, %s : f16, vector<2xf32> to f32
  return
}

// 'math.fpowi' op
func.func @f(%a: vector<2xf32>, %n: i8) {
  %0 = math.fpowi %a, %n : vector<2xf32>, i8
  return
}

// on one side
func.func @f(%a: i8) {
  %0 = index.casts %a : i8 to i16
  return
}

// 'value'
%0 = complex.constant [1.0 : f32, 2.0] : complex<f32>

// 'value'
%0 = complex.constant [1.0, 2.0, 3.0] : complex<f64>

// requires a complex type on one side
func.func @f(%a: i64) {
  %0 = complex.bitcast %a : i64 to f64
  return
}

// casting bitwidths do not match
func.func @f(%a: i32) {
  %0 = complex.bitcast %a : i32 to complex<f32>
  return
}

// 'value'
%0 = "ub.poison"() <{value = 1}> : () -> i32

// expects number of branch weights to match number of successors: 3 vs 2
func.func @f(%c: i1) {
  cf.cond_br %c weights([1, 2, 3]), ^a, ^a
^a:
  return
}

// branch weights cannot all be zero
func.func @f(%c: i1) {
  cf.cond_br %c weights([0, 0]), ^a, ^a
^a:
  return
}

// 'cf.br' op
func.func @f(%c: i1) {
  cf.br ^a(%c : i1)
^a(%x: i8):
  return
}

// type mismatch for bb argument #0 of successor #1
func.func @f(%n: i8) {
  cf.switch %n : i8, [default: ^b, 1: ^a(%n : i8)]
^a(%x: i1):
  cf.br ^b
^b:
  return
}

// number of case values (2)
func.func @f(%n: i8) {
  "cf.switch"(%n)[^a, ^a] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<2xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^a:
  return
}

// caseOperands count (0) does not match with the total size (1) specified in attribute 'case_oper
func.func @f(%n: i8) {
  "cf.switch"(%n)[^a, ^a] <{case_operand_segments = array<i32: 1>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^a:
  return
}

// end with 'scf.yield'
func.func @f(%n: index) {
  scf.for %i = %n to %n step %n {
    ub.unreachable
  }
  return
}

// along control flow edge from Operation scf.yield to Region #0: region branch point has 0 operan
func.func @f(%n: index) {
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %n) -> index {
  }
  return
}

// expects different type
func.func @f(%n: index) {
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %n) -> index {
    scf.yield %a : i8
  }
  return
}

// must have an else block
func.func @f(%c: i1) {
  %0 = scf.if %c -> i1 {
    scf.yield %c : i1
  }
  return
}

// along control flow edge from Operation scf.yield to parent: region branch point has 1 operands
func.func @f(%c: i1) {
  scf.if %c {
  } else {
    scf.yield %c : i1
  }
  return
}

// 'before' region
func.func @f() {
  scf.while : () -> () {
    scf.yield
  } do {
    scf.yield
  }
  return
}

// along control flow edge from Operation scf.condition to parent: region branch point has 1 opera
func.func @f(%c: i1) {
  scf.while : () -> () {
    scf.condition(%c) %c : i1
  } do {
    scf.yield
  }
  return
}

// duplicate case value: 1
func.func @f(%n: index) {
  scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default {}
  return
}

// 0 case regions but 1 case values
func.func @f(%n: index) {
  "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({ scf.yield }) : (index) -> ()
  return
}

// at least one block
func.func @f() {
  scf.execute_region {}
  return
}

// along control flow edge from Operation scf.yield to parent: successor operand type #0
func.func @f(%n: index) {
  %0 = scf.execute_region -> i32 { scf.yield %n : index }
  return
}

// at least one tuple element
func.func @f() {
  scf.parallel () = () to () step () {}
  return
}

// must be positive
func.func @f(%n: index) {
  %0 = arith.constant 0 : index
  scf.parallel (%i) = (%n) to (%n) step (%0) {}
  return
}

// expects number of results: 1 to be the same as number of reductions: 0
func.func @f(%n: index) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%n : index)
  }
  return
}

// expected two block arguments with type 'index' in the 0-th reduction region
func.func @f(%n: index) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%n : index) { ^a(%x: index): scf.reduce.return %x : index }
  }
  return
}

// type of the reduction inputs
func.func @f(%n: index, %c: i1) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%n : index) { ^a(%x: index, %y: index): scf.reduce.return %c : i1 }
  }
  return
}

// element #0 of attribute 'mapping': must be a device mapping
func.func @f() {
  scf.forall (%i) in (4) {} {mapping = [1]}
  return
}

// must match op rank
func.func @f() {
  scf.forall (%i) in (4) {} {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  return
}

// expected 1 dynamic upper bound values
func.func @f() {
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: -9223372036854775808>}> ({
^a(%i: index):
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}

// expected only ParallelCombiningOpInterface ops
func.func @f() {
  scf.forall (%i) in (4) {
    scf.forall.in_parallel { %0 = index.sizeof }
  }
  return
}

// may only insert into an output
func.func @f(%t: tensor<f32>) {
  %0 = scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<f32> {
    scf.forall.in_parallel {
      "tensor.parallel_insert_slice"(%t, %t) <{operandSegmentSizes = array<i32: 1, 1, 0, 0, 0>, static_offsets = array<i64>, static_sizes = array<i64>, static_strides = array<i64>}> : (tensor<f32>, tensor<f32>) -> ()
    }
  }
  return
}

// pdl.range
func.func private @f(!pdl.range<range<type>>)

// benefit
pdl.pattern : benefit(40000) {
  %0 = operation
  rewrite %0 with "r"
}

// terminate with `pdl.rewrite`
pdl.pattern : benefit(1) {
  %0 = operation "a.b"
  "a.end"(%0) : (!pdl.operation) -> ()
}

// only `pdl` operations
pdl.pattern : benefit(1) {
  %0 = operation
  rewrite %0 { "a.b"() : () -> () }
}

// at least one `pdl.operation`
pdl.pattern : benefit(1) {
  rewrite with "r"
}

// 'pdl.type' op expected a bindable user
pdl.pattern : benefit(1) {
  %t = type
  %0 = operation
  rewrite %0 with "r"
}

// 'pdl.operation' op expected a bindable user
pdl.pattern : benefit(1) {
  %a = operation
  %r = result 0 of %a
  %0 = operation
  rewrite %0 with "r"
}

// connected component
pdl.pattern : benefit(1) {
  %t = type
  %0 = operation -> (%t : !pdl.type)
  %1 = operation -> (%t : !pdl.type)
  rewrite %0 with "r"(%1 : !pdl.operation)
}

// non-empty
pdl.pattern : benefit(1) {
  %0 = operation
  rewrite %0 {}
}

// 0 or 1 blocks
pdl.pattern : benefit(1) {
  %0 = operation
  rewrite %0 { "a.end"() : () -> ()
  ^b: "a.end"() : () -> () }
}

// empty when rewrite is external
pdl.pattern : benefit(1) {
  %0 = operation
  rewrite %0 with "r" { erase %0 }
}

// no external arguments
pdl.pattern : benefit(1) {
  %0 = operation "a.b"
  "pdl.rewrite"(%0) <{operandSegmentSizes = array<i32: 0, 1>}> ({ pdl.erase %0 }) : (!pdl.operation) -> ()
}

// expected constant value
pdl.pattern : benefit(1) {
  %0 = operation
  rewrite %0 { %a = attribute }
}

// only one of
pdl.pattern : benefit(1) {
  %t = type
  %a = attribute : %t = 1
  %0 = operation
  rewrite %0 with "r"
}

// must have an operation name
pdl.pattern : benefit(1) {
  %0 = operation
  rewrite %0 { %1 = operation }
}

// got 1 names and 0 values
pdl.pattern : benefit(1) {
  %0 = "pdl.operation"() <{attributeValueNames = ["a"], operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> !pdl.operation
  rewrite %0 with "r"
}

// when no index is specified
pdl.pattern : benefit(1) {
  %0 = operation
  %1 = "pdl.results"(%0) : (!pdl.operation) -> !pdl.value
  rewrite %0 with "r"
}

// at least one argument or result
pdl.pattern : benefit(1) {
  %0 = operation
  rewrite %0 { apply_native_rewrite "r" }
}

// at least one argument
pdl.pattern : benefit(1) {
  %0 = operation "a.b"
  "pdl.apply_native_constraint"() <{name = "c"}> : () -> ()
  rewrite %0 with "r"
}

// 'pdl.apply_native_constraint' op
pdl.pattern : benefit(1) {
  %0 = operation
  %1 = apply_native_constraint "c"(%0 : !pdl.operation) : !pdl.operation
  rewrite %0 with "r"
}

// no replacement values
pdl.pattern : benefit(1) {
  %x = operand
  %0 = operation(%x : !pdl.value)
  rewrite %0 { replace %0 with (%x : !pdl.value) %0 }
}

// 'pdl.range' op
pdl.pattern : benefit(1) {
  %t = type
  %x = operand : %t
  %0 = operation(%x : !pdl.value)
  rewrite %0 { %1 = range %t, %x : !pdl.type, !pdl.value }
}

// attached to non-pointer LLVM type
func.func private @f(i32 {llvm.noalias})

// does not support properties
func.func @f(%a: i8) {
  %0 = "arith.andi"(%a, %a) <{note}> : (i8, i8) -> i8
  return
}
