// expect: invalid
// mlir-opt: 'vector.bitcast' op dimension size mismatch at: 0
func.func @f(%q: vector<2x4xf32>) {
  %0 = vector.bitcast %q : vector<2x4xf32> to vector<4x4xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.bitcast' op source/result bitwidth of the minor 1-D vectors must be equal
func.func @f(%v: vector<4xf32>) {
  %0 = vector.bitcast %v : vector<4xf32> to vector<4xi16>
  return
}

// -----
// expect: valid
func.func @f(%v: vector<4xf32>) {
  %0 = vector.bitcast %v : vector<4xf32> to vector<2xindex>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.bitcast' op source/result bitwidth of the 0-D vector element types must be equal
func.func @f(%z: vector<f32>) {
  %0 = vector.bitcast %z : vector<f32> to vector<i16>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.broadcast' op source type is not a vector
func.func @f(%t: tensor<8xf32>) {
  %0 = vector.broadcast %t : tensor<8xf32> to vector<8xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.broadcast' op source rank higher than destination rank
func.func @f(%q: vector<2x4xf32>) {
  %0 = vector.broadcast %q : vector<2x4xf32> to vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.broadcast' op dimension mismatch ([4] vs. 4)
func.func @f(%s: vector<[4]xf32>) {
  %0 = vector.broadcast %s : vector<[4]xf32> to vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.shape_cast' op has different source and result element types
func.func @f(%v: vector<4xf32>) {
  %0 = vector.shape_cast %v : vector<4xf32> to vector<4xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.shape_cast' op has different number of elements at source (4) and result (6)
func.func @f(%v: vector<4xf32>) {
  %0 = vector.shape_cast %v : vector<4xf32> to vector<2x3xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.shape_cast' op has different number of scalable dims at source (1) and result (0)
func.func @f(%s: vector<[4]xf32>) {
  %0 = vector.shape_cast %s : vector<[4]xf32> to vector<2x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transpose' op vector result rank mismatch: 1
func.func @f(%q: vector<2x4xf32>) {
  %0 = vector.transpose %q, [1, 0] : vector<2x4xf32> to vector<8xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transpose' op transposition length mismatch: 1
func.func @f(%q: vector<2x4xf32>) {
  %0 = vector.transpose %q, [0] : vector<2x4xf32> to vector<4x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transpose' op transposition index out of range: -1
func.func @f(%q: vector<2x4xf32>) {
  %0 = vector.transpose %q, [-1, 0] : vector<2x4xf32> to vector<4x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transpose' op duplicate position index: 1
func.func @f(%r: vector<2x2xf32>) {
  %0 = vector.transpose %r, [1, 1] : vector<2x2xf32> to vector<2x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transpose' op dimension size mismatch at: 1
func.func @f(%q: vector<2x4xf32>) {
  %0 = vector.transpose %q, [1, 0] : vector<2x4xf32> to vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.shuffle' op rank mismatch
func.func @f(%v: vector<4xf32>, %q: vector<2x4xf32>) {
  %0 = vector.shuffle %v, %q [0] : vector<4xf32>, vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.shuffle' op dimension mismatch
func.func @f(%q: vector<2x4xf32>, %p: vector<4x2xf32>) {
  %0 = vector.shuffle %p, %q [0] : vector<4x2xf32>, vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.shuffle' op invalid mask length
func.func @f(%v: vector<4xf32>) {
  %0 = "vector.shuffle"(%v, %v) <{mask = array<i64>}> : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.shuffle' op mask length mismatch
func.func @f(%v: vector<4xf32>) {
  %0 = "vector.shuffle"(%v, %v) <{mask = array<i64: 0>}> : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.shuffle' op mask index #2 out of range
func.func @f(%z: vector<f32>) {
  %0 = vector.shuffle %z, %z [0, 2] : vector<f32>, vector<f32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.shuffle' op inferred type(s) 'vector<1xf32>' are incompatible with return type(s) of operation 'vector<[1]xf32>'
func.func @f(%v: vector<4xf32>) {
  %0 = "vector.shuffle"(%v, %v) <{mask = array<i64: 0>}> : (vector<4xf32>, vector<4xf32>) -> vector<[1]xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.interleave' op failed to verify that type of 'result' is double the width of the inputs
func.func @f(%v: vector<4xf32>) {
  %0 = vector.interleave %v, %v : vector<4xf32> -> vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.deinterleave' op failed to verify that the trailing dimension of the results is half the width of source trailing dimension
func.func @f(%v: vector<4xf32>) {
  %0, %1 = vector.deinterleave %v : vector<4xf32> -> vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.deinterleave' op failed to verify that the trailing dimension of the source vector has an even number of elements
func.func @f(%x: f32) {
  %0 = vector.broadcast %x : f32 to vector<3xf32>
  %1, %2 = vector.deinterleave %0 : vector<3xf32> -> vector<1xf32>
  return
}

// -----
// expect: invalid
func.func @f(%x: f32) {
  %0 = "vector.from_elements"(%x) : (f32) -> vector<2xf32>
  return
}

// -----
// expect: invalid
func.func @f(%v: vector<4xf32>) {
  %0 = "vector.to_elements"(%v) : (vector<4xf32>) -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.print' op failed to verify that `source` or `punctuation` are not set when printing strings
func.func @f(%x: f32) {
  vector.print %x : f32 str "x"
  return
}

// -----
// expect: invalid
// mlir-opt: expected a scalar instead of a 0-d vector as the result type
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract %v[0] : vector<f32> from vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.extract' op mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position) -- this can only happen due to an incorrect fold/rewrite
func.func @f(%n: index, %v: vector<4xf32>) {
  %0 = "vector.extract"(%v, %n) <{static_position = array<i64: 0>}> : (vector<4xf32>, index) -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.extract' op expected position attribute of rank no greater than vector rank
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract %v[0, 0] : f32 from vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.extract' op expected position attribute #2 to be a non-negative integer smaller than the corresponding vector dimension or poison (-1)
func.func @f(%q: vector<2x4xf32>) {
  %0 = vector.extract %q[0, 4] : f32 from vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.extract' op inferred type(s) 'vector<4xf32>' are incompatible with return type(s) of operation 'f32'
func.func @f(%q: vector<2x4xf32>) {
  %0 = vector.extract %q[0] : f32 from vector<2x4xf32>
  return
}

// -----
// expect: valid
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract %v[0] : vector<1xf32> from vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected a scalar instead of a 0-d vector as the source operand
func.func @f(%z: vector<f32>, %v: vector<4xf32>) {
  %0 = vector.insert %z, %v[0] : vector<f32> into vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.insert' op expected position attribute of rank no greater than dest vector rank
func.func @f(%x: f32, %v: vector<4xf32>) {
  %0 = vector.insert %x, %v[0, 0] : f32 into vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.insert' op expected position attribute rank + source rank to match dest vector rank
func.func @f(%v: vector<4xf32>, %q: vector<2x4xf32>) {
  %0 = vector.insert %v, %q[0, 0] : vector<4xf32> into vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.insert' op expected position attribute rank to match the dest vector rank
func.func @f(%x: f32, %q: vector<2x4xf32>) {
  %0 = vector.insert %x, %q[0] : f32 into vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.insert' op expected position attribute #2 to be a non-negative integer smaller than the corresponding dest vector dimension
func.func @f(%x: f32, %q: vector<2x4xf32>) {
  %0 = vector.insert %x, %q[0, -2] : f32 into vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.scalable.extract' op failed to verify that position is a multiple of the result length.
func.func @f(%s: vector<[4]xf32>) {
  %0 = vector.scalable.extract %s[1] : vector<2xf32> from vector<[4]xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.scalable.insert' op failed to verify that position is a multiple of the source length.
func.func @f(%v: vector<4xf32>, %s: vector<[4]xf32>) {
  %0 = vector.scalable.insert %v, %s[2] : vector<4xf32> into vector<[4]xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.extract_strided_slice' op expected offsets, sizes and strides attributes of same size
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [], strides = [1]} : vector<4xf32> to vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.extract_strided_slice' op expected offsets attribute of rank no greater than vector rank
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [0, 0], sizes = [1, 1], strides = [1, 1]} : vector<4xf32> to vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.extract_strided_slice' op expected offsets dimension 0 to be confined to [0, 4)
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [4], sizes = [1], strides = [1]} : vector<4xf32> to vector<1xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.extract_strided_slice' op expected sizes dimension 0 to be confined to [1, 5)
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [5], strides = [1]} : vector<4xf32> to vector<5xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.extract_strided_slice' op expected strides to be confined to [1, 2)
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [2]} : vector<4xf32> to vector<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.extract_strided_slice' op expected sum(offsets, sizes) dimension 0 to be confined to [1, 5)
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.extract_strided_slice' op expected result type to be 'vector<1x4xf32>'
func.func @f(%q: vector<2x4xf32>) {
  %0 = vector.extract_strided_slice %q {offsets = [0], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.extract_strided_slice' op expected size at idx=0 to match the corresponding base size from the input vector (2 vs 4)
func.func @f(%s: vector<[4]xf32>) {
  %0 = vector.extract_strided_slice %s {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.insert_strided_slice' op expected offsets of same size as destination vector rank
func.func @f(%v: vector<4xf32>, %q: vector<2x4xf32>) {
  %0 = vector.insert_strided_slice %v, %q {offsets = [0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.insert_strided_slice' op expected strides of same size as source vector rank
func.func @f(%v: vector<4xf32>, %q: vector<2x4xf32>) {
  %0 = vector.insert_strided_slice %v, %q {offsets = [0, 0], strides = []} : vector<4xf32> into vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.insert_strided_slice' op expected source rank to be no greater than destination rank
func.func @f(%v: vector<4xf32>, %q: vector<2x4xf32>) {
  %0 = vector.insert_strided_slice %q, %v {offsets = [0], strides = [1, 1]} : vector<2x4xf32> into vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.insert_strided_slice' op expected offsets dimension 0 to be confined to [0, 2)
func.func @f(%v: vector<4xf32>, %q: vector<2x4xf32>) {
  %0 = vector.insert_strided_slice %v, %q {offsets = [2, 0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.insert_strided_slice' op expected sum(offsets, source vector shape) dimension 1 to be confined to [1, 5)
func.func @f(%v: vector<4xf32>, %q: vector<2x4xf32>) {
  %0 = vector.insert_strided_slice %v, %q {offsets = [0, 1], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.insert_strided_slice' op mismatching scalable flags (at source vector idx=0)
func.func @f(%v: vector<4xf32>, %s: vector<[4]xf32>) {
  %0 = vector.insert_strided_slice %v, %s {offsets = [0], strides = [1]} : vector<4xf32> into vector<[4]xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.insert_strided_slice' op expected size at idx=0 to match the corresponding base size from the input vector (2 vs 4)
func.func @f(%x: f32, %s: vector<[4]xf32>) {
  %0 = vector.broadcast %x : f32 to vector<[2]xf32>
  %1 = vector.insert_strided_slice %0, %s {offsets = [0], strides = [1]} : vector<[2]xf32> into vector<[4]xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.reduction' op unsupported reduction rank: 2
func.func @f(%q: vector<2x4xf32>) {
  %0 = vector.reduction <add>, %q : vector<2x4xf32> into f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.reduction' op unsupported reduction type ''f32'' for kind 'xor'
func.func @f(%v: vector<4xf32>) {
  %0 = vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.reduction' op unsupported reduction type ''i32'' for kind 'maximumf'
func.func @f(%w: vector<4xi32>) {
  %0 = vector.reduction <maximumf>, %w : vector<4xi32> into i32
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.multi_reduction' op destination type 'vector<4xf32>' is incompatible with source type 'vector<2x4xf32>'
func.func @f(%v: vector<4xf32>, %q: vector<2x4xf32>) {
  %0 = vector.multi_reduction <add>, %q, %v [1] : vector<2x4xf32> to vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.scan' op reduction dimension 2 has to be less than 2
func.func @f(%v: vector<4xf32>, %q: vector<2x4xf32>) {
  %0:2 = vector.scan <add>, %q, %v {inclusive = true, reduction_dim = 2} : vector<2x4xf32>, vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.scan' op initial value rank 2 has to be equal to 1
func.func @f(%q: vector<2x4xf32>) {
  %0:2 = vector.scan <add>, %q, %q {inclusive = true, reduction_dim = 0} : vector<2x4xf32>, vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.scan' op incompatible input/initial value shapes
func.func @f(%v: vector<4xf32>, %q: vector<2x4xf32>) {
  %0:2 = vector.scan <add>, %q, %v {inclusive = true, reduction_dim = 1} : vector<2x4xf32>, vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.scan' op unsupported reduction type 'f32' for kind 'minsi'
func.func @f(%v: vector<4xf32>, %q: vector<2x4xf32>) {
  %0:2 = vector.scan <minsi>, %q, %v {inclusive = true, reduction_dim = 0} : vector<2x4xf32>, vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.outerproduct' op expected 1-d vector for operand #1
func.func @f(%v: vector<4xf32>, %q: vector<2x4xf32>) {
  %0 = vector.outerproduct %q, %v : vector<2x4xf32>, vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.outerproduct' op expected 1-d vector for operand #2
func.func @f(%v: vector<4xf32>, %q: vector<2x4xf32>) {
  %0 = vector.outerproduct %v, %q : vector<4xf32>, vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.outerproduct' op expected 2-d vector result
func.func @f(%v: vector<4xf32>) {
  %0 = "vector.outerproduct"(%v, %v) : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.outerproduct' op expected 1-d vector result
func.func @f(%x: f32, %v: vector<4xf32>) {
  %0 = "vector.outerproduct"(%v, %x) : (vector<4xf32>, f32) -> vector<4x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.outerproduct' op expected #1 operand dim to match result dim #1
func.func @f(%v: vector<4xf32>) {
  %0 = "vector.outerproduct"(%v, %v) : (vector<4xf32>, vector<4xf32>) -> vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.outerproduct' op expected #2 operand dim to match result dim #2
func.func @f(%v: vector<4xf32>) {
  %0 = "vector.outerproduct"(%v, %v) : (vector<4xf32>, vector<4xf32>) -> vector<4x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.outerproduct' op expected either both or only #2 operand dim to be scalable
func.func @f(%v: vector<4xf32>, %s: vector<[4]xf32>) {
  %0 = vector.outerproduct %s, %v : vector<[4]xf32>, vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.outerproduct' op expected operand #3 of same type as result type
func.func @f(%x: f32, %v: vector<4xf32>, %q: vector<2x4xf32>) {
  %0 = "vector.outerproduct"(%v, %x, %q) : (vector<4xf32>, f32, vector<2x4xf32>) -> vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.outerproduct' op unsupported outerproduct type
func.func @f(%v: vector<4xf32>) {
  %0 = vector.outerproduct %v, %v {kind = #vector.kind<or>} : vector<4xf32>, vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.contract' op expected an indexing map for each vector operand
func.func @f(%x: f32, %v: vector<4xf32>) {
  %0 = vector.contract {indexing_maps = [], iterator_types = []} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----
// expect: invalid
// mlir-opt: unexpected iterator_type (window)
func.func @f(%x: f32, %v: vector<4xf32>) {
  %0 = vector.contract {indexing_maps = [], iterator_types = ["window"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.contract' op expected indexing map 0 to have no symbols
func.func @f(%x: f32, %v: vector<4xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i)[s] -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.contract' op expected indexing map 1 to have 1 number of inputs
func.func @f(%x: f32, %v: vector<4xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.contract' op expected indexing map 2 to have 0 number of outputs
func.func @f(%x: f32, %v: vector<4xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["reduction"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.contract' op expected indexing map 0 to be a projected permutation of its inputs
func.func @f(%x: f32, %v: vector<4xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.contract' op expected at least one contracting dimension pair
func.func @f(%x: f32, %v: vector<4xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["parallel"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.contract' op invalid contracting dimension map
func.func @f(%x: f32, %q: vector<2x4xf32>, %r: vector<2x2xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]} %q, %r, %x : vector<2x4xf32>, vector<2x2xf32> into f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.contract' op invalid batch dimension map
func.func @f(%v: vector<4xf32>, %q: vector<2x4xf32>, %r: vector<2x2xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]} %q, %r, %v : vector<2x4xf32>, vector<2x2xf32> into vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.contract' op invalid accumulator/result vector shape
func.func @f(%v: vector<4xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["reduction"]} %v, %v, %v : vector<4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.contract' op invalid accumulator/result vector shape, expected: 'vector<2xf32>'
func.func @f(%v: vector<4xf32>, %q: vector<2x4xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} %q, %v, %v : vector<2x4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.contract' op expected all dimensions to be either a LHS or a RHS dimension
func.func @f(%v: vector<4xf32>, %q: vector<2x4xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i, j, l) -> (i, j)>, affine_map<(i, j, l) -> (j)>, affine_map<(i, j, l) -> (l)>], iterator_types = ["parallel", "reduction", "parallel"]} %q, %v, %v : vector<2x4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.contract' op invalid indexing maps are non-invertible
func.func @f(%x: f32, %v: vector<4xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.contract' op unsupported contraction type
func.func @f(%x: f32, %v: vector<4xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<and>} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.load' op most minor memref dim must have unit stride
func.func @f(%n: index, %ms: memref<8xf32, strided<[2]>>) {
  %0 = vector.load %ms[%n] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----
// expect: valid
func.func @f(%n: index, %ms: memref<8xf32, strided<[2]>>) {
  %0 = vector.load %ms[%n] : memref<8xf32, strided<[2]>>, vector<1xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.load' op destination memref has lower rank than the result vector
func.func @f(%n: index, %m: memref<8xf32>) {
  %0 = vector.load %m[%n] : memref<8xf32>, vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.load' op base memref and result vector types should match
func.func @f(%n: index, %mv: memref<8xvector<4xf32>>) {
  %0 = vector.load %mv[%n] : memref<8xvector<4xf32>>, vector<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.load' op base and result element types should match
func.func @f(%n: index, %m: memref<8xf32>) {
  %0 = vector.load %m[%n] : memref<8xf32>, vector<4xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.load' op requires 1 indices
func.func @f(%m: memref<8xf32>) {
  %0 = vector.load %m[] : memref<8xf32>, vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.store' op source memref has lower rank than the vector to store
func.func @f(%n: index, %q: vector<2x4xf32>, %m: memref<8xf32>) {
  vector.store %q, %m[%n] : memref<8xf32>, vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.store' op base and valueToStore element type should match
func.func @f(%n: index, %w: vector<4xi32>, %m: memref<8xf32>) {
  vector.store %w, %m[%n] : memref<8xf32>, vector<4xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.maskedload' op base and result element type should match
func.func @f(%n: index, %w: vector<4xi32>, %b: vector<4xi1>, %m: memref<8xf32>) {
  %0 = vector.maskedload %m[%n], %b, %w : memref<8xf32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.maskedload' op expected result shape to match mask shape
func.func @f(%n: index, %v: vector<4xf32>, %b2: vector<2xi1>, %m: memref<8xf32>) {
  %0 = vector.maskedload %m[%n], %b2, %v : memref<8xf32>, vector<2xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.maskedload' op expected pass_thru of same type as result type
func.func @f(%n: index, %w: vector<4xi32>, %b: vector<4xi1>, %m: memref<8xf32>) {
  %0 = vector.maskedload %m[%n], %b, %w : memref<8xf32>, vector<4xi1>, vector<4xi32> into vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.maskedstore' op expected valueToStore shape to match mask shape
func.func @f(%n: index, %v: vector<4xf32>, %b2: vector<2xi1>, %m: memref<8xf32>) {
  vector.maskedstore %m[%n], %b2, %v : memref<8xf32>, vector<2xi1>, vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.expandload' op expected result dim to match mask dim
func.func @f(%n: index, %v: vector<4xf32>, %b2: vector<2xi1>, %m: memref<8xf32>) {
  %0 = vector.expandload %m[%n], %b2, %v : memref<8xf32>, vector<2xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.compressstore' op expected valueToStore dim to match mask dim
func.func @f(%n: index, %v: vector<4xf32>, %b2: vector<2xi1>, %m: memref<8xf32>) {
  vector.compressstore %m[%n], %b2, %v : memref<8xf32>, vector<2xi1>, vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.gather' op requires base to be a memref or ranked tensor type
func.func @f(%n: index, %v: vector<4xf32>, %w: vector<4xi32>, %b: vector<4xi1>, %u: tensor<*xf32>) {
  %0 = vector.gather %u[%n] [%w], %b, %v : tensor<*xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.gather' op expected result dim to match indices dim
func.func @f(%n: index, %w: vector<4xi32>, %q: vector<2x4xf32>, %b: vector<4xi1>, %m: memref<8xf32>) {
  %0 = vector.gather %m[%n] [%w], %b, %q : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<2x4xf32> into vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.scatter' op expected valueToStore dim to match mask dim
func.func @f(%n: index, %v: vector<4xf32>, %w: vector<4xi32>, %b2: vector<2xi1>, %m: memref<8xf32>) {
  vector.scatter %m[%n] [%w], %b2, %v : memref<8xf32>, vector<4xi32>, vector<2xi1>, vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.type_cast' op expects operand to be a memref with identity layout
func.func @f(%ms: memref<8xf32, strided<[2]>>) {
  %0 = vector.type_cast %ms : memref<8xf32, strided<[2]>> to memref<vector<8xf32>>
  return
}

// -----
// expect: valid
func.func @f(%mm: memref<8x8xf32>) {
  %0 = memref.cast %mm : memref<8x8xf32> to memref<8x8xf32, strided<[8, 1]>>
  %1 = vector.type_cast %0 : memref<8x8xf32, strided<[8, 1]>> to memref<8xvector<8xf32>>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.type_cast' op expects result to be a memref with identity layout
func.func @f(%m: memref<8xf32>) {
  %0 = vector.type_cast %m : memref<8xf32> to memref<8xf32, strided<[2]>>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.type_cast' op expects result in same memory space
func.func @f(%m: memref<8xf32>) {
  %0 = vector.type_cast %m : memref<8xf32> to memref<vector<8xf32>, 1>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.type_cast' op expects result and operand with same underlying scalar type: 'memref<vector<8xi32>>'
func.func @f(%m: memref<8xf32>) {
  %0 = vector.type_cast %m : memref<8xf32> to memref<vector<8xi32>>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.type_cast' op expects concatenated result and operand shapes to be equal: 'memref<vector<4xf32>>'
func.func @f(%m: memref<8xf32>) {
  %0 = vector.type_cast %m : memref<8xf32> to memref<vector<4xf32>>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transfer_read' op requires 1 indices
func.func @f(%x: f32, %m: memref<8xf32>) {
  %0 = vector.transfer_read %m[], %x : memref<8xf32>, vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected a custom permutation_map when rank(source) != rank(destination)
func.func @f(%n: index, %x: f32, %m: memref<8xf32>) {
  %0 = vector.transfer_read %m[%n], %x : memref<8xf32>, vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transfer_read' op masked attribute has been removed. Use in_bounds instead.
func.func @f(%n: index, %x: f32, %m: memref<8xf32>) {
  %0 = vector.transfer_read %m[%n], %x {masked = [true]} : memref<8xf32>, vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transfer_read' op requires source to be a memref or ranked tensor type
func.func @f(%n: index, %x: f32, %v: vector<4xf32>) {
  %0 = "vector.transfer_read"(%v, %n, %x) <{in_bounds = [true], permutation_map = affine_map<(i) -> (i)>, operandSegmentSizes = array<i32: 1, 1, 1, 0>}> : (vector<4xf32>, index, f32) -> vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transfer_read' op requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the minor 1-D vector of the source
func.func @f(%n: index, %v: vector<4xf32>, %mv: memref<8xvector<4xf32>>) {
  %0 = vector.transfer_read %mv[%n], %v : memref<8xvector<4xf32>>, vector<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transfer_read' op requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the source element type
func.func @f(%n: index, %x: f32, %m: memref<8xf32>) {
  %0 = vector.transfer_read %m[%n], %x : memref<8xf32>, vector<3xi8>
  return
}

// -----
// expect: valid
func.func @f(%n: index, %v: vector<4xf32>, %mc: memref<8xcomplex<f32>>) {
  vector.transfer_write %v, %mc[%n] : vector<4xf32>, memref<8xcomplex<f32>>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transfer_write' op requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the source element type
func.func @f(%n: index, %z: vector<f32>, %mi: memref<8xindex>) {
  vector.transfer_write %z, %mi[%n] : vector<f32>, memref<8xindex>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transfer_read' op requires a permutation_map with result dims of the same rank as the vector type
func.func @f(%n: index, %x: f32, %m: memref<8xf32>) {
  %0 = vector.transfer_read %m[%n], %x {permutation_map = affine_map<(i) -> ()>} : memref<8xf32>, vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transfer_read' op requires permutation_map without symbols
func.func @f(%n: index, %x: f32, %m: memref<8xf32>) {
  %0 = vector.transfer_read %m[%n], %x {permutation_map = affine_map<(i)[s] -> (i)>} : memref<8xf32>, vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transfer_read' op requires a permutation_map with input dims of the same rank as the source type
func.func @f(%n: index, %x: f32, %m: memref<8xf32>) {
  %0 = vector.transfer_read %m[%n], %x {permutation_map = affine_map<(i, j) -> (i)>} : memref<8xf32>, vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transfer_read' op inferred mask type ('vector<4xi1>') and mask operand type ('vector<2xi1>') don't match
func.func @f(%n: index, %x: f32, %b2: vector<2xi1>, %m: memref<8xf32>) {
  %0 = "vector.transfer_read"(%m, %n, %x, %b2) <{in_bounds = [true], permutation_map = affine_map<(i) -> (i)>, operandSegmentSizes = array<i32: 1, 1, 1, 1>}> : (memref<8xf32>, index, f32, vector<2xi1>) -> vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transfer_read' op expects the in_bounds attr of same rank as permutation_map results: affine_map<(d0) -> (d0)> vs inBounds of size: 2
func.func @f(%n: index, %x: f32, %m: memref<8xf32>) {
  %0 = vector.transfer_read %m[%n], %x {in_bounds = [true, true]} : memref<8xf32>, vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transfer_read' op requires source element type and padding type to match.
func.func @f(%n: index, %x: f32, %mv: memref<8xvector<4xf32>>) {
  %0 = "vector.transfer_read"(%mv, %n, %x) <{in_bounds = [], permutation_map = affine_map<(i) -> ()>, operandSegmentSizes = array<i32: 1, 1, 1, 0>}> : (memref<8xvector<4xf32>>, index, f32) -> vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transfer_read' op requires valid padding vector elemental type
func.func @f(%n: index, %v: vector<4xf32>, %m: memref<8xf32>) {
  %0 = "vector.transfer_read"(%m, %n, %v) <{in_bounds = [true], permutation_map = affine_map<(i) -> (i)>, operandSegmentSizes = array<i32: 1, 1, 1, 0>}> : (memref<8xf32>, index, vector<4xf32>) -> vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transfer_read' op requires formal padding and source of the same elemental type
func.func @f(%n: index, %k: i32, %m: memref<8xf32>) {
  %0 = "vector.transfer_read"(%m, %n, %k) <{in_bounds = [true], permutation_map = affine_map<(i) -> (i)>, operandSegmentSizes = array<i32: 1, 1, 1, 0>}> : (memref<8xf32>, index, i32) -> vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transfer_read' op requires a projected permutation_map (at most one dim or the zero constant can appear in each result)
func.func @f(%n: index, %x: f32, %m: memref<8xf32>) {
  %0 = vector.transfer_read %m[%n], %x {permutation_map = affine_map<(i) -> (1)>} : memref<8xf32>, vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transfer_read' op requires a permutation_map that is a permutation (found one dim used more than once)
func.func @f(%n: index, %x: f32, %m: memref<8xf32>) {
  %0 = vector.transfer_read %m[%n], %x {permutation_map = affine_map<(i) -> (i, i)>} : memref<8xf32>, vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transfer_write' op should not have broadcast dimensions
func.func @f(%n: index, %v: vector<4xf32>, %m: memref<8xf32>) {
  vector.transfer_write %v, %m[%n] {permutation_map = affine_map<(i) -> (0)>} : vector<4xf32>, memref<8xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transfer_write' op expected the number of tensor results (0) to be equal to the number of output tensors (1)
func.func @f(%n: index, %v: vector<4xf32>, %t: tensor<8xf32>) {
  "vector.transfer_write"(%v, %t, %n) <{in_bounds = [true], permutation_map = affine_map<(i) -> (i)>, operandSegmentSizes = array<i32: 1, 1, 1, 0>}> : (vector<4xf32>, tensor<8xf32>, index) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.transfer_write' op expected type of operand #1 ('tensor<8xf32>') to match type of corresponding result ('tensor<4xf32>')
func.func @f(%n: index, %v: vector<4xf32>, %t: tensor<8xf32>) {
  %0 = "vector.transfer_write"(%v, %t, %n) <{in_bounds = [true], permutation_map = affine_map<(i) -> (i)>, operandSegmentSizes = array<i32: 1, 1, 1, 0>}> : (vector<4xf32>, tensor<8xf32>, index) -> tensor<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.create_mask' op must specify exactly one operand for 0-D create_mask
func.func @f() {
  %0 = vector.create_mask : vector<i1>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.create_mask' op must specify an operand for each result vector dimension
func.func @f(%n: index) {
  %0 = vector.create_mask %n : vector<2x2xi1>
  return
}

// -----
// expect: invalid
// mlir-opt: array attr must have length 1 for 0-D vectors
func.func @f() {
  %0 = vector.constant_mask [] : vector<i1>
  return
}

// -----
// expect: invalid
// mlir-opt: mask dim size must be either 0 or 1 for 0-D vectors
func.func @f() {
  %0 = vector.constant_mask [2] : vector<i1>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.constant_mask' op must specify array attr of size equal vector result rank
func.func @f() {
  %0 = vector.constant_mask [1] : vector<2x2xi1>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.constant_mask' op array attr of size out of bounds of vector result dimension size
func.func @f() {
  %0 = vector.constant_mask [3] : vector<2xi1>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.constant_mask' op only supports 'none set' or 'all set' scalable dimensions
func.func @f() {
  %0 = vector.constant_mask [1] : vector<[2]xi1>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.constant_mask' op expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim
func.func @f() {
  %0 = vector.constant_mask [0, 1] : vector<2x2xi1>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.mask' op expects only one operation to mask
func.func @f(%v: vector<4xf32>, %b: vector<4xi1>) {
  vector.mask %b {
    %0 = vector.reduction <add>, %v : vector<4xf32> into f32
    %1 = vector.reduction <add>, %v : vector<4xf32> into f32
  } : vector<4xi1>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.mask' op expects number of results to match mask region yielded values
func.func @f(%v: vector<4xf32>, %b: vector<4xi1>) {
  vector.mask %b { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.mask' op expects a MaskableOpInterface within the mask region
func.func @f(%v: vector<4xf32>, %b: vector<4xi1>) {
  %0 = vector.mask %b { arith.negf %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.mask' op expects number of results to match maskable operation number of results
func.func @f(%v: vector<4xf32>, %b: vector<4xi1>) {
  vector.mask %b {
    %0 = vector.reduction <add>, %v : vector<4xf32> into f32
    vector.yield
  } : vector<4xi1>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.mask' op expects all the results from the MaskableOpInterface to match all the values returned by the terminator
func.func @f(%x: f32, %v: vector<4xf32>, %b: vector<4xi1>) {
  %1 = vector.mask %b {
    %0 = vector.reduction <add>, %v : vector<4xf32> into f32
    vector.yield %x : f32
  } : vector<4xi1> -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.mask' op expects result type to match maskable operation result type
func.func @f(%v: vector<4xf32>, %b: vector<4xi1>) {
  %0 = vector.mask %b { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> i32
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.mask' op expects a 'vector<4xi1>' mask for the maskable operation
func.func @f(%v: vector<4xf32>, %b2: vector<2xi1>) {
  %0 = vector.mask %b2 { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<2xi1> -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.mask' op expects a 'vector<4x2xi1>' mask for the maskable operation
func.func @f(%n: index, %x: f32, %b: vector<4xi1>, %mm: memref<8x8xf32>) {
  %0 = vector.mask %b { vector.transfer_read %mm[%n, %n], %x {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<8x8xf32>, vector<2x4xf32> } : vector<4xi1> -> vector<2x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.mask' op doesn't expect a passthru argument for this maskable operation
func.func @f(%x: f32, %v: vector<4xf32>, %b: vector<4xi1>) {
  %0 = vector.mask %b, %x { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'vector.mask' op expects passthru type to match result type
func.func @f(%n: index, %x: f32, %w: vector<4xi32>, %b: vector<4xi1>, %m: memref<8xf32>) {
  %0 = "vector.mask"(%b, %w) ({
    %1 = vector.transfer_read %m[%n], %x : memref<8xf32>, vector<4xf32>
    vector.yield %1 : vector<4xf32>
  }) : (vector<4xi1>, vector<4xi32>) -> vector<4xf32>
  return
}

// -----
// expect: valid
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>} {
  func.func @f(%v: vector<4xi32>) {
    %0 = vector.bitcast %v : vector<4xi32> to vector<4xindex>
    return
  }
}

// -----
// expect: invalid
// mlir-opt: 'vector.bitcast' op source/result bitwidth of the minor 1-D vectors must be equal
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 64>} {
  func.func @f(%v: vector<4xi32>) {
    %0 = vector.bitcast %v : vector<4xi32> to vector<4xindex>
    return
  }
}
