// The syntax that async leaves to C++.
irdl.dialect @async attributes {
    irdlvm.extends,
    irdlvm.formats = {
      ValueType = "($type) `<` $type `>`",
      AwaitResultType = "($operand, $result) $operand set($result, call<held_type>($operand))",
      Unwrapped = [
        "($operands, $types) let($held = rule('[held_type(t) for t in $types]'))(list(",
        "  $operands `as` argument(one($held)) `` `:` $types set($held, call<held_type>(one($types)))))"]}} {
  irdlvm.define [
    "def held_type(t):",
    "    return t.valueType if isa(t, '!async.value') else None"]

  irdl.operation @execute attributes {
      irdlvm.format = "(` ` `[` $dependencies^ `]`)? (` ` `(` custom<Unwrapped>($bodyOperands, type($bodyOperands))^ `)`)? custom<ArrowTypes>(type($bodyResults)) attr-dict-with-keyword region<explicit>($bodyRegion)"}

  irdl.operation @func attributes {
      irdlvm.format = "custom<Visibility>($sym_visibility) $sym_name `` custom<Signature>($function_type, $arg_attrs, $res_attrs) attr-dict-with-keyword ($body^)?"}

  irdl.operation @runtime.num_worker_threads attributes {irdlvm.supplies = ["type inference"]}
}
