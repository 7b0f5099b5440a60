// We accept each paragraph and mlir-opt does not; docs/dialects.md says why.

// result types that cannot be inferred
pdl.pattern : benefit(1) {
  %0 = operation
  rewrite %0 {
    %t = type
    %1 = operation "builtin.unrealized_conversion_cast" -> (%t : !pdl.type)
  }
}
