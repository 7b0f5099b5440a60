// Programs that between them use every part of the format. All need unregistered dialects.
"t.numbers"() {
  bits = [true, false, 0 : i0, -1 : si1, 1 : ui1, -3 : i3, 255 : ui8, -128 : i8, -1 : i9, 511 : ui9],
  words = [-1 : i32, 4294967295 : ui32, -9223372036854775808, 18446744073709551615 : ui64, -2 : index],
  wide = [0 : i65, -1 : i65, 9223372036854775808 : i65, 36893488147419103231 : ui65, -5 : i128,
          340282366920938463463374607431768211455 : ui128, 18446744073709551616 : si1000, -7 : i1000],
  floats = [1.5 : f16, -2.0 : bf16, 0.25 : tf32, 0x7FC00001 : f32, -0.0, 3.0 : f80, -1.0e300 : f128,
            0.0 : f128, 0.5 : f8E4M3FN, -1.5 : f4E2M1FN, 2.0 : f6E3M2FN]
} : () -> ()

// -----

"t.others"() {
  "a b" = "text\00with\FF x", empty = "", typed = "x" : i32, unit, nested = {a = [[], [{}]], b = f32},
  flat = @a, deep = @a::@"b c"::@d, map = affine_map<(d0, d1)[s0] -> (d0 floordiv 2 + s0, d1 mod 3)>,
  set = affine_set<(d0) : (d0 - 1 >= 0, d0 == 0)>, strided = strided<[?, 1], offset: ?>,
  opaque = #t.a<"b", [1]> : i8, first = distinct[0]<1 : i8>, again = distinct[0]<1 : i8>,
  second = distinct[1]<1 : i8>, place = loc("x":1:2)
} : () -> ()

// -----

"t.elements"() {
  arrays = [array<i1: true, false>, array<i8>, array<i64: -1, 2>, array<f32: 1.5>],
  booleans = [dense<true> : tensor<20xi1>, dense<false> : vector<3xi1>, dense<true> : tensor<i1>,
              dense<[true, false, true, true, false, false, false, false, true]> : tensor<9xi1>,
              dense<[true, false]> : tensor<2xi1>, dense<> : tensor<0xi1>],
  numbers = [dense<[1, -2, 3]> : tensor<3xi3>, dense<7> : tensor<1000000x1000000xi64>, dense<> : tensor<0x2xf32>,
             dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>, dense<[1, 2]> : vector<2xindex>,
             dense<1.0> : vector<[4]xf16>, dense<[1.0, 2.0]> : tensor<2xf80>, dense<[1.0, 2.0]> : tensor<2xtf32>,
             dense<[-1, 5]> : tensor<2xi100>],
  strings = [dense<["a", "b"]> : tensor<2x!t.s>, dense<"a"> : tensor<5x!t.s>],
  sparse = [sparse<[[0, 1], [1, 0]], [1, 2]> : tensor<2x2xi32>, sparse<[1, 3], 2.0> : tensor<4xf32>,
            sparse<> : tensor<2xi8>]
} : () -> ()

// -----

%0:4 = "t.types"() : () -> (tensor<?x0x3xf32, "e">, tensor<*xi1>, tensor<f64>, vector<2x[4]xsi8>)
%1:4 = "t.types"() : () -> (memref<?x2xf32>, memref<f32, 1>, memref<*xi8, "s">, memref<*xi8>)
%2:3 = "t.types"() : () -> (memref<4xf32, strided<[2]>, 3>, memref<2x2xi8, affine_map<(i, j) -> (j, i)>>, vector<f32>)
%3:6 = "t.types"() : () -> (tuple<>, tuple<none, complex<f16>>, (i1, (i2) -> ()) -> (index, ui3), !t.t<1>, f8E5M2, bf16)

// -----

"t.a"() : () -> () loc(unknown)
"t.a"() : () -> () loc("f":1:2 to 3:4)
"t.a"() : () -> () loc("f":1:2 to :4)
"t.a"() : () -> () loc("name")
"t.a"() : () -> () loc(callsite("name"("f":5:6) at "g":7:8))
"t.a"() : () -> () loc(fused["f":1:1, "g":2:2])
"t.a"() ({
^entry(%a: i1 loc(unknown), %b: i1 loc("f":9:9)):
}) : () -> () loc(fused<"why">["f":1:1])

// -----

