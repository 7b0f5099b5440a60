// passes: resolve-shaped-type-result-dims
// The size is taken to be the subscript's map of the loops' sizes, and not that of the output.
func.func @f(%a: tensor<?x?xi8>, %out: tensor<?xi8>) -> index {
  %zero = arith.constant 0 : index
  %r = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i + j)>],
    iterator_types = ["reduction", "reduction"]
  } ins(%a : tensor<?x?xi8>) outs(%out : tensor<?xi8>) {
  ^bb0(%x: i8, %old: i8):
    linalg.yield %x : i8
  } -> tensor<?xi8>
  %size = tensor.dim %r, %zero : tensor<?xi8>
  return %size : index
}
