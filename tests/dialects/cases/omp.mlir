// --skip-native-checks
// expect: valid
omp.private {type = private} @p : i32
omp.declare_reduction @r : f32 init {
^entry(%0: f32):
  omp.yield(%0 : f32)
} combiner {
^entry(%0: f32, %1: f32):
  omp.yield(%0 : f32)
}
llvm.func @f(%i: i32, %l: i64, %p: !llvm.ptr, %q: !llvm.ptr<1>) {
  omp.parallel allocate(%i : i32 -> %p : !llvm.ptr) proc_bind(close) private(@p %p -> %0 : !llvm.ptr) private_barrier reduction(mod: task, byref @r %p -> %1, @r %q -> %2 : !llvm.ptr, !llvm.ptr<1>) {
    omp.terminator
  }
  omp.task depend(taskdependin -> %p : !llvm.ptr, taskdependout -> %q : !llvm.ptr<1>) in_reduction(@r %p -> %0 : !llvm.ptr) {
    omp.terminator
  }
  omp.taskgroup task_reduction(@r %p -> %0 : !llvm.ptr) {
    omp.terminator
  }
  omp.taskloop grainsize(strict, %i : i32) in_reduction(@r %p -> %0 : !llvm.ptr) private(@p %p -> %1 : !llvm.ptr) {
    omp.loop_nest (%2) : i32 = (%i) to (%i) step (%i) { omp.yield }
  }
  omp.taskloop num_tasks(%l : i64) {
    omp.loop_nest (%2) : i32 = (%i) to (%i) step (%i) { omp.yield }
  }
  llvm.return
}
// -----
// expect: valid
llvm.func @f(%i: i32, %l: i64, %p: !llvm.ptr) {
  omp.wsloop linear(%p = %i : !llvm.ptr) order(reproducible:concurrent) schedule(static = %i : i32, simd) {
    omp.loop_nest (%0, %1) : i32 = (%i, %i) to (%i, %i) inclusive step (%i, %i) collapse(2) tiles(2, 4) { omp.yield }
  } {linear_var_types = [i32]}
  omp.wsloop schedule(dynamic, monotonic, simd) order(concurrent) {
    omp.loop_nest (%0) : i64 = (%l) to (%l) step (%l) { omp.yield }
  }
  omp.wsloop schedule(auto, nonmonotonic) {
    omp.loop_nest (%0) : i64 = (%l) to (%l) step (%l) { omp.yield }
  }
  omp.simd aligned(%p : !llvm.ptr -> 32) safelen(4) {
    omp.loop_nest (%0) : i32 = (%i) to (%i) step (%i) { omp.yield }
  }
  llvm.return
}
// -----
// expect: valid
llvm.func @copy(!llvm.ptr, !llvm.ptr)
omp.critical.declare @a hint(uncontended, speculative)
llvm.func @f(%b: i1, %i: i32, %p: !llvm.ptr) {
  omp.single copyprivate(%p -> @copy : !llvm.ptr) { omp.terminator }
  omp.atomic.write %p = %i hint(contended) memory_order(release) : !llvm.ptr, i32
  omp.parallel {
    omp.cancel cancellation_construct_type(parallel) if(%b)
    omp.terminator
  }
  llvm.return
}
// -----
// expect: valid
omp.private {type = private} @p : i32
llvm.func @f(%p: !llvm.ptr) {
  %0 = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(always, close, tofrom) capture(ByRef) -> !llvm.ptr
  %1 = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(exit_release_or_enter_alloc) capture(This) members(%0, %0 : [0, 1], [2] : !llvm.ptr, !llvm.ptr) -> !llvm.ptr
  omp.target has_device_addr(%0 -> %2 : !llvm.ptr) map_entries(%1 -> %3 : !llvm.ptr) private(@p %p -> %4 [map_idx=0], @p %p -> %5 : !llvm.ptr, !llvm.ptr) {
    omp.terminator
  }
  omp.target_data use_device_addr(%0 -> %2 : !llvm.ptr) use_device_ptr(%1 -> %3 : !llvm.ptr) {
    omp.terminator
  }
  llvm.return
}
// -----
// expect: valid
func.func @f(%i: i32, %l: i64, %x: index) {
  %0 = omp.new_cli
  %1 = omp.new_cli
  %2 = omp.new_cli
  omp.canonical_loop(%0) %3 : i32 in range(%i) { omp.terminator }
  omp.tile (%1, %2) <- (%0) sizes(%i : i32)
  omp.unroll_heuristic(%1) -> ()
  omp.canonical_loop %3 : i64 in range(%l) { omp.terminator } {note}
  %4 = omp.target_allocmem %i : i32, f32(%i : i32), %x {uniq_name = "a"}
  return
}
// -----
// expect: invalid
// mlir-opt: eager is not a valid hint
omp.critical.declare @a hint(eager)
// -----
// expect: invalid
llvm.func @f(%i: i32) {
  omp.wsloop schedule(auto = %i : i32) { omp.loop_nest (%0) : i32 = (%i) to (%i) step (%i) { omp.yield } }
  llvm.return
}
// -----
// expect: invalid
llvm.func @f(%i: i32) {
  omp.wsloop schedule(static, simd, monotonic) { omp.loop_nest (%0) : i32 = (%i) to (%i) step (%i) { omp.yield } }
  llvm.return
}
// -----
// expect: invalid
llvm.func @f(%i: i32, %l: i64) {
  omp.wsloop { omp.loop_nest (%0) : i32 = (%i) to (%l) step (%i) { omp.yield } }
  llvm.return
}
// -----
// expect: invalid
llvm.func @f(%i: i32) {
  omp.wsloop { omp.loop_nest (%0) : i32 = (%i) to (%i, %i) step (%i) { omp.yield } }
  llvm.return
}
// -----
// expect: invalid
llvm.func @f() {
  omp.parallel private() { omp.terminator }
  llvm.return
}
