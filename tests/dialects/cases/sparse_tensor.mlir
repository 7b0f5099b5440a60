// --skip-native-checks
// expect: valid
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{
    posWidth = 32, map = (i, j) -> (j : compressed(nonordered, nonunique), i : singleton(soa)),
    crdWidth = 8, explicitVal = 1.0 : f32, implicitVal = 0.0 : f32,}>>)
// -----
// expect: valid
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{
    map = {a, b, c}(i = a, j = b * 4 + c)
       -> (a = i : dense, b = j floordiv 4 : dense, c = j mod (5 - 1) : structured[2, 4])}>>)
// -----
// expect: valid
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{
    map = [s](i : #sparse_tensor<slice(0, ?, 1)>, j : #sparse_tensor<slice(?, 4, 2)>)
       -> (i : batch, j : loose_compressed)}>>)
// -----
// expect: invalid
// mlir-opt: redefinition of identifier 'i'
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{map = (i, i) -> (i : dense)}>>)
// -----
// expect: invalid
// mlir-opt: use of undeclared identifier
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, k : dense)}>>)
// -----
// expect: invalid
// mlir-opt: unknown level format: sparse
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : sparse)}>>)
// -----
// expect: invalid
// mlir-opt: unknown level property: tidy
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed(tidy))}>>)
// -----
// expect: invalid
// mlir-opt: invalid level type: level format doesn't support the properties
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense(soa), j : dense)}>>)
// -----
// expect: invalid
// mlir-opt: expected n <= m in n_out_of_m
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : structured[4, 2])}>>)
// -----
// expect: invalid
// mlir-opt: non-affine expression: at least one of the multiply operands has to be either a constant or symbolic
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i * j : dense)}>>)
// -----
// expect: invalid
// mlir-opt: use of undeclared identifier 'j'
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{map = {a}(i, j) -> (a = i : dense, j : dense)}>>)
// -----
// expect: invalid
// mlir-opt: Level-rank mismatch between forward-declarations and specifiers. Declared 2 level-variables; but got 1 level-specifiers.
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{map = {a, b}(i, j) -> (a = i : dense)}>>)
// -----
// expect: invalid
// mlir-opt: expected SparseTensorDimSliceAttr
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{map = (i : 1) -> (i : dense)}>>)
// -----
// expect: invalid
// mlir-opt: expect positive value or ? for slice size
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(0, 0, 1)>) -> (i : dense)}>>)
// -----
// expect: invalid
// mlir-opt: expect positive value or ? for slice offset/size/stride
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(-1, 1, 1)>) -> (i : dense)}>>)
// -----
// expect: invalid
// mlir-opt: unexpected key: width
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{width = 8}>>)
// -----
// expect: invalid
// mlir-opt: expected an integral position bitwidth
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{posWidth = "8"}>>)
// -----
// expect: invalid
// mlir-opt: unexpected coordinate bitwidth: 7
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : dense), crdWidth = 7}>>)
// -----
// expect: invalid
// mlir-opt: expected a numeric value for explicitVal
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{explicitVal = "1"}>>)
// -----
// expect: invalid
// mlir-opt: expected a non-empty array for lvlTypes
func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{}>>)
// -----
// expect: valid
#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
!both = !sparse_tensor.iter_space<#coo, lvls = 0 to 2>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @f(%t: tensor<8x8xf32, #coo>, %both: !both, %rows: !rows, %n: index) {
  %all = sparse_tensor.extract_iteration_space %t lvls = 0 to 2 : tensor<8x8xf32, #coo> -> !both
  %r = sparse_tensor.iterate %it in %all at(_, %j) iter_args(%a = %n) : !both -> index {
    %v = sparse_tensor.extract_value %t at %it
        : tensor<8x8xf32, #coo>, !sparse_tensor.iterator<#coo, lvls = 0 to 2>
    sparse_tensor.yield %j : index
  }
  sparse_tensor.iterate %it in %rows : !rows {
  }
  return
}
// -----
// expect: invalid
// mlir-opt: expect larger level upper bound than lower bound
#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
!both = !sparse_tensor.iter_space<#coo, lvls = 0 to 2>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @f(%t: tensor<8x8xf32, #coo>, %both: !both, %rows: !rows, %n: index) {
  %none = sparse_tensor.extract_iteration_space %t lvls = 1 to 1 : tensor<8x8xf32, #coo> -> !rows
  return
}
// -----
// expect: valid
#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
!both = !sparse_tensor.iter_space<#coo, lvls = 0 to 2>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @f(%t: tensor<8x8xf32, #coo>, %both: !both, %rows: !rows, %n: index) {
  %r = sparse_tensor.coiterate (%rows, %rows) at(%i) iter_args(%a = %n) : (!rows, !rows) -> index
  case _, %right {
    sparse_tensor.yield %a : index
  }
  case %left, %right {
    sparse_tensor.yield %i : index
  }
  return
}
// -----
// expect: valid
#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
!both = !sparse_tensor.iter_space<#coo, lvls = 0 to 2>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @f(%t: tensor<8x8xf32, #coo>, %both: !both, %rows: !rows, %n: index) {
  %r = sparse_tensor.reduce %n, %n, %n : index {
  ^bb0(%a: index, %b: index):
    sparse_tensor.yield %a : index
  }
  return
}
