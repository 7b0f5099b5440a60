// Debug information.
irdl.dialect @llvm attributes {
    irdlvm.extends,
    irdlvm.formats = {
      LLVM_DILanguageParameter = "($language) $language",
      LLVM_DITagParameter = "($tag) $tag"}} {
  irdlvm.constraint @isa_DIScopeAttr attributes {irdlvm.summary = "a debug scope"} {
    %compile_unit = irdl.base @llvm::@di_compile_unit
    %composite_type = irdl.base @llvm::@di_composite_type
    %common_block = irdl.base @llvm::@di_common_block
    %file = irdl.base @llvm::@di_file
    %lexical_block = irdl.base @llvm::@di_lexical_block
    %lexical_block_file = irdl.base @llvm::@di_lexical_block_file
    %module = irdl.base @llvm::@di_module
    %namespace = irdl.base @llvm::@di_namespace
    %subprogram = irdl.base @llvm::@di_subprogram
    %any = irdl.any_of(%compile_unit, %composite_type, %common_block, %file, %lexical_block, %lexical_block_file, %module, %namespace, %subprogram)
    irdlvm.yield %any
  }

  irdlvm.constraint @isa_DITypeAttr attributes {irdlvm.summary = "a debug type"} {
    %basic_type = irdl.base @llvm::@di_basic_type
    %composite_type = irdl.base @llvm::@di_composite_type
    %derived_type = irdl.base @llvm::@di_derived_type
    %null_type = irdl.base @llvm::@di_null_type
    %string_type = irdl.base @llvm::@di_string_type
    %subroutine_type = irdl.base @llvm::@di_subroutine_type
    %any = irdl.any_of(%basic_type, %composite_type, %derived_type, %null_type, %string_type, %subroutine_type)
    irdlvm.yield %any
  }

  irdlvm.constraint @isa_DIVariableAttr attributes {irdlvm.summary = "a debug variable"} {
    %global_variable = irdl.base @llvm::@di_global_variable
    %local_variable = irdl.base @llvm::@di_local_variable
    %any = irdl.any_of(%global_variable, %local_variable)
    irdlvm.yield %any
  }

  irdlvm.constraint @isa_DINodeAttr attributes {irdlvm.summary = "a node of debug information"} {
    %scope = irdlvm.use @isa_DIScopeAttr
    %type = irdlvm.use @isa_DITypeAttr
    %variable = irdlvm.use @isa_DIVariableAttr
    %annotation = irdl.base @llvm::@di_annotation
    %generic_subrange = irdl.base @llvm::@di_generic_subrange
    %imported_entity = irdl.base @llvm::@di_imported_entity
    %label = irdl.base @llvm::@di_label
    %subrange = irdl.base @llvm::@di_subrange
    %any = irdl.any_of(%scope, %type, %variable, %annotation, %generic_subrange, %imported_entity, %label, %subrange)
    irdlvm.yield %any
  }

  // No keyword stands for a missing encoding or convention, so the attributes that have one are replaced.
  irdlvm.constraint @OrAbsent {
    %present = irdl.any
    %unit = irdl.is unit
    %either = irdl.any_of(%unit, %present)
    irdl.parameters(present: %present)
    irdlvm.yield %either
  }

  irdl.attribute @di_basic_type attributes {irdlvm.replaces, irdlvm.format = "`<` struct(params) `>`"} {
    %dwarf_tag = irdlvm.use @DwarfTag
    %tag = irdlvm.default(%dwarf_tag) 0 : ui32
    %name = irdl.base "#builtin.string"
    %ui64 = irdlvm.use @UI64Attr
    %size = irdlvm.default(%ui64) 0 : ui64
    %dwarf_encoding = irdlvm.use @DwarfEncoding
    %or_absent = irdlvm.use @OrAbsent(%dwarf_encoding)
    %encoding = irdlvm.default(%or_absent) unit
    irdl.parameters(tag: %tag, name: %name, sizeInBits: %size, encoding: %encoding)
  }

  irdl.attribute @di_compile_unit {
    %language = irdlvm.use @DwarfLanguage
    irdl.parameters(sourceLanguage: %language)
  }

  irdl.attribute @di_composite_type {
    %tag = irdlvm.use @DwarfTag
    irdl.parameters(tag: %tag)
  }

  irdl.attribute @di_derived_type {
    %tag = irdlvm.use @DwarfTag
    irdl.parameters(tag: %tag)
  }

  // The last argument of a conversion is an encoding, which is a parameter of its own if it is named.
  irdl.attribute @di_expression_elem attributes {
      irdlvm.replaces,
      irdlvm.format = "$opcode (`` `(` list<some>($arguments)^ (`,` $encoding^)? `)`)?"} {
    %opcode = irdlvm.use @DwarfOperation
    %ui64 = irdlvm.use @UI64Attr
    %numbers = irdlvm.each(%ui64)
    %arguments = irdlvm.default(%numbers) []
    %dwarf_encoding = irdlvm.use @DwarfEncoding
    %or_absent = irdlvm.use @OrAbsent(%dwarf_encoding)
    %encoding = irdlvm.default(%or_absent) unit
    irdl.parameters(opcode: %opcode, arguments: %arguments, encoding: %encoding)
    irdlvm.rule "encoding == None or (opcode == 0x1001 and len(arguments) > 0)"
        {message = "expected integer operand; only DW_OP_LLVM_convert takes an encoding"}
  }

  irdl.attribute @di_imported_entity {
    %tag = irdlvm.use @DwarfTag
    irdl.parameters(tag: %tag)
  }

  irdl.attribute @di_string_type attributes {irdlvm.replaces, irdlvm.format = "`<` struct(params) `>`"} {
    %dwarf_tag = irdlvm.use @DwarfTag
    %tag = irdlvm.default(%dwarf_tag) 0 : ui32
    %name = irdl.base "#builtin.string"
    %ui64 = irdlvm.use @UI64Attr
    %size = irdlvm.default(%ui64) 0 : ui64
    %ui32 = irdlvm.use @UI32Attr
    %alignment = irdlvm.default(%ui32) 0 : ui32
    %variable = irdlvm.use @isa_DIVariableAttr
    %any_variable = irdlvm.use @OrAbsent(%variable)
    %length = irdlvm.default(%any_variable) unit
    %first = irdl.base @llvm::@di_expression
    %any_first = irdlvm.use @OrAbsent(%first)
    %length_expression = irdlvm.default(%any_first) unit
    %second = irdl.base @llvm::@di_expression
    %any_second = irdlvm.use @OrAbsent(%second)
    %location = irdlvm.default(%any_second) unit
    %dwarf_encoding = irdlvm.use @DwarfEncoding
    %any_encoding = irdlvm.use @OrAbsent(%dwarf_encoding)
    %encoding = irdlvm.default(%any_encoding) unit
    irdl.parameters(tag: %tag, name: %name, sizeInBits: %size, alignInBits: %alignment,
                    stringLength: %length, stringLengthExp: %length_expression,
                    stringLocationExp: %location, encoding: %encoding)
  }

  irdl.attribute @di_subroutine_type attributes {
      irdlvm.replaces,
      irdlvm.format = "`<` struct(params) `>`",
      irdlvm.formats = {"$types" = "list<some>($types)"}} {
    %dwarf_convention = irdlvm.use @DwarfCallingConvention
    %or_absent = irdlvm.use @OrAbsent(%dwarf_convention)
    %convention = irdlvm.default(%or_absent) unit
    %type = irdlvm.use @isa_DITypeAttr
    %list = irdlvm.each(%type)
    %types = irdlvm.default(%list) []
    irdl.parameters(callingConvention: %convention, types: %types)
  }
}
