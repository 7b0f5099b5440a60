// LLVM's types: their syntax, their rules, and what the rules of operations ask about them.
irdl.dialect @llvm attributes {
    irdlvm.extends,
    irdlvm.open,
    irdlvm.formats = {
      PrettyLLVMType = "($type) unqualified($type)",
      Members = [
        "($body, $form) either(set($form, `plain`) | `packed` ` ` set($form, `packed`))",
        "`(` list(unqualified($body)) `)`"],
      Ellipsis = [
        "($params, $is_variadic) either(set($is_variadic, 'false') |",
        "  either(`,` `...` check<check_any>($params, 'true') | `...` check<check_any>($params, 'false'))",
        "  set($is_variadic, 'true'))"],
      FunctionTypes = [
        "($params, $is_variadic) list(unqualified($params)) custom<Ellipsis>($params, $is_variadic) `)`"]}} {
  irdl.type @array attributes {irdlvm.supplies = ["verifier", "interface DataLayoutTypeInterface"]} {
    irdlvm.rule "is_storable(elementType)" {message = "invalid array element type: '{elementType}'"}
  }

  irdl.type @"!func" attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "is_result = not isa(returnType, '!llvm.func', '!llvm.metadata', '!llvm.label')",
      "assert is_result, f\"invalid function result type: '{returnType}'\"",
      "for t in params:",
      "    assert not isa(t, '!llvm.void', '!llvm.func'), f\"invalid function argument type: '{t}'\""]
  }

  irdl.type @ptr attributes {irdlvm.supplies = ["interface DataLayoutTypeInterface"]}

  // A literal struct has no name. Inside its own body, a struct is a "reference": only its name.
  irdl.type @struct attributes {
      irdlvm.replaces,
      irdlvm.interfaces = ["DataLayoutTypeInterface", "DestructurableTypeInterface"],
      irdlvm.format = "`<` custom<Struct>() `>`",
      irdlvm.formats = {Struct = [
        "() either(",
        "  set($name, 'unit') custom<Members>($body, $form) |",
        "  string($name) either(",
        "    `,` either(`opaque` set($form, `opaque`) |",
        "      enclosing($name, 'identifier already used for an enclosing struct')(` ` custom<Members>($body, $form))) |",
        "    enclosed($name, 'struct without a body only allowed in a recursive struct') set($form, `reference`)))"]}} {
    %unit = irdl.is unit
    %string = irdl.base "#builtin.string"
    %name = irdl.any_of(%unit, %string)
    %type = irdlvm.class "type"
    %body = irdlvm.each(%type)
    %form = irdlvm.enum ["plain", "packed", "opaque", "reference"]
    irdl.parameters(name: %name, body: %body, form: %form)
    irdlvm.rule [
      "for t in body:",
      "    assert is_storable(t), f\"invalid LLVM structure element type: '{t}'\"",
      "if name != None and form != 'reference':",
      "    earlier = first(['llvm.struct', name], self)",
      "    if earlier != self:",
      "        assert form != 'opaque', f\"redeclaring defined struct as opaque: it is '{earlier}'\"",
      "        is_same = earlier.form == form and are_same(earlier.body, body)",
      "        assert is_same, f\"identified type already used with a different body: it is '{earlier}'\""]
  }

  irdl.type @target attributes {irdlvm.formats = {ExtTypeParams = [
      "($types, $integers) either(",
      "  list<some>(unqualified($types)) (`,` list<some>($integers)^)? | list<some>($integers))"]}}

  irdlvm.constraint @isLoadableType {
    %sized = irdlvm.holds "supports_memory(self) and not (isa(self, '!llvm.struct') and self.form == 'opaque')"
    irdlvm.yield %sized
  }

  irdlvm.define [
    "def check_any(params, has_comma):",
    "    assert bool(params) == bool(has_comma), \"expected a comma before '...' only where it follows a type\"",

    "def is_storable(t):",
    "    return not isa(t, '!llvm.void', '!llvm.label', '!llvm.metadata', '!llvm.func', '!llvm.token')",

    "def is_float(t):",
    "    return isa(t, '!builtin.f32', '!builtin.f64', '!builtin.f16', '!builtin.bf16', '!builtin.f80',",
    "               '!builtin.f128', '!llvm.ppc_fp128')",

    // Of LLVM at its outermost level, whatever it holds.
    "def is_outer_type(t):",
    "    if isa(t, '!builtin.vector'):",
    "        return t.rank == 1",
    "    if isa(t, '!ptr.ptr'):",
    "        return has_trait(t.parameters[0], 'LLVM::LLVMAddrSpaceAttrInterface')",
    "    return isa(t, 'signless_integer') or is_float(t) or starts_with(t.kind, '!llvm.')",

    // Of LLVM throughout.
    "@cache",
    "def is_type(t):",
    "    return is_outer_type(t) and all(is_type(part) for part in inner_types(t))",

    "def inner_types(t):",
    "    if isa(t, '!llvm.struct'):",
    "        return t.body",
    "    if isa(t, '!llvm.array'):",
    "        return [t.elementType]",
    "    if isa(t, '!llvm.func'):",
    "        return [t.returnType] + t.params",
    "    if isa(t, '!llvm.target'):",
    "        return t.typeParams",
    "    return [t.element] if isa(t, '!builtin.vector') else []",

    "def resolved(t):",
    "    return first(['llvm.struct', t.name], t) if isa(t, '!llvm.struct') and t.form == 'reference' else t",

    // Structs of one name are one type, though each may end its recursion at another place.
    "def is_same_type(a, b):",
    "    if a == b or a.kind != b.kind or not starts_with(a.kind, '!llvm.'):",
    "        return a == b",
    "    if isa(a, '!llvm.struct') and a.name != None:",
    "        return a.name == b.name",
    "    return own_parts(a) == own_parts(b) and are_same(inner_types(a), inner_types(b))",

    "def own_parts(t):",
    "    if isa(t, '!llvm.target'):",
    "        return [t.extTypeName, t.intParams]",
    "    return [t.name, t.form] if isa(t, '!llvm.struct') else t.parameters[-1:]",

    "def are_same(left, right):",
    "    return len(left) == len(right) and all(is_same_type(a, b) for a, b in zip(left, right))",

    "def is_vector(t):",
    "    return isa(t, '!builtin.vector') and is_type(t) and not isa(t.element, '!llvm.ppc_fp128')",

    "def is_spirv(target):",
    "    return starts_with(target.extTypeName, 'spirv.')",

    "def supports_memory(t):",
    "    return not isa(t, '!llvm.target') or is_spirv(t) or t.extTypeName == 'aarch64.svcount'",

    "def may_be_global(t):",
    "    if is_outer_type(t):",
    "        return not isa(t, '!llvm.void', '!llvm.token', '!llvm.metadata', '!llvm.label')",
    "    return has_trait(t, 'LLVM::PointerElementTypeInterface')",

    "def literal_struct(members):",
    "    return build('!llvm.struct', None, members, 'plain')"]

  // The entries of `dlti` for these types. Those of a pointer are its size and its two alignments.
  irdlvm.define [
    "def is_integer_constant(value):",
    "    return isa(value, '#builtin.dense_int_or_fp_elements') and isa(value.type.element, '!builtin.integer', '!builtin.index')",

    "def verify_layout_entry(key, value):",
    "    if isa(key, '!llvm.array'):",
    "        return True",
    "    count = len(value) if is_integer_constant(value) else 0",
    "    is_i64 = count and isa(value.type.element, '!builtin.integer') and value.type.element.width == 64",
    "    if isa(key, '!llvm.ptr'):",
    "        assert count in [3, 4], f\"expected layout attribute for '{key}' to be a dense integer elements attribute with 3 or 4 elements\"",
    "        assert is_i64, f\"expected i64 parameters for '{key}'\"",
    "        alignments = value[1:3]",
    "    else:",
    "        assert count in [1, 2], f\"expected layout attribute for '{key}' to be a dense integer elements attribute of 1 or 2 elements\"",
    "        assert is_i64, f\"expected i64 entries for '{key}'\"",
    "        assert key.name == None and not key.body, f\"unexpected layout attribute for struct '{key}'\"",
    "        alignments = value",
    "    assert alignments[0] <= alignments[-1], 'preferred alignment is expected to be at least as large as ABI alignment'",

    "def are_compatible_layouts(outer, inner):",
    "    for entry in inner:",
    "        key, new = entry.parameters",
    "        if isa(key, '!llvm.ptr'):",
    "            old = ([x.parameters[1] for x in outer if x.parameters[0] == key] + [[64, 8]])[0]",
    "            if old[0] != new[0] or not is_multiple(old[1], new[1]):",
    "                return False",
    "        elif isa(key, '!llvm.struct') and outer and not is_multiple(outer[0].parameters[1][0], new[0]):",
    "            return False",

    "def is_multiple(a, b):",
    "    return 0 < b <= a and a % b == 0",

    "def pointer_width(operation, pointer):",
    "    scope = operation",
    "    while scope != None:",
    "        for name in scope.attributes.keys:",
    "            spec = scope.attributes[name]",
    "            for entry in spec.parameters[0] if isa(spec, '#dlti.dl_spec') else []:",
    "                if entry.parameters[0] == pointer:",
    "                    return entry.parameters[1][0]",
    "        scope = scope.parent",
    "    return pointer_width(operation, T('!llvm.ptr')) if pointer.addressSpace else 64"]
}
