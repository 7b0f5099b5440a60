// We accept each paragraph and mlir-opt does not; docs/dialects.md says why.

// empty iter_args
func.func @f(%n: index) {
  scf.for %i = %n to %n step %n iter_args() {}
  return
}

// an empty list of types
pdl.pattern : benefit(1) {
  %0 = operation -> (:)
  rewrite %0 with "r"
}

// flags joined by a bar
func.func @f(%a: f32) {
  %0 = arith.negf %a fastmath<nnan|ninf> : f32
  return
}

// visibility as an attribute
func.func @f() attributes {sym_visibility = "private"}

// result types that cannot be inferred
pdl.pattern : benefit(1) {
  %0 = operation
  rewrite %0 {
    %t = type
    %1 = operation "builtin.unrealized_conversion_cast" -> (%t : !pdl.type)
  }
}
