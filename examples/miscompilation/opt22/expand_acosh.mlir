// passes: math-expand-ops
// The square in log(x + sqrt(x * x - 1)) overflows long before the result does.
func.func @f(%x: f16) -> f16 {
  %r = math.acosh %x : f16
  return %r : f16
}
