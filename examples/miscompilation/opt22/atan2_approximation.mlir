// passes: test-math-polynomial-approximation
// The quadrant is taken from a quotient that may be zero, so -pi becomes pi.
func.func @f(%y: f16, %x: f16) -> f16 {
  %r = math.atan2 %y, %x : f16
  return %r : f16
}