"t.a"() {a = dense_resource<blob> : tensor<2xi32>, b = dense_resource<wide> : tensor<1xi8>,
         c = dense_resource<elided> : tensor<2xi32>} : () -> ()
{-#
  dialect_resources: {builtin: {blob: "0x040000000100000002000000", wide: "0x1000000007"}}
#-}

// -----

// Uses before definitions, isolated and other regions, and uses in an order that must be recorded.
"t.graph"() ({
  %a = "t.use"(%b, %c#1, %b) : (i8, i16, i8) -> i32
  %c:2 = "t.nest"(%a) ({
    "t.use"(%c#0, %b, %a, %c#1, %a) : (i1, i8, i32, i16, i32) -> ()
  }, {}, {
  ^entry(%x: f32, %y: f32):
    "t.branch"(%y, %x, %y)[^last] : (f32, f32, f32) -> ()
  ^middle:
    "t.use"(%z, %x, %z, %y) : (f64, f32, f64, f32) -> ()
    "t.branch"()[^middle] : () -> ()
  ^last:
    %z = "t.make"(%x) : (f32) -> f64
    "t.branch"(%z, %z)[^middle] : (f64, f64) -> ()
  }) : (i32) -> (i1, i16)
  %b = "t.use"(%b, %c#0, %c#1) : (i8, i1, i16) -> i8
}) : () -> ()

// -----

func.func private @declared(i32 {t.a}) -> (i32 {t.b})
func.func @f(%c: i1, %m: memref<?x8xf32>, %i: index, %n: i32) -> index attributes {t.c = 1} {
  %sum = arith.addi %n, %n overflow<nsw> {t.d} : i32
  %view = memref.subview %m[0, %i] [2, 2] [1, 1] : memref<?x8xf32> to memref<2x2xf32, strided<[8, 1], offset: ?>>
  %none = memref.alloc() {alignment = 8} : memref<2xf32>
  affine.dma_wait %m[0, 0], %i : memref<?x8xf32>
  cf.cond_br %c, ^next(%i : index), ^end
^next(%j: index):
  return %j : index
^end:
  cf.br ^next(%i : index)
}

// -----

func.func private @quantized(!quant.any<i8>, !quant.any<u4<1:9>:f32>, !quant.calibrated<f32<-1.5:2.5>>,
    !quant.uniform<u8:f32, 0.5:-3>, !quant.uniform<i8<-127:127>:f16:1, {0.5:1, 2.0}>)

// -----

#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, producer = "p",
    isOptimized = true, emissionKind = Full, nameTableKind = None>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#void = #llvm.di_basic_type<tag = DW_TAG_unspecified_type, name = "void">
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #void, sizeInBits = 64, dwarfAddressSpace = 0>
#member = #llvm.di_derived_type<tag = DW_TAG_member, name = "m", baseType = #int, offsetInBits = 8>
#array = #llvm.di_composite_type<tag = DW_TAG_array_type, name = "a", file = #file, line = 3, baseType = #int,
    flags = "Public|Vector", sizeInBits = 64, elements = #llvm.di_subrange<count = 2, stride = 1>, #member>
#type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #pointer, #array>
#space = #llvm.di_namespace<name = "n", scope = #file, exportSymbols = true>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #space, line = 1>
#function = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #space, name = "f", file = #file,
    line = 1, scopeLine = 2, subprogramFlags = "Definition|Optimized", type = #type, retainedNodes = #import>
#block = #llvm.di_lexical_block<scope = #function, file = #file, line = 4, column = 5>
#scope = #llvm.di_lexical_block_file<scope = #block, file = #file, discriminator = 6>
#variable = #llvm.di_local_variable<scope = #scope, name = "x", file = #file, line = 7, arg = 1, type = #int>
#global = #llvm.di_global_variable<scope = #unit, name = "g", file = #file, line = 8, type = #int, isDefined = true>
llvm.mlir.global internal @g(0 : i32) {dbg_exprs = [#llvm.di_global_variable_expression<var = #global, expr = <>>]} : i32
llvm.func @f(%x: i32) {
  llvm.intr.dbg.value #variable #llvm.di_expression<[DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_deref]> = %x : i32
  llvm.intr.dbg.value #variable #llvm.di_expression<[DW_OP_LLVM_fragment(0, 8)]> = %x : i32
  llvm.intr.dbg.label #llvm.di_label<scope = #function, name = "l", file = #file, line = 9>
  llvm.br ^end {loop_annotation = #llvm.loop_annotation<mustProgress = true, unroll = <count = 2 : i32>>}
^end:
  llvm.return
} loc(fused<#function>["a.c":1:1])
