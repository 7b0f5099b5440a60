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
