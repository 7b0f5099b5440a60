// expect: valid
func.func @f() {
  %0 = smt.int.constant 9 {note}
  %1 = smt.int.constant -128
  %2 = smt.int.constant 0
  %3 = smt.int.constant 12345678901234567890123
  return
}

// -----
// expect: valid
func.func @f() {
  %0 = smt.bv.constant #smt.bv<200> : !smt.bv<8> {note}
  %1 = smt.bv.constant #smt.bv<-1> : !smt.bv<80>
  %2 = smt.bv.constant #smt.bv<1> : !smt.bv<1>
  return
}

// -----
// expect: valid
func.func @f(%b: !smt.bv<8>) {
  %0 = smt.bv.repeat 3 times %b : !smt.bv<8>
  %1 = smt.bv.concat %0, %b : !smt.bv<24>, !smt.bv<8>
  %2 = smt.bv.extract %1 from 30 : (!smt.bv<32>) -> !smt.bv<2>
  return
}

// -----
// expect: valid
func.func @f(%i: !smt.int, %b: !smt.bv<8>, %g: !smt.func<(!smt.int, !smt.bv<8>) !smt.bool>, %a: !smt.array<[!smt.int -> !smt.sort<"s"[!smt.bool]>]>) {
  %0 = smt.eq %i, %i {note} : !smt.int
  %1 = smt.distinct %b, %b, %b : !smt.bv<8>
  %2 = smt.apply_func %g(%i, %b) : !smt.func<(!smt.int, !smt.bv<8>) !smt.bool>
  %3 = smt.array.select %a[%i] : !smt.array<[!smt.int -> !smt.sort<"s"[!smt.bool]>]>
  return
}

// -----
// expect: valid
func.func @f(%k: i32) {
  %0 = smt.solver(%k) : (i32) -> i32 {
  ^body(%j: i32):
    smt.check sat {} unknown {} unsat {}
    %1 = smt.forall ["x"] {
    ^inner(%x: !smt.bool):
      smt.yield %x : !smt.bool
    }
    smt.yield %j : i32
  }
  return
}

// -----
// expect: invalid
// mlir-opt: integer value out of range for given bit-vector type '!smt.bv<8>'
func.func @f() {
  %0 = smt.bv.constant #smt.bv<256> : !smt.bv<8>
  return
}

// -----
// expect: invalid
// mlir-opt: integer value out of range for given bit-vector type '!smt.bv<8>'
func.func @f() {
  %0 = smt.bv.constant #smt.bv<-129> : !smt.bv<8>
  return
}

// -----
// expect: invalid
// mlir-opt: explicit bit-vector type required
func.func @f() {
  %0 = smt.bv.constant #smt.bv<1>
  return
}

// -----
// expect: invalid
// mlir-opt: integer must be positive
func.func @f(%b: !smt.bv<8>) {
  %0 = smt.bv.repeat -1 times %b : !smt.bv<8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'smt.bv.repeat' op result bit-vector width must be a multiple of the input bit-vector width
func.func @f(%b: !smt.bv<8>) {
  %0 = "smt.bv.repeat"(%b) : (!smt.bv<8>) -> !smt.bv<12>
  return
}

// -----
// expect: invalid
// mlir-opt: 'smt.bv.extract' op range to be extracted is too big, expected range starting at index 7 of length 2 requires input width of at least 9, but the input width is only 8
func.func @f(%b: !smt.bv<8>) {
  %0 = smt.bv.extract %b from 7 : (!smt.bv<8>) -> !smt.bv<2>
  return
}

// -----
// expect: invalid
// mlir-opt: 'smt.eq' op 'inputs' must have at least size 2, but got 1
func.func @f(%i: !smt.int) {
  %0 = smt.eq %i : !smt.int
  return
}

// -----
// expect: invalid
// mlir-opt: 'smt.solver' op block argument types must match the types of the 'inputs'
func.func @f(%k: i32) {
  smt.solver(%k) : (i32) -> () {}
  return
}

// -----
// expect: invalid
// mlir-opt: 'smt.solver' op types of yielded values must match return values
func.func @f() {
  %0 = smt.solver() : () -> i32 {}
  return
}

// -----
// expect: invalid
// mlir-opt: 'smt.check' op types of yielded values in 'unknown' region must match return values
func.func @f(%i: !smt.int) {
  smt.check sat {} unknown {
    smt.yield %i : !smt.int
  } unsat {}
  return
}

// -----
// expect: invalid
// mlir-opt: bit-vector must have at least a width of one
func.func private @f(!smt.bv<0>)

// -----
// expect: invalid
// mlir-opt: domain must be any SMT value type
func.func private @f(!smt.array<[i32 -> !smt.int]>)

// -----
// expect: invalid
// mlir-opt: range type must be any non-function SMT type
func.func private @f(!smt.func<(!smt.int) i32>)

// -----
// expect: invalid
// mlir-opt: sort parameter types must be any non-function SMT type
func.func private @f(!smt.sort<"s"[i32]>)

// -----
// expect: valid
func.func @f() {
  %0 = smt.exists weight 2 {
  ^body(%x: !smt.bool):
    smt.yield %x : !smt.bool
  } patterns {
  ^pattern(%x: !smt.bool):
    smt.yield %x : !smt.bool
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'smt.exists' op patterns and the no_pattern attribute must not be specified at the same time
func.func @f() {
  %0 = smt.exists no_pattern {
  ^body(%x: !smt.bool):
    smt.yield %x : !smt.bool
  } patterns {
  ^pattern(%x: !smt.bool):
    smt.yield %x : !smt.bool
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'smt.forall' op number of bound variable names must match number of block arguments
func.func @f() {
  %0 = smt.forall ["x", "y"] {
  ^body(%x: !smt.bool):
    smt.yield %x : !smt.bool
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'smt.forall' op bound variables must by any non-function SMT value
func.func @f() {
  %0 = smt.forall ["x"] {
  ^body(%x: i32):
    smt.yield
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'smt.forall' op must have exactly one yielded value
func.func @f() {
  %0 = smt.forall {
    smt.yield
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'smt.forall' op yielded value must be of '!smt.bool' type
func.func @f(%i: !smt.int) {
  %0 = smt.forall {
    smt.yield %i : !smt.int
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'smt.exists' op block argument number and types of the 'body' and 'patterns' region #0 must match
func.func @f(%i: !smt.int) {
  %0 = smt.exists {
  ^body(%x: !smt.bool):
    smt.yield %x : !smt.bool
  } patterns {
    smt.yield %i : !smt.int
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'smt.exists' op 'patterns' region #0 must have at least one yielded value
func.func @f() {
  %0 = smt.exists {
  ^body(%x: !smt.bool):
    smt.yield %x : !smt.bool
  } patterns {
  ^pattern(%x: !smt.bool):
    smt.yield
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'smt.exists' op the 'patterns' region #0 may only contain SMT dialect operations
func.func @f() {
  %0 = smt.exists {
  ^body(%x: !smt.bool):
    smt.yield %x : !smt.bool
  } patterns {
  ^pattern(%x: !smt.bool):
    %1 = arith.constant 1
    smt.yield %x : !smt.bool
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'smt.exists' op the 'patterns' region #0 must not contain any variable binding operations
func.func @f() {
  %0 = smt.exists {
  ^body(%x: !smt.bool):
    smt.yield %x : !smt.bool
  } patterns {
  ^pattern(%x: !smt.bool):
    %1 = smt.exists {
      smt.yield %x : !smt.bool
    }
    smt.yield %x : !smt.bool
  }
  return
}
