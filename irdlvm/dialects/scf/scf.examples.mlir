// For `irdlvm generate`.
module attributes {generate.newer = ["scf.parallel:unsignedCmp"]} {
func.func @loops(%i: index, %c: i1, %x: i32, %f: f32, %t: tensor<4xf32>, %part: tensor<1xf32>) {
  %0 = scf.for %k = %i to %i step %i iter_args(%a = %x) -> i32 {
    scf.yield %x : i32
  }
  %1:2 = scf.for %k = %x to %x step %x iter_args(%a = %x, %b = %f) -> (i32, f32) : i32 {
    scf.yield %x, %f : i32, f32
  }
  %2 = scf.while (%a = %x) : (i32) -> i32 {
    scf.condition(%c) %x : i32
  } do {
  ^bb0(%b: i32):
    scf.yield %x : i32
  }
  %3:2 = scf.while (%a = %x) : (i32) -> (f32, i32) {
    scf.condition(%c) %f, %x : f32, i32
  } do {
  ^bb0(%b: f32, %d: i32):
    scf.yield %x : i32
  }
  scf.parallel (%k) = (%i) to (%i) step (%i) {
    scf.reduce
  }
  %4 = scf.parallel (%k, %l) = (%i, %i) to (%i, %i) step (%i, %i) init (%x) -> i32 {
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      scf.reduce.return %x : i32
    }
  }
  scf.forall (%k) in (4) {
  }
  %5 = scf.forall (%k) in (%i) shared_outs(%out = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
    }
  }
  return
}

func.func @choices(%i: index, %c: i1, %x: i32) {
  scf.if %c {
  }
  %0 = scf.if %c -> i32 {
    scf.yield %x : i32
  } else {
    scf.yield %x : i32
  }
  %1 = scf.index_switch %i -> i32
  case 0 {
    scf.yield %x : i32
  }
  case 2 {
    scf.yield %x : i32
  }
  default {
    scf.yield %x : i32
  }
  %2 = scf.execute_region -> i32 {
    scf.yield %x : i32
  }
  return
}
}
