// The rules of the affine dialect that ODS leaves to C++.
irdl.dialect @affine attributes {irdlvm.extends} {
  irdlvm.define [
    "def inputs(map):",
    "    return map.dimensions + map.symbols",

    "def check_count(map, operands):",
    "    assert len(operands) == inputs(map), f'operand count and affine map dimension and symbol count must match: expected {inputs(map)}, but got {len(operands)}'"]

  irdl.operation @apply attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "check_count(map, mapOperands)",
      "assert len(map.results) == 1, f'mapping must produce one value, but has {len(map.results)} results'"]
    irdlvm.rule [
      "if map.symbols:",
      "    for value in self.operands[map.dimensions:]:",
      "        assert has_trait(value.block.parent, 'AffineScope') or is_symbol(value, scope_of(self)) or not is_dimension(value, scope_of(self)), 'dimensional operand cannot be used as a symbol'"]
  }

  irdl.operation @extremum attributes {irdlvm.amends = ["min", "max"], irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "check_count(map, operands)",
      "assert map.results, 'affine map expect at least one result'"]
  }

  // Loops and conditionals

  irdl.operation @yield attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "parent = self.parent",
      "assert isa(parent, 'affine.for', 'affine.if', 'affine.parallel'), 'only terminates affine.if/for/parallel regions'",
      "if operands or parent.results:",
      "    wanted = types(parent.results)",
      "    assert len(operands) == len(wanted), f'parent of yield must have same number of results as the yield operands: expected {len(wanted)}, but got {len(operands)}'",
      "    assert operands == wanted, f'types mismatch between yield op and its parent: expected {wanted}, but got {operands}'"]
  }

  // The yield is compared with the results where it stands.
  irdl.operation @for attributes {
      irdlvm.supplies = ["verifier", "interface LoopLikeOpInterface", "interface RegionBranchOpInterface"]} {
    irdlvm.rule [
      "arguments = types(region.blocks[0].arguments)",
      "assert arguments and isa(arguments[0], '!builtin.index'), 'expected body to have a single index argument for the induction variable'",
      "if results or inits or len(arguments) > 1:",
      "    ods.loop_like(inits, arguments[1:], results)",
      "    ods.flows('Operation affine.yield', 'Region #0', results, arguments[1:])",
      "if lowerBoundOperands and inputs(lowerBoundMap):",
      "    check_inputs(self, values(lowerBoundOperands), lowerBoundMap.dimensions)",
      "if upperBoundOperands and inputs(upperBoundMap):",
      "    check_inputs(self, values(upperBoundOperands), upperBoundMap.dimensions)"]
    irdlvm.rule [
      "assert lowerBoundMap.results, 'expected lower bound map to have at least one result'",
      "assert upperBoundMap.results, 'expected upper bound map to have at least one result'",
      "if results:",
      "    given = len(lowerBoundOperands) + len(upperBoundOperands)",
      "    assert given == inputs(lowerBoundMap) + inputs(upperBoundMap), f'mismatch between the number of loop-carried values and results: the bounds have {given} operands, which their maps do not take'"]
  }

  irdl.operation @if attributes {irdlvm.supplies = ["verifier", "interface RegionBranchOpInterface"]} {
    irdlvm.rule [
      "assert len(operand0) == inputs(condition), f'operand count and condition integer set dimension and symbol count must match: expected {inputs(condition)}, but got {len(operand0)}'",
      "for i, t in enumerate(operand0):",
      "    assert isa(t, '!builtin.index'), f\"operand cannot be used as a {'dimension id' if i < condition.dimensions else 'symbol'}: expected 'index', but got '{t}'\""]
    irdlvm.rule [
      "check_inputs(self, self.operands, condition.dimensions)",
      "assert not results or elseRegion.blocks, f'along control flow edge from parent to parent: region branch point has 0 operands, but region successor needs {len(results)} inputs; give it an else region'"]
  }

  irdlvm.define [
    "def check_groups(side, groups, map):",
    "    assert all(size != 0 for size in groups), f'expected {side} bound map to have at least one result'",
    "    assert all(size > 0 for size in groups) and sum(groups) == len(map.results), f'expected {side} bounds map to have {sum(groups)} results, but got {len(map.results)}'",

    "def suits(kind, t):",
    "    name = ['addf', 'addi', 'andi', 'assign', 'maximumf', 'maxnumf', 'maxs', 'maxu',",
    "            'minimumf', 'minnumf', 'mins', 'minu', 'mulf', 'muli', 'ori', 'xori'][kind]",
    "    if name in ['addf', 'mulf', 'maximumf', 'minimumf']:",
    "        return isa(t, 'float')",
    "    if name in ['addi', 'muli', 'andi', 'ori']:",
    "        return isa(t, '!builtin.integer')",
    "    if name in ['maxs', 'mins']:",
    "        return isa(t, 'signed_integer')",
    "    return isa(t, 'unsigned_integer') if name in ['maxu', 'minu'] else name == 'assign'"]

  irdl.operation @parallel attributes {irdlvm.supplies = ["verifier", "interface LoopLikeOpInterface"]} {
    irdlvm.rule [
      "count = len(region.blocks[0].arguments)",
      "assert count == len(lowerBoundsGroups) == len(upperBoundsGroups) == len(steps), f'the number of region arguments ({count}) and the number of map groups for lower ({len(lowerBoundsGroups)}) and upper bound ({len(upperBoundsGroups)}), and the number of steps ({len(steps)}) must all match'"]
    irdlvm.rule [
      "check_groups('lower', lowerBoundsGroups, lowerBoundsMap)",
      "check_groups('upper', upperBoundsGroups, upperBoundsMap)",
      "assert len(reductions) == len(results), f'a reduction must be specified for each output: expected {len(results)}, but got {len(reductions)}'",
      "for i in range(len(results)):",
      "    assert suits(reductions[i], results[i]), f\"result type cannot match reduction attribute: reduction #{i} does not apply to '{results[i]}'\""]
    irdlvm.rule [
      "check_inputs(self, self.operands[:inputs(lowerBoundsMap)], lowerBoundsMap.dimensions)",
      "check_inputs(self, self.operands[inputs(lowerBoundsMap):], upperBoundsMap.dimensions)"]
  }

  // Memory

  irdlvm.define [
    "def check_access(memref, map, subscripts):",
    "    assert len(map.results) == memref.rank, f'affine map num results must equal memref rank: expected {memref.rank}, but got {len(map.results)}'",
    "    assert len(subscripts) == map.dimensions + map.symbols, f'expects as many subscripts as affine map inputs: expected {inputs(map)}, but got {len(subscripts)}'",

    "def check_elements(memref, vector):",
    "    assert memref.element == vector.element, f\"requires memref and vector types of the same elemental type, but got '{memref.element}' and '{vector.element}'\""]

  irdl.operation @load attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "result == memref.element"
        {message = "result type must match element type of memref: expected '{memref.element}', but got '{result}'"}
    irdlvm.rule "check_access(memref, map, indices)"
    irdlvm.rule "check_inputs(self, values(indices), map.dimensions)"
  }

  irdl.operation @store attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "value == memref.element"
        {message = "value to store must have the same type as memref element type: expected '{memref.element}', but got '{value}'"}
    irdlvm.rule "check_access(memref, map, indices)"
    irdlvm.rule "check_inputs(self, values(indices), map.dimensions)"
  }

  irdl.operation @vector_load attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "check_access(memref, map, indices)"
    irdlvm.rule "check_inputs(self, values(indices), map.dimensions)"
    irdlvm.rule "check_elements(memref, result)"
  }

  irdl.operation @vector_store attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "check_access(memref, map, indices)"
    irdlvm.rule "check_inputs(self, values(indices), map.dimensions)"
    irdlvm.rule "check_elements(memref, value)"
  }

  irdl.operation @prefetch attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert len(map.results) == memref.rank, f'affine.prefetch affine map num results must equal memref rank: expected {memref.rank}, but got {len(map.results)}'",
      "assert len(indices) == inputs(map), f'too few operands: expected {inputs(map)} subscripts, but got {len(indices)}'"]
    irdlvm.rule "all(is_dimension(value, scope_of(self)) for value in values(indices))"
        {message = "index must be a valid dimension or symbol identifier"}
  }

  // The two DMA operations are not in ODS. Their maps say where each memref stands among the
  // operands, which is before its subscripts.

  irdlvm.define [
    "def check_subscripts(op, start, map, side, name):",
    "    for value in op.operands[start + 1 : start + 1 + inputs(map)]:",
    "        assert isa(value.type, '!builtin.index'), f\"{side}index to {name} must have 'index' type, but got '{value.type}'\"",
    "        assert is_dimension(value, scope_of(op)), f'{side}index must be a valid dimension or symbol identifier'",

    "def check_memref(operands, place, role):",
    "    assert place < len(operands) and isa(operands[place], '!builtin.memref'), f'expected DMA {role} to be of memref type'"]

  irdl.operation @dma_start attributes {
      irdlvm.traits = ["no_properties"],
      irdlvm.effects = {read = [], write = []},
      irdlvm.interfaces = ["MemRefsNormalizable", "affine::AffineMapAccessInterface"]} {
    %type = irdl.any
    %types = irdlvm.each(%type)
    %source = irdl.base "#builtin.affine_map"
    %destination = irdl.base "#builtin.affine_map"
    %tag = irdl.base "#builtin.affine_map"
    irdl.operands(operands: variadic %types)
    irdl.attributes {"src_map" = %source, "dst_map" = %destination, "tag_map" = %tag}
    irdlvm.rule [
      "destination = 1 + inputs(src_map)",
      "tag = destination + 1 + inputs(dst_map)",
      "size = tag + 1 + inputs(tag_map)",
      "check_memref(operands, 0, 'source')",
      "check_memref(operands, destination, 'destination')",
      "check_memref(operands, tag, 'tag')",
      "assert len(operands) in [size + 1, size + 3], f'incorrect number of operands: expected {size + 1} or {size + 3}, but got {len(operands)}'",
      "check_subscripts(self, 0, src_map, 'src ', 'dma_start')",
      "check_subscripts(self, destination, dst_map, 'dst ', 'dma_start')",
      "check_subscripts(self, tag, tag_map, 'tag ', 'dma_start')"]
  }

  irdl.operation @dma_wait attributes {
      irdlvm.traits = ["no_properties"],
      irdlvm.effects = {read = []},
      irdlvm.interfaces = ["affine::AffineMapAccessInterface"]} {
    %type = irdl.any
    %types = irdlvm.each(%type)
    %tag = irdl.base "#builtin.affine_map"
    irdl.operands(operands: variadic %types)
    irdl.attributes {"tag_map" = %tag}
    irdlvm.rule [
      "check_memref(operands, 0, 'tag')",
      "assert len(operands) > inputs(tag_map), f'incorrect number of operands: expected {inputs(tag_map) + 2}, but got {len(operands)}'",
      "check_subscripts(self, 0, tag_map, '', 'dma_wait')"]
  }

  // Linear indices

  irdlvm.define [
    "def check_basis(static, dynamic):",
    "    gaps = sum(1 for size in static if size == DYNAMIC_STRIDE)",
    "    assert gaps == len(dynamic), f'mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry) -- this can only happen due to an incorrect fold/rewrite: expected {gaps} values, but got {len(dynamic)}'"]

  irdl.operation @delinearize_index attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert 0 <= len(multi_index) - len(static_basis) <= 1, f'should return an index for each basis element and up to one extra index, but has {len(multi_index)} for {len(static_basis)}'",
      "check_basis(static_basis, dynamic_basis)",
      "assert all(size > 0 or size == DYNAMIC_STRIDE for size in static_basis), 'no basis element may be statically non-positive'"]
  }

  irdl.operation @linearize_index attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert 0 <= len(multi_index) - len(static_basis) <= 1, f'should be passed a basis element for each index except possibly the first, but has {len(static_basis)} for {len(multi_index)}'",
      "check_basis(static_basis, dynamic_basis)"]
  }
}
