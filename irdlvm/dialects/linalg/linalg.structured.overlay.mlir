// The rules of the structured operations, and of the operations in their bodies.

irdl.dialect @linalg attributes {irdlvm.extends} {
  irdlvm.define [
    "def verify_attribute(operation, name, value):",
    "    assert name == 'linalg.memoized_indexing_maps', f\"attribute '\\\"{name}\\\"' not supported by the linalg dialect\"",

    "def pointwise(operand_types, init):",
    "    maps, iterators = pointwise_loops(operand_types, init)",
    "    indexed(operand_types, maps, len(iterators))",

    "def inits_of(op):",
    "    if isa(op, 'linalg.map', 'linalg.transpose', 'linalg.broadcast'):",
    "        return op.operands[-1:]",
    "    if isa(op, 'linalg.reduce'):",
    "        return op.operands[len(op.operands) // 2 :]",
    "    return op.operands[op.attributes['operandSegmentSizes'][0] :]",

    "def same_shapes(group, kind):",
    "    for i, t in enumerate(group):",
    "        assert t.shape == group[0].shape, f'expects all {kind}s to have the same shapes. Shape at {kind}-index {i} is not equal to the shape at {kind}-index 0.'",

    "def matmul_inputs(maps, defaults):",
    "    for i in range(2):",
    "        indices = maps[i].results",
    "        assert all(e in defaults[i].results for e in indices), f'Unexpected dim expression in map result. Input #{i} has {maps[i]}'",
    "        assert len(indices) >= 2 or positions(maps[i]) == [maps[i].dimensions - 1], f'Invalid broadcast requested, should be (d2). Input #{i} has {maps[i]}'",

    "def batch_matmul_maps(maps, defaults):",
    "    assert len(maps) == 3, f'Indexing_map attribute must have 3 affine maps. It has {len(maps)}'",
    "    b, m, n, k = range(4)",
    "    broadcasts = [[k], [b, k], [m, k]], [[k], [b, k], [k, n]]",
    "    for i in range(2):",
    "        assert all(e in defaults[i].results for e in maps[i].results), f'Unexpected result dim expression (outside the set of default result dims). Input #{i} has {maps[i]}'",
    "        used = positions(maps[i])",
    "        assert len(used) <= 3, f'no. of result dim expressions exceeds 3. Input #{i} has {maps[i]}'",
    "        assert len(used) == 3 or used in broadcasts[i], f'Invalid broadcast requested. Input #{i} has {maps[i]}'",
    "        assert len(used) < 3 or used[0] == b, f'Invalid batch dimension expression. Input #{i} has {maps[i]}'",
    "    output, wanted = maps[2].results, defaults[2].results",
    "    assert len(output) == len(wanted), f'expects {len(wanted)} dims, but got ({len(output)}).'",
    "    assert all(mentions(e, loop) for e, loop in zip(output, wanted)), f'Invalid output map result dimension. Expected {defaults[2]}'",

    "def mentions(e, loop):",
    "    if isa(e, '#builtin.affine_dim', '#builtin.affine_symbol', '#builtin.affine_constant'):",
    "        return e == loop",
    "    return mentions(e.left, loop) or mentions(e.right, loop)"]

  // The frequent operations have the three steps of `structured` as rules of their own, since the
  // second then runs only once for all that have the same types and attributes.
  irdl.operation @generic attributes {
      irdlvm.supplies = ["interface DestinationStyleOpInterface", "interface linalg::LinalgOp"]} {
    irdlvm.rule "destinations(self, outputs)"
    irdlvm.rule "indexed(inputs + outputs, indexing_maps, len(iterator_types))"
    irdlvm.rule "takes_scalars(self)"
  }

  irdl.operation @elementwise attributes {
      irdlvm.supplies = ["interface DestinationStyleOpInterface", "interface linalg::LinalgOp"]} {
    irdlvm.rule "outputs" {message = "expected an output"}
    irdlvm.rule "structured(self, outputs, (indexing_maps, parallel(rank_of(outputs[0]))))"
  }

  irdl.operation @pointwise attributes {
      irdlvm.amends = [
        "abs", "add", "ceil", "copy", "div", "div_unsigned", "erf", "exp", "floor", "log", "max", "min", "mul",
        "negf", "powf", "reciprocal", "round", "rsqrt", "select", "sqrt", "square", "sub", "tanh"],
      irdlvm.supplies = ["interface DestinationStyleOpInterface", "interface linalg::LinalgOp"]} {
    irdlvm.rule "outputs" {message = "expected an output"}
    irdlvm.rule "destinations(self, outputs)"
    irdlvm.rule "pointwise(inputs + outputs, outputs[0])"
    irdlvm.rule "takes_scalars(self)"
  }

  irdl.operation @fill attributes {
      irdlvm.supplies = [
        "interface DestinationStyleOpInterface", "interface linalg::LinalgOp", "interface linalg::FillOpInterface"]} {
    irdlvm.rule "fill(inputs, outputs)"
    irdlvm.rule "destinations(self, outputs)"
    irdlvm.rule "pointwise(inputs + outputs, outputs[0])"
    irdlvm.rule "takes_scalars(self)"
  }

  irdl.operation @with_fixed_maps attributes {
      irdlvm.amends = ["fill_rng_2d", "quantized_*"],
      irdlvm.supplies = ["interface DestinationStyleOpInterface", "interface linalg::LinalgOp"]} {
    irdlvm.rule "structured(self, outputs, fixed_loops(self.name, self.attributes))"
  }

  irdl.operation @convolutions attributes {
      irdlvm.amends = ["linalg::ConvolutionOpInterface"],
      irdlvm.supplies = [
        "interface DestinationStyleOpInterface", "interface linalg::LinalgOp",
        "interface linalg::ConvolutionOpInterface"]} {
    irdlvm.rule "convolution(self, inputs, outputs, fixed_loops(self.name, self.attributes))"
  }

  irdl.operation @contractions attributes {
      irdlvm.amends = ["dot", "*matvec", "*vecmat", "*mmt4d"],
      irdlvm.supplies = [
        "interface DestinationStyleOpInterface", "interface linalg::LinalgOp",
        "interface linalg::ContractionOpInterface"]} {
    irdlvm.rule "contraction(self, inputs, outputs, fixed_loops(self.name, self.attributes))"
  }

  irdl.operation @matmuls attributes {
      irdlvm.amends = ["matmul", "batch_matmul", "batch_reduce_matmul"],
      irdlvm.supplies = [
        "verifier", "interface DestinationStyleOpInterface", "interface linalg::LinalgOp",
        "interface linalg::ContractionOpInterface"]} {
    irdlvm.rule [
      "defaults = matmul_maps(self.name)",
      "if indexing_maps is not None and indexing_maps != defaults:",
      "    if not isa(self, 'linalg.matmul'):",
      "        batch_matmul_maps(indexing_maps, defaults)",
      "    elif len(indexing_maps) >= 2:",
      "        matmul_inputs(indexing_maps, defaults)",
      "contraction(self, inputs, outputs, matmul_loops(self.name, indexing_maps))"]
  }

  irdl.operation @contract attributes {
      irdlvm.supplies = [
        "verifier", "interface DestinationStyleOpInterface", "interface linalg::LinalgOp",
        "interface linalg::ContractionOpInterface"]} {
    irdlvm.rule [
      "pairs = zip(indexing_maps, inputs + outputs)[:3]",
      "assert pairs, 'expected operands and their indexing maps'",
      "for each, t in pairs:",
      "    assert is_projected_permutation(each), f'provided affine_map is not a projected permutation: {each}'",
      "    if isa(t, 'shaped'):",
      "        assert len(each.results) == len(shape_of(t)), f\"ranks of shaped operand and results of corresponding affine_map differ: '{t}' and {each}\"",
      "    else:",
      "        assert not each.results, f\"affine_map specifies shaped access while operand has non-shaped type: {each} and '{t}'\"",
      "    assert each.dimensions == indexing_maps[0].dimensions, 'iteration spaces of provided affine_maps differ'",
      "used = [positions(each) for each, t in pairs] + [[], []]",
      "contracts = False",
      "for i in range(indexing_maps[0].dimensions):",
      "    reads, is_kept = (i in used[0]) + (i in used[1]), i in used[2]",
      "    assert reads or is_kept, f'iteration space dim at index {i} not used to access any operand'",
      "    assert reads == 2 or is_kept, f'iteration space dim at index {i} is neither a contracting dim nor of parallel iteration type'",
      "    contracts = contracts or not is_kept",
      "assert contracts, \"'indexing_maps' do not specify a contracting dimension\"",
      "contraction(self, inputs, outputs, contract_loops(indexing_maps))"]
  }

  irdl.operation @map attributes {
      irdlvm.supplies = ["verifier", "interface DestinationStyleOpInterface", "interface linalg::LinalgOp"]} {
    irdlvm.rule [
      "found = types(mapper.blocks[0].arguments)",
      "assert len(found) == len(inputs) + 1, f'expects number of operands to match the arity of mapper, but got: {len(inputs) + 1} and {len(found)}'",
      "for i, t in enumerate(inputs):",
      "    assert t.element == found[i], f\"expected element type of input '{t.element}' to match bbArg type '{found[i]}'\"",
      "for t in inputs:",
      "    assert t.shape == init.shape, f'expected shape of input ({t.shape:bare}) to match shape of output ({init.shape:bare})'",
      "structured(self, [init], map_loops(inputs + [init]))"]
  }

  irdl.operation @reduce attributes {
      irdlvm.supplies = ["verifier", "interface DestinationStyleOpInterface", "interface linalg::LinalgOp"]} {
    irdlvm.rule [
      "assert inputs, 'expected at least one input'",
      "same_shapes(inputs, 'input')",
      "same_shapes(inits, 'output')",
      "shape, wanted = inputs[0].shape, inits[0].shape",
      "assert all(0 <= i < len(shape) for i in dimensions), f'dimensions for reduction should be in the range [0, {len(shape) - 1}].'",
      "left = [size for i, size in enumerate(shape) if i not in dimensions]",
      "assert len(left) == len(wanted), f\"number of dimensions after reduction {len(left)} doesn't match the init rank {len(wanted)}\"",
      "assert left == wanted, f\"init dimensions {wanted} doesn't match input dimensions after reduction {left}\"",
      "found = types(combiner.blocks[0].arguments)",
      "assert len(found) == 2 * len(inputs), f'mismatching number of operands and block arguments: {2 * len(inputs)} and {len(found)}'",
      "for i, t in enumerate(inputs + inits):",
      "    side = 'input' if i < len(inputs) else 'output'",
      "    assert t.element == found[i], f\"{side} element type '{t.element}' does not match corresponding block argument type '{found[i]}'\"",
      "structured(self, inits, reduce_loops(inputs + inits, dimensions))"]
  }

  irdl.operation @transpose attributes {
      irdlvm.supplies = ["verifier", "interface DestinationStyleOpInterface", "interface linalg::LinalgOp"]} {
    irdlvm.rule [
      "assert sorted(permutation) == range(len(permutation)), f'permutation is not valid: {list(permutation)}'",
      "assert input.rank == init.rank, f'input rank {input.rank} does not match init rank {init.rank}'",
      "assert len(permutation) == input.rank, f'size of permutation {len(permutation)} does not match the argument rank {input.rank}'",
      "for i, size in enumerate(init.shape):",
      "    assert size == input.shape[permutation[i]], f\"dim(result, {i}) = {size} doesn't match dim(input, permutation[{i}]) = {input.shape[permutation[i]]}\"",
      "structured(self, [init], transpose_loops(permutation))"]
  }

  irdl.operation @broadcast attributes {
      irdlvm.supplies = ["verifier", "interface DestinationStyleOpInterface", "interface linalg::LinalgOp"]} {
    irdlvm.rule [
      "assert input.rank + len(dimensions) == init.rank, f'input rank plus added dimensions does not match init rank. input rank: {input.rank}, dimensions size: {len(dimensions)}, init rank: {init.rank}'",
      "for i, added in enumerate(dimensions):",
      "    assert 0 <= added < init.rank, f'dimension {i} is out of range. expected range: [0, {init.rank - 1}], got: {added}'",
      "assert distinct(dimensions), f'dimensions should not contain duplicates, but got {list(dimensions)}'",
      "for i, j in enumerate([j for j in range(init.rank) if j not in dimensions]):",
      "    assert input.shape[i] == init.shape[j], f'input dim {i} should match init dim {j}. input: {input.shape[i]}, init: {init.shape[j]}'",
      "structured(self, [init], broadcast_loops(init, dimensions))"]
  }

  irdl.operation @yield attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "parent = self.parent",
      "assert len(parent.regions) == 1, 'expected single non-empty parent region'",
      "assert has_trait(parent, 'linalg::LinalgOp'), f\"expected parent op with LinalgOp interface, but got '{parent.name}'\"",
      "inits, yielded = types(inits_of(parent)), types(self.operands)",
      "assert len(yielded) == len(inits), f'expected number of yield values ({len(yielded)}) to match the number of inits / outs operands of the enclosing LinalgOp ({len(inits)})'",
      "for i in range(len(inits)):",
      "    wanted = scalar_of(inits[i])",
      "    assert yielded[i] == wanted, f\"type of yield operand {i + 1} ('{yielded[i]}') doesn't match the element type of the enclosing linalg.generic op ('{wanted}')\""]
  }

  irdl.operation @index attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "parent = self.parent",
      "assert has_trait(parent, 'linalg::LinalgOp'), f\"expected parent op with LinalgOp interface, but got '{parent.name}'\"",
      "count = len(loops(parent.name, types(parent.operands), parent.attributes)[1])",
      "assert dim < count, f'expected dim ({int(dim)}) to be lower than the number of loops ({count}) of the enclosing LinalgOp'"]
  }
}
