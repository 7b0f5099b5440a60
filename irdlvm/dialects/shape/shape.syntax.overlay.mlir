// The custom syntax that MLIR writes in C++.

irdl.dialect @shape attributes {irdlvm.extends, irdlvm.open} {
  irdlvm.define [
    "def extents_of(numbers):",
    "    assert isa(numbers, '#builtin.array'), f'expected a list of extents, but got {numbers}'",
    "    assert all(isa(x, '#builtin.integer') for x in numbers), f'expected integer extents, but got {numbers}'",
    "    return dense(numbers, tensor([len(numbers)], T('index')))"]

  irdl.operation @assuming attributes {
      irdlvm.format = "$witness custom<ArrowTypeList>(type($results)) $doRegion attr-dict"}

  irdl.operation @const_shape attributes {
      irdlvm.format = "attr-dict let($extents = call<list>($shape))($extents set($shape, call<extents_of>($extents))) `:` type($result)"}

  irdl.operation @const_size attributes {irdlvm.result_names = ["c{value:integer}"]}

  irdl.operation @func attributes {
      irdlvm.format = "custom<Visibility>($sym_visibility) $sym_name `` custom<Signature>($function_type, $arg_attrs, $res_attrs) attr-dict-with-keyword ($body^)?"}

  irdl.operation @function_library attributes {
      irdlvm.format = "$sym_name attr-dict-with-keyword $body `mapping` $mapping"}

  irdl.operation @reduce attributes {
      irdlvm.format = "`(` $shape (`,` $initVals^)? `)` `:` type($shape) custom<ArrowTypes>(type($result)) set(type($initVals), items(type($result))) region<explicit>($region) attr-dict"}
}
