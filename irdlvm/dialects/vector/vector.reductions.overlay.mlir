// The rules of the vector operations that combine elements.
irdl.dialect @vector attributes {irdlvm.extends} {
  irdlvm.define [
    "def kind_name(kind):",
    "    return ['add', 'mul', 'minui', 'minsi', 'minnumf', 'maxui', 'maxsi', 'maxnumf',",
    "            'and', 'or', 'xor', 'minimumf', 'maximumf'][kind.parameters[0]]",

    "def combines(kind, t):",
    "    is_arithmetic = kind == T('#vector.kind<add>') or kind == T('#vector.kind<mul>')",
    "    if is_arithmetic:",
    "        return isa(t, 'float', '!builtin.integer', '!builtin.index')",
    "    if kind_name(kind) in ['minnumf', 'maxnumf', 'minimumf', 'maximumf']:",
    "        return isa(t, 'float')",
    "    return isa(t, '!builtin.integer', '!builtin.index')"]

  irdl.operation @reduction attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert vector.rank <= 1, f'unsupported reduction rank: {vector.rank}'",
      "assert combines(kind, dest), f\"unsupported reduction type ''{dest}'' for kind '{kind_name(kind)}'\""]
  }

  irdl.operation @multi_reduction attributes {irdlvm.supplies = ["verifier", "type inference"]} {
    irdlvm.rule [
      "kept = [i for i in range(source.rank) if i not in reduction_dims]",
      "wanted = vector([source.shape[i] for i in kept], source.element, [source.scalable[i] for i in kept]) if kept else source.element",
      "assert dest == wanted, f\"destination type '{dest}' is incompatible with source type '{source}': expected '{wanted}'\""]
  }

  irdl.operation @scan attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert reduction_dim < source.rank, f'reduction dimension {int(reduction_dim)} has to be less than {source.rank}'",
      "assert initial_value.rank == source.rank - 1, f'initial value rank {initial_value.rank} has to be equal to {source.rank - 1}'",
      "kept = [source.shape[i] for i in range(source.rank) if i != reduction_dim]",
      "assert initial_value.shape == kept, f\"incompatible input/initial value shapes: '{source}' and '{initial_value}'\"",
      "assert combines(kind, source.element), f\"unsupported reduction type '{source.element}' for kind '{kind_name(kind)}'\""]
  }

  irdlvm.define [
    "def outer_product(lhs, rhs):",
    "    assert is_vector(lhs) and lhs.rank, f\"expected vector type for operand #1, but got '{lhs}'\"",
    "    if is_vector(rhs):",
    "        return vector(lhs.shape[:1] + rhs.shape[:1], lhs.element, lhs.scalable[:1] + rhs.scalable[:1])",
    "    return vector(lhs.shape[:1], lhs.element, lhs.scalable[:1])"]

  irdl.operation @outerproduct attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert lhs.rank == 1, f\"expected 1-d vector for operand #1, but got '{lhs}'\"",
      "if is_vector(rhs):",
      "    assert rhs.rank == 1, f\"expected 1-d vector for operand #2, but got '{rhs}'\"",
      "    assert result.rank == 2, f\"expected 2-d vector result, but got '{result}'\"",
      "else:",
      "    assert result.rank == 1, f\"expected 1-d vector result, but got '{result}'\"",
      "assert lhs.shape[0] == result.shape[0], f'expected #1 operand dim to match result dim #1, but got {lhs.shape[0]} and {result.shape[0]}'",
      "if is_vector(rhs):",
      "    assert rhs.shape[0] == result.shape[1], f'expected #2 operand dim to match result dim #2, but got {rhs.shape[0]} and {result.shape[1]}'",
      "    assert rhs.scalable[0] or not lhs.scalable[0], 'expected either both or only #2 operand dim to be scalable'",
      "assert acc == None or acc == result, f\"expected operand #3 of same type as result type '{result}', but got '{acc}'\"",
      "assert combines(kind, result.element), f\"unsupported outerproduct type '{result.element}' for kind '{kind_name(kind)}'\""]
    irdlvm.infer "result" = "outer_product(lhs, rhs)" {unchecked}
    irdlvm.infer "acc" = "outer_product(lhs, rhs)" {unchecked}
  }

  irdlvm.define [
    // The loop that each dimension of an operand follows.
    "def loops_of(number, map, operand, count):",
    "    assert isa(map, '#builtin.affine_map'), f'expected indexing map {number} to be an affine map, but got {map}'",
    "    rank = operand.rank if is_vector(operand) else 0",
    "    assert map.symbols == 0, f'expected indexing map {number} to have no symbols'",
    "    assert map.dimensions == count, f'expected indexing map {number} to have {count} number of inputs, but got {int(map.dimensions)}'",
    "    assert len(map.results) == rank, f'expected indexing map {number} to have {rank} number of outputs, but got {len(map.results)}'",
    "    is_projection = all(isa(result, '#builtin.affine_dim') for result in map.results) and distinct(map.results)",
    "    assert is_projection, f'expected indexing map {number} to be a projected permutation of its inputs'",
    "    return [int(result.position) for result in map.results]"]

  irdl.operation @contract attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert not isa(lhs.element, 'signed_integer', 'unsigned_integer'), f\"only supports signless integer types, but got '{lhs.element}'\"",
      "assert len(indexing_maps) == 3, f'expected an indexing map for each vector operand: 3, but got {len(indexing_maps)}'",
      "count = len(iterator_types)",
      "left = loops_of(0, indexing_maps[0], lhs, count)",
      "right = loops_of(1, indexing_maps[1], rhs, count)",
      "kept = loops_of(2, indexing_maps[2], acc, count)",
      "shared = [loop for loop in left if loop in right]",
      "summed = [loop for loop in shared if iterator_types[loop] == T('#vector.iterator_type<reduction>')]",
      "assert summed, 'expected at least one contracting dimension pair'",
      "for loop in summed + shared:",
      "    size, other = lhs.shape[index(left, loop)], rhs.shape[index(right, loop)]",
      "    assert size == other, f\"invalid {'contracting' if loop in summed else 'batch'} dimension map: d{loop} has sizes {size} and {other}\"",
      "is_scalar = len(left) == len(right) == len(summed)",
      "assert is_vector(acc) == is_vector(result) != is_scalar, f\"invalid accumulator/result vector shape: expected {'a scalar' if is_scalar else 'a vector'}\"",
      "is_covered = len(left) + len(right) - len(shared) == count",
      "if not is_scalar:",
      "    assert is_covered, 'expected all dimensions to be either a LHS or a RHS dimension'",
      "    shape = [lhs.shape[index(left, loop)] if loop in left else rhs.shape[index(right, loop)] for loop in kept]",
      "    wanted = vector(shape, result.element, result.scalable if result.rank == len(shape) else None)",
      "    assert acc == result == wanted, f\"invalid accumulator/result vector shape, expected: '{wanted}'\"",
      "assert combines(kind, result.element if is_vector(result) else result), f\"unsupported contraction type '{result}' for kind '{kind_name(kind)}'\"",
      "assert is_covered, 'invalid indexing maps are non-invertible: a dimension is in none of them'"]
    irdlvm.infer "acc" = "result" {unchecked}
  }
}
