// --skip-native-checks
// expect: valid
wasmssa.func exported @f(%a: !wasmssa<local ref to i32> {d.note}) -> i32 attributes {note} {
  %0 = wasmssa.local_get %a : ref to i32
  %1 = wasmssa.local of type i32
  %2 = wasmssa.local_tee %1 : ref to i32 to %0 : i32
  wasmssa.local_set %1 : ref to i32 to %2 : i32
  wasmssa.if %0 : {
    wasmssa.block_return
  } > ^end
^end:
  wasmssa.return %0 : i32
}

// -----
// expect: valid
wasmssa.global exported @g i32 mutable : {
  %0 = wasmssa.const 1 : i32
  wasmssa.return %0 : i32
}
wasmssa.import_global "a" from "m" as @a mutable : i32
wasmssa.import_global "b" from "m" as @b : f64

// -----
// expect: invalid
// mlir-opt: invalid type for wasm.func argument. Expecting !wasm<local T>, got 'i32'
wasmssa.func @f(%a: i32) {
  wasmssa.return
}

// -----
// expect: invalid
// mlir-opt: input type and result type of local.set do not match
func.func @f(%l: !wasmssa<local ref to i32>, %x: f32) {
  wasmssa.local_set %l : ref to i32 to %x : f32
  return
}

// -----
// expect: invalid
// mlir-opt: input type and output type of local.tee do not match
func.func @f(%l: !wasmssa<local ref to i32>, %x: f32) {
  %0 = wasmssa.local_tee %l : ref to i32 to %x : f32
  return
}

// -----
// expect: valid
func.func @f(%k: i32) {
  %0 = wasmssa.extend 16 low bits from %k : i32
  %1 = wasmssa.reinterpret %0 : i32 as f32
  return
}

// -----
// expect: invalid
// mlir-opt: trying to extend the 32 low bits from a 'i32' value is illegal
func.func @f(%k: i32) {
  %0 = wasmssa.extend 32 low bits from %k : i32
  return
}

// -----
// expect: invalid
// mlir-opt: extend op can only take 8, 16 or 32 bits. Got 7
func.func @f(%k: i32) {
  %0 = wasmssa.extend 7 low bits from %k : i32
  return
}

// -----
// expect: invalid
// mlir-opt: reinterpret input and output type should be distinct
func.func @f(%k: i32) {
  %0 = wasmssa.reinterpret %k : i32 as i32
  return
}

// -----
// expect: invalid
// mlir-opt: input type ('i32') and output type ('f64') have incompatible bit widths
func.func @f(%k: i32) {
  %0 = wasmssa.reinterpret %k : i32 as f64
  return
}

// -----
// expect: valid
wasmssa.memory exported @m !wasmssa<limit[0: 16]>
wasmssa.table @t !wasmssa<tabletype !wasmssa.funcref [3:]>
wasmssa.import_func "f" from "m" as @g {type = (i32) -> ()}
wasmssa.func @f() {
  %0 = wasmssa.const 1 : i32
  wasmssa.call @g(%0) : (i32) -> ()
  wasmssa.block : {
    wasmssa.branch_if %0 to level 0 else ^next
  ^next:
    wasmssa.block_return
  } > ^end
^end:
  wasmssa.return
}
