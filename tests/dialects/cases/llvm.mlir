// expect: valid
module attributes {test.value = [!llvm.ptr, !llvm.ptr<3>, !llvm.void, !llvm.token, !llvm.label, !llvm.metadata, !llvm.ppc_fp128, !llvm.x86_amx]} {}
// -----
// expect: valid
module attributes {test.value = [!llvm.array<2 x array<0 x !llvm.ptr>>, !llvm.array<3 x vector<2xf32>>, !llvm.array<1 x index>]} {}
// -----
// expect: valid
module attributes {test.value = [!llvm.func<void ()>, !llvm.func<i32 (...)>, !llvm.func<ptr (i8, struct<()>, ...)>]} {}
// -----
// expect: valid
module attributes {test.value = [!llvm.struct<()>, !llvm.struct<packed (i8, i32)>, !llvm.struct<"a b", packed (i8)>, !llvm.struct<"", (i1)>, !llvm.struct<"o", opaque>]} {}
// -----
// expect: valid
module attributes {test.value = [!llvm.struct<"a", (struct<"b", (array<0 x struct<"a">>)>)>, !llvm.struct<"b", (array<0 x struct<"a", (struct<"b">)>>)>]} {}
// -----
// expect: valid
module attributes {test.value = [!llvm.target<"a">, !llvm.target<"a", 1, 2>, !llvm.target<"a", ptr, i8>, !llvm.target<"a", void, 0>]} {}
// -----
// expect: invalid
// mlir-opt: invalid array element type: '!llvm.void'
module attributes {test.value = !llvm.array<2 x void>} {}
// -----
// expect: invalid
// mlir-opt: invalid function result type: '!llvm.label'
module attributes {test.value = !llvm.func<label ()>} {}
// -----
// expect: invalid
// mlir-opt: invalid function argument type: '!llvm.void'
module attributes {test.value = !llvm.func<void (void)>} {}
// -----
// expect: invalid
module attributes {test.value = !llvm.func<void (..., i32)>} {}
// -----
// expect: invalid
// mlir-opt: invalid LLVM structure element type: '!llvm.token'
module attributes {test.value = !llvm.struct<(token)>} {}
// -----
// expect: invalid
// mlir-opt: invalid LLVM structure element type: '!llvm.void'
module attributes {test.value = !llvm.struct<"a", (void)>} {}
// -----
// expect: invalid
// mlir-opt: identified type already used with a different body
module attributes {test.value = [!llvm.struct<"a", (i32)>, !llvm.struct<"a", (i64)>]} {}
// -----
// expect: invalid
// mlir-opt: identified type already used with a different body
module attributes {test.value = [!llvm.struct<"a", (i32)>, !llvm.struct<"a", packed (i32)>]} {}
// -----
// expect: invalid
// mlir-opt: identified type already used with a different body
module attributes {test.value = [!llvm.struct<"a", opaque>, !llvm.struct<"a", (i32)>]} {}
// -----
// expect: invalid
// mlir-opt: redeclaring defined struct as opaque
module attributes {test.value = [!llvm.struct<"a", (i32)>, !llvm.struct<"a", opaque>]} {}
// -----
// expect: invalid
// mlir-opt: struct without a body only allowed in a recursive struct
module attributes {test.value = [!llvm.struct<"a", (i32)>, !llvm.struct<"a">]} {}
// -----
// expect: invalid
// mlir-opt: identifier already used for an enclosing struct
module attributes {test.value = !llvm.struct<"a", (struct<"a", (i32)>)>} {}
// -----
// expect: invalid
module attributes {test.value = !llvm.struct<opaque>} {}
// -----
// expect: invalid
module attributes {test.value = !llvm.target<"a", 1, i32>} {}
// -----
// expect: invalid
module attributes {test.value = !llvm.target<"a",>} {}
// -----
// expect: invalid
module attributes {test.value = !llvm.ptr<i32>} {}
// -----
// expect: valid
module attributes {test.value = [#llvm.constant_range<i32, 0, -1>, #llvm.constant_range<i8, 1, 300>, #llvm.constant_range<i128, 0, 18446744073709551616>]} {}
// -----
// expect: valid
module attributes {test.value = [#llvm.target_features<["+a", "-b"]>, #llvm.target_features<[]>, #llvm.dependent_libraries<"a", "b">, #llvm.framePointerKind<"non-leaf">]} {}
// -----
// expect: invalid
// mlir-opt: target features can not be null or empty
module attributes {test.value = #llvm.target_features<["+a", ""]>} {}
// -----
// expect: invalid
// mlir-opt: target features must start with '+' or '-'
module attributes {test.value = #llvm.target_features<["a"]>} {}
// -----
// expect: invalid
// mlir-opt: target features can not contain ','
module attributes {test.value = #llvm.target_features<["+a,+b"]>} {}
// -----
// expect: invalid
// mlir-opt: id of an alias scope must be a StringAttr or a DistrinctAttr
module attributes {test.value = #llvm.alias_scope<id = 1, domain = <id = "d">>} {}
// -----
// expect: invalid
// mlir-opt: only integer and string values are currently supported for unknown key '"a"'
module attributes {test.value = #llvm.mlir.module_flag<error, "a", 1.0>} {}
// -----
// expect: invalid
// mlir-opt: 'CG Profile' key expects an array of '#llvm.cgprofile_entry'
module attributes {test.value = #llvm.mlir.module_flag<error, "CG Profile", [1]>} {}
// -----
// expect: invalid
// mlir-opt: 'ProfileSummary' key expects a '#llvm.profile_summary' attribute
module attributes {test.value = #llvm.mlir.module_flag<error, "ProfileSummary", 1>} {}
// -----
// expect: invalid
module attributes {test.value = #llvm.tbaa_type_desc<id = "a", members = {}>} {}
// -----
// expect: invalid
module attributes {test.value = #llvm.tbaa_member<#llvm.di_null_type, 0>} {}
// -----
// expect: invalid
module attributes {test.value = #llvm.di_basic_type<tag = DW_TAG_none, name = "a">} {}
// -----
// expect: invalid
module attributes {test.value = #llvm.di_basic_type<tag = DW_TAG_base_type>} {}
// -----
// expect: invalid
module attributes {test.value = #llvm.di_expression<[DW_OP_plus_uconst(1, DW_ATE_signed)]>} {}
// -----
// expect: invalid
module attributes {test.value = #llvm.di_subroutine_type<types = #llvm.di_file<"a" in "b">>} {}
// -----
// expect: valid
module attributes {test.value = #llvm.di_subprogram<annotations = #llvm.di_annotation<name = "k", value = "v">>} {}
// -----
// expect: invalid
module attributes {test.value = #llvm.di_subroutine_type<types = >} {}
// -----
// expect: invalid
module attributes {test.value = #llvm.di_lexical_block<scope = #llvm.di_null_type>} {}
// -----
// expect: invalid
module attributes {test.value = #llvm.di_composite_type<elements = #llvm.di_expression<>>} {}
// -----
// expect: invalid
module attributes {test.value = #llvm.di_composite_type<flags = Public|Virtual>} {}
// -----
// expect: invalid
module attributes {test.value = #llvm.di_string_type<name = "s", stringLength = #llvm.di_null_type>} {}
// -----
// expect: valid
#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, producer = "cc", isOptimized = true, emissionKind = Full, nameTableKind = None>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#next = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, sizeInBits = 64, dwarfAddressSpace = 0>
#node = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "node", flags = "Public|TypePassByValue", elements = #next, #llvm.di_subrange<count = 4 : i64>>
#signature = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #int, #node>
#space = #llvm.di_namespace<name = "n", scope = #llvm.di_module<name = "m">, exportSymbols = false>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #space, elements = #int>
#function = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #space, name = "f", file = #file, line = 1, subprogramFlags = "Definition|Optimized", type = #signature, retainedNodes = #import, #int>
#block = #llvm.di_lexical_block_file<scope = #llvm.di_lexical_block<scope = #function, line = 2>, discriminator = 1>
#local = #llvm.di_local_variable<scope = #block, name = "x", arg = 1, type = #int, flags = Artificial>
#text = #llvm.di_string_type<tag = DW_TAG_string_type, name = "s", stringLength = #local, stringLocationExp = <[DW_OP_deref]>, encoding = DW_ATE_ASCII>
#common = #llvm.di_common_block<scope = #function, name = "c">
#global = #llvm.di_global_variable<scope = #common, name = "g", file = #file, line = 3, type = #text, isDefined = true>
llvm.mlir.global @g(0 : i32) {dbg_exprs = [#llvm.di_global_variable_expression<var = #global, expr = <>>]} : i32
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  llvm.intr.dbg.value #local #llvm.di_expression<[DW_OP_LLVM_convert(32, DW_ATE_signed), DW_OP_LLVM_fragment(0, 8)]> = %i : i32
  llvm.intr.dbg.declare #local = %p : !llvm.ptr
  llvm.intr.dbg.label #llvm.di_label<scope = #function, name = "top">
  llvm.return
} loc(fused<#function>["a.c":1:1])
// -----
// expect: invalid
#function = #llvm.di_subprogram<name = "f">
llvm.func @f() {
  llvm.call @f() : () -> () loc(unknown)
  llvm.return
} loc(fused<#function>["a.c":1:1])
// -----
// expect: valid
#root = #llvm.tbaa_root<id = "root">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#pair = #llvm.tbaa_type_desc<id = "pair", members = {<#int, 0>, <#int, 4>}>
#scope = #llvm.alias_scope<id = distinct[0]<>, domain = <id = "d", description = "domain">>
#group = #llvm.access_group<id = distinct[1]<>>
#loop = #llvm.loop_annotation<unroll = <count = 4 : i32, followupAll = <mustProgress = true>>, vectorize = <disable = true>, parallelAccesses = #group, #group>
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p {access_groups = [#group], alias_scopes = [#scope], tbaa = [#llvm.tbaa_tag<base_type = #pair, access_type = #int, offset = 4>]} : !llvm.ptr -> i32
  llvm.intr.experimental.noalias.scope.decl #scope
  llvm.br ^end {loop_annotation = #loop}
^end:
  llvm.return
}
// -----
// expect: valid
llvm.comdat @group {
  llvm.comdat_selector @any any
}
llvm.mlir.global @zero() : i32
llvm.mlir.global internal hidden thread_local unnamed_addr constant @text("a\00") {alignment = 2 : i64}
llvm.mlir.global common @table(dense<0.0> : tensor<2xf32>) comdat(@group::@any) {addr_space = 1 : i32} : !llvm.array<2 x f32>
llvm.mlir.global private local_unnamed_addr @address() : !llvm.ptr<1> {
  %0 = llvm.mlir.addressof @table : !llvm.ptr<1>
  llvm.return %0 : !llvm.ptr<1>
}
llvm.mlir.alias weak protected @other : i32 {
  %0 = llvm.mlir.addressof @resolve : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc internal @chosen : !llvm.func<void ()>, !llvm.ptr @other
llvm.func extern_weak hidden unnamed_addr fastcc @declared(i32 {llvm.signext}, ...) -> (!llvm.ptr {llvm.noalias})
llvm.func @any(...)
llvm.func internal @resolve() -> !llvm.ptr vscale_range(1, 4) comdat(@group::@any) attributes {no_inline, optimize_none} {
  llvm.call @chosen() : () -> ()
  %0 = llvm.dso_local_equivalent @other : !llvm.ptr
  %1 = llvm.blockaddress <function = @resolve, tag = <id = 1>> : !llvm.ptr
  llvm.indirectbr %1 : !llvm.ptr, [^a, ^b(%0 : !llvm.ptr)]
^a:
  llvm.blocktag <id = 1>
  llvm.unreachable
^b(%2: !llvm.ptr):
  llvm.return %2 : !llvm.ptr
}
llvm.mlir.global_ctors ctors = [@resolve], priorities = [1 : i32], data = [#llvm.zero]
llvm.mlir.global_dtors dtors = [@resolve], priorities = [1 : i32], data = [@zero]
llvm.linker_options ["-lm"]
llvm.module_flags [#llvm.mlir.module_flag<max, "PIC Level", 2 : i32>, #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @any, count = 1>]>]
// -----
// expect: valid
llvm.func @g(i32, ...) -> i32
llvm.func @f(%b: i1, %c: i8, %i: i32, %f: f32, %p: !llvm.ptr) attributes {personality = @f} {
  %0 = llvm.call fastcc tail @g(%i, %f) vararg(!llvm.func<i32 (i32, ...)>) ["a"(), "b"(%i, %f : i32, f32)] {no_unwind} : (i32 {llvm.noundef}, f32) -> (i32 {llvm.zeroext})
  llvm.call %p(%i) : !llvm.ptr, (i32) -> ()
  %1 = llvm.call_intrinsic "llvm.fabs"(%f) {fastmathFlags = #llvm.fastmath<fast>} : (f32 {llvm.noundef}) -> f32
  llvm.intr.assume %b ["align"(%p, %i : !llvm.ptr, i32)] : i1
  llvm.intr.assume %b [] : i1
  %2 = llvm.inline_asm has_side_effects tail_call_kind = <tail> asm_dialect = intel "nop", "=r,r" %i : (i32) -> i32
  llvm.switch %c : i8, ^a [-1: ^b(%i : i32), 2: ^a] {branch_weights = array<i32: 1, 2, 3>}
^a:
  llvm.switch %i : i32, ^b(%i : i32) []
^b(%3: i32):
  llvm.cond_br %b weights([1, 0]), ^a, ^c
^c:
  %4 = llvm.invoke %p(%i) to ^b(%i : i32) unwind ^pad : !llvm.ptr, (i32) -> i32
^d:
  %5 = llvm.invoke coldcc @g(%i) to ^a unwind ^pad vararg(!llvm.func<i32 (i32, ...)>) ["c"(%i : i32)] : (i32) -> i32
^e:
  %null = llvm.mlir.zero : !llvm.ptr
  %none = llvm.mlir.undef : !llvm.array<0 x ptr>
  %6 = llvm.landingpad (catch %null : !llvm.ptr) (filter %none : !llvm.array<0 x ptr>) : i64
  llvm.resume %6 : i64
^pad:
  %7 = llvm.landingpad cleanup : i64
  llvm.resume %7 : i64
}
// -----
// expect: valid
llvm.func @f(%i: i32, %f: f32, %p: !llvm.ptr, %q: !llvm.ptr<1>, %vi: vector<4xi32>, %vf: vector<4xf32>, %vb: vector<4xi1>, %vp: vector<4x!llvm.ptr>, %si: vector<[4]xi32>, %s: !llvm.struct<(i32, array<2 x f32>)>) {
  %0 = llvm.alloca inalloca %i x !llvm.array<2 x i8> {alignment = 8 : i64} : (i32) -> !llvm.ptr<5>
  %1 = llvm.getelementptr inbounds|nuw %p[%i, 1, -1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, array<2 x f32>)>
  %2 = llvm.load volatile %p atomic syncscope("agent") acquire {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr<1>
  %3 = llvm.load %p invariant dereferenceable<bytes = 4, mayBeNull = true> : !llvm.ptr -> !llvm.ptr
  llvm.store %f, %p atomic release {alignment = 4 : i64} : f32, !llvm.ptr
  %4 = llvm.atomicrmw fmaximum %p, %vf monotonic : !llvm.ptr, vector<4xf32>
  %5 = llvm.atomicrmw xchg %p, %q seq_cst : !llvm.ptr, !llvm.ptr<1>
  %6 = llvm.cmpxchg weak %p, %i, %i acq_rel monotonic : !llvm.ptr, i32
  %7 = llvm.extractvalue %6[1] : !llvm.struct<(i32, i1)>
  %8 = llvm.insertvalue %f, %s[1, 0] : !llvm.struct<(i32, array<2 x f32>)>
  llvm.fence syncscope("agent") seq_cst
  %9 = llvm.intr.invariant.start 4, %q : !llvm.ptr<1>
  llvm.intr.invariant.end %9, 4, %q : !llvm.ptr<1>
  %10 = llvm.icmp "ult" %vp, %vp : vector<4x!llvm.ptr>
  %11 = llvm.fcmp "_true" %f, %f {fastmathFlags = #llvm.fastmath<nnan, nsz>} : f32
  %12 = llvm.shufflevector %vi, %vi [0, -1] : vector<4xi32>
  %13 = llvm.shufflevector %si, %si [0, 0] : vector<[4]xi32>
  %14 = llvm.intr.masked.gather %vp, %vb {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>
  llvm.intr.masked.scatter %vf, %vp, %vb {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
  %15 = llvm.intr.sincos(%f) : (f32) -> !llvm.struct<(f32, f32)>
  llvm.return
}
// -----
// expect: valid
llvm.func @f() {
  %0 = llvm.mlir.constant(1 : index) : i64
  %1 = llvm.mlir.constant(1.0 : f8E5M2) : i8
  %2 = llvm.mlir.constant("ab") : !llvm.array<2 x i8>
  %3 = llvm.mlir.constant([1 : i8, 2.0]) : !llvm.struct<(i8, f64)>
  %4 = llvm.mlir.constant(dense<1.0> : tensor<2x2xf32>) : !llvm.array<2 x vector<2xf32>>
  %5 = llvm.mlir.constant(dense<1> : vector<[4]xi32>) : vector<[4]xi32>
  %6 = llvm.mlir.constant([[[1 : i8], #llvm.zero], #llvm.undef]) : !llvm.array<2 x array<2 x struct<(i8)>>>
  %7 = llvm.mlir.zero : !llvm.target<"spirv.Event">
  llvm.return
}
// -----
// expect: valid
!list = !llvm.struct<"list", (i32, array<1 x struct<"list">>)>
llvm.func @f(%list: !list, %p: !llvm.ptr) -> !list {
  %0 = llvm.getelementptr %p[0, 1, 0, 0] : (!llvm.ptr) -> !llvm.ptr, !list
  %1 = llvm.extractvalue %list[1, 0] : !list
  llvm.return %1 : !list
}
// -----
// expect: valid
llvm.func @f() {
  "llvm.not_registered"() : () -> ()
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected array type of 2 i8 elements for the string constant
llvm.func @f() {
  %0 = llvm.mlir.constant("ab") : !llvm.array<3 x i8>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected array attribute for struct type
llvm.func @f() {
  %0 = llvm.mlir.constant(1) : !llvm.struct<(i8)>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected array attribute of size 1
llvm.func @f() {
  %0 = llvm.mlir.constant([]) : !llvm.struct<(i8)>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected struct element types to be floating point type or integer type
llvm.func @f() {
  %0 = llvm.mlir.constant([1]) : !llvm.struct<(ptr)>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected element of array attribute to be floating point or integer
llvm.func @f() {
  %0 = llvm.mlir.constant(["a"]) : !llvm.struct<(i8)>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: struct element at index 0 is of wrong type
llvm.func @f() {
  %0 = llvm.mlir.constant([1]) : !llvm.struct<(i8)>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: does not support target extension type.
llvm.func @f() {
  %0 = llvm.mlir.constant(0) : !llvm.target<"spirv.Event">
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected integer type
llvm.func @f() {
  %0 = llvm.mlir.constant(0) : f32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: attribute and type have different float semantics
llvm.func @f() {
  %0 = llvm.mlir.constant(1.0) : f32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected integer type of width 64
llvm.func @f() {
  %0 = llvm.mlir.constant(1.0) : i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: scalable vector type requires a splat attribute
llvm.func @f() {
  %0 = llvm.mlir.constant(dense<[1, 2]> : vector<2xi32>) : vector<[2]xi32>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected vector or array type
llvm.func @f() {
  %0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: type and attribute have a different number of elements: 3 vs. 2
llvm.func @f() {
  %0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<3xi32>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected integer element type for integer elements attribute
llvm.func @f() {
  %0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<2xf32>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: attribute and type have different float semantics
llvm.func @f() {
  %0 = llvm.mlir.constant(dense<1.0> : vector<2xf16>) : vector<2xf32>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected array or struct type for array attribute
llvm.func @f() {
  %0 = llvm.mlir.constant([1]) : i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: for array with an array attribute must have a struct element type
llvm.func @f() {
  %0 = llvm.mlir.constant([1]) : !llvm.array<1 x i64>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: array attribute size does not match array type size in dimension 0: 0 vs. 1
llvm.func @f() {
  %0 = llvm.mlir.constant([]) : !llvm.array<1 x struct<()>>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: nested attribute for sub-array in dimension 0 at index 0 must be a zero, or undef, or array attribute
llvm.func @f() {
  %0 = llvm.mlir.constant([1]) : !llvm.array<1 x array<1 x struct<()>>>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: nested attribute for struct element at index 0 must be a zero, or undef, or array attribute
llvm.func @f() {
  %0 = llvm.mlir.constant([1]) : !llvm.array<1 x struct<()>>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: nested array attribute size for struct element at index 0 must match struct size: 1 vs. 0
llvm.func @f() {
  %0 = llvm.mlir.constant([[1]]) : !llvm.array<1 x struct<()>>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: only supports integer, float, string or elements attributes
llvm.func @f() {
  %0 = llvm.mlir.constant(unit) : i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: target extension type does not support zero-initializer
llvm.func @f() {
  %0 = llvm.mlir.zero : !llvm.target<"a">
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: input type is a vector but output type is an integer
llvm.func @f(%vi: vector<4xi32>) {
  %0 = llvm.zext %vi : vector<4xi32> to i64
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: input and output vectors are of incompatible shape
llvm.func @f(%vi: vector<4xi32>) {
  %0 = llvm.zext %vi : vector<4xi32> to vector<[4]xi64>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: input type is an integer but output type is a vector
llvm.func @f(%i: i32) {
  %0 = llvm.sext %i : i32 to vector<1xi64>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: integer width of the output type is smaller or equal to the integer width of the input type
llvm.func @f(%i: i32) {
  %0 = llvm.sext %i : i32 to i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: can only cast pointers from and to pointers
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.bitcast %p : !llvm.ptr to i64
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: cannot cast pointer to vector of pointers
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.bitcast %p : !llvm.ptr to vector<1x!llvm.ptr>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: cannot cast vector of pointers to pointer
llvm.func @f(%vp: vector<4x!llvm.ptr>) {
  %0 = llvm.bitcast %vp : vector<4x!llvm.ptr> to !llvm.ptr
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: position out of bounds: 2
llvm.func @f(%s: !llvm.struct<(i32, array<2 x f32>)>) {
  %0 = llvm.extractvalue %s[2] : !llvm.struct<(i32, array<2 x f32>)>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: position out of bounds: -1
llvm.func @f(%s: !llvm.struct<(i32, array<2 x f32>)>) {
  %0 = llvm.extractvalue %s[1, -1] : !llvm.struct<(i32, array<2 x f32>)>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected LLVM IR structure/array type, got: 'i32'
llvm.func @f(%s: !llvm.struct<(i32, array<2 x f32>)>) {
  %0 = llvm.extractvalue %s[0, 0] : !llvm.struct<(i32, array<2 x f32>)>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected LLVM IR Dialect type, got '!llvm.struct<(index)>'
llvm.func @f() {
  %0 = llvm.mlir.undef : !llvm.struct<(index)>
  %1 = llvm.extractvalue %0[0] : !llvm.struct<(index)>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: Type mismatch: extracting from '!llvm.struct<(i32, array<2 x f32>)>' should produce 'i32' but this op returns 'f32'
llvm.func @f(%s: !llvm.struct<(i32, array<2 x f32>)>) {
  %0 = "llvm.extractvalue"(%s) <{position = array<i64: 0>}> : (!llvm.struct<(i32, array<2 x f32>)>) -> f32
  llvm.return
}
// -----
// expect: invalid
llvm.func @f(%f: f32, %s: !llvm.struct<(i32, array<2 x f32>)>) {
  %0 = llvm.insertvalue %f, %s[0] : !llvm.struct<(i32, array<2 x f32>)>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: Type mismatch: cannot insert 'f32' into '!llvm.struct<(i32, array<2 x f32>)>'
llvm.func @f(%f: f32, %s: !llvm.struct<(i32, array<2 x f32>)>) {
  %0 = "llvm.insertvalue"(%s, %f) <{position = array<i64: 0>}> : (!llvm.struct<(i32, array<2 x f32>)>, f32) -> !llvm.struct<(i32, array<2 x f32>)>
  llvm.return
}
// -----
// expect: invalid
llvm.func @f(%i: i32) {
  %0 = llvm.shufflevector %i, %i [0] : i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected a splat operation for scalable vectors
llvm.func @f(%si: vector<[4]xi32>) {
  %0 = llvm.shufflevector %si, %si [0, 1] : vector<[4]xi32>
  llvm.return
}
// -----
// expect: invalid
llvm.func @f(%i: i32) {
  %0 = llvm.icmp eq %i, %i : i32
  llvm.return
}
// -----
// expect: invalid
llvm.func @f(%i: i32) {
  %0 = llvm.icmp "oeq" %i, %i : i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected result type to be an homogeneous struct with two elements matching the operand type, but got '!llvm.struct<(f32)>'
llvm.func @f(%f: f32) {
  %0 = llvm.intr.sincos(%f) : (f32) -> !llvm.struct<(f32)>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: failed to verify that vectors are not bigger than 2^17 bits.
llvm.func @f() {
  %0 = llvm.mlir.undef : vector<8192xi32>
  %1 = llvm.intr.vector.extract %0[0] : vector<4xi32> from vector<8192xi32>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: failed to verify that vectors are not bigger than 2^17 bits.
llvm.func @f(%vi: vector<4xi32>) {
  %0 = llvm.mlir.undef : vector<8192xi32>
  %1 = llvm.intr.vector.insert %vi, %0[0] : vector<4xi32> into vector<8192xi32>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: this target extension type cannot be used in alloca
llvm.func @f(%i: i32) {
  %0 = llvm.alloca %i x !llvm.target<"a"> : (i32) -> !llvm.ptr
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: 'inbounds_flag' cannot be used directly.
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.getelementptr inbounds_flag %p[0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}
// -----
// expect: invalid
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.getelementptr %p[] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: type 'i8' cannot be indexed (index #1)
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected index 1 indexing a struct to be constant
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: index 2 indexing a struct is out of bounds
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.getelementptr %p[0, 0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<1 x struct<(i8)>>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected as many dynamic indices as specified in 'rawConstantIndices'
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  %0 = "llvm.getelementptr"(%p, %i) <{elem_type = i8, rawConstantIndices = array<i32: 0>}> : (!llvm.ptr, i32) -> !llvm.ptr
  llvm.return
}
// -----
// expect: invalid
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p : !llvm.ptr -> !llvm.struct<"a", opaque>
  llvm.return
}
// -----
// expect: invalid
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p : !llvm.ptr -> !llvm.target<"a">
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected op to return a single LLVM pointer type
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected op to return a single LLVM pointer type
llvm.func @f(%vi: vector<4xi32>) {
  %0 = llvm.inttoptr %vi dereferenceable<bytes = 4> : vector<4xi32> to vector<4x!llvm.ptr>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected syncscope to be null for non-atomic access
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p {syncscope = "a"} : !llvm.ptr -> i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected alignment for atomic access
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p atomic acquire : !llvm.ptr -> i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: unsupported ordering 'release'
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p atomic release : !llvm.ptr -> i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: unsupported type 'i24' for atomic access
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p atomic acquire : !llvm.ptr -> i24
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: unsupported ordering 'acq_rel'
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  llvm.store %i, %p atomic acq_rel : i32, !llvm.ptr
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: unexpected LLVM IR type for 'xchg' bin_op
llvm.func @f(%b: i1, %p: !llvm.ptr) {
  %0 = llvm.atomicrmw xchg %p, %b monotonic : !llvm.ptr, i1
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected LLVM IR integer type
llvm.func @f(%f: f32, %p: !llvm.ptr) {
  %0 = llvm.atomicrmw add %p, %f monotonic : !llvm.ptr, f32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected LLVM IR floating point type
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  %0 = llvm.atomicrmw fadd %p, %i monotonic : !llvm.ptr, i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected LLVM IR floating point type for vector element
llvm.func @f(%p: !llvm.ptr, %vi: vector<4xi32>) {
  %0 = llvm.atomicrmw fadd %p, %vi monotonic : !llvm.ptr, vector<4xi32>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected at least 'monotonic' ordering
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  %0 = llvm.atomicrmw add %p, %i unordered : !llvm.ptr, i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: unexpected LLVM IR type
llvm.func @f(%b: i1, %p: !llvm.ptr) {
  %0 = llvm.cmpxchg %p, %b, %b monotonic monotonic : !llvm.ptr, i1
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: ordering must be at least 'monotonic'
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  %0 = llvm.cmpxchg %p, %i, %i monotonic unordered : !llvm.ptr, i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: failure ordering cannot be 'release' or 'acq_rel'
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  %0 = llvm.cmpxchg %p, %i, %i monotonic release : !llvm.ptr, i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: failed to verify that result #0 has an LLVM struct type consisting of the type of operand #2 and a bool
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  %0 = "llvm.cmpxchg"(%p, %i, %i) <{success_ordering = 2, failure_ordering = 2}> : (!llvm.ptr, i32, i32) -> !llvm.struct<(i32)>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: can be given only acquire, release, acq_rel, and seq_cst orderings
llvm.func @f() {
  llvm.fence monotonic
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected operand #1 type to be 'vector<2x!llvm.ptr>'
llvm.func @f(%vb: vector<4xi1>, %vp: vector<4x!llvm.ptr>) {
  %0 = llvm.intr.masked.gather %vp, %vb {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<2xf32>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected operand #2 type to be 'vector<[4]x!llvm.ptr>'
llvm.func @f(%vb: vector<4xi1>, %vp: vector<4x!llvm.ptr>, %sf: vector<[4]xf32>) {
  llvm.intr.masked.scatter %sf, %vp, %vb {alignment = 4 : i32} : vector<[4]xf32>, vector<4xi1> into vector<4x!llvm.ptr>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: 'g' does not reference a symbol in the current scope
llvm.func @f() {
  llvm.call @g() : () -> ()
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: 'g' does not reference a valid LLVM function or IFunc
llvm.mlir.global @g() : i8
llvm.func @f() {
  llvm.call @g() : () -> ()
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: missing var_callee_type attribute for vararg call
llvm.func @g(...)
llvm.func @f() {
  llvm.call @g() : () -> ()
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: incorrect number of operands (0) for callee (expecting: 1)
llvm.func @g(i32)
llvm.func @f() {
  llvm.call @g() : () -> ()
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: incorrect number of operands (0) for varargs callee (expecting at least: 1)
llvm.func @g(i32, ...)
llvm.func @f() {
  llvm.call @g() vararg(!llvm.func<void (...)>) : () -> ()
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: operand type mismatch for operand 0: 'f32' != 'i32'
llvm.func @g(i32)
llvm.func @f(%f: f32) {
  llvm.call @g(%f) : (f32) -> ()
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected function call to produce a value
llvm.func @g() -> i32
llvm.func @f() {
  llvm.call @g() : () -> ()
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: result type mismatch: 'f32' != 'i32'
llvm.func @g() -> i32
llvm.func @f() {
  %0 = llvm.call @g() : () -> f32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: calling function with void result must not produce values
llvm.func @f() {
  %0 = llvm.call @f() : () -> f32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected a non-void result type
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.call %p() : !llvm.ptr, () -> !llvm.void
  llvm.return
}
// -----
// expect: invalid
llvm.func @f(%p: !llvm.ptr) {
  %0:2 = llvm.call %p() : !llvm.ptr, () -> (i32, i32)
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: indirect call expects a pointer as callee: 'i32'
llvm.func @f(%i: i32) {
  llvm.call %i() : i32, () -> ()
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: must have either a `callee` attribute or at least an operand
llvm.func @f() {
  "llvm.call"() <{op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected var_callee_type to be a variadic function type
llvm.func @f(%p: !llvm.ptr) {
  llvm.call %p() vararg(!llvm.func<void ()>) : !llvm.ptr, () -> ()
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected var_callee_type to have at most 0 parameters
llvm.func @f(%p: !llvm.ptr) {
  llvm.call %p() vararg(!llvm.func<void (i32, ...)>) : !llvm.ptr, () -> ()
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: var_callee_type parameter type mismatch: 'i32' != 'f32'
llvm.func @f(%f: f32, %p: !llvm.ptr) {
  llvm.call %p(%f) vararg(!llvm.func<void (i32, ...)>) : !llvm.ptr, (f32) -> ()
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected var_callee_type to return void
llvm.func @f(%p: !llvm.ptr) {
  llvm.call %p() vararg(!llvm.func<i32 (...)>) : !llvm.ptr, () -> ()
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: var_callee_type return type mismatch: 'i32' != 'f32'
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.call %p() vararg(!llvm.func<i32 (...)>) : !llvm.ptr, () -> f32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected 1 operand bundle tags, but actually got 0
llvm.func @f(%b: i1) {
  "llvm.intr.assume"(%b) <{op_bundle_sizes = array<i32: 0>}> : (i1) -> ()
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: operand bundle tag must be a StringAttr
llvm.func @f(%b: i1) {
  "llvm.intr.assume"(%b) <{op_bundle_sizes = array<i32: 0>, op_bundle_tags = [1]}> : (i1) -> ()
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: intrinsic name must start with 'llvm.'
llvm.func @f() {
  llvm.call_intrinsic "trap"() : () -> ()
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: tail call kind 'musttail' is not supported by this operation
llvm.func @f() {
  llvm.inline_asm tail_call_kind = <musttail> "", "" : () -> ()
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: branch has 1 operands for successor #0, but target block has 0
llvm.func @f(%i: i32) {
  llvm.br ^a(%i : i32)
^a:
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: type mismatch for bb argument #0 of successor #1
llvm.func @f(%b: i1, %i: i32, %f: f32) {
  llvm.cond_br %b, ^a(%f : f32), ^a(%i : i32)
^a(%0: f32):
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expects number of branch weights to match number of successors: 1 vs 2
llvm.func @f(%b: i1) {
  llvm.cond_br %b weights([1]), ^a, ^a
^a:
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: branch weights cannot all be zero
llvm.func @f(%b: i1) {
  llvm.cond_br %b weights([0, 0]), ^a, ^a
^a:
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: branch has 1 operands for successor #1, but target block has 0
llvm.func @f(%i: i32) {
  llvm.switch %i : i32, ^a [1: ^a(%i : i32)]
^a:
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: branch has 1 operands for successor #1, but target block has 0
llvm.func @f(%p: !llvm.ptr) {
  llvm.indirectbr %p : !llvm.ptr, [^a, ^a(%p : !llvm.ptr)]
^a:
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expects number of case values to match number of case destinations
llvm.func @f(%i: i32) {
  "llvm.switch"(%i)[^a, ^a] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expects case value type to match condition value type
llvm.func @f(%i: i32) {
  "llvm.switch"(%i)[^a, ^a] <{case_values = dense<1> : vector<1xi8>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: first operation in unwind destination should be a llvm.landingpad operation
llvm.func @f() {
  llvm.invoke @f() to ^a unwind ^a : () -> ()
^a:
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expects number of branch weights to match number of successors: 1 vs 2
llvm.func @f() attributes {personality = @f} {
  llvm.invoke @f() to ^a unwind ^a {branch_weights = array<i32: 1>} : () -> ()
^a:
  %0 = llvm.landingpad cleanup : i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: llvm.landingpad needs to be in a function with a personality
llvm.func @f() {
  %0 = llvm.landingpad cleanup : i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: landingpad instruction expects at least one clause or cleanup attribute
llvm.func @f() attributes {personality = @f} {
  %0 = llvm.landingpad : i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: clause #0 is not a known constant - null, addressof, bitcast
llvm.func @f(%p: !llvm.ptr) attributes {personality = @f} {
  %0 = llvm.landingpad (catch %p : !llvm.ptr) : i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: constant clauses expected
llvm.func @f(%p: !llvm.ptr) attributes {personality = @f} {
  %0 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr
  %1 = llvm.landingpad (catch %0 : !llvm.ptr) : i32
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: 'llvm.landingpad' should have a consistent result type inside a function
llvm.func @f() attributes {personality = @f} {
  %0 = llvm.landingpad cleanup : i32
  %1 = llvm.landingpad cleanup : i64
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: 'llvm.resume' should have a consistent input type inside a function
llvm.func @f(%l: i64) attributes {personality = @f} {
  %0 = llvm.landingpad cleanup : i32
  llvm.resume %l : i64
}
// -----
// expect: invalid
// mlir-opt: duplicate block tag '1' in the same function:
llvm.func @f() {
  llvm.blocktag <id = 1>
  llvm.blocktag <id = 1>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expects an existing block label target in the referenced function
llvm.func @f() {
  %0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected no operands
llvm.func @f(%i: i32) {
  llvm.return %i : i32
}
// -----
// expect: invalid
// mlir-opt: expected 1 operand
llvm.func @f() -> i32 { llvm.return }
// -----
// expect: invalid
// mlir-opt: mismatching result types
llvm.func @f(%f: f32) -> i32 { llvm.return %f : f32 }
// -----
// expect: invalid
// mlir-opt: functions cannot have 'common' linkage
llvm.func common @f()
// -----
// expect: invalid
// mlir-opt: external functions must have 'external' or 'extern_weak' linkage
llvm.func internal @f()
// -----
// expect: invalid
// mlir-opt: expected comdat symbol
llvm.func @f() comdat(@f)
// -----
// expect: invalid
// mlir-opt: failed to construct function type: expected LLVM type for function arguments
llvm.func @f(index)
// -----
// expect: invalid
// mlir-opt: failed to construct function type: expected LLVM type for function results'!llvm.struct<(index)>'
llvm.func @f() -> !llvm.struct<(index)>
// -----
// expect: invalid
llvm.func @f() -> (i32, i32)
// -----
// expect: invalid
// mlir-opt: arguments may only have dialect attributes
llvm.func @f(i32 {unprefixed})
// -----
// expect: invalid
// mlir-opt: expects result attribute array to have the same number of elements as the number of function results, got 1, but expected 0
llvm.func @f() -> (!llvm.void {llvm.noundef})
// -----
// expect: invalid
// mlir-opt: no_inline and always_inline attributes are incompatible
llvm.func @f() attributes {no_inline, always_inline} { llvm.return }
// -----
// expect: invalid
// mlir-opt: with optimize_none must also be no_inline
llvm.func @f() attributes {optimize_none} { llvm.return }
// -----
// expect: invalid
// mlir-opt: entry block argument #0 is not of LLVM type
"llvm.func"() <{sym_name = "f", function_type = !llvm.func<void (index)>}> ({
^entry(%x: index):
  llvm.return
}) : () -> ()
// -----
// expect: invalid
// mlir-opt: type of entry block argument #0('i32') must match the type of the corresponding argument in function signature('i8')
"llvm.func"() <{sym_name = "f", function_type = !llvm.func<void (i8)>}> ({
^entry(%x: i32):
  llvm.return
}) : () -> ()
// -----
// expect: valid
func.func private @f(memref<f32> {llvm.noalias}, index {llvm.signext}) -> (memref<f32> {llvm.align = 8})
// -----
// expect: invalid
// mlir-opt: "llvm.nonnull" should be a unit attribute
llvm.func @f(!llvm.ptr {llvm.nonnull = 1})
// -----
// expect: invalid
// mlir-opt: "llvm.align" should be an integer attribute
llvm.func @f(!llvm.ptr {llvm.align})
// -----
// expect: invalid
// mlir-opt: "llvm.byval" should be a type attribute
llvm.func @f(!llvm.ptr {llvm.byval})
// -----
// expect: invalid
// mlir-opt: "llvm.noalias" attribute attached to non-pointer LLVM type
func.func private @f(i32 {llvm.noalias})
// -----
// expect: invalid
// mlir-opt: "llvm.zeroext" attribute attached to non-integer LLVM type
llvm.func @f(f32 {llvm.zeroext})
// -----
// expect: invalid
// mlir-opt: "llvm.readonly" is not a valid result attribute
llvm.func @f() -> (!llvm.ptr {llvm.readonly})
// -----
// expect: invalid
// mlir-opt: cannot attach result attributes to functions with a void return
func.func private @f() -> (!llvm.void {llvm.noundef})
// -----
// expect: invalid
// mlir-opt: expects type to be a valid element type for an LLVM global
llvm.mlir.global @g() : !llvm.void
// -----
// expect: invalid
// mlir-opt: type can only be omitted for string globals
llvm.mlir.global @g(1)
// -----
// expect: invalid
// mlir-opt: symbol's parent must have the SymbolTable trait
llvm.func @f() {
  llvm.mlir.global @g() : i8
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: requires an i8 array type of the length equal to that of the string attribute
llvm.mlir.global @g("a") : !llvm.array<2 x i8>
// -----
// expect: invalid
// mlir-opt: this target extension type cannot be used in a global
llvm.mlir.global @g() : !llvm.target<"a">
// -----
// expect: invalid
// mlir-opt: global with target extension type can only be initialized with zero-initializer
llvm.mlir.global @g(0) : !llvm.target<"spirv.Event">
// -----
// expect: invalid
// mlir-opt: expected zero value for 'common' linkage
llvm.mlir.global common @g([0, 1.0]) : i8
// -----
// expect: invalid
// mlir-opt: expected array type for 'appending' linkage
llvm.mlir.global appending @g() : i8
// -----
// expect: invalid
// mlir-opt: alignment attribute is not a power of 2
llvm.mlir.global @g() {alignment = 3} : i8
// -----
// expect: invalid
// mlir-opt: initializer region cannot return void
llvm.mlir.global @g() : i8 { llvm.return }
// -----
// expect: invalid
// mlir-opt: initializer region type 'i1' does not match global type 'i8'
llvm.mlir.global @g() : i8 {
  %0 = llvm.mlir.zero : i1
  llvm.return %0 : i1
}
// -----
// expect: invalid
// mlir-opt: cannot have both initializer value and region
llvm.mlir.global @g(0) : i8 {
  %0 = llvm.mlir.zero : i8
  llvm.return %0 : i8
}
// -----
// expect: invalid
// mlir-opt: ops with side effects not allowed in global initializers
llvm.mlir.global @g() : i8 {
  %0 = llvm.mlir.zero : !llvm.ptr
  %1 = llvm.load %0 : !llvm.ptr -> i8
  llvm.return %1 : i8
}
// -----
// expect: invalid
// mlir-opt: expects type to be a valid element type for an LLVM global alias
llvm.mlir.alias @a : !llvm.void { llvm.return }
// -----
// expect: invalid
// mlir-opt: 'common' linkage not supported in aliases, available options: private, internal, linkonce, weak, linkonce_odr, weak_odr, external or available_externally
llvm.mlir.alias common @a : i8 { llvm.return }
// -----
// expect: invalid
// mlir-opt: initializer region must always return a pointer
llvm.mlir.alias @a : i8 { llvm.return }
// -----
// expect: invalid
// mlir-opt: ops with side effects are not allowed in alias initializers
llvm.mlir.alias @a : i8 {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.fence seq_cst
  llvm.return %0 : !llvm.ptr
}
// -----
// expect: invalid
// mlir-opt: 'common' linkage not supported in ifuncs, available options: private, internal, linkonce, weak, linkonce_odr, weak_odr, or external linkage
llvm.mlir.ifunc common @i : i8, !llvm.ptr @i
// -----
// expect: invalid
// mlir-opt: must have a function resolver
llvm.mlir.ifunc @i : i8, !llvm.ptr @i
// -----
// expect: invalid
// mlir-opt: resolver must be a definition
llvm.func @f()
llvm.mlir.ifunc @i : i8, !llvm.ptr @f
// -----
// expect: invalid
// mlir-opt: resolver must return a pointer
llvm.func @f() { llvm.return }
llvm.mlir.ifunc @i : i8, !llvm.ptr @f
// -----
// expect: invalid
// mlir-opt: resolver has incorrect type
llvm.func @f() -> !llvm.ptr { llvm.unreachable }
llvm.mlir.ifunc @i : i8, !llvm.ptr<1> @f
// -----
// expect: invalid
// mlir-opt: must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or 'llvm.mlir.ifunc'
llvm.func @f() {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: pointer address space must match address space of the referenced global or alias
llvm.mlir.global @g() : i8
llvm.func @f() {
  %0 = llvm.mlir.addressof @g : !llvm.ptr<1>
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'
llvm.func @f() {
  %0 = llvm.dso_local_equivalent @g : !llvm.ptr
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: target function with 'extern_weak' linkage not allowed
llvm.func extern_weak @g()
llvm.func @f() {
  %0 = llvm.dso_local_equivalent @g : !llvm.ptr
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: must reference an alias to a function
llvm.mlir.global @g() : i8
llvm.mlir.alias @a : i8 {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
%0 = llvm.dso_local_equivalent @a : !llvm.ptr
// -----
// expect: invalid
// mlir-opt: only comdat selector symbols can appear in a comdat region
llvm.comdat @c { llvm.func @f() }
// -----
// expect: invalid
// mlir-opt: data element must be symbol or #llvm.zero
llvm.mlir.global_ctors ctors = [], priorities = [], data = [1]
// -----
// expect: invalid
// mlir-opt: dtors, priorities, and data must have the same number of elements
llvm.mlir.global_dtors dtors = [], priorities = [], data = [#llvm.zero]
// -----
// expect: invalid
// mlir-opt: 'f' does not reference a valid LLVM function
llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [#llvm.zero]
// -----
// expect: invalid
// mlir-opt: 'f' does not have a definition
llvm.func @f()
llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [#llvm.zero]
// -----
// expect: invalid
// mlir-opt: must appear at the module level
llvm.func @f() {
  llvm.linker_options []
  llvm.return
}
// -----
// expect: invalid
// mlir-opt: expected a module flag attribute
llvm.module_flags [1]
// -----
// expect: invalid
// mlir-opt: expected 'llvm.data_layout' to be a string attributes
module attributes {llvm.data_layout = 1} {}
// -----
// expect: valid
module attributes {llvm.data_layout = ""} {}
// -----
// expect: valid
module attributes {llvm.data_layout = "e-m:e-p:32:32-pu1(shared):64:64:64:32-i8:8:32-f80:128-a:0:64-n8:16-S128-Fi8-A5-ni:7:8"} {}
// -----
// expect: invalid
// mlir-opt: unexpected LLVM IR type for 'xchg' bin_op
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[24, 8, 8]> : vector<3xi64>>} {
llvm.func @f(%p: !llvm.ptr<1>) {
  %0 = llvm.atomicrmw xchg %p, %p monotonic : !llvm.ptr<1>, !llvm.ptr<1>
  llvm.return
}
}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: empty specification is not allowed
module attributes {llvm.data_layout = "e--e"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: unknown specifier 'x'
module attributes {llvm.data_layout = "x"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: malformed specification, must be just 'e' or 'E'
module attributes {llvm.data_layout = "e:1"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: unknown mangling mode
module attributes {llvm.data_layout = "m:q"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: malformed specification, must be of the form "m:<mangling>"
module attributes {llvm.data_layout = "m"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: malformed specification, must be of the form "ni:<address space>[:<address space>]..."
module attributes {llvm.data_layout = "ni"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: address space 0 cannot be non-integral
module attributes {llvm.data_layout = "ni:0"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: malformed specification, must be of the form "p[<n>]:<size>:<abi>[:<pref>[:<idx>]]"
module attributes {llvm.data_layout = "p:64"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: pointer size must be a non-zero 24-bit integer
module attributes {llvm.data_layout = "p:0:8"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: ABI alignment must be a power of two times the byte width
module attributes {llvm.data_layout = "p:64:24"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: ABI alignment must be non-zero
module attributes {llvm.data_layout = "p:64:0"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: preferred alignment cannot be less than the ABI alignment
module attributes {llvm.data_layout = "p:64:64:32"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: index size cannot be larger than the pointer size
module attributes {llvm.data_layout = "p:32:32:32:64"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: address space 0 cannot be unstable or have external state
module attributes {llvm.data_layout = "pu:64:64"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: 'q' is not a valid pointer specification flag
module attributes {llvm.data_layout = "pq1:64:64"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: Expected `( address space name )`
module attributes {llvm.data_layout = "p1(:64:64"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: Cannot use predefined address space names P/G/A in data layout
module attributes {llvm.data_layout = "p1(A):64:64"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: address space name `a` already used
module attributes {llvm.data_layout = "p1(a):64:64-p2(a):64:64"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: i8 must be 8-bit aligned
module attributes {llvm.data_layout = "i8:16"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: size component cannot be empty
module attributes {llvm.data_layout = "i:8"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: malformed specification, must be of the form "i<size>:<abi>[:<pref>]"
module attributes {llvm.data_layout = "i8"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: size must be zero
module attributes {llvm.data_layout = "a1:8"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: size must be a non-zero 24-bit integer
module attributes {llvm.data_layout = "n8:0"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: malformed specification, must be of the form "S<size>"
module attributes {llvm.data_layout = "S"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: ABI alignment component cannot be empty
module attributes {llvm.data_layout = "Fi"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: unknown function pointer alignment type 'q'
module attributes {llvm.data_layout = "Fq8"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: malformed specification, must be of the form "P<address space>"
module attributes {llvm.data_layout = "P"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: address space must be a 24-bit integer
module attributes {llvm.data_layout = "A16777216"} {}
// -----
// expect: invalid
// mlir-opt: invalid data layout descriptor: ABI alignment must be a 16-bit integer
module attributes {llvm.data_layout = "v1:65536"} {}
// -----
// expect: valid
// The operations that no other program here has.
llvm.func @f(%i32: i32, %ptr: !llvm.ptr, %v4xi32: vector<4xi32>, %f32: f32, %token: !llvm.token, %i1: i1, %v4xi1: vector<4xi1>, %i8: i8, %v4xf32: vector<4xf32>, %v4xptr: vector<4x!llvm.ptr>) {
  %0 = llvm.add %i32, %i32 : i32
  %1 = llvm.addrspacecast %ptr : !llvm.ptr to !llvm.ptr
  %2 = llvm.and %i32, %i32 : i32
  %3 = llvm.ashr %i32, %i32 : i32
  %4 = llvm.extractelement %v4xi32[%i32 : i32] : vector<4xi32>
  %5 = llvm.fadd %f32, %f32 : f32
  %6 = llvm.fdiv %f32, %f32 : f32
  %7 = llvm.fmul %f32, %f32 : f32
  %8 = llvm.fneg %f32 : f32
  %9 = llvm.fpext %f32 : f32 to f32
  %10 = llvm.fptosi %f32 : f32 to i32
  %11 = llvm.fptoui %f32 : f32 to i32
  %12 = llvm.fptrunc %f32 : f32 to f32
  %13 = llvm.freeze %i32 : i32
  %14 = llvm.frem %f32, %f32 : f32
  %15 = llvm.fsub %f32, %f32 : f32
  %16 = llvm.insertelement %i32, %v4xi32[%i32 : i32] : vector<4xi32>
  %17 = "llvm.intr.abs"(%i32) <{is_int_min_poison = false}> : (i32) -> i32
  %18 = llvm.intr.acos(%f32) : (f32) -> f32
  %19 = "llvm.intr.annotation"(%i32, %ptr, %ptr, %i32) : (i32, !llvm.ptr, !llvm.ptr, i32) -> i32
  %20 = llvm.intr.asin(%f32) : (f32) -> f32
  %21 = llvm.intr.atan(%f32) : (f32) -> f32
  %22 = llvm.intr.atan2(%f32, %f32) : (f32, f32) -> f32
  %23 = llvm.intr.bitreverse(%i32) : (i32) -> i32
  %24 = llvm.intr.bswap(%i32) : (i32) -> i32
  %25 = llvm.intr.ceil(%f32) : (f32) -> f32
  %26 = llvm.intr.copysign(%f32, %f32) : (f32, f32) -> f32
  %27 = llvm.intr.coro.align : i32
  %28 = llvm.intr.coro.begin %token, %ptr : (!llvm.token, !llvm.ptr) -> i32
  %29 = llvm.intr.coro.end %ptr, %i1, %token : (!llvm.ptr, i1, !llvm.token) -> i32
  %30 = llvm.intr.coro.free %token, %ptr : (!llvm.token, !llvm.ptr) -> i32
  %31 = llvm.intr.coro.id %i32, %ptr, %ptr, %ptr : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> i32
  %32 = llvm.intr.coro.promise %ptr, %i32, %i1 : (!llvm.ptr, i32, i1) -> !llvm.ptr
  llvm.intr.coro.resume %ptr : !llvm.ptr
  %34 = llvm.intr.coro.save %ptr : (!llvm.ptr) -> i32
  %35 = llvm.intr.coro.size : i32
  %36 = llvm.intr.coro.suspend %token, %i1 : i32
  %37 = llvm.intr.cos(%f32) : (f32) -> f32
  %38 = llvm.intr.cosh(%f32) : (f32) -> f32
  %39 = "llvm.intr.ctlz"(%i32) <{is_zero_poison = false}> : (i32) -> i32
  %40 = llvm.intr.ctpop(%i32) : (i32) -> i32
  %41 = "llvm.intr.cttz"(%i32) <{is_zero_poison = false}> : (i32) -> i32
  llvm.intr.debugtrap
  %43 = llvm.intr.eh.typeid.for %ptr : (!llvm.ptr) -> i32
  %44 = llvm.intr.exp(%f32) : (f32) -> f32
  %45 = llvm.intr.exp10(%f32) : (f32) -> f32
  %46 = llvm.intr.exp2(%f32) : (f32) -> f32
  %47 = llvm.intr.expect %i32, %i32 : i32
  %48 = llvm.intr.experimental.constrained.fpext %i32 strict : i32 to i32
  %49 = llvm.intr.experimental.constrained.fptrunc %i32 dynamic strict : i32 to i32
  %50 = llvm.intr.experimental.constrained.sitofp %i32 dynamic strict : i32 to i32
  %51 = llvm.intr.experimental.constrained.uitofp %i32 dynamic strict : i32 to i32
  %52 = "llvm.intr.experimental.vp.strided.load"(%ptr, %i32, %v4xi1, %i32) : (!llvm.ptr, i32, vector<4xi1>, i32) -> i32
  "llvm.intr.experimental.vp.strided.store"(%v4xi32, %ptr, %i32, %v4xi1, %i32) : (vector<4xi32>, !llvm.ptr, i32, vector<4xi1>, i32) -> ()
  %54 = llvm.intr.fabs(%f32) : (f32) -> f32
  %55 = llvm.intr.floor(%f32) : (f32) -> f32
  %56 = llvm.intr.fma(%f32, %f32, %f32) : (f32, f32, f32) -> f32
  %57 = llvm.intr.fmuladd(%f32, %f32, %f32) : (f32, f32, f32) -> f32
  %58 = llvm.intr.frexp(%f32) : (f32) -> i32
  %59 = llvm.intr.fshl(%i32, %i32, %i32) : (i32, i32, i32) -> i32
  %60 = llvm.intr.fshr(%i32, %i32, %i32) : (i32, i32, i32) -> i32
  %61 = llvm.intr.get.active.lane.mask %i32, %i32 : i32, i32 to i32
  %62 = "llvm.intr.is.constant"(%i32) : (i32) -> i1
  %63 = "llvm.intr.is.fpclass"(%f32) <{bit = 1 : i32}> : (f32) -> i32
  %64 = llvm.intr.launder.invariant.group %ptr : !llvm.ptr
  %65 = llvm.intr.ldexp(%f32, %i32) : (f32, i32) -> i32
  llvm.intr.lifetime.end %ptr : !llvm.ptr
  llvm.intr.lifetime.start %ptr : !llvm.ptr
  %68 = llvm.intr.llrint(%f32) : (f32) -> i32
  %69 = llvm.intr.llround(%f32) : (f32) -> i32
  %70 = llvm.intr.log(%f32) : (f32) -> f32
  %71 = llvm.intr.log10(%f32) : (f32) -> f32
  %72 = llvm.intr.log2(%f32) : (f32) -> f32
  %73 = llvm.intr.lrint(%f32) : (f32) -> i32
  %74 = llvm.intr.lround(%f32) : (f32) -> i32
  "llvm.intr.masked.compressstore"(%v4xi32, %ptr, %v4xi1) : (vector<4xi32>, !llvm.ptr, vector<4xi1>) -> ()
  %76 = "llvm.intr.masked.expandload"(%ptr, %v4xi1, %v4xi32) : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> i32
  %77 = llvm.intr.masked.load %ptr, %v4xi1 {alignment = 1 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xi32>
  llvm.intr.masked.store %v4xi32, %ptr, %v4xi1 {alignment = 1 : i32} : vector<4xi32>, vector<4xi1> into !llvm.ptr
  %79 = llvm.intr.matrix.column.major.load %ptr, <stride = %i32> {columns = 1 : i32, isVolatile = false, rows = 1 : i32} : vector<4xi32> from !llvm.ptr stride i32
  llvm.intr.matrix.column.major.store %v4xi32, %ptr, <stride = %i32> {columns = 1 : i32, isVolatile = false, rows = 1 : i32} : vector<4xi32> to !llvm.ptr stride i32
  %81 = llvm.intr.matrix.multiply %v4xi32, %v4xi32 {lhs_columns = 1 : i32, lhs_rows = 1 : i32, rhs_columns = 1 : i32} : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
  %82 = llvm.intr.matrix.transpose %v4xi32 {columns = 1 : i32, rows = 1 : i32} : vector<4xi32> into vector<4xi32>
  %83 = llvm.intr.maximum(%f32, %f32) : (f32, f32) -> f32
  %84 = llvm.intr.maxnum(%f32, %f32) : (f32, f32) -> f32
  "llvm.intr.memcpy"(%ptr, %ptr, %i32) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memcpy.inline"(%ptr, %ptr) <{isVolatile = false, len = 1 : i32}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memmove"(%ptr, %ptr, %i32) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memset"(%ptr, %i8, %i32) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  "llvm.intr.memset.inline"(%ptr, %i8) <{isVolatile = false, len = 1 : i32}> : (!llvm.ptr, i8) -> ()
  %90 = llvm.intr.minimum(%f32, %f32) : (f32, f32) -> f32
  %91 = llvm.intr.minnum(%f32, %f32) : (f32, f32) -> f32
  %92 = llvm.intr.nearbyint(%f32) : (f32) -> f32
  %93 = llvm.intr.pow(%f32, %f32) : (f32, f32) -> f32
  %94 = llvm.intr.powi(%f32, %i32) : (f32, i32) -> i32
  "llvm.intr.prefetch"(%ptr) <{cache = 1 : i32, hint = 1 : i32, rw = 1 : i32}> : (!llvm.ptr) -> ()
  %96 = "llvm.intr.ptr.annotation"(%ptr, %ptr, %ptr, %i32, %ptr) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
  %97 = llvm.intr.ptrmask %ptr, %i32 : (!llvm.ptr, i32) -> !llvm.ptr
  %98 = llvm.intr.rint(%f32) : (f32) -> f32
  %99 = llvm.intr.round(%f32) : (f32) -> f32
  %100 = llvm.intr.roundeven(%f32) : (f32) -> f32
  %101 = llvm.intr.sadd.sat(%i32, %i32) : (i32, i32) -> i32
  %102 = "llvm.intr.sadd.with.overflow"(%i32, %i32) : (i32, i32) -> i32
  %103 = llvm.intr.scmp(%i32, %i32) : (i32, i32) -> i32
  %104 = llvm.intr.sin(%f32) : (f32) -> f32
  %105 = llvm.intr.sinh(%f32) : (f32) -> f32
  %106 = llvm.intr.smax(%i32, %i32) : (i32, i32) -> i32
  %107 = llvm.intr.smin(%i32, %i32) : (i32, i32) -> i32
  %108 = "llvm.intr.smul.with.overflow"(%i32, %i32) : (i32, i32) -> i32
  %109 = llvm.intr.sqrt(%f32) : (f32) -> f32
  %110 = llvm.intr.ssa.copy %i32 : i32
  %111 = llvm.intr.sshl.sat(%i32, %i32) : (i32, i32) -> i32
  %112 = llvm.intr.ssub.sat(%i32, %i32) : (i32, i32) -> i32
  %113 = "llvm.intr.ssub.with.overflow"(%i32, %i32) : (i32, i32) -> i32
  llvm.intr.stackrestore %ptr : !llvm.ptr
  %115 = llvm.intr.stacksave : i32
  %116 = llvm.intr.stepvector : vector<4xi32>
  %117 = llvm.intr.strip.invariant.group %ptr : !llvm.ptr
  %118 = llvm.intr.tan(%f32) : (f32) -> f32
  %119 = llvm.intr.tanh(%f32) : (f32) -> f32
  %120 = "llvm.intr.threadlocal.address"(%ptr) : (!llvm.ptr) -> i32
  llvm.intr.trap
  %122 = llvm.intr.trunc(%f32) : (f32) -> f32
  %123 = llvm.intr.uadd.sat(%i32, %i32) : (i32, i32) -> i32
  %124 = "llvm.intr.uadd.with.overflow"(%i32, %i32) : (i32, i32) -> i32
  llvm.intr.ubsantrap <{failureKind = 1 : i8}>
  %126 = llvm.intr.ucmp(%i32, %i32) : (i32, i32) -> i32
  %127 = llvm.intr.umax(%i32, %i32) : (i32, i32) -> i32
  %128 = llvm.intr.umin(%i32, %i32) : (i32, i32) -> i32
  %129 = "llvm.intr.umul.with.overflow"(%i32, %i32) : (i32, i32) -> i32
  %130 = llvm.intr.ushl.sat(%i32, %i32) : (i32, i32) -> i32
  %131 = llvm.intr.usub.sat(%i32, %i32) : (i32, i32) -> i32
  %132 = "llvm.intr.usub.with.overflow"(%i32, %i32) : (i32, i32) -> i32
  llvm.intr.vacopy %ptr to %ptr : !llvm.ptr, !llvm.ptr
  llvm.intr.vaend %ptr : !llvm.ptr
  "llvm.intr.var.annotation"(%ptr, %ptr, %ptr, %i32, %ptr) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
  llvm.intr.vastart %ptr : !llvm.ptr
  %137 = "llvm.intr.vector.deinterleave2"(%v4xi32) : (vector<4xi32>) -> i32
  %138 = "llvm.intr.vector.interleave2"(%v4xi32, %v4xi32) : (vector<4xi32>, vector<4xi32>) -> vector<8xi32>
  %139 = "llvm.intr.vector.reduce.add"(%v4xi32) : (vector<4xi32>) -> i32
  %140 = "llvm.intr.vector.reduce.and"(%v4xi32) : (vector<4xi32>) -> i32
  %141 = "llvm.intr.vector.reduce.fadd"(%f32, %v4xf32) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
  %142 = llvm.intr.vector.reduce.fmax(%v4xf32) : (vector<4xf32>) -> f32
  %143 = llvm.intr.vector.reduce.fmaximum(%v4xf32) : (vector<4xf32>) -> f32
  %144 = llvm.intr.vector.reduce.fmin(%v4xf32) : (vector<4xf32>) -> f32
  %145 = llvm.intr.vector.reduce.fminimum(%v4xf32) : (vector<4xf32>) -> f32
  %146 = "llvm.intr.vector.reduce.fmul"(%f32, %v4xf32) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
  %147 = "llvm.intr.vector.reduce.mul"(%v4xi32) : (vector<4xi32>) -> i32
  %148 = "llvm.intr.vector.reduce.or"(%v4xi32) : (vector<4xi32>) -> i32
  %149 = "llvm.intr.vector.reduce.smax"(%v4xi32) : (vector<4xi32>) -> i32
  %150 = "llvm.intr.vector.reduce.smin"(%v4xi32) : (vector<4xi32>) -> i32
  %151 = "llvm.intr.vector.reduce.umax"(%v4xi32) : (vector<4xi32>) -> i32
  %152 = "llvm.intr.vector.reduce.umin"(%v4xi32) : (vector<4xi32>) -> i32
  %153 = "llvm.intr.vector.reduce.xor"(%v4xi32) : (vector<4xi32>) -> i32
  %154 = "llvm.intr.vp.add"(%v4xi32, %v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  %155 = "llvm.intr.vp.and"(%v4xi32, %v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  %156 = "llvm.intr.vp.ashr"(%v4xi32, %v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  %157 = "llvm.intr.vp.fadd"(%v4xf32, %v4xf32, %v4xi1, %i32) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> i32
  %158 = "llvm.intr.vp.fdiv"(%v4xf32, %v4xf32, %v4xi1, %i32) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> i32
  %159 = "llvm.intr.vp.fma"(%v4xf32, %v4xf32, %v4xf32, %v4xi1, %i32) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> i32
  %160 = "llvm.intr.vp.fmul"(%v4xf32, %v4xf32, %v4xi1, %i32) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> i32
  %161 = "llvm.intr.vp.fmuladd"(%v4xf32, %v4xf32, %v4xf32, %v4xi1, %i32) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> i32
  %162 = "llvm.intr.vp.fneg"(%v4xf32, %v4xi1, %i32) : (vector<4xf32>, vector<4xi1>, i32) -> i32
  %163 = "llvm.intr.vp.fpext"(%v4xf32, %v4xi1, %i32) : (vector<4xf32>, vector<4xi1>, i32) -> i32
  %164 = "llvm.intr.vp.fptosi"(%v4xf32, %v4xi1, %i32) : (vector<4xf32>, vector<4xi1>, i32) -> i32
  %165 = "llvm.intr.vp.fptoui"(%v4xf32, %v4xi1, %i32) : (vector<4xf32>, vector<4xi1>, i32) -> i32
  %166 = "llvm.intr.vp.fptrunc"(%v4xf32, %v4xi1, %i32) : (vector<4xf32>, vector<4xi1>, i32) -> i32
  %167 = "llvm.intr.vp.frem"(%v4xf32, %v4xf32, %v4xi1, %i32) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> i32
  %168 = "llvm.intr.vp.fsub"(%v4xf32, %v4xf32, %v4xi1, %i32) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> i32
  %169 = "llvm.intr.vp.inttoptr"(%v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi1>, i32) -> i32
  %170 = "llvm.intr.vp.load"(%ptr, %v4xi1, %i32) : (!llvm.ptr, vector<4xi1>, i32) -> i32
  %171 = "llvm.intr.vp.lshr"(%v4xi32, %v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  %172 = "llvm.intr.vp.merge"(%v4xi1, %v4xi32, %v4xi32, %i32) : (vector<4xi1>, vector<4xi32>, vector<4xi32>, i32) -> i32
  %173 = "llvm.intr.vp.mul"(%v4xi32, %v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  %174 = "llvm.intr.vp.or"(%v4xi32, %v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  %175 = "llvm.intr.vp.ptrtoint"(%v4xptr, %v4xi1, %i32) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> i32
  %176 = "llvm.intr.vp.reduce.add"(%i32, %v4xi32, %v4xi1, %i32) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %177 = "llvm.intr.vp.reduce.and"(%i32, %v4xi32, %v4xi1, %i32) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %178 = "llvm.intr.vp.reduce.fadd"(%f32, %v4xf32, %v4xi1, %i32) : (f32, vector<4xf32>, vector<4xi1>, i32) -> i32
  %179 = "llvm.intr.vp.reduce.fmax"(%f32, %v4xf32, %v4xi1, %i32) : (f32, vector<4xf32>, vector<4xi1>, i32) -> i32
  %180 = "llvm.intr.vp.reduce.fmin"(%f32, %v4xf32, %v4xi1, %i32) : (f32, vector<4xf32>, vector<4xi1>, i32) -> i32
  %181 = "llvm.intr.vp.reduce.fmul"(%f32, %v4xf32, %v4xi1, %i32) : (f32, vector<4xf32>, vector<4xi1>, i32) -> i32
  %182 = "llvm.intr.vp.reduce.mul"(%i32, %v4xi32, %v4xi1, %i32) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %183 = "llvm.intr.vp.reduce.or"(%i32, %v4xi32, %v4xi1, %i32) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %184 = "llvm.intr.vp.reduce.smax"(%i32, %v4xi32, %v4xi1, %i32) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %185 = "llvm.intr.vp.reduce.smin"(%i32, %v4xi32, %v4xi1, %i32) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %186 = "llvm.intr.vp.reduce.umax"(%i32, %v4xi32, %v4xi1, %i32) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %187 = "llvm.intr.vp.reduce.umin"(%i32, %v4xi32, %v4xi1, %i32) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %188 = "llvm.intr.vp.reduce.xor"(%i32, %v4xi32, %v4xi1, %i32) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %189 = "llvm.intr.vp.sdiv"(%v4xi32, %v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  %190 = "llvm.intr.vp.select"(%v4xi1, %v4xi32, %v4xi32, %i32) : (vector<4xi1>, vector<4xi32>, vector<4xi32>, i32) -> i32
  %191 = "llvm.intr.vp.sext"(%v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi1>, i32) -> i32
  %192 = "llvm.intr.vp.shl"(%v4xi32, %v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  %193 = "llvm.intr.vp.sitofp"(%v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi1>, i32) -> i32
  %194 = "llvm.intr.vp.smax"(%v4xi32, %v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  %195 = "llvm.intr.vp.smin"(%v4xi32, %v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  %196 = "llvm.intr.vp.srem"(%v4xi32, %v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  "llvm.intr.vp.store"(%v4xi32, %ptr, %v4xi1, %i32) : (vector<4xi32>, !llvm.ptr, vector<4xi1>, i32) -> ()
  %198 = "llvm.intr.vp.sub"(%v4xi32, %v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  %199 = "llvm.intr.vp.trunc"(%v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi1>, i32) -> i32
  %200 = "llvm.intr.vp.udiv"(%v4xi32, %v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  %201 = "llvm.intr.vp.uitofp"(%v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi1>, i32) -> i32
  %202 = "llvm.intr.vp.umax"(%v4xi32, %v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  %203 = "llvm.intr.vp.umin"(%v4xi32, %v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  %204 = "llvm.intr.vp.urem"(%v4xi32, %v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  %205 = "llvm.intr.vp.xor"(%v4xi32, %v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  %206 = "llvm.intr.vp.zext"(%v4xi32, %v4xi1, %i32) : (vector<4xi32>, vector<4xi1>, i32) -> i32
  %207 = "llvm.intr.vscale"() : () -> i32
  %208 = llvm.lshr %i32, %i32 : i32
  %209 = llvm.mlir.constant(1 : i32) : i32
  %210 = llvm.mlir.none : !llvm.token
  %211 = llvm.mlir.poison : i32
  %212 = llvm.mul %i32, %i32 : i32
  %213 = llvm.or %i32, %i32 : i32
  %214 = llvm.ptrtoint %ptr : !llvm.ptr to i32
  %215 = llvm.sdiv %i32, %i32 : i32
  %216 = llvm.select %v4xi1, %i32, %i32 : vector<4xi1>, i32
  %217 = llvm.shl %i32, %i32 : i32
  %218 = llvm.sitofp %i32 : i32 to f32
  %219 = llvm.srem %i32, %i32 : i32
  %220 = llvm.sub %i32, %i32 : i32
  %221 = llvm.trunc %i32 : i32 to i32
  %222 = llvm.udiv %i32, %i32 : i32
  %223 = llvm.uitofp %i32 : i32 to f32
  %224 = llvm.urem %i32, %i32 : i32
  %225 = llvm.va_arg %ptr : (!llvm.ptr) -> i32
  %226 = llvm.xor %i32, %i32 : i32
  %likely = llvm.intr.expect.with.probability %i32, %i32, 0.5 : i32
  llvm.return
}
