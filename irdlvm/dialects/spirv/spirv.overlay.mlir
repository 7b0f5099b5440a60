// The syntax of the operations that spirv writes in C++.
irdl.dialect @spirv attributes {
    irdlvm.extends,
    irdlvm.formats = {
      MemoryAccess = [
        "($access, $alignment)",
        "` ` `[` parts<#spirv.memory_access>($access, $flags)(quoted<always>($flags)) (`,` $alignment^)? `]`",
        "check(call<check_alignment>($access, $alignment))"],
      ImageOperands = [
        "($operands) (` ` `[` parts<#spirv.image_operands>($operands, $flags)(quoted<always>($flags))^ `]`)?"],
      SwitchOpCases = [
        "($selector, $default, $passed, $passed_types, $literals, $targets, $operands, $types)",
        "custom<SwitchCases>($selector, $default, $passed, $literals, $targets, $operands, $case_operand_segments)"],
      Interface = "($symbols) list(`,` $symbols, ``)",
      Results = "($types) (`->` $types^)?"}} {
  irdlvm.define [
    // Aligned is the flag 2.
    "def check_alignment(access, alignment):",
    "    assert bool(access.value & 2) == (alignment != None), 'expected an alignment if and only if the access is Aligned'",

    "def pointer_part(t, at):",
    "    assert isa(t, '!spirv.ptr'), f\"expected spirv.ptr type, but got '{t}'\"",
    "    return t.parameters[at]",

    // The types of its members, and how many there are, or None if that is not known.
    "def members_of(t, at):",
    "    if isa(t, '!spirv.struct'):",
    "        return [t.members, len(t.members)]",
    "    if isa(t, '!spirv.array'):",
    "        return [[t.elementType], t.numElements]",
    "    if isa(t, '!spirv.matrix'):",
    "        return [[t.columnType], t.numColumns]",
    "    if isa(t, '!spirv.rtarray', '!spirv.coopmatrix', '!spirv.arm.tensor'):",
    "        return [[t.elementType], None]",
    "    assert isa(t, '!builtin.vector') and t.rank == 1, f\"cannot extract from non-composite type '{t}' with index {at}\"",
    "    return [[t.element], t.shape[0]]",

    "def member_type(t, indices):",
    "    assert indices, 'expected at least one index for spirv.CompositeExtract'",
    "    for at in indices:",
    "        members, count = members_of(t, int(at))",
    "        assert count == None or 0 <= at < count, f\"index {int(at)} out of bounds for '{t}'\"",
    "        t = members[at if isa(t, '!spirv.struct') else 0]",
    "    return t",

    "def half_type(t):",
    "    assert isa(t, '!spirv.struct') and len(t.members) == 2, f\"expected spirv.struct type with two members, but got '{t}'\"",
    "    return t.members[0]",

    // An array or a tensor does not give the type of its constant.
    "def own_type(value):",
    "    is_typed = isa(value, '#builtin.integer', '#builtin.float', 'elements')",
    "    return value.type if is_typed and not isa(value.type, 'tensor') else None"]

  // Memory
  irdl.operation @Load attributes {
      irdlvm.format = "parts<!spirv.ptr>(type($ptr), $type, $storage)(quoted($storage) $ptr (custom<MemoryAccess>($memory_access, $alignment)^)? attr-dict `:` $type set(type($value), $type))"}

  irdl.operation @Store attributes {
      irdlvm.format = "parts<!spirv.ptr>(type($ptr), $type, $storage)(quoted($storage) $ptr `,` $value (custom<MemoryAccess>($memory_access, $alignment)^)? `:` $type set(type($value), $type)) attr-dict"}

  irdl.operation @CopyMemory attributes {
      irdlvm.format = "parts<!spirv.ptr>(type($target), $type, $storage)(quoted($storage) $target `,` parts<!spirv.ptr>(type($source), $same, $other)(quoted($other) $source (custom<MemoryAccess>($memory_access, $alignment)^)? (`,` (custom<MemoryAccess>($source_memory_access, $source_alignment)^)?^)? `:` $type set($same, $type))) attr-dict"}

  irdl.operation @INTEL.SubgroupBlockWrite attributes {
      irdlvm.format = "parts<!spirv.ptr>(type($ptr), $type, $storage)(quoted($storage) $ptr `,` $value `:` type($value) set($type, rule('type($value).element'))) no-attr-dict"}

  irdl.operation @Variable attributes {
      irdlvm.format = "(`init` `(` $initializer^ `)`)? attr-dict `:` type($pointer) set($storage_class, build<#spirv.storage_class>(call<pointer_part>(type($pointer), '1'))) (ref($initializer)^ set(type($initializer), call<pointer_part>(type($pointer), '0')))?"}

  irdl.operation @GlobalVariable attributes {
      irdlvm.format = "$sym_name (`initializer` `(` $initializer^ `)`)? either(`bind` `(` $descriptor_set `,` $binding `)` | `built_in` `(` $built_in `)` | ) attr-dict `:` as-type($type) check(call<pointer_part>($type, '0'))"}

  // Constants and composites
  irdl.operation @Constant attributes {
      irdlvm.format = "$value either(set(type($constant), call<own_type>($value)) | `:` type($constant)) no-attr-dict"}

  irdl.operation @SpecConstant attributes {
      irdlvm.format = "$sym_name let($id? = rule(\"attr-dict['spec_id']\"))((`spec_id` `(` untyped($id, 'i64')^ `)`)? set(attr-dict, rule(\"dictionary([['spec_id', $id]])\"))) `=` $default_value no-attr-dict"}

  irdl.operation @SpecConstantComposite attributes {
      irdlvm.format = "$sym_name ` ` `(` list<some>($constituents) `)` `:` as-type($type) no-attr-dict"}

  irdl.operation @EXT.SpecConstantCompositeReplicate attributes {
      irdlvm.format = "$sym_name ` ` `(` $constituent `)` `:` as-type($type) no-attr-dict"}

  irdl.operation @SpecConstantOperation attributes {
      irdlvm.format = "`wraps` region<wrapped>($body) set(type($result), rule('yielded($body)[0]')) attr-dict"}

  irdl.operation @CompositeExtract attributes {
      irdlvm.format = "$composite `` $indices `:` type($composite) set(type($component), call<member_type>(type($composite), $indices)) no-attr-dict"}

  irdl.operation @CompositeInsert attributes {
      irdlvm.format = "$object `,` $composite `` $indices `:` type($object) `into` type($composite) set(type($result), type($composite)) no-attr-dict"}

  // Arithmetic
  irdl.operation @extended attributes {
      irdlvm.amends = ["IAddCarry", "ISubBorrow", "SMulExtended", "UMulExtended"],
      irdlvm.format = "attr-dict $operand1 `,` $operand2 `:` qualified(type($result)) set(type($operand1), call<half_type>(type($result))) set(type($operand2), type($operand1))"}

  irdl.operation @ternary attributes {
      irdlvm.amends = ["GL.FClamp", "GL.Fma", "GL.SClamp", "GL.UClamp"],
      irdlvm.format = "$x `,` $y `,` $z attr-dict `:` type($result) set(type($x), type($result)) set(type($y), type($result)) set(type($z), type($result))"}

  // Control flow
  irdl.operation @BranchConditional attributes {
      irdlvm.format = "$condition (` ` `[` one($branch_weights) `,` one($branch_weights)^ `]`)? `,` $trueTarget `` custom<PassedValues>($trueTargetOperands) `,` $falseTarget `` custom<PassedValues>($falseTargetOperands) no-attr-dict"}

  irdl.operation @mlir.loop attributes {
      irdlvm.format = "parts<#spirv.loop_control>($loop_control, $flags)(either(set($flags, '0 : i32') | `control` `(` $flags `)`)) custom<Results>(type($results)) $body no-attr-dict"}

  irdl.operation @mlir.selection attributes {
      irdlvm.format = "parts<#spirv.selection_control>($selection_control, $flags)(either(set($flags, '0 : i32') | `control` `(` $flags `)`)) custom<Results>(type($results)) $body no-attr-dict"}

  // Modules and functions
  irdl.operation @module attributes {
      irdlvm.format = "($sym_name^)? parts<#spirv.addressing_model>($addressing_model, $model)($model) parts<#spirv.memory_model>($memory_model, $model)($model) (`requires` qualified($vce_triple)^)? attr-dict-with-keyword region<block>($region0)"}

  irdl.operation @func attributes {
      irdlvm.format = "$sym_name `` custom<Signature>($function_type, $arg_attrs, $res_attrs) parts<#spirv.function_control>($function_control, $flags)(quoted<always>($flags)) attr-dict-with-keyword ($body^)?"}

  irdl.operation @EntryPoint attributes {
      irdlvm.format = "parts<#spirv.execution_model>($execution_model, $model)(quoted($model)) $fn custom<Interface>($interface) no-attr-dict"}

  irdl.operation @ExecutionMode attributes {
      irdlvm.format = "$fn parts<#spirv.execution_mode>($execution_mode, $mode)(quoted($mode)) list(`,` $values, ``) no-attr-dict"}

  // MLIR's graph type has no syntax of its own: it is printed as the function type that it is here.
  irdl.operation @ARM.Graph attributes {
      irdlvm.replaces,
      irdlvm.format = "$sym_name `` custom<Signature>($function_type, $arg_attrs, $res_attrs) attr-dict-with-keyword ($body^)?",
      irdlvm.traits = ["function_like", "isolated_from_above", "public_declarations", "symbol"],
      irdlvm.native_checks = ["predicate InModuleScope", "interface FunctionOpInterface"],
      irdlvm.interfaces = ["AutomaticAllocationScope", "CallableOpInterface", "FunctionOpInterface"]} {
    %name = irdl.base "#builtin.string"
    %signature = irdl.base "!builtin.function"
    %arg_attrs = irdlvm.use @DictArrayAttr
    %res_attrs = irdlvm.use @DictArrayAttr
    %entry_point = irdlvm.use @BoolAttr
    irdl.attributes {"sym_name" = %name, "function_type" = %signature,
        "arg_attrs" = optional %arg_attrs, "res_attrs" = optional %res_attrs,
        "entry_point" = optional %entry_point}
    %body = irdl.region
    irdl.regions(body: %body)
  }

  irdl.operation @ARM.GraphEntryPoint attributes {
      irdlvm.format = "$fn custom<Interface>($interface) no-attr-dict"}
}
