// --skip-native-checks
// expect: valid
func.func private @g()
acc.routine @a func(@g) bind("name", @other [#acc.device_type<nvidia>]) gang
acc.routine @b func(@g) gang(dim: 1 : i64) nohost
acc.routine @c func(@g) gang([#acc.device_type<host>], dim: 2 [#acc.device_type<nvidia>])
acc.routine @d func(@g) worker([#acc.device_type<host>]) seq([#acc.device_type<nvidia>])
acc.routine @e func(@g) vector implicit
// -----
// expect: valid
func.func @f(%i: i32, %l: i64, %x: index, %p: !llvm.ptr, %m: memref<8xf32>) {
  %0 = acc.copyin varPtr(%m : memref<8xf32>) async -> memref<8xf32>
  %1 = acc.create var(%m : memref<8xf32>) varType(tensor<8xf32>) async(%i : i32, %x : index [#acc.device_type<nvidia>]) -> memref<8xf32>
  %2 = acc.present varPtr(%p : !llvm.ptr) varType(i32) -> !llvm.ptr
  acc.enter_data async wait dataOperands(%0 : memref<8xf32>)
  acc.exit_data async(%i : i32) wait(%i, %l : i32, i64) dataOperands(%0 : memref<8xf32>)
  acc.copyout accPtr(%0 : memref<8xf32>) async to varPtr(%m : memref<8xf32>)
  acc.delete accVar(%1 : memref<8xf32>)
  return
}
// -----
// expect: valid
func.func @f(%i: i32, %l: i64, %x: index) {
  acc.parallel wait async { acc.yield }
  acc.parallel wait([#acc.device_type<host>], {devnum: %i : i32, %l : i64} [#acc.device_type<nvidia>], {%i : i32}) { acc.yield }
  acc.kernels num_gangs({%i : i32, %i : i32}, {%x : index} [#acc.device_type<nvidia>]) num_workers(%i : i32) wait({%i : i32}) { acc.terminator }
  return
}
// -----
// expect: valid
func.func @f(%i: i32, %l: i64, %x: index) {
  acc.loop combined(parallel) gang worker vector(%i : i32) tile({%i : i32, %i : i32}) control(%0 : i32, %1 : index) = (%i, %x : i32, index) to (%i, %x : i32, index) step (%i, %x : i32, index) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>], inclusiveUpperbound = array<i1: true, true>}
  acc.loop gang([#acc.device_type<host>], {num=%i : i32, static=%l : i64} [#acc.device_type<nvidia>]) control(%0 : i32) = (%i : i32) to (%i : i32) step (%i : i32) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  acc.loop gang({dim=%i : i32}) control(%0 : i32) = (%i : i32) to (%i : i32) step (%i : i32) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  acc.loop gang([#acc.device_type<host>]) control(%0 : i32) = (%i : i32) to (%i : i32) step (%i : i32) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}
// -----
// expect: invalid
func.func @f() {
  acc.parallel num_gangs({}) { acc.yield }
  return
}
// -----
// expect: invalid
func.func @f(%f: f32) {
  acc.parallel async(%f : f32) { acc.yield }
  return
}
// -----
// expect: invalid
func.func @f(%i: i32) {
  acc.loop gang({size=%i : i32}) { acc.yield }
  return
}
// -----
// expect: invalid
func.func @f(%i: i32) {
  %0 = acc.copyin varPtr(%i : i32) -> i32
  return
}
