// passes: convert-index-to-llvm
// The dividend is negated, so half of the least index comes out positive.
func.func @f(%x: index) -> index {
  %two = index.constant 2
  %r = index.ceildivs %x, %two
  return %r : index
}
