// The predicates of the arm_sme dialect that the import cannot state.
irdl.dialect @arm_sme attributes {irdlvm.extends} {
  irdlvm.define [
    "def slice(tile, element):",
    "    return vector(tile.shape[1:], element, tile.scalable[1:])"]

  irdl.operation @tiled attributes {
      irdlvm.amends = ["interface ArmSMETileOpInterface"],
      irdlvm.supplies = ["interface ArmSMETileOpInterface"]} {
    irdlvm.rule [
      "number = self.attributes['tile_id']",
      "if number != None and isa(number, '#builtin.integer'):",
      "    assert number.type == T('i32'), 'tile ID should be a 32-bit signless integer'"]
  }

  irdl.operation @two_way attributes {
      irdlvm.amends = ["*_2way"],
      irdlvm.supplies = ["predicate getTileType_getElementTypeBitWidth_getLhsType_2_69fb554f"]} {
    irdlvm.rule "result.element.width == 2 * lhs.element.width"
        {message = "failed to verify that tile element size equals input element size * 2"}
  }

  irdl.operation @four_way attributes {
      irdlvm.amends = ["*_4way"],
      irdlvm.supplies = ["predicate getTileType_getElementTypeBitWidth_getLhsType_4_6d7629fd"]} {
    irdlvm.rule "result.element.width == 4 * lhs.element.width"
        {message = "failed to verify that tile element size equals input element size * 4"}
  }

  irdl.operation @load_tile_slice attributes {
      irdlvm.supplies = ["predicate equal_to_VectorType_Builder_result_dropDim_0_6246511d"]} {
    irdlvm.rule "mask == slice(result, T('i1'))"
        {message = "failed to verify that `mask` has i1 element type and the shape is a slice of `result`"}
  }

  irdl.operation @store_tile_slice attributes {
      irdlvm.supplies = ["predicate equal_to_VectorType_Builder_tile_dropDim_0_593c6afc"]} {
    irdlvm.rule "mask == slice(tile, T('i1'))"
        {message = "failed to verify that `mask` has i1 element type and the shape is a slice of `tile`"}
  }

  irdl.operation @extract_tile_slice attributes {
      irdlvm.supplies = ["predicate equal_to_VectorType_Builder_tile_dropDim_0_767ee000"]} {
    irdlvm.rule "result == slice(tile, tile.element)"
        {message = "failed to verify that type of 'result' matches type of 'tile' slice"}
  }
}
