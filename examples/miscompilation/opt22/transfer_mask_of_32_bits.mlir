// passes: convert-vector-to-llvm
// By default the mask is computed in 32 bits, so lanes that are 2^32 past the end are read.
func.func @f(%t: tensor<4xi8>, %i: index, %pad: i8) -> vector<2xi8> {
  %r = vector.transfer_read %t[%i], %pad : tensor<4xi8>, vector<2xi8>
  return %r : vector<2xi8>
}
