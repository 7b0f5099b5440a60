// The syntax and the rules of the pdl_interp dialect that ODS leaves to C++.
irdl.dialect @pdl_interp attributes {irdlvm.extends, irdlvm.formats = {
    CreateOperationOpAttributes = "($values, $names) (` ` `{` list(string($names) `=` $values)^ `}`)?",
    CreateOperationOpResults = [
      "($values, $types, $inferred)",
      "either(`->` ` ` `<` `inferred` `>` set($inferred, 'unit') | (`->` ` ` `(` $values^ `:` $types `)`)?)"]}} {
  irdlvm.define [
    "def element(t):",
    "    return t.parameters[0] if isa(t, '!pdl.range') else t"]

  irdl.operation @func attributes {
      irdlvm.bytecode = ["sym_visibility: discardable"],
      irdlvm.format = "custom<Name>() `` custom<Signature>($function_type, $arg_attrs, $res_attrs) attr-dict-with-keyword ($body^)?",
      irdlvm.formats = {Name = "() custom<Visibility>($sym_visibility) $sym_name"}} {
    %visibility = irdl.base "#builtin.string"
    irdl.attributes {"sym_visibility" = optional %visibility}
  }

  irdl.operation @foreach attributes {
      irdlvm.supplies = ["verifier"],
      irdlvm.format = "custom<Loop>() $region attr-dict `->` $successor",
      irdlvm.formats = {Loop = [
        "() let($element = call<element>(type($values)))(",
        "  argument($element) `:` as-type($element) `in` $values set(type($values), build<!pdl.range>($element)))"]}} {
    irdlvm.rule [
      "arguments = types(region.blocks[0].arguments) if region.blocks else []",
      "assert len(arguments) == 1, 'requires exactly one argument'",
      "assert arguments[0] == element(own('values')), 'operand must be a range of loop variable type'"]
  }

  irdl.operation @get_value_type attributes {
      irdlvm.supplies = ["predicate equal_to_getGetValueTypeOpValueType_result_value_5aa236cf"]} {
    irdlvm.infer "value" = "T('!pdl.range<value>') if isa(result, '!pdl.range') else T('!pdl.value')"
        {message = "failed to verify that `value` type matches arity of `result`"}
  }

  irdl.operation @create_range attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "for t in arguments:",
      "    assert element(t) == element(result), f\"expected operand to have element type '{element(result)}', but got '{element(t)}'\""]
  }

  irdl.operation @create_operation attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "if inferredResultTypes != None:",
      "    assert not inputResultTypes, 'with inferred results cannot also have explicit result types'",
      "    undecided('only C++ knows whether the created operation infers its result types')"]
  }

  irdl.operation @switch attributes {irdlvm.amends = ["switch_*"], irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "len(cases) == len(caseValues)"
        {message = "expected number of cases to match the number of case values, got {len(cases)} but expected {len(caseValues)}"}
  }
}
