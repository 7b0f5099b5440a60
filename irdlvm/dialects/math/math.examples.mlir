// For `irdlvm generate`: the attributes that MLIR 22 lacks.
module attributes {generate.newer = ["math.fma:roundingmode"]} {
}
