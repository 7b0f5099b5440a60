// passes: linalg-fold-unit-extent-dims
// The dynamic size that is known to be 1 is restored as 0.
func.func @f(%row: tensor<1xi8>, %out: tensor<?x1x2xi8>) -> tensor<?x1x2xi8> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(i, j, k) -> (i)>, affine_map<(i, j, k) -> (i, j, k)>],
    iterator_types = ["parallel", "parallel", "parallel"]
  } ins(%row : tensor<1xi8>) outs(%out : tensor<?x1x2xi8>) {
  ^bb0(%x: i8, %old: i8):
    linalg.yield %x : i8
  } -> tensor<?x1x2xi8>
  return %r : tensor<?x1x2xi8>
}
