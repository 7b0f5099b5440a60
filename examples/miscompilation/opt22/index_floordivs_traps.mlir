// passes: convert-index-to-llvm
// The arm that is not selected divides the least index by -1, for x = 1 - 2^63 and y = -1.
func.func @f(%x: index, %y: index) -> index {
  %r = index.floordivs %x, %y
  return %r : index
}
