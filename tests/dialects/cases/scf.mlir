// expect: invalid
// mlir-opt: 'scf.for' op expected induction variable to be same type as bounds and step
func.func @f(%n: index) {
  "scf.for"(%n, %n, %n) ({
  ^body(%i: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.for' op different number of inits and region iter_args: 1 != 0
func.func @f(%n: index, %x: f32) {
  %0 = "scf.for"(%n, %n, %n, %x) ({
  ^body(%i: index):
    scf.yield %x : f32
  }) : (index, index, index, f32) -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.for' op 0-th init and 0-th region iter_arg have different type: 'f32' != 'i32'
func.func @f(%n: index, %x: f32) {
  %0 = "scf.for"(%n, %n, %n, %x) ({
  ^body(%i: index, %a: i32):
    scf.yield %x : f32
  }) : (index, index, index, f32) -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.for' op different number of region iter_args and yielded values: 1 != 2
func.func @f(%n: index, %x: f32) {
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {
    scf.yield %a, %a : f32, f32
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.for' op 0-th region iter_arg and 0-th yielded value have different type: 'f32' != 'i32'
func.func @f(%n: index, %x: f32, %k: i32) {
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {
    scf.yield %k : i32
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.for' op different number of region iter_args and yielded values: 0 != 1
func.func @f(%n: index, %k: i32) {
  scf.for %i = %n to %n step %n {
    scf.yield %k : i32
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.if' op along control flow edge from Operation scf.yield to parent: successor operand type #0 'i32' should match successor input type #0 'f32'
func.func @f(%x: f32, %k: i32, %c: i1) {
  %0 = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    scf.yield %k : i32
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.while' op along control flow edge from parent to Region #0: region branch point has 1 operands, but region successor needs 0 inputs
func.func @f(%x: f32, %c: i1) {
  "scf.while"(%x) ({
    scf.condition(%c)
  }, {
    scf.yield %x : f32
  }) : (f32) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.while' op along control flow edge from Operation scf.condition to Region #1: region branch point has 1 operands, but region successor needs 0 inputs
func.func @f(%x: f32, %c: i1) {
  %0 = scf.while : () -> f32 {
    scf.condition(%c) %x : f32
  } do {
    scf.yield
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.while' op along control flow edge from Operation scf.yield to Region #0: region branch point has 1 operands, but region successor needs 0 inputs
func.func @f(%x: f32, %c: i1) {
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield %x : f32
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.index_switch' op expected each region to return 1 values, but case region #0 returns 0
func.func @f(%n: index, %x: f32) {
  %0 = scf.index_switch %n -> f32 case 1 {
    scf.yield
  } default {
    scf.yield %x : f32
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.index_switch' op expected result #0 of each region to be 'f32'
func.func @f(%n: index, %k: i32) {
  %0 = scf.index_switch %n -> f32 default {
    scf.yield %k : i32
  }
  return
}

// -----
// expect: valid
func.func @f(%n: index) {
  scf.index_switch %n default {
  ^body(%a: f32):
    scf.yield
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.execute_region' op region cannot have any arguments
func.func @f() {
  scf.execute_region {
  ^body(%a: f32):
    scf.yield
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.parallel' op expects the same number of induction variables: 0 as bound and step values: 1
func.func @f(%n: index) {
  "scf.parallel"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.parallel' op expects arguments for the induction variable to be of index type
func.func @f(%n: index) {
  "scf.parallel"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^body(%i: i32):
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.parallel' op expects body to terminate with 'scf.reduce'
func.func @f(%n: index) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    ub.unreachable
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.reduce' op expects type of 0-th reduction operand: 'i32' to be the same as the 0-th result type: 'f32'
func.func @f(%n: index, %x: f32, %k: i32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%k : i32) {
    ^combine(%a: i32, %b: i32):
      scf.reduce.return %a : i32
    }
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.reduce' op expects number of reduction regions: 0 to be the same as number of reduction operands: 1
func.func @f(%n: index, %k: i32) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    scf.reduce(%k : i32)
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.forall' op region expects 1 arguments
func.func @f() {
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>}> ({
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.forall' op expects 0-th block argument to be an index
func.func @f() {
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>}> ({
  ^body(%i: i32):
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.forall' op type mismatch between 0-th output and corresponding block argument
func.func @f(%t: tensor<4xf32>) {
  %0 = "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>}> ({
  ^body(%i: index, %a: f32):
    scf.forall.in_parallel {}
  }) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----
// expect: valid
func.func @f() {
  scf.forall (%i) in (4) {} {mapping = [#gpu.thread<linear_dim_0>, #gpu.mask<3>]}
  return
}

// -----
// expect: valid
func.func @f() {
  scf.forall (%i) in (4) {} {mapping = [#gpu.thread<x>, #gpu.mask<3>]}
  return
}

// -----
// expect: invalid
// mlir-opt: 'scf.forall' op "mapping" supports at most one device masking attribute
func.func @f() {
  scf.forall (%i) in (4) {} {mapping = [#gpu.thread<linear_dim_0>, #gpu.mask<3>, #gpu.mask<1>]}
  return
}

// -----
// expect: invalid
// mlir-opt: type of return operand 0 ('i32') doesn't match function result type ('f32') in function @f
func.func @f(%k: i32) -> f32 {
  return %k : i32
}

// -----
// expect: invalid
// mlir-opt: 'func.call' op operand type mismatch: expected operand type 'f32', but provided 'i32' for operand number 0
func.func private @g(f32)
func.func @f(%k: i32) {
  call @g(%k) : (i32) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'func.call' op incorrect number of results for callee
func.func private @g() -> f32
func.func @f() {
  call @g() : () -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'func.call' op result type mismatch at index 0
func.func private @g() -> f32
func.func @f() {
  %0 = call @g() : () -> i32
  return
}

// -----
// expect: invalid
// mlir-opt: 'cf.switch' op 'flag' type ('i32') should match case value type ('i8')
func.func @f(%k: i32) {
  "cf.switch"(%k)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}
