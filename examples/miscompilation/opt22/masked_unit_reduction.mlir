// passes: canonicalize
// Where the mask is off, the result is the element and not the accumulator.
func.func @f(%v: vector<1x1xi32>, %start: i32, %mask: vector<1x1xi1>) -> i32 {
  %r = vector.mask %mask {
    vector.multi_reduction <add>, %v, %start [0, 1] : vector<1x1xi32> to i32
  } : vector<1x1xi1> -> i32
  return %r : i32
}
