// --skip-native-checks
// expect: valid
func.func @f(%f32: f32) {
  %w = shape.const_witness true
  %r = shape.assuming %w -> (f32) {
    shape.assuming_yield %f32 : f32
  } {tag}
  shape.assuming %w {
  }
  return
}
// -----
// expect: valid
func.func @f() {
  %a = shape.const_shape [2, 3] : !shape.shape
  %b = shape.const_shape {tag} [] : tensor<0xindex>
  %c = shape.const_shape [4, 4] : tensor<2xindex>
  %d = shape.const_size 3
  return
}
// -----
// expect: valid
func.func @f(%t2_index: tensor<2xindex>, %idx: index, %f32: f32) {
  %r:2 = shape.reduce(%t2_index, %idx, %f32) : tensor<2xindex> -> (index, f32) {
  ^bb0(%at: index, %extent: index, %a: index, %b: f32):
    shape.yield %extent, %b : index, f32
  } {tag}
  return
}
// -----
// expect: valid
shape.function_library @library attributes {tag} {
  func @same(%value: !shape.value_shape) -> !shape.shape {
    %r = shape_of %value : !shape.value_shape -> !shape.shape
    return %r : !shape.shape
  }
} mapping {math.absf = @same}
