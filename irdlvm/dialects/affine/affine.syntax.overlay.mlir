// The syntax of the affine dialect, which MLIR has in C++.
irdl.dialect @affine attributes {irdlvm.extends, irdlvm.formats = {
    Lists = [
      "($operands, $dimensions, $symbols)",
      "`` `(` segment($dimensions, $operands, $operands) `)`",
      "either(set($symbols, '[0]') | `` `[` segment($symbols, $operands, $operands) `]`)"],
    Inputs = [
      "($map, $operands)",
      "let($dimensions = rule('[$map.dimensions]'), $symbols = rule('[$map.symbols]'))(",
      "  custom<Lists>($operands, $dimensions, $symbols) check<takes>($map, $dimensions, $symbols))"],
    Access = "($memref, $map, $subscripts) one($memref) `[` affine($map, $subscripts) `]`",
    ShortBound = [
      "($map, $operands)",
      "either(affine<constant>($map) | set($map, 'affine_map<()[s0] -> (s0)>') one($operands))"],
    Bound = [
      "($map, $operands, $prefix, $is_upper)",
      "either(custom<ShortBound>($map, $operands) |",
      "       $map custom<Inputs>($map, $operands) check<needs_no_prefix>($map, $is_upper) |",
      "       $prefix either(custom<ShortBound>($map, $operands) | $map custom<Inputs>($map, $operands)))"]}} {
  irdlvm.define [
    "@cache",
    "def takes(map, dimensions, symbols):",
    "    assert isa(map, '#builtin.affine_map', '#builtin.integer_set'), f'expected an affine map or set, but got {map}'",
    "    noun = 'affine map' if isa(map, '#builtin.affine_map') else 'integer set'",
    "    assert dimensions == [map.dimensions], f'dimension or symbol index mismatch: dim operand count and {noun} dim count must match: expected {int(map.dimensions)}, but got {sum(dimensions)}'",
    "    assert symbols == [map.symbols], f'dimension or symbol index mismatch: symbol operand count and {noun} symbol count must match: expected {int(map.symbols)}, but got {sum(symbols)}'",

    "def needs_no_prefix(map, is_upper):",
    "    assert is_upper or len(map.results) <= 1, \"lower loop bound affine map with multiple results requires 'max' prefix\"",
    "    assert len(map.results) <= 1, \"upper loop bound affine map with multiple results requires 'min' prefix\"",

    "def is_step(step):",
    "    assert step >= 0, 'expected step to be representable as a positive signed integer'"]

  irdl.operation @apply attributes {
      irdlvm.format = "$map custom<Inputs>($map, $mapOperands) attr-dict"} {}

  // Here only the verifier counts the operands.
  irdl.operation @extremum attributes {
      irdlvm.amends = ["min", "max"],
      irdlvm.format = "$map let($dimensions = rule('[$map.dimensions]'), $symbols = rule('[$map.symbols]'))(custom<Lists>($operands, $dimensions, $symbols)) attr-dict"} {}

  irdl.operation @for attributes {
      irdlvm.format = "custom<Header>() (`iter_args` `` custom<Assignments>($inits, ref(type($results)))^ custom<ArrowTypeList>(type($results)))? $region attr-dict",
      irdlvm.formats = {Header = [
        "() argument('index') `=` custom<Bound>($lowerBoundMap, $lowerBoundOperands, 'max', 'false')",
        "`to` custom<Bound>($upperBoundMap, $upperBoundOperands, 'min', 'true')",
        "either(set($step, '1') | `step` $step check<is_step>($step))"]}} {
    irdlvm.infer "inits" = "results" {unchecked}
  }

  irdl.operation @if attributes {
      irdlvm.format = "$condition custom<Inputs>($condition, $operand0) custom<ArrowTypes>(type($results)) $thenRegion (`else` $elseRegion^)? attr-dict"} {
    irdlvm.infer "operand0" = "T('index')" {unchecked}
  }

  irdl.operation @parallel attributes {
      irdlvm.format = "` ` custom<IndexArguments>() custom<Header>() custom<ArrowTypeList>(type($results)) $region attr-dict",
      irdlvm.formats = {Header = [
        "() `=` ` ` segment(call<inputs>($lowerBoundsMap), $mapOperands,",
        "  `(` affine($lowerBoundsMap, $mapOperands, $lowerBoundsGroups, `max`) `)`)",
        "`to` ` ` segment(call<inputs>($upperBoundsMap), $mapOperands,",
        "  `(` affine($upperBoundsMap, $mapOperands, $upperBoundsGroups, `min`) `)`)",
        "either(set($steps, rule('[1] * len($lowerBoundsGroups)')) | `step` ` ` `(` list($steps) `)`)",
        "(`reduce` ` ` `(` list<some>(quoted($reductions))^ `)`)?"]}} {}

  irdl.operation @load attributes {
      irdlvm.format = "custom<Access>($memref, $map, $indices) attr-dict `:` type($memref)"} {
    irdlvm.infer "result" = "memref.element" {unchecked}
  }

  irdl.operation @store attributes {
      irdlvm.format = "$value `,` custom<Access>($memref, $map, $indices) attr-dict `:` type($memref)"} {
    irdlvm.infer "value" = "memref.element" {unchecked}
  }

  irdl.operation @vector_load attributes {
      irdlvm.format = "custom<Access>($memref, $map, $indices) attr-dict `:` type($memref) `,` type($result)"} {}

  irdl.operation @vector_store attributes {
      irdlvm.format = "$value `,` custom<Access>($memref, $map, $indices) attr-dict `:` type($memref) `,` type($value)"} {}

  irdl.operation @prefetch attributes {
      irdlvm.format = "custom<Access>($memref, $map, $indices) custom<Hints>() attr-dict `:` type($memref)",
      irdlvm.formats = {Hints = [
        "() `,` either(`read` set($isWrite, 'false') | `write` set($isWrite, 'true'))",
        "`,` `locality` `<` $localityHint `>`",
        "`,` either(`data` set($isDataCache, 'true') | `instr` set($isDataCache, 'false'))"]}} {}

  // Only the memrefs of a DMA have their types written.
  irdlvm.define [
    "def dma_types(memrefs, maps, count):",
    "    found = []",
    "    for memref, map in zip(memrefs, maps):",
    "        found += [memref] + [T('index')] * inputs(map)",
    "    assert count - len(found) in ([1, 3] if len(maps) > 1 else [1]), 'expected two stride related operands'",
    "    return found + [T('index')] * (count - len(found))"]

  irdl.operation @dma_start attributes {
      irdlvm.format = "custom<Operands>() no-attr-dict `:` custom<Types>()",
      irdlvm.formats = {
        Operands = [
          "() custom<Access>($operands, $src_map, $operands) `,` custom<Access>($operands, $dst_map, $operands)",
          "`,` custom<Access>($operands, $tag_map, $operands) `,` one($operands) (`,` list($operands)^)?"],
        Types = [
          "() let($source = type($operands),",
          "       $destination = rule('type($operands)[1 + inputs($src_map)]'),",
          "       $tag = rule('type($operands)[2 + inputs($src_map) + inputs($dst_map)]'))(",
          "  as-type($source) `,` as-type($destination) `,` as-type($tag)",
          "  set(type($operands), rule('dma_types([$source, $destination, $tag], [$src_map, $dst_map, $tag_map], count($operands))')))"]}} {}

  irdl.operation @dma_wait attributes {
      irdlvm.format = "custom<Access>($operands, $tag_map, $operands) `,` one($operands) no-attr-dict `:` custom<Types>()",
      irdlvm.formats = {Types = [
        "() let($tag = type($operands))(",
        "  as-type($tag) set(type($operands), rule('dma_types([$tag], [$tag_map], count($operands))')))"]}} {}
}
