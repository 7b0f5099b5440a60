// passes: test-scalar-vector-transfer-lowering
// A transfer past the end writes nothing, but the store that replaces it is not guarded.
func.func @f(%m: memref<?xi8>, %i: index, %v: vector<1xi8>) {
  vector.transfer_write %v, %m[%i] : vector<1xi8>, memref<?xi8>
  return
}
