// --skip-native-checks
// expect: valid
ml_program.global private mutable @g(dense<4> : tensor<4xi32>) : tensor<?xi32>
ml_program.global public @e(#ml_program.extern : tensor<4xi32>) : tensor<4xi32>
ml_program.global private mutable @u : i32
ml_program.func private @outside(i32) -> i32
ml_program.func @f(%x: i32) -> i32 {
  ml_program.return %x : i32
}
ml_program.subgraph @s() -> i32 {
  %0 = ml_program.token
  %1, %2 = ml_program.global_load_graph @u ordering(() -> !ml_program.token) : i32
  %3 = ml_program.global_store_graph @u = %1 ordering(%0, %2 -> !ml_program.token) : i32
  ml_program.output %1 : i32
}

// -----
// expect: invalid
ml_program.global mutable @g : i32

// -----
// expect: invalid
ml_program.global private @g(1 : i32)

// -----
// expect: invalid
// mlir-opt: 'ml_program.global' op immutable global must have an initial value
ml_program.global private @g : i32

// -----
// expect: invalid
// mlir-opt: 'ml_program.global_load' op undefined global: @g
func.func @f() {
  ml_program.global_load @g : i32
  return
}

// -----
// expect: invalid
// mlir-opt: 'ml_program.global_load' op cannot load from global typed 'i32' as 'f32'
ml_program.global private mutable @g : i32
%0 = ml_program.global_load @g : f32

// -----
// expect: invalid
// mlir-opt: 'ml_program.global_load_const' op cannot load as const from mutable global @g
ml_program.global private mutable @g : i32
%0 = ml_program.global_load_const @g : i32

// -----
// expect: invalid
// mlir-opt: 'ml_program.global_store' op cannot store to an immutable global @g
ml_program.global private @g(1 : i32) : i32
func.func @f(%x: i32) {
  ml_program.global_store @g = %x : i32
  return
}

// -----
// expect: invalid
// mlir-opt: 'ml_program.global_store' op cannot store to a global typed 'i8' from 'i32'
ml_program.global private mutable @g : i8
func.func @f(%x: i32) {
  ml_program.global_store @g = %x : i32
  return
}

// -----
// expect: valid
ml_program.global private mutable @g : i8
module {
  %0 = ml_program.global_load @g : i8
}

// -----
// expect: invalid
// mlir-opt: 'ml_program.global_load_const' op undefined global: @g
ml_program.global private @g(1 : i8) : i8
module {
  %0 = ml_program.global_load_const @g : i8
}

// -----
// expect: invalid
// mlir-opt: 'ml_program.return' op has 0 operands, but enclosing function (@f) returns 1
ml_program.func @f() -> i32 {
  ml_program.return
}

// -----
// expect: invalid
// mlir-opt: type of output operand 0 ('i8') doesn't match function result type ('i32') in function @f
ml_program.subgraph @f(%x: i8) -> i32 {
  ml_program.output %x : i8
}
