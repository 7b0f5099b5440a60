// --skip-native-checks
// expect: valid
func.func @f(%f: f32, %n: i32) {
  %0 = async.execute {
    async.yield
  }
  %1, %2:2 = async.execute [%0] -> (!async.value<f32>, !async.value<i32>) attributes {note} {
    async.yield %f, %n : f32, i32
  }
  %3, %4 = async.execute [%0, %1] (%2#0 as %x: !async.value<f32>, %2#1 as %y: !async.value<i32>) -> !async.value<f32> {
    async.yield %x : f32
  }
  async.await %3 : !async.token
  %5 = async.await %4 : !async.value<f32>
  %6 = async.runtime.num_worker_threads : index
  return
}

// -----
// expect: invalid
func.func @f(%a0: !async.value<f32>) {
  async.execute (%a0 as %x: !async.value<i32>) {
  }
  return
}

// -----
// expect: invalid
func.func @f(%a0: !async.token) {
  %0 = async.await %a0 : !async.token
  return
}

// -----
// expect: valid
async.func @f(%x: f32) -> !async.value<f32> {
  return %x : f32
}
async.func private @g() -> !async.token

// -----
// expect: invalid
func.func private @f(!async.value<>)

// -----
// expect: invalid
// mlir-opt: 'async.execute' op along control flow edge from parent to Region #0: region branch point has 1 operands, but region successor needs 0 inputs
func.func @f(%a0: !async.value<f32>) {
  "async.execute"(%a0) <{operandSegmentSizes = array<i32: 0, 1>}> ({
    async.yield
  }) : (!async.value<f32>) -> !async.token
  return
}

// -----
// expect: invalid
func.func @f(%n: i32) {
  %0, %1 = async.execute -> !async.value<f32> {
    async.yield %n : i32
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'async.await' op awaiting on a token must have empty result
func.func @f(%a0: !async.token) {
  %0 = "async.await"(%a0) : (!async.token) -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'async.await' op result type 'f32' does not match async value type 'i8'
func.func @f(%a0: !async.value<i8>) {
  %0 = "async.await"(%a0) : (!async.value<i8>) -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'async.func' op result is expected to be at least of size 1, but got 0
async.func private @f()

// -----
// expect: invalid
// mlir-opt: 'async.func' op result type must be async value type or async token type, but got 'f32'
async.func private @f() -> f32

// -----
// expect: invalid
// mlir-opt: 'async.func' op  results' (optional) async token type is expected to appear as the 1st return value, but got 2
async.func private @f() -> (!async.value<f32>, !async.token)

// -----
// expect: invalid
// mlir-opt: 'async.return' op operand types do not match the types returned from the parent FuncOp
async.func @f() -> !async.value<f32> {
  return
}

// -----
// expect: invalid
// mlir-opt: 'async.call' op 'f' does not reference a valid async function
func.func @f() {
  async.call @f() : () -> !async.token
  return
}

// -----
// expect: invalid
// mlir-opt: 'async.call' op incorrect number of operands for callee
async.func private @f(i8) -> !async.token
%0 = async.call @f() : () -> !async.token
