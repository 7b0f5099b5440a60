// The custom syntax that MLIR writes in C++. That of a pass's options is in rules.py.

irdl.dialect @transform attributes {
    irdlvm.extends,
    irdlvm.formats = {
      SemiFunctionType = [
        "($argument, $results) either(",
        "  `(` $argument `)` `->` either(one($results) | `(` list<some>($results) `)`) | $argument);",
        "($argument, $result, \"false\") `(` $argument `)` `->` $result"],
      TransformMatchDims = [
        "($dims, $is_inverted, $is_all) either(",
        "  `all` set($is_all, 'unit') set($dims, 'array<i64>') |",
        "  `except` set($is_inverted, 'unit') `(` list<some>($dims) `)` |",
        "  list<some>($dims))"],
      SequenceOpOperands = [
        "($root, $root_type, $extras, $extra_types) ($root^ either(",
        "  `:` either($root_type | `(` $root_type `)`) |",
        "  `,` $extras `:` either(`(` $root_type `,` $extra_types `)` | $root_type `,` $extra_types)))?"],
      ForeachMatchSymbols = [
        "($matchers, $actions) list<some>(`\\n` ` ` ` ` ` ` ` ` $matchers `->` $actions)"],
      ContinuousTileSizeTypes = "($target, $first, $second) `(` $target `)` `->` $first set($second, $first)",
      MultitileSizesTypes = [
        "($target, $low, $high, $split) custom<ContinuousTileSizeTypes>($target, $low, $high) set($split, $low)"],
      PackedOrDynamicIndexList = [
        "($packed, $values, $integers) either(",
        "  custom<DynamicIndexList>($values, $integers) | `*` `(` $packed `)` set($integers, 'array<i64>'))"],
      ApplyRegisteredPassOptions = "($options, $operands) custom<transform.PassOptions>($options, $operands)",
      AlternativesOpSelectedRegion = "($number, $parameter) either($parameter | untyped($number, 'index'))"}} {
  irdl.operation @with_scalable_sizes attributes {
      irdlvm.amends = ["structured.tile_using_for", "structured.vectorize"],
      irdlvm.formats = {
        DynamicIndexList = [
          "($values, $integers, $scalable) `[` list(either(",
          "  custom<IntegerOrValue>($values, $integers) set($scalable, 'false') |",
          "  `[` custom<IntegerOrValue>($values, $integers) `]` set($scalable, 'true'))) `]`"]}}

  irdl.operation @structured.pad {
    %string = irdl.base "#builtin.string"
    %copy = irdlvm.default(%string) "bufferization.materialize_in_destination"
    irdl.attributes {"copy_back_op" = %copy}
  }

  irdl.operation @named_sequence attributes {
      irdlvm.format = "custom<Visibility>($sym_visibility) $sym_name `` custom<Signature>($function_type, $arg_attrs, $res_attrs) attr-dict-with-keyword ($body^)?"}

  irdl.operation @structured.split attributes {
      irdlvm.format = "$target `after` custom<Size>($dynamic_chunk_sizes, $static_chunk_sizes) attr-dict `:` type($target) (ref($dynamic_chunk_sizes)^ `,` type($dynamic_chunk_sizes))? set(type($split_list), type($target))",
      irdlvm.formats = {Size = "($value, $integer) either($value set($integer, '-9223372036854775808') | $integer)"}}
}
