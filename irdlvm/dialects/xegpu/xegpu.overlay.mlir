// The syntax that xegpu leaves to C++.
irdl.dialect @xegpu attributes {
    irdlvm.extends,
    irdlvm.formats = {
      OptionalDynamicIndexList = "($values, $integers) (custom<DynamicIndexList>($values, $integers)^)?",
      MemDescType = [
        "($shape, $element, $layout) `<` dimensions<trailing>($shape) $element (`,` qualified($layout)^)? `>`"],
      MemLayoutAttr = [
        "($entries) let($keys = rule('$entries.keys'), $values = rule('[$entries[key] for key in $entries.keys]'))(",
        "  `<` list<some>(keyword($keys) `=` $values) `>` set($entries, call<entries>($keys, $values)))"],
      // The encoding and the layout may come in any order.
      TensorDescType = [
        "($shape, $element, $encoding, $layout) `<` dimensions<trailing>($shape) $element",
        "let($extras = rule(\"[x for x in [$encoding, $layout] if x not in [None, T('unit')]]\"))(",
        "  list(`,` $extras, ``) set($encoding, call<encoding_among>($extras)) set($layout, call<layout_among>($extras)))",
        "`>`"]}} {
  irdlvm.define [
    "def entries(keys, items):",
    "    assert distinct(keys), 'duplicate key in mem layout attribute'",
    "    return dictionary(zip(keys, items))",

    // The default encoding is left out, so that both spellings give one type.
    "def encoding_among(extras):",
    "    found = None",
    "    for x in extras or []:",
    "        if not isa(x, '#xegpu.layout'):",
    "            assert isa(x, '#xegpu.block_tdesc_attr', '#xegpu.scatter_tdesc_attr'), f'expected an encoding or a layout, but got {x}'",
    "            found = None if x == T('#xegpu.block_tdesc_attr<>') else x",
    "    return found",

    "def layout_among(extras):",
    "    return ([None] + [x for x in extras or [] if isa(x, '#xegpu.layout')])[-1]"]

  irdl.type @mem_desc {
    irdlvm.rule "all(size >= 0 for size in shape)" {message = "expected static shape"}
  }
}
