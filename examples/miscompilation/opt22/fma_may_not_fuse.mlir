// passes: convert-vector-to-llvm
// The documentation promises llvm.fma, but the pass gives llvm.fmuladd, which may round twice.
func.func @f(%x: vector<1xf32>, %y: vector<1xf32>) -> vector<1xf32> {
  %r = vector.fma %x, %x, %y : vector<1xf32>
  return %r : vector<1xf32>
}
