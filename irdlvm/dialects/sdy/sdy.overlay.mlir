// The syntax that Shardy leaves to C++. Sharding rules and propagation edges stay text.
irdl.dialect @sdy attributes {
    irdlvm.extends, irdlvm.external, irdlvm.partial,
    irdlvm.formats = {
      MeshOrRef = [
        "($mesh) either(",
        "  `mesh` `` parts<#sdy.mesh>($mesh, $axes, $ids)(`<` `[` list($axes) `]`",
        "    either(set($ids, '[]') | `,` `device_ids` `` `=` `` `[` list<some>($ids) `]`) `>`) |",
        "  $mesh check(rule('not isa($mesh, \"#sdy.mesh\")')))"],
      Axes = "($axes) `{` list<some>($axes) `}`",
      Unreduced = [
        "($axes, $reduction)",
        "  `,` `unreduced` `` `=` `` either(set($reduction, '0 : i32') | $reduction) ``",
        "  custom<Axes>($axes)"],
      ReplicatedAndUnreducedAxes = [
        "($replicated, $unreduced, $reduction) either(",
        "  set($replicated, '[]') set($unreduced, '[]') set($reduction, '0 : i32') |",
        "  set($replicated, '[]') custom<Unreduced>($unreduced, $reduction) |",
        "  `,` `replicated` `` `=` `` custom<Axes>($replicated) either(",
        "    set($unreduced, '[]') set($reduction, '0 : i32') |",
        "    custom<Unreduced>($unreduced, $reduction)))"],
      DimensionShardingAttr = [
        "($axes, $is_closed, $priority)",
        "  `` `{` either(",
        "    `?` set($axes, '[]') set($is_closed, 'false') |",
        "    list($axes) either(set($is_closed, 'true') | `,` `?` set($is_closed, 'false'))) `}`",
        "  let($word? = call<priority_word>($priority))(",
        "    (`` keyword($word)^)? set($priority, call<priority_of>($word)))"],
      StrippedTensorShardingPerValueAttr = [
        "($shardings) parts<#sdy.sharding_per_value>($shardings, $each)(`[` list($each) `]`)"],
      SingleBlockRegionNoBlockId = [
        "($region) let($types = arguments($region))(",
        "  `(` list(argument(one($types)) `` `:` as-type($types) argument-location) `)`",
        "  region<shown>($region))"]}} {
  // A priority is written as one keyword, such as `p2`.
  irdlvm.define [
    "def digits(n):",
    "    return (digits(n // 10) if n > 9 else '') + '0123456789'[n % 10:n % 10 + 1]",

    "def priority_word(priority):",
    "    return None if priority == None or priority == T('unit') else 'p' + digits(priority)",

    "def priority_of(word):",
    "    if word == None:",
    "        return None",
    "    values = [index('0123456789', word[i:i + 1]) for i in range(1, len(word))]",
    "    is_number = values and min(values) >= 0 and (values[0] > 0 or len(values) == 1)",
    "    assert starts_with(word, 'p') and is_number, f\"expecting priority in format 'p<number>', got: {word}\"",
    "    priority = 0",
    "    for value in values:",
    "        priority = 10 * priority + value",
    "    return priority"]

  irdl.operation @constant attributes {irdlvm.format = "attr-dict $value"} {
    irdlvm.infer "output" = "value.type" {unchecked}
  }
}
