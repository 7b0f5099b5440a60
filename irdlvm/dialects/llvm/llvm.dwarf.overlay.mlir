// The names and numbers of DWARF that LLVM 22 knows.
irdl.dialect @llvm attributes {irdlvm.extends} {
  irdlvm.constraint @DwarfTag {
    %keyword = irdlvm.enum [
      "DW_TAG_null", "DW_TAG_array_type", "DW_TAG_class_type", "DW_TAG_entry_point",
      "DW_TAG_enumeration_type", "DW_TAG_formal_parameter", "DW_TAG_imported_declaration",
      "DW_TAG_label", "DW_TAG_lexical_block", "DW_TAG_member", "DW_TAG_pointer_type",
      "DW_TAG_reference_type", "DW_TAG_compile_unit", "DW_TAG_string_type", "DW_TAG_structure_type",
      "DW_TAG_subroutine_type", "DW_TAG_typedef", "DW_TAG_union_type",
      "DW_TAG_unspecified_parameters", "DW_TAG_variant", "DW_TAG_common_block",
      "DW_TAG_common_inclusion", "DW_TAG_inheritance", "DW_TAG_inlined_subroutine", "DW_TAG_module",
      "DW_TAG_ptr_to_member_type", "DW_TAG_set_type", "DW_TAG_subrange_type", "DW_TAG_with_stmt",
      "DW_TAG_access_declaration", "DW_TAG_base_type", "DW_TAG_catch_block", "DW_TAG_const_type",
      "DW_TAG_constant", "DW_TAG_enumerator", "DW_TAG_file_type", "DW_TAG_friend",
      "DW_TAG_namelist", "DW_TAG_namelist_item", "DW_TAG_packed_type", "DW_TAG_subprogram",
      "DW_TAG_template_type_parameter", "DW_TAG_template_value_parameter", "DW_TAG_thrown_type",
      "DW_TAG_try_block", "DW_TAG_variant_part", "DW_TAG_variable", "DW_TAG_volatile_type",
      "DW_TAG_dwarf_procedure", "DW_TAG_restrict_type", "DW_TAG_interface_type", "DW_TAG_namespace",
      "DW_TAG_imported_module", "DW_TAG_unspecified_type", "DW_TAG_partial_unit",
      "DW_TAG_imported_unit", "DW_TAG_condition", "DW_TAG_shared_type", "DW_TAG_type_unit",
      "DW_TAG_rvalue_reference_type", "DW_TAG_template_alias", "DW_TAG_coarray_type",
      "DW_TAG_generic_subrange", "DW_TAG_dynamic_type", "DW_TAG_atomic_type", "DW_TAG_call_site",
      "DW_TAG_call_site_parameter", "DW_TAG_skeleton_unit", "DW_TAG_immutable_type",
      "DW_TAG_MIPS_loop", "DW_TAG_format_label", "DW_TAG_function_template",
      "DW_TAG_class_template", "DW_TAG_GNU_BINCL", "DW_TAG_GNU_EINCL",
      "DW_TAG_GNU_template_template_param", "DW_TAG_GNU_template_parameter_pack",
      "DW_TAG_GNU_formal_parameter_pack", "DW_TAG_GNU_call_site", "DW_TAG_GNU_call_site_parameter",
      "DW_TAG_APPLE_property", "DW_TAG_SUN_function_template", "DW_TAG_SUN_class_template",
      "DW_TAG_SUN_struct_template", "DW_TAG_SUN_union_template", "DW_TAG_SUN_indirect_inheritance",
      "DW_TAG_SUN_codeflags", "DW_TAG_SUN_memop_info", "DW_TAG_SUN_omp_child_func",
      "DW_TAG_SUN_rtti_descriptor", "DW_TAG_SUN_dtor_info", "DW_TAG_SUN_dtor",
      "DW_TAG_SUN_f90_interface", "DW_TAG_SUN_fortran_vax_structure", "DW_TAG_SUN_hi",
      "DW_TAG_LLVM_ptrauth_type", "DW_TAG_ALTIUM_circ_type", "DW_TAG_ALTIUM_mwa_circ_type",
      "DW_TAG_ALTIUM_rev_carry_type", "DW_TAG_ALTIUM_rom", "DW_TAG_LLVM_annotation",
      "DW_TAG_GHS_namespace", "DW_TAG_GHS_using_namespace", "DW_TAG_GHS_using_declaration",
      "DW_TAG_GHS_template_templ_param", "DW_TAG_UPC_shared_type", "DW_TAG_UPC_strict_type",
      "DW_TAG_UPC_relaxed", "DW_TAG_PGI_kanji_type", "DW_TAG_PGI_interface_block",
      "DW_TAG_BORLAND_property", "DW_TAG_BORLAND_Delphi_string",
      "DW_TAG_BORLAND_Delphi_dynamic_array", "DW_TAG_BORLAND_Delphi_set",
      "DW_TAG_BORLAND_Delphi_variant"] : ui32 {values = [
      0, 1, 2, 3, 4, 5, 8, 10, 11, 13, 15, 16, 17, 18, 19, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30,
      31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53,
      54, 55, 56, 57, 58, 59, 60, 61, 63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 16513,
      16641, 16642, 16643, 16644, 16645, 16646, 16647, 16648, 16649, 16650, 16896, 16897, 16898,
      16899, 16900, 16901, 16902, 16903, 16904, 16905, 16906, 16907, 16908, 16909, 17151, 17152,
      20737, 20738, 20739, 20753, 24576, 32772, 32773, 32774, 32775, 34661, 34662, 34663, 40960,
      40992, 45056, 45057, 45058, 45059, 45060]}
    irdlvm.yield %keyword
  }

  irdlvm.constraint @DwarfEncoding {
    %keyword = irdlvm.enum [
      "DW_ATE_address", "DW_ATE_boolean", "DW_ATE_complex_float", "DW_ATE_float", "DW_ATE_signed",
      "DW_ATE_signed_char", "DW_ATE_unsigned", "DW_ATE_unsigned_char", "DW_ATE_imaginary_float",
      "DW_ATE_packed_decimal", "DW_ATE_numeric_string", "DW_ATE_edited", "DW_ATE_signed_fixed",
      "DW_ATE_unsigned_fixed", "DW_ATE_decimal_float", "DW_ATE_UTF", "DW_ATE_UCS", "DW_ATE_ASCII",
      "DW_ATE_HP_complex_float", "DW_ATE_HP_float128", "DW_ATE_HP_complex_float128",
      "DW_ATE_HP_floathpintel", "DW_ATE_HP_imaginary_float90", "DW_ATE_HP_imaginary_float128"] : ui32 {values = [
      1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 129, 130, 131, 132, 133, 134]}
    irdlvm.yield %keyword
  }

  irdlvm.constraint @DwarfLanguage {
    %keyword = irdlvm.enum [
      "DW_LANG_C89", "DW_LANG_C", "DW_LANG_Ada83", "DW_LANG_C_plus_plus", "DW_LANG_Cobol74",
      "DW_LANG_Cobol85", "DW_LANG_Fortran77", "DW_LANG_Fortran90", "DW_LANG_Pascal83",
      "DW_LANG_Modula2", "DW_LANG_Java", "DW_LANG_C99", "DW_LANG_Ada95", "DW_LANG_Fortran95",
      "DW_LANG_PLI", "DW_LANG_ObjC", "DW_LANG_ObjC_plus_plus", "DW_LANG_UPC", "DW_LANG_D",
      "DW_LANG_Python", "DW_LANG_OpenCL", "DW_LANG_Go", "DW_LANG_Modula3", "DW_LANG_Haskell",
      "DW_LANG_C_plus_plus_03", "DW_LANG_C_plus_plus_11", "DW_LANG_OCaml", "DW_LANG_Rust",
      "DW_LANG_C11", "DW_LANG_Swift", "DW_LANG_Julia", "DW_LANG_Dylan", "DW_LANG_C_plus_plus_14",
      "DW_LANG_Fortran03", "DW_LANG_Fortran08", "DW_LANG_RenderScript", "DW_LANG_BLISS",
      "DW_LANG_Kotlin", "DW_LANG_Zig", "DW_LANG_Crystal", "DW_LANG_C_plus_plus_17",
      "DW_LANG_C_plus_plus_20", "DW_LANG_C17", "DW_LANG_Fortran18", "DW_LANG_Ada2005",
      "DW_LANG_Ada2012", "DW_LANG_HIP", "DW_LANG_Assembly", "DW_LANG_C_sharp", "DW_LANG_Mojo",
      "DW_LANG_GLSL", "DW_LANG_GLSL_ES", "DW_LANG_HLSL", "DW_LANG_OpenCL_CPP",
      "DW_LANG_CPP_for_OpenCL", "DW_LANG_SYCL", "DW_LANG_Metal", "DW_LANG_Ruby", "DW_LANG_Move",
      "DW_LANG_Hylo", "DW_LANG_Mips_Assembler", "DW_LANG_GOOGLE_RenderScript",
      "DW_LANG_BORLAND_Delphi"] : ui32 {values = [
      1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
      27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 42, 43, 44, 45, 46, 47, 48, 49, 50,
      51, 52, 53, 54, 55, 56, 57, 61, 64, 65, 66, 32769, 36439, 45056]}
    irdlvm.yield %keyword
  }

  irdlvm.constraint @DwarfCallingConvention {
    %keyword = irdlvm.enum [
      "DW_CC_normal", "DW_CC_program", "DW_CC_nocall", "DW_CC_pass_by_reference",
      "DW_CC_pass_by_value", "DW_CC_GNU_renesas_sh", "DW_CC_GNU_borland_fastcall_i386",
      "DW_CC_BORLAND_safecall", "DW_CC_BORLAND_stdcall", "DW_CC_BORLAND_pascal",
      "DW_CC_BORLAND_msfastcall", "DW_CC_BORLAND_msreturn", "DW_CC_BORLAND_thiscall",
      "DW_CC_BORLAND_fastcall", "DW_CC_LLVM_vectorcall", "DW_CC_LLVM_Win64",
      "DW_CC_LLVM_X86_64SysV", "DW_CC_LLVM_AAPCS", "DW_CC_LLVM_AAPCS_VFP",
      "DW_CC_LLVM_IntelOclBicc", "DW_CC_LLVM_SpirFunction", "DW_CC_LLVM_DeviceKernel",
      "DW_CC_LLVM_Swift", "DW_CC_LLVM_PreserveMost", "DW_CC_LLVM_PreserveAll",
      "DW_CC_LLVM_X86RegCall", "DW_CC_LLVM_M68kRTD", "DW_CC_LLVM_PreserveNone",
      "DW_CC_LLVM_RISCVVectorCall", "DW_CC_LLVM_SwiftTail", "DW_CC_LLVM_RISCVVLSCall",
      "DW_CC_GDB_IBM_OpenCL"] : ui32 {values = [
      1, 2, 3, 4, 5, 64, 65, 176, 177, 178, 179, 180, 181, 182, 192, 193, 194, 195, 196, 197, 198,
      199, 200, 201, 202, 203, 204, 205, 206, 207, 208, 255]}
    irdlvm.yield %keyword
  }

  irdlvm.constraint @DwarfOperation {
    %keyword = irdlvm.enum [
      "DW_OP_addr", "DW_OP_deref", "DW_OP_const1u", "DW_OP_const1s", "DW_OP_const2u",
      "DW_OP_const2s", "DW_OP_const4u", "DW_OP_const4s", "DW_OP_const8u", "DW_OP_const8s",
      "DW_OP_constu", "DW_OP_consts", "DW_OP_dup", "DW_OP_drop", "DW_OP_over", "DW_OP_pick",
      "DW_OP_swap", "DW_OP_rot", "DW_OP_xderef", "DW_OP_abs", "DW_OP_and", "DW_OP_div",
      "DW_OP_minus", "DW_OP_mod", "DW_OP_mul", "DW_OP_neg", "DW_OP_not", "DW_OP_or", "DW_OP_plus",
      "DW_OP_plus_uconst", "DW_OP_shl", "DW_OP_shr", "DW_OP_shra", "DW_OP_xor", "DW_OP_bra",
      "DW_OP_eq", "DW_OP_ge", "DW_OP_gt", "DW_OP_le", "DW_OP_lt", "DW_OP_ne", "DW_OP_skip",
      "DW_OP_lit0", "DW_OP_lit1", "DW_OP_lit2", "DW_OP_lit3", "DW_OP_lit4", "DW_OP_lit5",
      "DW_OP_lit6", "DW_OP_lit7", "DW_OP_lit8", "DW_OP_lit9", "DW_OP_lit10", "DW_OP_lit11",
      "DW_OP_lit12", "DW_OP_lit13", "DW_OP_lit14", "DW_OP_lit15", "DW_OP_lit16", "DW_OP_lit17",
      "DW_OP_lit18", "DW_OP_lit19", "DW_OP_lit20", "DW_OP_lit21", "DW_OP_lit22", "DW_OP_lit23",
      "DW_OP_lit24", "DW_OP_lit25", "DW_OP_lit26", "DW_OP_lit27", "DW_OP_lit28", "DW_OP_lit29",
      "DW_OP_lit30", "DW_OP_lit31", "DW_OP_reg0", "DW_OP_reg1", "DW_OP_reg2", "DW_OP_reg3",
      "DW_OP_reg4", "DW_OP_reg5", "DW_OP_reg6", "DW_OP_reg7", "DW_OP_reg8", "DW_OP_reg9",
      "DW_OP_reg10", "DW_OP_reg11", "DW_OP_reg12", "DW_OP_reg13", "DW_OP_reg14", "DW_OP_reg15",
      "DW_OP_reg16", "DW_OP_reg17", "DW_OP_reg18", "DW_OP_reg19", "DW_OP_reg20", "DW_OP_reg21",
      "DW_OP_reg22", "DW_OP_reg23", "DW_OP_reg24", "DW_OP_reg25", "DW_OP_reg26", "DW_OP_reg27",
      "DW_OP_reg28", "DW_OP_reg29", "DW_OP_reg30", "DW_OP_reg31", "DW_OP_breg0", "DW_OP_breg1",
      "DW_OP_breg2", "DW_OP_breg3", "DW_OP_breg4", "DW_OP_breg5", "DW_OP_breg6", "DW_OP_breg7",
      "DW_OP_breg8", "DW_OP_breg9", "DW_OP_breg10", "DW_OP_breg11", "DW_OP_breg12", "DW_OP_breg13",
      "DW_OP_breg14", "DW_OP_breg15", "DW_OP_breg16", "DW_OP_breg17", "DW_OP_breg18",
      "DW_OP_breg19", "DW_OP_breg20", "DW_OP_breg21", "DW_OP_breg22", "DW_OP_breg23",
      "DW_OP_breg24", "DW_OP_breg25", "DW_OP_breg26", "DW_OP_breg27", "DW_OP_breg28",
      "DW_OP_breg29", "DW_OP_breg30", "DW_OP_breg31", "DW_OP_regx", "DW_OP_fbreg", "DW_OP_bregx",
      "DW_OP_piece", "DW_OP_deref_size", "DW_OP_xderef_size", "DW_OP_nop",
      "DW_OP_push_object_address", "DW_OP_call2", "DW_OP_call4", "DW_OP_call_ref",
      "DW_OP_form_tls_address", "DW_OP_call_frame_cfa", "DW_OP_bit_piece", "DW_OP_implicit_value",
      "DW_OP_stack_value", "DW_OP_implicit_pointer", "DW_OP_addrx", "DW_OP_constx",
      "DW_OP_entry_value", "DW_OP_const_type", "DW_OP_regval_type", "DW_OP_deref_type",
      "DW_OP_xderef_type", "DW_OP_convert", "DW_OP_reinterpret", "DW_OP_GNU_push_tls_address",
      "DW_OP_HP_is_value", "DW_OP_HP_fltconst4", "DW_OP_HP_fltconst8", "DW_OP_HP_mod_range",
      "DW_OP_HP_unmod_range", "DW_OP_HP_tls", "DW_OP_INTEL_bit_piece", "DW_OP_WASM_location",
      "DW_OP_WASM_location_int", "DW_OP_APPLE_uninit", "DW_OP_GNU_implicit_pointer",
      "DW_OP_GNU_entry_value", "DW_OP_PGI_omp_thread_num", "DW_OP_GNU_addr_index",
      "DW_OP_GNU_const_index", "DW_OP_LLVM_user", "DW_OP_LLVM_fragment", "DW_OP_LLVM_convert",
      "DW_OP_LLVM_tag_offset", "DW_OP_LLVM_entry_value", "DW_OP_LLVM_implicit_pointer",
      "DW_OP_LLVM_arg", "DW_OP_LLVM_extract_bits_sext", "DW_OP_LLVM_extract_bits_zext"] : ui32 {values = [
      3, 6, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29,
      30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52,
      53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75,
      76, 77, 78, 79, 80, 81, 82, 83, 84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97, 98,
      99, 100, 101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 111, 112, 113, 114, 115, 116, 117,
      118, 119, 120, 121, 122, 123, 124, 125, 126, 127, 128, 129, 130, 131, 132, 133, 134, 135, 136,
      137, 138, 139, 140, 141, 142, 143, 144, 145, 146, 147, 148, 149, 150, 151, 152, 153, 154, 155,
      156, 157, 158, 159, 160, 161, 162, 163, 164, 165, 166, 167, 168, 169, 224, 225, 226, 227, 228,
      229, 230, 232, 237, 238, 240, 242, 243, 248, 251, 252, 233, 4096, 4097, 4098, 4099, 4100,
      4101, 4102, 4103]}
    irdlvm.yield %keyword
  }
}
