// --skip-native-checks
// expect: valid
llvm.func @f(%i: i32, %f: f32, %vi: vector<4xi32>, %vf: vector<4xf32>) {
  %0 = rocdl.raw.buffer.load %vi, %i, %i, %i : f32
  rocdl.raw.buffer.store %vf, %vi, %i, %i, %i : vector<4xf32>
  rocdl.raw.buffer.atomic.fadd %f, %vi, %i, %i, %i : f32
  rocdl.raw.buffer.atomic.fmax %f, %vi, %i, %i, %i : f32
  rocdl.raw.buffer.atomic.smax %i, %vi, %i, %i, %i : i32
  rocdl.raw.buffer.atomic.umin %i, %vi, %i, %i, %i : i32
  %1 = "rocdl.raw.buffer.load"(%vi, %i, %i, %i) {note} : (vector<4xi32>, i32, i32, i32) -> f32
  llvm.return
}
// -----
// expect: invalid
llvm.func @f(%i: i32, %l: i64, %vi: vector<4xi32>) {
  %0 = rocdl.raw.buffer.load %vi, %l, %i, %i : f32
  llvm.return
}
// -----
// expect: invalid
llvm.func @f(%i: i32, %vi: vector<4xi32>) {
  %0 = rocdl.raw.buffer.load %vi, %i, %i, %i {note} : f32
  llvm.return
}
