// The quantized types, which MLIR defines in C++ alone. rules.py checks the ranges of their floats.

irdl.dialect @quant attributes {
    irdlvm.extends,
    irdlvm.formats = {
      Storage = [
        "() either(",
        "  let($word = call<storage_word>($storageType))(keyword($word) set($storageType, call<storage_type>($word))) |",
        "  as-type($storageType))",
        "either(",
        "  set($storageMin, call<least>($storageType)) set($storageMax, call<greatest>($storageType)) |",
        "  `<` $storageMin custom<Colon>() $storageMax `>`)"],
      Colon = "() `` `:` ``",
      Scale = "($scale, $zero) untyped($scale, 'f64') either(set($zero, '0') | custom<Colon>() wrapping($zero, 'i64'))",
      // A format cannot call itself, so these stop at five dimensions.
      Scales1 = "($scales, $zeros) `{` list<some>(custom<Scale>($scales, $zeros), `,`) `}`",
      Scales2 = [
        "($scales, $zeros) `{` either(list<some>(parts($scales, $s)(parts($zeros, $z)(custom<Scales1>($s, $z)))) |",
        "  list<some>(custom<Scale>($scales, $zeros))) `}`"],
      Scales3 = [
        "($scales, $zeros) `{` either(list<some>(parts($scales, $s)(parts($zeros, $z)(custom<Scales2>($s, $z)))) |",
        "  list<some>(custom<Scale>($scales, $zeros))) `}`"],
      Scales4 = [
        "($scales, $zeros) `{` either(list<some>(parts($scales, $s)(parts($zeros, $z)(custom<Scales3>($s, $z)))) |",
        "  list<some>(custom<Scale>($scales, $zeros))) `}`"],
      Scales5 = [
        "($scales, $zeros) `{` either(list<some>(parts($scales, $s)(parts($zeros, $z)(custom<Scales4>($s, $z)))) |",
        "  list<some>(custom<Scale>($scales, $zeros))) `}`"],
      Uniform = [
        "() `<` custom<Storage>() custom<Colon>() as-type($expressedType) either(",
        "  `,` custom<Scale>($scales, $zeroPoints) check<check_double>($scales) |",
        "  custom<Colon>() either(",
        "    `{` list(parts($blocks, $block)(",
        "      one(wrapping($block, 'i64')) custom<Colon>() one(wrapping($block, 'i64')))) `}`",
        "    `,` ` ` custom<Scales5>($scales, $zeroPoints) |",
        "    untyped($axis, 'i32') `,` ` ` custom<Scales1>($scales, $zeroPoints))) `>`"]}} {
  irdlvm.define [
    "def is_signed(t):",
    "    return t.storageType.signedness != 'unsigned'",

    "def is_per_axis(t):",
    "    return t.axis is not None",

    "def is_per_tensor(t):",
    "    return not is_list(t.scales)",

    "def storage_type(word):",
    "    sign = word[: 2 if word[:2] in ('si', 'ui') else 1]",
    "    digits = [index('0123456789', word[i : i + 1]) for i in range(len(sign), len(word))]",
    "    assert sign in ('i', 'u', 'si', 'ui'), f'illegal quantized storage type alias: {word}'",
    "    assert digits and -1 not in digits and len(digits) < 8, f'expected storage type width, but got {word}'",
    "    width = 0",
    "    for digit in digits:",
    "        width = 10 * width + digit",
    "    return integer(width, 'signless' if sign == 'i' else 'signed' if sign == 'si' else 'unsigned')",

    "def storage_word(t):",
    "    tens, ones = t.width // 10, t.width % 10",
    "    sign = 'i' if t.signedness == 'signless' else 'si' if t.signedness == 'signed' else 'u'",
    "    return sign + ('0123456789'[tens : tens + 1] if tens else '') + '0123456789'[ones : ones + 1]",

    "def storage_width(t):",
    "    assert isa(t, '!builtin.integer'), f\"storage type must be integral, but got '{t}'\"",
    "    assert 0 < t.width <= 32, f'illegal storage type size: {t.width}'",
    "    return t.width",

    "def least(t):",
    "    width = storage_width(t)",
    "    return 0 if t.signedness == 'unsigned' else -(1 << width - 1)",

    "def greatest(t):",
    "    return least(t) + (1 << storage_width(t)) - 1",

    "def check_storage(t):",
    "    assert t.storageMin >= least(t.storageType), f'illegal storage type minimum: {t.storageMin}'",
    "    assert t.storageMax <= greatest(t.storageType), f'illegal storage type maximum: {t.storageMax}'",
    "    assert t.storageMin < t.storageMax, f'illegal storage min and storage max: ({t.storageMin}:{t.storageMax})'",

    "def check_double(x):",
    "    assert isa(x, '#builtin.float') and isa(x.type, '!builtin.f64'), f\"expected a literal of type 'f64', but got {x}\"",

    "def check_integer(x, width):",
    "    assert isa(x, '#builtin.integer') and x.type == integer(width), f\"expected a literal of type 'i{width}', but got {x}\"",

    "def nested_shape(items, are_scales):",
    "    if not is_list(items):",
    "        if are_scales:",
    "            check_double(items)",
    "        else:",
    "            check_integer(items, 64)",
    "        return []",
    "    assert len(items) > 0, 'expected at least one scale and zero point'",
    "    inner = nested_shape(items[0], are_scales)",
    "    assert all(nested_shape(x, are_scales) == inner for x in items[1:]), 'tensor literal is invalid; ranks are not consistent between elements'",
    "    return [len(items)] + inner"]

  irdl.type @any attributes {
      irdlvm.replaces,
      irdlvm.format = "`<` custom<Storage>() (custom<Colon>() as-type($expressedType)^)? `>`"} {
    %storage = irdl.base "!builtin.integer"
    %min = irdlvm.use @quant::@bound
    %max = irdlvm.use @quant::@bound
    %float = irdlvm.class "float"
    %unit = irdl.is unit
    %float_or_none = irdl.any_of(%float, %unit)
    %expressed = irdlvm.default(%float_or_none) unit
    irdl.parameters(storageType: %storage, storageMin: %min, storageMax: %max, expressedType: %expressed)
    irdlvm.rule "check_storage(self)"
  }

  // One scale and one zero point serve a whole tensor. With an axis there is a list of each, and
  // with blocks, which are pairs of an axis and a size, the lists nest.
  irdl.type @uniform attributes {
      irdlvm.replaces, irdlvm.format = "custom<Uniform>()", irdlvm.verifier = "quant.uniform"} {
    %storage = irdl.base "!builtin.integer"
    %min = irdlvm.use @quant::@bound
    %max = irdlvm.use @quant::@bound
    %expressed = irdlvm.class "float"
    %any_axis = irdl.any
    %axis = irdlvm.default(%any_axis) unit
    %any_blocks = irdl.any
    %blocks = irdlvm.default(%any_blocks) unit
    %scales = irdl.any
    %zero_points = irdl.any
    irdl.parameters(storageType: %storage, storageMin: %min, storageMax: %max, expressedType: %expressed,
        axis: %axis, blocks: %blocks, scales: %scales, zeroPoints: %zero_points)
    irdlvm.rule [
      "check_storage(self)",
      "shape, zeros = nested_shape(self.scales, True), nested_shape(self.zeroPoints, False)",
      "assert shape == zeros, f'illegal number of scales and zeroPoints: {shape}, {zeros}'",
      "if self.axis is not None:",
      "    check_integer(self.axis, 32)",
      "    assert self.axis >= 0, f'illegal quantized dimension: {self.axis}'",
      "    assert len(shape) == 1 and self.blocks is None, 'expected one list of scales for the axis, and no blocks'",
      "if self.blocks is not None:",
      "    assert shape and nested_shape(self.blocks, False)[1:] == [2], 'expected pairs of an axis and a size, and lists of scales'",
      "for dimension, size in self.blocks or []:",
      "    assert 0 <= dimension < 1 << 31, f'illegal quantized dimension: {dimension}'",
      "    assert size > 0, f'illegal block size: {size}'"]
  }

  irdl.type @calibrated attributes {
      irdlvm.replaces,
      irdlvm.format = "`<` as-type($expressedType) `<` untyped($min, 'f64') custom<Colon>() untyped($max, 'f64') `>` `>`",
      irdlvm.verifier = "quant.calibrated"} {
    %expressed = irdlvm.class "float"
    %min = irdl.base "#builtin.float"
    %max = irdl.base "#builtin.float"
    irdl.parameters(expressedType: %expressed, min: %min, max: %max)
    irdlvm.rule ["check_double(self.min)", "check_double(self.max)"]
  }

  irdlvm.constraint @bound {
    %i64 = irdl.is i64
    %integer = irdl.base "#builtin.integer"
    %typed = irdlvm.type_of(%i64)
    %result = irdl.all_of(%integer, %typed)
    irdlvm.yield %result
  }
}
