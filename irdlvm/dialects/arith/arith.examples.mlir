// For `irdlvm generate`: the operations and attributes that MLIR 22 lacks.
module attributes {generate.newer = [
  "arith.convertf", "arith.flush_denormals", "arith.maximumnumf", "arith.minimumnumf",
  "arith.subui_extended",
  "arith.addf:roundingmode", "arith.divf:roundingmode", "arith.mulf:roundingmode",
  "arith.subf:roundingmode",
  "arith.extui:nonNeg", "arith.index_castui:nonNeg", "arith.uitofp:nonNeg"]} {
}
