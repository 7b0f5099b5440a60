func.func @counting(%n: index, %k: i32, %x: f32) -> f32 {
  scf.for %i = %n to %n step %n {
  }
  %0:2 = scf.for unsigned %i = %k to %k step %k iter_args(%a = %x, %b = %n) -> (f32, index) : i32 {
    %1 = scf.for %j = %b to %n step %b iter_args(%c = %a) -> f32 {
      %2 = arith.addf %c, %a : f32
      scf.yield {note} %2 : f32
    }
    scf.yield %1, %b : f32, index
  } {note}
  return %0#0 : f32
}

// -----

func.func @choosing(%c: i1, %a: i32, %x: f32) -> i32 {
  scf.if %c {
    %0 = arith.addi %a, %a : i32
  }
  scf.if %c {
  } else {
    scf.yield
  } {note}
  %1:2 = scf.if %c -> (i32, f32) {
    %2 = arith.negf %x : f32
    scf.yield %a, %2 : i32, f32
  } else {
    scf.yield %a, %x : i32, f32
  }
  return %1#0 : i32
}

// -----

func.func @repeating(%c: i1, %a: i32, %x: f32) -> f32 {
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  } attributes {note}
  %0:2 = scf.while (%i = %a) : (i32) -> (f32, i32) {
    %1 = arith.cmpi slt, %i, %a : i32
    scf.condition(%1) {note} %x, %i : f32, i32
  } do {
  ^body(%y: f32, %j: i32):
    scf.yield %j : i32
  }
  return %0#0 : f32
}

// -----

func.func @switching(%n: index, %a: i32, %x: f32) -> i32 {
  scf.index_switch %n
  default {
  }
  scf.index_switch %n {note}
  case 4 {
    scf.yield
  }
  default {
    %0 = arith.negf %x : f32
  }
  %1:2 = scf.index_switch %n -> i32, f32
  case -1 {
    scf.yield %a, %x : i32, f32
  }
  case 2 {
    %2 = arith.muli %a, %a : i32
    scf.yield %2, %x : i32, f32
  }
  default {
    scf.yield %a, %x : i32, f32
  }
  return %1#0 : i32
}

// -----

func.func @once(%c: i1, %a: i32) -> i32 {
  scf.execute_region no_inline {
    scf.yield
  } {note}
  %0 = scf.execute_region -> i32 {
    cf.cond_br %c, ^done(%a : i32), ^never
  ^done(%r: i32):
    scf.yield %r : i32
  ^never:
    ub.unreachable
  }
  return %0 : i32
}

// -----

func.func @reducing(%n: index, %a: i32, %x: f32) -> f32 {
  %zero = arith.constant 0 : index
  %one = index.constant 1
  scf.parallel (%i) = (%zero) to (%n) step (%one) {
  } {note}
  %0:2 = scf.parallel (%i, %j) = (%zero, %zero) to (%n, %n) step (%one, %n) init (%a, %x) -> (i32, f32) {
    scf.reduce(%a, %x : i32, f32) {
    ^sum(%l: i32, %r: i32):
      %1 = arith.addi %l, %r : i32
      scf.reduce.return %1 : i32
    }, {
    ^first(%l: f32, %r: f32):
      scf.reduce.return %l {note} : f32
    }
  }
  return %0#1 : f32
}

// -----

func.func @threads(%n: index, %t: tensor<4xf32>) -> tensor<4xf32> {
  scf.forall (%i, %j) in (%n, 4) {
  }
  scf.forall (%i, %j) = (0, %n) to (%n, 8) step (2, %n) {
    %0 = index.add %i, %j
    scf.forall.in_parallel {
    }
  } {mapping = []}
  %1 = scf.forall (%i) in (4) shared_outs(%out = %t) -> (tensor<4xf32>) {
    %2 = arith.negf %out : tensor<4xf32>
  }
  return %1 : tensor<4xf32>
}
