// passes: test-linalg-decompose-ops
// The second statement reads the first output instead of its own.
#same = affine_map<(i) -> (i)>
func.func @f(%a: tensor<2xi8>, %b: tensor<2xi8>, %c: tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>) {
  %r:2 = linalg.generic {indexing_maps = [#same, #same, #same], iterator_types = ["parallel"]}
      ins(%a : tensor<2xi8>) outs(%b, %c : tensor<2xi8>, tensor<2xi8>) {
  ^bb0(%x: i8, %y: i8, %z: i8):
    %first = arith.xori %x, %y : i8
    %second = arith.subi %x, %z : i8
    linalg.yield %first, %second : i8, i8
  } -> (tensor<2xi8>, tensor<2xi8>)
  return %r#0, %r#1 : tensor<2xi8>, tensor<2xi8>
}
