// What MLIR checks in C++ of constants, and of where a shape comes from.

irdl.dialect @tosa attributes {irdlvm.extends} {
  irdl.operation @shape_operands attributes {
      irdlvm.amends = ["trait tosa::TosaResolvableShapeOperands"],
      irdlvm.supplies = ["trait tosa::TosaResolvableShapeOperands", "trait tosa::TosaShapeOperator"]} {
    irdlvm.rule [
      "for operand in self.operands:",
      "    if isa(operand.type, '!tosa.shape'):",
      "        assert operand.owner is not None and has_trait(operand.owner, 'tosa::TosaShapeOperator'), 'shape operand is not compile time resolvable'"]
  }

  irdl.operation @const attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert isa(values.type, 'tensor'), 'expected tensors for attr/result type'",
      "if starts_with(output.element.kind, '!quant.') and values.type.element != output.element:",
      "    undecided('the storage type of a quantized constant')",
      "else:",
      "    assert values.type.element == output.element, 'expected same attr/result element types'"]
  }

  irdl.operation @const_shape attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert values.type.rank == 1, 'expect elements in attribute values with rank 1'",
      "count = values.type.shape[0]",
      "rank = int(output.parameters[0])",
      "assert count == rank or (count == 1 and rank == 0), f'expect number of elements in attribute values ({count}) to be equal to the rank ({rank}) for the result shape type'"]
  }
}
