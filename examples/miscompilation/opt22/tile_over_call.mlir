// passes: affine-loop-tile{tile-size=2}
// Only loads and stores count as dependences, so the calls change their order.
func.func private @visit(index, index)
func.func @f() {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 4 {
      func.call @visit(%i, %j) : (index, index) -> ()
    }
  }
  return
}
