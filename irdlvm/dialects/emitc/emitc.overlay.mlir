// The syntax that emitc leaves to C++, and the rules on its types.
irdl.dialect @emitc attributes {
    irdlvm.extends,
    irdlvm.formats = {
      SwitchCases = "($values, $regions) list(`\\n` `case` $values region<explicit>($regions), ``)",
      ArrayType = "($shape, $element) `<` dimensions<trailing>($shape) $element `>`",
      EmitCGlobalOpTypeAndInitialValue = [
        "($type, $value) as-type($type) (`=` untyped($value, call<initial_type>($type))^",
        "  check(call<check_initial_value>($value)))?"],
      EmitCFieldOpTypeAndInitialValue = [
        "($type, $value) custom<EmitCGlobalOpTypeAndInitialValue>($type, $value)"]}} {
  irdlvm.define [
    "def initial_type(t):",
    "    return tensor(t.shape, t.elementType) if isa(t, '!emitc.array') else t",

    "def check_initial_value(value):",
    "    assert isa(value, '#builtin.integer', '#builtin.float', 'elements', '#emitc.opaque'), 'initial value should be a integer, float, elements or opaque attribute'"]

  irdl.type @array attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert shape, 'shape must not be empty'",
      "assert all(size >= 0 for size in shape), 'dimensions must have non-negative size'",
      "assert ods.is_emitc_element(elementType), f\"invalid array element type '{elementType}'\""]
  }

  irdl.type @lvalue attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert ods.is_emitc_type(valueType), f\"!emitc.lvalue must wrap supported emitc type, but got '{valueType}'\"",
      "assert not isa(valueType, '!emitc.array'), '!emitc.lvalue cannot wrap !emitc.array type'"]
  }

  irdl.type @opaque attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert value, 'expected non empty string in !emitc.opaque type'",
      "assert value[-1:] != '*', 'pointer not allowed as outer type with !emitc.opaque, use !emitc.ptr instead'"]
  }

  irdl.type @ptr attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "not isa(pointee, '!emitc.lvalue')" {message = "pointers to lvalues are not allowed"}
  }

  // Its `sym_name` is a reference, where other operations have a string.
  irdl.operation @declare_func attributes {
      irdlvm.formats = {"$sym_name" = "let($name = $sym_name)($name set($sym_name, $name))"}}

  irdl.operation @do attributes {
      irdlvm.format = "$bodyRegion `while` $conditionRegion attr-dict-with-keyword"}

  irdl.operation @expression attributes {
      irdlvm.format = "$defs (`noinline` $do_not_inline^)? `:` functional-type($defs, results) region<shadowing>($region, $defs) no-attr-dict"}

  irdl.operation @for attributes {
      irdlvm.format = "custom<Argument>(ref(type($lowerBound))) `=` $lowerBound `to` $upperBound `step` $step custom<TypeOr>(\":\", type($lowerBound), \"index\") $region attr-dict"}

  irdl.operation @func attributes {
      irdlvm.format = "custom<UndeclaredVisibility>() $sym_name `` custom<Signature>($function_type, $arg_attrs, $res_attrs) attr-dict-with-keyword ($body^)?",
      irdlvm.formats = {UndeclaredVisibility = [
        "() let($visibility? = rule(\"attr-dict['sym_visibility']\"))(custom<Visibility>($visibility)",
        "  set(attr-dict, rule(\"dictionary([['sym_visibility', $visibility]])\")))"]}}

  irdl.operation @if attributes {
      irdlvm.format = "$condition $thenRegion (`else` $elseRegion^)? attr-dict"}

  irdl.operation @include attributes {
      irdlvm.format = "either(` ` `<` $include `>` set($is_standard_include, 'unit') | $include) no-attr-dict"}
}
