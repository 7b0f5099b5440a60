// Both tools accept each paragraph, though it is close to something that they refuse.

// a call's argument attributes are not counted
func.func @f(%a: i1) {
  call @f(%a) {arg_attrs = [{a}, {b}]} : (i1) -> ()
  return
}

// only a scalar constant must be signless
%0 = arith.constant dense<1> : vector<2xsi8>

// a dynamic constant from a resource
%0 = arith.constant dense_resource<blob> : tensor<?xi8>

// a cast may change a memref's layout
func.func @f(%a: memref<2xi8>) {
  %0 = arith.index_cast %a : memref<2xi8> to memref<2xindex, strided<[2]>>
  return
}

// tf32 has 19 bits
func.func @f(%a: i19) {
  %0 = arith.bitcast %a : i19 to tf32
  return
}

// no weights
func.func @f(%c: i1) {
  cf.cond_br %c weights([]), ^a, ^a
^a:
  return
}

// cf.switch may repeat a case
func.func @f(%n: i8) {
  cf.switch %n : i8, [default: ^a, 1: ^a, 1: ^a]
^a:
  return
}

// scf.for may have a step of zero
func.func @f(%n: index) {
  %0 = arith.constant 0 : index
  scf.for %i = %n to %n step %0 {}
  return
}

// any terminator may end scf.execute_region
func.func @f(%n: index) {
  %0 = scf.execute_region -> i32 { "a.end"(%n) : (index) -> () }
  return
}

// a mask is not a dimension
func.func @f() {
  scf.forall (%i) in (4) {} {mapping = [#gpu.thread<linear_dim_0>, #gpu.mask<15>]}
  return
}

// a write to a shared tensor
func.func @f(%t: tensor<f32>) {
  %0 = scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<f32> {
    scf.forall.in_parallel {
      "tensor.parallel_insert_slice"(%t, %out) <{operandSegmentSizes = array<i32: 1, 1, 0, 0, 0>, static_offsets = array<i64>, static_sizes = array<i64>, static_strides = array<i64>}> : (tensor<f32>, tensor<f32>) -> ()
    }
  }
  return
}

// two roots joined by an operand
pdl.pattern : benefit(1) {
  %x = operand
  %0 = operation(%x : !pdl.value)
  %1 = operation(%x : !pdl.value)
  rewrite %0 with "r"(%1 : !pdl.operation)
}

// an exponent of a dynamic shape
func.func @f(%a: tensor<2xf32>, %n: tensor<?xi8>) {
  %0 = math.fpowi %a, %n : tensor<2xf32>, tensor<?xi8>
  return
}

// a cast to a memref of a dynamic shape
func.func @f(%a: memref<2xi32>) {
  %0 = arith.bitcast %a : memref<2xi32> to memref<?xf32>
  return
}

// no segment sizes where every group is empty
pdl.pattern : benefit(1) {
  %0 = "pdl.operation"() <{attributeValueNames = []}> : () -> !pdl.operation
  rewrite %0 with "r"
}
