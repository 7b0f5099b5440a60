#d = distinct[5]<[affine_map<(i) -> (i + 1)>]>
module @m attributes {a.b = #d, a.c = distinct[2]<>, a.l = loc("x"("f":1:2)), a.s = affine_set<(i) : (i >= 0)>} {
  func.func private @declared(i32 {a.b}, f32) -> (i32 {a.c = 1})
  func.func nested @"odd name"() -> (() -> ())
  func.func @constants(%x: i32, %m: memref<4xf32, affine_map<(i) -> (i + 2)>>) attributes {note} {
    %0 = arith.constant 0 : i32 loc(fused["a", "b":1:1])
    %1 = arith.constant 0 : i32
    %2 = arith.constant -1 : index
    %3 = arith.constant true
    %4 = arith.constant {a.b} 1.0 : f32
    %5 = arith.constant dense<1> : vector<2xi32>
    %6 = index.constant 5
    %7 = index.bool.constant true
    %8 = index.cmp slt(%2, %6)
    %9 = complex.constant [1.0, 2.0] : complex<f64>
    %s, %o = arith.addui_extended %x, %x : i32, i1
    %lo, %hi = arith.mulsi_extended %x, %x : i32
    %sin, %cos = math.sincos %4 : f32
    %f = func.constant @declared : (i32, f32) -> i32
    %10 = func.call_indirect %f(%x, %4) : (i32, f32) -> i32
    %11 = func.call @declared(%x, %4) : (i32, f32) -> i32
    %12 = arith.addi %x, %x overflow<nuw, nsw> : i32
    %13 = arith.addf %4, %4 fastmath<fast> : f32
    %14 = arith.addf %4, %4 fastmath<nnan, afn> {a.b} : f32
    %15 = arith.addf %4, %4 fastmath<none> : f32
    %16 = arith.cmpi uge, %5, %5 : vector<2xi32>
    %17 = arith.select %16, %5, %5 : vector<2xi1>, vector<2xi32>
    %18 = arith.select %3, %5, %5 : vector<2xi32>
    %19 = arith.truncf %4 downward : f32 to f16
    %20 = math.clampf %4 to [%4, %4] : f32
    %21 = ub.poison : i32
    %22 = builtin.unrealized_conversion_cast %x : i32 to f32
    %23:2 = builtin.unrealized_conversion_cast to f32, i1
    cf.assert %23#1, "a \22message\22"
    return
  }
  func.func @regions(%x: i32, %c: i1, %i: index, %t: tensor<4xf32>) {
    %p:2 = "a.b"() <{z = 1}> ({
    ^bb0:
    }, {
    }, {
    ^bb0(%q: i32):
      %z = arith.constant 0 : i32
      "a.c"()[^next] : () -> ()
    ^next:
      "a.d"() : () -> ()
    ^dead:
      "a.d"() : () -> ()
    }) {r = dense_resource<blob> : tensor<1xi32>, e = #index<cmp_predicate eq>} : () -> (i32, i32)
    %0 = scf.for %j = %i to %i step %i iter_args(%a = %x) -> i32 {
      %z = arith.constant 0 : i32
      scf.yield %a : i32
    }
    scf.for unsigned %j = %x to %x step %x : i32 {
    } {a.b}
    scf.if %c {
    }
    scf.if %c {
    } else {
    }
    %1 = scf.while (%a = %x) : (i32) -> i32 {
      scf.condition(%c) %a : i32
    } do {
    ^bb0(%b: i32):
      scf.yield %b : i32
    } attributes {a.b}
    scf.index_switch %i
    case 1 {
      scf.yield
    }
    default {
      scf.yield
    }
    scf.parallel (%a, %b) = (%i, %i) to (%i, %i) step (%i, %i) {
    }
    %2 = scf.parallel (%a) = (%i) to (%i) step (%i) init (%x) -> i32 {
      scf.reduce(%x : i32) {
      ^bb0(%l: i32, %r: i32):
        scf.reduce.return %l : i32
      }
    }
    scf.forall (%a, %b) in (%i, 4) {
    }
    %3 = scf.forall (%a) = (1) to (%i) step (2) shared_outs(%o = %t) -> tensor<4xf32> {
    }
    %4 = scf.execute_region -> i32 {
      scf.yield %x : i32
    }
    return
  }
  func.func @branches(%x: i32 {a.b}, %c: i1) -> i32 {
    cf.switch %x : i32, [default: ^a, 1: ^b(%x : i32), 2: ^a]
  ^a:
    cf.cond_br %c weights([1, 2]), ^b(%x : i32), ^c
  ^b(%y: i32):
    cf.switch %y : i32, [default: ^c]
  ^c:
    return %x : i32
  }
  module {
  }
  pdl.pattern @pattern : benefit(1) {
    %type = type : i32
    %types = types
    %attribute = attribute = 1 : i32
    %operand = operand : %type
    %root = operation "a.b"(%operand : !pdl.value) {"k" = %attribute} -> (%types : !pdl.range<type>)
    %first = result 0 of %root
    %all = results of %root
    %some = results 1 of %root -> !pdl.range<value>
    apply_native_constraint "f"(%first, %all, %some : !pdl.value, !pdl.range<value>, !pdl.range<value>)
    rewrite %root {
      %empty = range : !pdl.range<type>
      %range = range %operand : !pdl.value
      replace %root with (%range : !pdl.range<value>)
    }
  }
  irdl.dialect @d {
    irdl.type @empty
    irdl.operation @op {
      %0 = irdl.is i32
      %1 = irdl.any
      %2 = irdl.any_of(%0, %0)
      %3 = irdl.base "!builtin.integer"
      %4 = irdl.parametric @d::@empty<>
      %5 = irdl.region(%0) with size 1
      %6 = irdl.region
      irdl.operands(a: %0, b: variadic %1)
      irdl.results()
      irdl.attributes {"x" = %2}
      irdl.regions(body: %5, other: %6)
    }
  }
}

{-#
  dialect_resources: {
    builtin: {
      blob: "0x0400000001000000"
    }
  }
#-}
