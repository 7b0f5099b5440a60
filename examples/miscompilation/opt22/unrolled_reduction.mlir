// passes: test-vector-unrolling-patterns{unroll-based-on-type}
// The sum is regrouped, although it has no reassoc.
func.func @f(%v: vector<4xf32>) -> f32 {
  %r = vector.reduction <add>, %v : vector<4xf32> into f32
  return %r : f32
}
