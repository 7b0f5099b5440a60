// The syntax of OpenACC's clauses. Most hold for a device type, which is `none` unless it is written.
irdl.dialect @acc attributes {
    irdlvm.extends,
    irdlvm.formats = {
      Device = "($device) either(set($device, '#acc.device_type<none>') | ` ` `[` qualified($device) `]`)",
      Devices = "($devices) `[` list<some>(qualified($devices)) `]`",
      Everywhere = "($devices) set($devices, '[#acc.device_type<none>]')",
      DevicesFirst = "($devices) either(set($devices, '[]') | custom<Devices>($devices) `,` ` `)",
      DeviceTypeArrayAttr = "($devices) either(custom<Everywhere>($devices) | `` `(` custom<Devices>($devices) `)`)",
      Typed = "($operands) list<some>($operands `:` type($operands))",

      DeviceTypeOperands = "($operands, $types, $devices) list<some>($operands `:` $types custom<Device>($devices))",
      // MLIR reads the device types before the operands, and drops them.
      DeviceTypeOperandsWithKeywordOnly = [
        "($operands, $types, $devices, $bare) either(custom<Everywhere>($bare) |",
        "  `(` (custom<Devices>(_)^ `,`)? custom<DeviceTypeOperands>($operands, $types, $devices) `)`)"],
      DeviceTypeOperandsWithSegment = [
        "($operands, $types, $devices, $sizes)",
        "list<some>(`{` `` segment($sizes, $operands, custom<Typed>($operands)) `` `}` custom<Device>($devices))"],
      NumGangs = [
        "($operands, $types, $devices, $sizes)",
        "custom<DeviceTypeOperandsWithSegment>($operands, $types, $devices, $sizes)"],
      OperandWithKeywordOnly = "($operand, $type, $bare) either(set($bare, 'unit') | `(` one($operand `:` $type) `)`)",
      OperandsWithKeywordOnly = [
        "($operands, $types, $bare) either(set($bare, 'unit') | `(` list<some>($operands) `:` $types `)`)"],
      WaitClause = [
        "($operands, $types, $devices, $sizes, $has_number, $bare) either(custom<Everywhere>($bare) |",
        "  `(` custom<DevicesFirst>($bare) list<some>(",
        "    `{` `` either(set($has_number, 'false') | `devnum` `` `:` set($has_number, 'true'))",
        "    segment($sizes, $operands, custom<Typed>($operands)) `` `}` custom<Device>($devices)) `)`)"],

      Var = "($variable) either(`varPtr` | `var`) `(` $variable",
      AccVar = "($variable, $type) either(`accPtr` | `accVar`) `(` $variable `:` $type `)`",
      VarPtrType = [
        "($type, $pointee) $type `)`",
        "either(set($pointee, call<pointee_of>($type)) | `varType` `(` as-type($pointee) `)`)"],
      RecipeSym = "($recipe) $recipe"}} {
  // MLIR reads only one group of operands in a `gang` clause.
  irdl.operation @loop attributes {irdlvm.formats = {
      CombinedConstructsLoop = [
        "($construct) parts<#acc.combined_constructs>($construct, $kind)(either(",
        "  `kernels` set($kind, '1 : i32') | `parallel` set($kind, '2 : i32') | `serial` set($kind, '3 : i32')))"],
      GangClause = [
        "($operands, $types, $kinds, $devices, $sizes, $bare) either(custom<Everywhere>($bare) | `(` either(",
        "  set($bare, '[]') custom<GangGroup>($operands, $kinds, $devices, $sizes) |",
        "  custom<Devices>($bare) either(",
        "    `,` ` ` custom<GangGroup>($operands, $kinds, $devices, $sizes) |",
        "    set($kinds, '[]') set($devices, '[]') set($sizes, 'array<i32>'))) `)`)"],
      GangGroup = [
        "($operands, $kinds, $devices, $sizes) one(`{` `` segment($sizes, $operands, list<some>(",
        "  parts<#acc.gang_arg_type>($kinds, $kind)(either(",
        "    `num` set($kind, '0 : i32') | `dim` set($kind, '1 : i32') | `static` set($kind, '2 : i32')))",
        "  `` `=` `` $operands `:` type($operands))) `` `}` custom<Device>($devices))"],
      LoopControl = [
        "($region, $lower, $lower_types, $upper, $upper_types, $step, $step_types)",
        "(`control` `(` let($types = arguments($region))(list<some>(argument(one($types)) `:` as-type($types))) `)`",
        "  `=` ` ` `(` $lower^ `:` $lower_types `)` `to` ` ` `(` $upper `:` $upper_types `)`",
        "  `step` ` ` `(` $step `:` $step_types `)`)? $region"]}}

  irdl.operation @routine attributes {irdlvm.formats = {
      BindName = [
        "($symbols, $strings, $symbol_devices, $string_devices)",
        "let($names = call<joined>($symbols, $strings), $devices = call<joined>($symbol_devices, $string_devices))(",
        "  list<some>($names custom<Device>($devices))",
        "  set($symbols, call<beside_symbols>($names, $names, 'true'))",
        "  set($symbol_devices, call<beside_symbols>($names, $devices, 'true'))",
        "  set($strings, call<strings_of>($names))",
        "  set($string_devices, call<beside_symbols>($names, $devices, 'false')))"],
      RoutineGangClause = [
        "($bare, $dimensions, $devices) either(custom<Everywhere>($bare) |",
        "  `(` custom<DevicesFirst>($bare) list<some>(`dim` `` `:`",
        "    let($typed = one($dimensions))($typed set($dimensions, $typed)) custom<Device>($devices)) `)`)"]}}

  irdlvm.define [
    "def joined(a, b):",
    "    return list(a or []) + list(b or [])",

    "def beside_symbols(names, items, wanted):",
    "    return [item for name, item in zip(names, items) if isa(name, '#builtin.symbol_ref') == bool(wanted)]",

    "def strings_of(names):",
    "    return [name for name in names if isa(name, '#builtin.string')]",

    "def pointee_of(t):",
    "    assert not isa(t, '!llvm.ptr'), f\"expected 'varType', as {t} does not say what it points to\"",
    "    return t.element if isa(t, '!builtin.memref') else t"]
}
