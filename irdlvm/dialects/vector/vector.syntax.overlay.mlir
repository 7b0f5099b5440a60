// The syntax of the vector dialect that MLIR has in C++.
irdl.dialect @vector attributes {irdlvm.extends} {
  // The dictionary that leads a contraction has its iterator types as strings.
  irdlvm.define [
    "@cache",
    "def contraction_traits(attributes):",
    "    names = ['reduction' if each.parameters[0] else 'parallel' for each in attributes['iterator_types']]",
    "    kind = attributes['kind'] or T('#vector.kind<add>')",
    "    return dictionary([('indexing_maps', attributes['indexing_maps']), ('iterator_types', names), ('kind', kind)])",

    "@cache",
    "def contraction_attributes(traits):",
    "    assert isa(traits, '#builtin.dictionary'), f'expected a dictionary, but got {traits}'",
    "    names = traits['iterator_types']",
    "    assert names != None and isa(names, '#builtin.array'), 'expected \"iterator_types\" array attribute'",
    "    for name in names:",
    "        assert name in ['parallel', 'reduction'], f'unexpected iterator_type ({name})'",
    "    iterators = [T('#vector.iterator_type<parallel>') if name == 'parallel' else T('#vector.iterator_type<reduction>') for name in names]",
    "    others = [(key, traits[key]) for key in traits.keys if key != 'iterator_types']",
    "    return dictionary(others + [('iterator_types', iterators)])"]

  irdl.operation @contract attributes {
      irdlvm.format = "custom<Traits>() $lhs `,` $rhs `,` $acc attr-dict `:` type($lhs) `,` type($rhs) `into` type($result)",
      irdlvm.formats = {Traits = [
        "() let($traits = call<contraction_traits>(attr-dict))(",
        "  $traits set(attr-dict, call<contraction_attributes>($traits)))"]}} {}

  irdl.operation @outerproduct attributes {
      irdlvm.format = "$lhs `,` $rhs (`,` $acc^)? attr-dict `:` type($lhs) `,` type($rhs)"} {}

  irdl.operation @vscale attributes {irdlvm.result_names = ["vscale"]} {}

  irdl.operation @mask attributes {
      irdlvm.format = "$mask (`,` $passthru^)? region<inline>($maskRegion) attr-dict `:` type($mask) custom<ArrowTypes>(type($results))"} {
    irdlvm.infer "passthru" = "results[0]" {unchecked}
  }

  // Unless it says otherwise, a transfer moves the innermost dimensions and may be out of bounds.
  irdlvm.define [
    "@cache",
    "def minor_identity(base, value):",
    "    assert isa(base, '!builtin.memref', '!builtin.tensor'), 'requires memref or ranked tensor type'",
    "    assert is_vector(value), 'requires vector type'",
    "    rank = value.rank - element_rank(base)",
    "    if not 0 <= rank <= base.rank:",
    "        return None",
    "    return affine_map(base.rank, 0, [affine_dim(i) for i in range(base.rank - rank, base.rank)])",

    "@cache",
    "def out_of_bounds(map):",
    "    assert map != None, 'expected a custom permutation_map when rank(source) != rank(destination)'",
    "    return [T('false')] * len(map.results)"]

  irdl.operation @transfer_read attributes {
      irdlvm.format = "$base `[` $indices `]` `,` $padding (`,` $mask^)? attr-dict `:` type($base) `,` type($vector) default($permutation_map, call<minor_identity>(type($base), type($vector))) default($in_bounds, call<out_of_bounds>($permutation_map))"} {
    irdlvm.infer "padding" = "base.element" {unchecked}
    irdlvm.infer "mask" = "transfer_mask(vector, permutation_map)" {unchecked}
  }

  irdl.operation @transfer_write attributes {
      irdlvm.format = "$valueToStore `,` $base `[` $indices `]` (`,` $mask^)? attr-dict `:` type($valueToStore) `,` type($base) default($permutation_map, call<minor_identity>(type($base), type($valueToStore))) default($in_bounds, call<out_of_bounds>($permutation_map))"} {
    irdlvm.infer "mask" = "transfer_mask(valueToStore, permutation_map)" {unchecked}
    irdlvm.infer "result" = "base if isa(base, '!builtin.tensor') else None" {unchecked}
  }
}
