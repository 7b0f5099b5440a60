// product.mlir in the llvm dialect. A complex number is a struct, and the arithmetic is on vectors.
!complex = !llvm.struct<(f32, f32)>
!results = !llvm.struct<(!complex, f32)>

llvm.func @product(%p: !complex, %q: !complex) -> !results {
  %first = llvm.mlir.constant(0 : i32) : i32
  %second = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.extractvalue %p[0] : !complex
  %b = llvm.extractvalue %p[1] : !complex
  %c = llvm.extractvalue %q[0] : !complex
  %d = llvm.extractvalue %q[1] : !complex

  %none = llvm.mlir.poison : vector<2xf32>
  %a_ = llvm.insertelement %a, %none[%first : i32] : vector<2xf32>
  %ab = llvm.insertelement %b, %a_[%second : i32] : vector<2xf32>
  %c_ = llvm.insertelement %c, %none[%first : i32] : vector<2xf32>
  %cd = llvm.insertelement %d, %c_[%second : i32] : vector<2xf32>
  %abab = llvm.shufflevector %ab, %none [0, 1, 0, 1] : vector<2xf32>
  %cddc = llvm.shufflevector %cd, %none [0, 1, 1, 0] : vector<2xf32>
  %terms = llvm.fmul %abab, %cddc : vector<4xf32>

  %ac_ad = llvm.shufflevector %terms, %terms [0, 2] : vector<4xf32>
  %bd_bc = llvm.shufflevector %terms, %terms [1, 3] : vector<4xf32>
  %differences = llvm.fsub %ac_ad, %bd_bc : vector<2xf32>
  %sums = llvm.fadd %ac_ad, %bd_bc : vector<2xf32>
  %z = llvm.shufflevector %differences, %sums [0, 3] : vector<2xf32>
  %re = llvm.extractelement %z[%first : i32] : vector<2xf32>
  %im = llvm.extractelement %z[%second : i32] : vector<2xf32>

  %squares = llvm.fmul %z, %z : vector<2xf32>
  %rr = llvm.extractelement %squares[%first : i32] : vector<2xf32>
  %ii = llvm.extractelement %squares[%second : i32] : vector<2xf32>
  %sum = llvm.fadd %rr, %ii : f32
  %norm = llvm.intr.sqrt(%sum) : (f32) -> f32

  %0 = llvm.mlir.poison : !results
  %1 = llvm.insertvalue %re, %0[0, 0] : !results
  %2 = llvm.insertvalue %im, %1[0, 1] : !results
  %3 = llvm.insertvalue %norm, %2[1] : !results
  llvm.return %3 : !results
}
