// The syntax that CHLO leaves to C++.
irdl.dialect @chlo attributes {irdlvm.extends, irdlvm.external, irdlvm.partial} {
  irdl.attribute @"#ragged_dot" attributes {
      irdlvm.format = "custom<Whole>()", irdlvm.formats = {Whole = [
        "() `<` oilist<commas>(",
        "  `lhs_batching_dimensions` `=` $lhsBatchingDimensions |",
        "  `rhs_batching_dimensions` `=` $rhsBatchingDimensions |",
        "  `lhs_contracting_dimensions` `=` $lhsContractingDimensions |",
        "  `rhs_contracting_dimensions` `=` $rhsContractingDimensions |",
        "  `lhs_ragged_dimensions` `=` $lhsRaggedDimensions |",
        "  `rhs_group_dimensions` `=` $rhsGroupDimensions) `>`"]}} {
    %any0 = irdl.any
    %lhs_batching_dimensions = irdlvm.default(%any0) []
    %any1 = irdl.any
    %rhs_batching_dimensions = irdlvm.default(%any1) []
    %any2 = irdl.any
    %lhs_contracting_dimensions = irdlvm.default(%any2) []
    %any3 = irdl.any
    %rhs_contracting_dimensions = irdlvm.default(%any3) []
    %any4 = irdl.any
    %lhs_ragged_dimensions = irdlvm.default(%any4) []
    %any5 = irdl.any
    %rhs_group_dimensions = irdlvm.default(%any5) []
    irdl.parameters(
        lhsBatchingDimensions: %lhs_batching_dimensions,
        rhsBatchingDimensions: %rhs_batching_dimensions,
        lhsContractingDimensions: %lhs_contracting_dimensions,
        rhsContractingDimensions: %rhs_contracting_dimensions,
        lhsRaggedDimensions: %lhs_ragged_dimensions,
        rhsGroupDimensions: %rhs_group_dimensions)
  }

  irdl.operation @constant {
    irdlvm.infer "output" = "value.type" {unchecked}
  }

  irdlvm.define [
    "def result_segments(carries, results):",
    "    assert carries <= len(results), 'not enough result types to cover the required carries'",
    "    return dense_array([len(results) - carries, carries], integer(32))"]

  irdl.operation @scan attributes {
      irdlvm.format = "custom<Whole>()", irdlvm.formats = {Whole = [
        "() `` `(` $inputs `)` `inits` ` ` `(` $inits `)` `dimension` `` `=` `` $dimension",
        "attr-dict-with-keyword $body `:` functional-type(operands, results)",
        "cached(`resultSegmentSizes`, call<result_segments>(count($inits), type(results)))"]}}
}
