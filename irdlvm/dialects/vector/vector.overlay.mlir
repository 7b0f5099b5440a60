// The rules of the vector dialect that ODS leaves to C++: shapes, positions and slices. As in MLIR,
// most compare sizes alone, whether or not those are scalable.
irdl.dialect @vector attributes {irdlvm.extends} {
  irdlvm.define [
    "def is_vector(t):",
    "    return isa(t, '!builtin.vector')",

    "def last_size(t):",
    "    return t.shape[-1] if t.rank else 1",

    "def with_last_size(t, size):",
    "    return vector(t.shape[:-1] + [size], t.element, t.scalable)",

    // The data layout around the operation decides the size of an index or a pointer.
    "def bits(op, t):",
    "    if isa(t, '!builtin.integer', 'float'):",
    "        return t.width",
    "    if isa(t, '!builtin.complex'):",
    "        return 2 * t.parameters[0].width",
    "    while op != None:",
    "        for entry in dlti.of_kind(dlti.layout_entries(op), t.kind):",
    "            if isa(t, '!builtin.index'):",
    "                return int(entry.parameters[1])",
    "            undecided('only C++ knows the size of this type in the data layout')",
    "        op = op.parent",
    "    return 64"]

  irdl.operation @bitcast attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "for i in range(source.rank - 1):",
      "    assert source.shape[i] == result.shape[i], f'dimension size mismatch at: {i}'",
      "before, after = bits(self, source.element) * last_size(source), bits(self, result.element) * last_size(result)",
      "assert before == after or source.rank, f'source/result bitwidth of the 0-D vector element types must be equal, but got {before} and {after}'",
      "assert before == after, f'source/result bitwidth of the minor 1-D vectors must be equal, but got {before} and {after}'"]
  }

  irdl.operation @broadcast attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "if source != vector.element:",
      "    assert is_vector(source), f\"source type is not a vector, but '{source}'\"",
      "    lead = vector.rank - source.rank",
      "    assert lead >= 0, f'source rank higher than destination rank: {source.rank} and {vector.rank}'",
      "    for i in range(source.rank):",
      "        size, wanted = source.shape[i], vector.shape[lead + i]",
      "        scales, scaled = source.scalable[i], vector.scalable[lead + i]",
      "        fits = size == 1 and not scales or size == wanted and scales == scaled",
      "        assert fits, f\"dimension mismatch ({'[' if scales else ''}{size}{']' if scales else ''} vs. {'[' if scaled else ''}{wanted}{']' if scaled else ''})\""]
  }

  irdl.operation @shape_cast attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert source.element == result.element, f\"has different source and result element types: '{source.element}' and '{result.element}'\"",
      "assert prod(source.shape) == prod(result.shape), f'has different number of elements at source ({prod(source.shape)}) and result ({prod(result.shape)})'",
      "assert sum(source.scalable) == sum(result.scalable), f'has different number of scalable dims at source ({sum(source.scalable)}) and result ({sum(result.scalable)})'"]
  }

  irdl.operation @transpose attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert vector.rank == result.rank, f'vector result rank mismatch: {result.rank}, but the source has {vector.rank}'",
      "assert len(permutation) == result.rank, f'transposition length mismatch: {len(permutation)}, but the rank is {result.rank}'",
      "for i in range(result.rank):",
      "    place = int(permutation[i])",
      "    assert 0 <= place < result.rank, f'transposition index out of range: {place}'",
      "    assert index(permutation, place) == i, f'duplicate position index: {place}'",
      "    assert result.shape[i] == vector.shape[place], f'dimension size mismatch at: {place}'"]
  }

  // An empty mask is left for the verifier to refuse.
  irdlvm.define [
    "def shuffled(source, mask):",
    "    return vector([max(len(mask), 1)] + source.shape[1:], source.element)"]

  irdl.operation @shuffle attributes {irdlvm.supplies = ["verifier", "type inference"]} {
    irdlvm.rule [
      "assert v1.rank == v2.rank and vector.rank == max(v1.rank, 1), f'rank mismatch: got {v1.rank} and {v2.rank} for a result of {vector.rank}'",
      "assert v1.shape[1:] == v2.shape[1:] == vector.shape[1:], 'dimension mismatch: only the leading sizes may differ'",
      "assert mask, 'invalid mask length: it must pick at least one element'",
      "assert len(mask) == vector.shape[0], f'mask length mismatch: expected {vector.shape[0]}, but got {len(mask)}'",
      "count = v1.shape[0] + v2.shape[0] if v1.rank else 2",
      "for i in range(len(mask)):",
      "    assert -1 <= mask[i] < count, f'mask index #{i + 1} out of range: there are {count} elements'",
      "assert not any(vector.scalable), f\"inferred type(s) '{shuffled(v1, mask)}' are incompatible with return type(s) of operation '{vector}'\""]
    irdlvm.infer "vector" = "shuffled(v1, mask)" {unchecked}
  }

  irdl.operation @interleave attributes {irdlvm.supplies = ["predicate ResultIsDoubleSourceVectorType"]} {
    irdlvm.infer "result" = "with_last_size(lhs, 2 * last_size(lhs))"
        {message = "failed to verify that type of 'result' is double the width of the inputs"}
  }

  irdl.operation @deinterleave attributes {irdlvm.supplies = [
      "predicate SourceVectorEvenElementCount",
      "predicate equal_to_VectorType_vectorType_source_Builder_def883df"]} {
    irdlvm.rule "last_size(source) % 2 == 0"
        {message = "failed to verify that the trailing dimension of the source vector has an even number of elements"}
    irdlvm.rule "res1 == with_last_size(source, last_size(source) // 2)"
        {message = "failed to verify that the trailing dimension of the results is half the width of source trailing dimension"}
  }

  irdl.operation @to_elements attributes {irdlvm.supplies = ["type inference"]} {
    irdlvm.infer "elements" = "[source.element] * prod(source.shape)" {unchecked}
  }

  irdl.operation @from_elements attributes {irdlvm.format = "$elements attr-dict `:` type($dest)"} {
    irdlvm.infer "elements" = "[dest.element] * prod(dest.shape)" {unchecked}
  }

  irdl.operation @print attributes {
      irdlvm.supplies = ["predicate getStringLiteral_getSource_getPunctuation_489c23db"]} {
    irdlvm.rule "stringLiteral == None or (source == None and punctuation == T('#vector.punctuation<newline>'))"
        {message = "failed to verify that `source` or `punctuation` are not set when printing strings"}
  }

  // Positions. -1 is poison.

  irdlvm.define [
    "def check_markers(static, dynamic):",
    "    gaps = sum(1 for place in static if place == DYNAMIC_STRIDE)",
    "    assert gaps == len(dynamic), f'mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position) -- this can only happen due to an incorrect fold/rewrite: expected {gaps} values, but got {len(dynamic)}'",

    "def check_position(static, whole, what):",
    "    shape = whole.shape",
    "    for i in range(len(static)):",
    "        assert -1 <= static[i] < shape[i] or static[i] == DYNAMIC_STRIDE, f'expected position attribute #{i + 1} to be a non-negative integer smaller than the corresponding {what}'",

    "def extracted(whole, count):",
    "    return whole.element if count >= whole.rank else vector(whole.shape[count:], whole.element, whole.scalable[count:])"]

  // An element and a vector of just that element stand for each other.
  irdl.operation @extract attributes {irdlvm.supplies = ["verifier", "type inference"]} {
    irdlvm.rule [
      "assert not is_vector(result) or result.rank, 'expected a scalar instead of a 0-d vector as the result type'",
      "check_markers(static_position, dynamic_position)",
      "assert len(static_position) <= source.rank, f'expected position attribute of rank no greater than vector rank {source.rank}, but got {len(static_position)}'",
      "check_position(static_position, source, 'vector dimension or poison (-1)')",
      "wanted = extracted(source, len(static_position))",
      "if result != wanted:",
      "    other = wanted if result == source.element else result if wanted == source.element else None",
      "    assert other != None and is_vector(other) and other.shape == [1], f\"inferred type(s) '{wanted}' are incompatible with return type(s) of operation '{result}'\""]
    irdlvm.infer "result" = "extracted(source, len(static_position))" {unchecked}
  }

  irdl.operation @insert attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert not is_vector(valueToStore) or valueToStore.rank, 'expected a scalar instead of a 0-d vector as the source operand'",
      "check_markers(static_position, dynamic_position)",
      "count = len(static_position)",
      "assert count <= dest.rank, f'expected position attribute of rank no greater than dest vector rank {dest.rank}, but got {count}'",
      "if is_vector(valueToStore):",
      "    assert count + valueToStore.rank == dest.rank, f'expected position attribute rank + source rank to match dest vector rank {dest.rank}, but got {count} + {valueToStore.rank}'",
      "else:",
      "    assert count == dest.rank, f'expected position attribute rank to match the dest vector rank {dest.rank}, but got {count}'",
      "check_position(static_position, dest, 'dest vector dimension')"]
  }

  irdl.operation @scalable.extract attributes {
      irdlvm.supplies = ["predicate getPos_getResultVectorType_getNumElements_0_f18474c6"]} {
    irdlvm.rule "pos % result.shape[0] == 0"
        {message = "failed to verify that position is a multiple of the result length."}
  }

  irdl.operation @scalable.insert attributes {
      irdlvm.supplies = ["predicate getPos_getSourceVectorType_getNumElements_0_d99f0e8d"]} {
    irdlvm.rule "pos % valueToStore.shape[0] == 0"
        {message = "failed to verify that position is a multiple of the source length."}
  }

  // Slices

  irdlvm.define [
    "def check_confined(name, numbers, shape, least):",
    "    for i in range(len(numbers)):",
    "        assert least <= numbers[i] < shape[i] + least, f'expected {name} dimension {i} to be confined to [{least}, {shape[i] + least}), but got {int(numbers[i])}'",

    "def check_strides(strides):",
    "    assert all(stride == 1 for stride in strides), 'expected strides to be confined to [1, 2)'",

    "def check_whole(position, size, wanted):",
    "    assert size == wanted, f'expected size at idx={position} to match the corresponding base size from the input vector ({int(size)} vs {wanted})'"]

  irdl.operation @extract_strided_slice attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "count, shape = len(offsets), source.shape",
      "assert count == len(sizes) == len(strides), f'expected offsets, sizes and strides attributes of same size, but got {count}, {len(sizes)} and {len(strides)}'",
      "assert count <= source.rank, f'expected offsets attribute of rank no greater than vector rank {source.rank}, but got {count}'",
      "check_confined('offsets', offsets, shape, 0)",
      "check_confined('sizes', sizes, shape, 1)",
      "check_strides(strides)",
      "check_confined('sum(offsets, sizes)', [offsets[i] + sizes[i] for i in range(count)], shape, 1)",
      "wanted = vector(sizes + shape[count:], source.element, source.scalable)",
      "assert result == wanted, f\"expected result type to be '{wanted}', but got '{result}'\"",
      "for i in range(count):",
      "    if source.scalable[i]:",
      "        check_whole(i, sizes[i], shape[i])"]
  }

  irdl.operation @insert_strided_slice attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert len(offsets) == dest.rank, f'expected offsets of same size as destination vector rank {dest.rank}, but got {len(offsets)}'",
      "assert len(strides) == valueToStore.rank, f'expected strides of same size as source vector rank {valueToStore.rank}, but got {len(strides)}'",
      "lead = dest.rank - valueToStore.rank",
      "assert lead >= 0, f'expected source rank to be no greater than destination rank, but got {valueToStore.rank} and {dest.rank}'",
      "check_confined('offsets', offsets, dest.shape, 0)",
      "check_strides(strides)",
      "for i in range(valueToStore.rank):",
      "    size, room = valueToStore.shape[i], dest.shape[lead + i]",
      "    assert offsets[lead + i] + size <= room, f'expected sum(offsets, source vector shape) dimension {lead + i} to be confined to [1, {room + 1}), but got {offsets[lead + i] + size}'",
      "for i in range(valueToStore.rank):",
      "    assert valueToStore.scalable[i] == dest.scalable[lead + i], f'mismatching scalable flags (at source vector idx={i})'",
      "    if valueToStore.scalable[i]:",
      "        check_whole(i, valueToStore.shape[i], dest.shape[lead + i])"]
  }
}
