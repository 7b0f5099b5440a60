// The syntax that ml_program leaves to C++.
irdl.dialect @ml_program attributes {
    irdlvm.extends,
    irdlvm.formats = {
      SymbolVisibility = [
        "($visibility) custom<Visibility>($visibility) check(call<check_visibility>($visibility))"],
      TypedInitialValue = "($type, $value) (`(` $value^ `)`)? `:` as-type($type)",
      TokenOrdering = [
        "($consumed, $produced)",
        "` ` `ordering` `(` either(`(` `)` | $consumed) `->` as-type($produced) `)`"]}} {
  irdlvm.define [
    "def check_visibility(visibility):",
    "    assert visibility != None, \"expected 'public', 'private', or 'nested'\""]

  irdl.operation @functions attributes {
      irdlvm.amends = ["func", "subgraph"],
      irdlvm.format = "custom<Visibility>($sym_visibility) $sym_name `` custom<Signature>($function_type, $arg_attrs, $res_attrs) attr-dict-with-keyword ($body^)?"}
}
