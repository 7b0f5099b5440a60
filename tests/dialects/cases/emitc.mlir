// --skip-native-checks
// expect: valid
emitc.include <"stdio.h">
emitc.include "own.h"
emitc.global extern @a : !emitc.array<2x3xi32>
emitc.global static const @b : !emitc.array<2xi32> = dense<[1, 2]>
emitc.global @c : i8 = 3
emitc.global @d : f32 = 1.5
emitc.global @e : !emitc.opaque<"T"> = #emitc.opaque<"T()">
emitc.func private @outside(i32) attributes {specifiers = ["extern"]}
emitc.func @f(%x: i32) -> i32 {
  return %x : i32
}
emitc.class @k {
  emitc.field @m : !emitc.array<1xf32> = dense<0.0>
  emitc.field @n : i32 {note}
}

// -----
// expect: valid
func.func @f(%i: index, %b: i1, %n: i32) {
  emitc.for %j = %i to %i step %i {
  }
  emitc.for %j = %n to %n step %n : i32 {
    emitc.if %b {
    }
    emitc.if %b {
    } else {
      verbatim ";"
    } {note}
  } {note}
  return
}

// -----
// expect: valid
func.func @f(%n: i32) {
  emitc.switch %n : i32
  case 1 {
    emitc.yield
  }
  case 5 {
    emitc.yield
  }
  default {
  }
  return
}

// -----
// expect: valid
func.func @f(%a0: i32, %n: i32) {
  %0 = emitc.expression %n, %a0 : (i32, i32) -> i32 {
    %1 = emitc.add %n, %a0 : (i32, i32) -> i32
    emitc.yield %1 : i32
  }
  %2 = emitc.expression %0 noinline : (i32) -> i32 {
    %1 = emitc.unary_minus %0 : (i32) -> i32
    emitc.yield %1 : i32
  }
  return
}

// -----
// expect: valid
func.func @f(%n: i32) {
  emitc.do {
    emitc.verbatim ";"
  } while {
    %0 = emitc.expression %n : (i32) -> i1 {
      %1 = emitc.cmp lt, %n, %n : (i32, i32) -> i1
      emitc.yield %1 : i1
    }
    emitc.yield %0 : i1
  }
  return
}

// -----
// expect: invalid
emitc.include <"stdio.h"

// -----
// expect: invalid
emitc.global @g : i32 = "text"

// -----
// expect: invalid
func.func private @f(!emitc.array<?xi32>)

// -----
// expect: invalid
func.func private @f(!emitc.array<i32>)

// -----
// expect: invalid
func.func private @f(!emitc.array<2x!emitc.array<2xi32>>)

// -----
// expect: invalid
func.func private @f(!emitc.opaque<"int*">)

// -----
// expect: invalid
func.func private @f(!emitc.opaque<"">)

// -----
// expect: invalid
func.func private @f(!emitc.ptr<!emitc.lvalue<i32>>)

// -----
// expect: invalid
func.func private @f(!emitc.lvalue<!emitc.array<2xi32>>)

// -----
// expect: invalid
func.func private @f(!emitc.lvalue<i7>)

// -----
// expect: invalid
// mlir-opt: 'emitc.constant' op string attributes are not supported, use #emitc.opaque instead
func.func @f() {
  "emitc.constant"() <{value = "text"}> : () -> i32
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.constant' op requires attribute to either be an #emitc.opaque attribute or it's type ('i8') to match the op's result type ('i32')
func.func @f() {
  "emitc.constant"() <{value = 1 : i8}> : () -> i32
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.constant' op value must not be empty
func.func @f() {
  "emitc.constant"() <{value = #emitc.opaque<"">}> : () -> i32
  return
}

// -----
// expect: valid
func.func @f() {
  "emitc.variable"() <{value = 1 : index}> : () -> !emitc.lvalue<!emitc.size_t>
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.variable' op requires attribute to either be an #emitc.opaque attribute or it's type ('i8') to match the op's result type ('i32')
func.func @f() {
  "emitc.variable"() <{value = 1 : i8}> : () -> !emitc.lvalue<i32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.literal' op value must not be empty
func.func @f() {
  emitc.literal "" : i32
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.assign' op cannot assign to block argument
func.func @f(%a0: !emitc.lvalue<i32>, %n: i32) {
  emitc.assign %n : i32 to %a0 : !emitc.lvalue<i32>
  return
}

// -----
// expect: invalid
func.func @f(%n: i32) {
  %0 = "emitc.variable"() <{value = 1 : i8}> : () -> !emitc.lvalue<i8>
  emitc.assign %n : i32 to %0 : !emitc.lvalue<i8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.apply' op applicable operator must not be empty
func.func @f(%n: i32) {
  emitc.apply ""(%n) : (i32) -> i32
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.apply' op applicable operator is illegal
func.func @f(%n: i32) {
  emitc.apply "+"(%n) : (i32) -> i32
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.apply' op operand type must be an lvalue when applying `&`
func.func @f(%n: i32) {
  emitc.apply "&"(%n) : (i32) -> i32
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.apply' op result type must be a pointer when applying `&`
func.func @f(%a0: !emitc.lvalue<i32>) {
  emitc.apply "&"(%a0) : (!emitc.lvalue<i32>) -> i32
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.apply' op operand type must be a pointer when applying `*`
func.func @f(%n: i32) {
  emitc.apply "*"(%n) : (i32) -> i32
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.add' op requires that at most one operand is a pointer
func.func @f(%a0: !emitc.ptr<i8>) {
  emitc.add %a0, %a0 : (!emitc.ptr<i8>, !emitc.ptr<i8>) -> !emitc.ptr<i8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.add' op requires that one operand is an integer or of opaque type if the other is a pointer
func.func @f(%a0: !emitc.ptr<i8>, %f: f32) {
  emitc.add %f, %a0 : (f32, !emitc.ptr<i8>) -> !emitc.ptr<i8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.sub' op rhs can only be a pointer if lhs is a pointer
func.func @f(%a0: !emitc.ptr<i8>, %n: i32) {
  emitc.sub %n, %a0 : (i32, !emitc.ptr<i8>) -> !emitc.ptr<i8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.sub' op requires that rhs is an integer, pointer or of opaque type if lhs is a pointer
func.func @f(%a0: !emitc.ptr<i8>, %f: f32) {
  emitc.sub %a0, %f : (!emitc.ptr<i8>, f32) -> !emitc.ptr<i8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.sub' op requires that the result is an integer, ptrdiff_t or of opaque type if lhs and rhs are pointers
func.func @f(%a0: !emitc.ptr<i8>) {
  emitc.sub %a0, %a0 : (!emitc.ptr<i8>, !emitc.ptr<i8>) -> !emitc.ptr<i8>
  return
}

// -----
// expect: valid
func.func @f(%a0: !emitc.array<2xi8>) {
  emitc.cast %a0 : !emitc.array<2xi8> to !emitc.ptr<i8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.cast' op operand type '!emitc.array<2x2xi8>' and result type '!emitc.ptr<i8>' are cast incompatible
func.func @f(%a0: !emitc.array<2x2xi8>) {
  emitc.cast %a0 : !emitc.array<2x2xi8> to !emitc.ptr<i8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.cast' op operand type '!emitc.array<0xi8>' and result type '!emitc.ptr<i8>' are cast incompatible
func.func @f(%a0: !emitc.array<0xi8>) {
  emitc.cast %a0 : !emitc.array<0xi8> to !emitc.ptr<i8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.cast' op operand type 'tensor<i8>' and result type 'i8' are cast incompatible
func.func @f(%a0: tensor<i8>) {
  emitc.cast %a0 : tensor<i8> to i8
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.subscript' op on array operand requires number of indices (0) to match the rank of the array type (1)
func.func @f(%a0: !emitc.array<2xi8>) {
  emitc.subscript %a0[] : (!emitc.array<2xi8>) -> !emitc.lvalue<i8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.subscript' op on array operand requires index operand 0 to be integer-like, but got 'f32'
func.func @f(%a0: !emitc.array<2xi8>, %f: f32) {
  emitc.subscript %a0[%f] : (!emitc.array<2xi8>, f32) -> !emitc.lvalue<i8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.subscript' op on array operand requires element type ('i8') and result type ('f32') to match
func.func @f(%a0: !emitc.array<2xi8>, %i: index) {
  emitc.subscript %a0[%i] : (!emitc.array<2xi8>, index) -> !emitc.lvalue<f32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.subscript' op on pointer operand requires one index operand, but got 0
func.func @f(%a0: !emitc.ptr<i8>) {
  emitc.subscript %a0[] : (!emitc.ptr<i8>) -> !emitc.lvalue<i8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.subscript' op on pointer operand requires index operand to be integer-like, but got 'f32'
func.func @f(%a0: !emitc.ptr<i8>, %f: f32) {
  emitc.subscript %a0[%f] : (!emitc.ptr<i8>, f32) -> !emitc.lvalue<i8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.subscript' op on pointer operand requires pointee type ('i8') and result type ('f32') to match
func.func @f(%a0: !emitc.ptr<i8>, %i: index) {
  emitc.subscript %a0[%i] : (!emitc.ptr<i8>, index) -> !emitc.lvalue<f32>
  return
}

// -----
// expect: valid
func.func @f(%b: i1) {
  emitc.verbatim "if ({}) {{ }" args %b : i1
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.verbatim' op requires operands for each placeholder in the format string
func.func @f(%b: i1) {
  emitc.verbatim "{} {}" args %b : i1
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.verbatim' op expected '}' after unescaped '{'
func.func @f(%b: i1) {
  emitc.verbatim "{} {a" args %b : i1
  return
}

// -----
// expect: invalid
func.func @f(%b: i1) {
  emitc.verbatim "{} {" args %b : i1
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.func' op cannot have lvalue type as argument
emitc.func private @f(!emitc.lvalue<i8>)

// -----
// expect: invalid
// mlir-opt: 'emitc.func' op requires zero or exactly one result, but has 2
emitc.func private @f() -> (i8, i8)

// -----
// expect: invalid
// mlir-opt: 'emitc.func' op cannot return array type
emitc.func private @f() -> !emitc.array<2xi8>

// -----
// expect: invalid
// mlir-opt: 'emitc.return' op has 0 operands, but enclosing function (@f) returns 1
emitc.func @f() -> i8 {
  return
}

// -----
// expect: invalid
// mlir-opt: type of the return operand ('i32') doesn't match function result type ('i8') in function @f
emitc.func @f(%x: i32) -> i8 {
  return %x : i32
}

// -----
// expect: invalid
// mlir-opt: 'emitc.call' op 'f' does not reference a valid function
func.func @f() {
  emitc.call @f() : () -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.call' op incorrect number of operands for callee
emitc.func private @f(i8)
emitc.call @f() : () -> ()

// -----
// expect: invalid
// mlir-opt: 'emitc.declare_func' op 'f' does not reference a valid function
emitc.declare_func @f

// -----
// expect: invalid
// mlir-opt: 'emitc.call_opaque' op callee must not be empty
func.func @f() {
  emitc.call_opaque ""() : () -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.call_opaque' op index argument is out of range
func.func @f() {
  emitc.call_opaque "g"() {args = [0 : index]} : () -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.call_opaque' op array argument has no type
func.func @f() {
  emitc.call_opaque "g"() {args = [[0]]} : () -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.call_opaque' op template argument has invalid type
func.func @f() {
  emitc.call_opaque "g"() {template_args = ["T"]} : () -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.call_opaque' op cannot return array type
func.func @f() {
  emitc.call_opaque "g"() : () -> !emitc.array<2xi8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.global' op expected valid emitc type
emitc.global @g : i7

// -----
// expect: invalid
// mlir-opt: 'emitc.global' op expected array type, but got 'i8'
"emitc.global"() <{sym_name = "g", type = i8, initial_value = dense<1> : tensor<1xi8>}> : () -> ()

// -----
// expect: invalid
// mlir-opt: 'emitc.global' op initial value expected to be of type 'i8', but was of type 'i32'
"emitc.global"() <{sym_name = "g", type = i8, initial_value = 1 : i32}> : () -> ()

// -----
// expect: invalid
// mlir-opt: 'emitc.global' op cannot have both static and extern specifiers
emitc.global extern static @g : i8

// -----
// expect: invalid
// mlir-opt: 'emitc.get_global' op 'g' does not reference a valid emitc.global
func.func @f() {
  emitc.get_global @g : !emitc.lvalue<i8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.get_global' op on non-array type expects result type to be an lvalue type for the global @g
emitc.global @g : i8
%0 = emitc.get_global @g : !emitc.array<1xi8>

// -----
// expect: invalid
// mlir-opt: 'emitc.get_global' op on non-array type expects result inner type 'i32' to match type 'i8' of the global @g
emitc.global @g : i8
%0 = emitc.get_global @g : !emitc.lvalue<i32>

// -----
// expect: invalid
// mlir-opt: 'emitc.get_global' op on array type expects result type '!emitc.array<1xi8>' to match type '!emitc.array<2xi8>' of the global @g
emitc.global @g : !emitc.array<2xi8>
%0 = emitc.get_global @g : !emitc.array<1xi8>

// -----
// expect: invalid
// mlir-opt: 'emitc.field' op field must be nested within an emitc.class operation
emitc.field @m : i8

// -----
// expect: invalid
// mlir-opt: 'emitc.get_field' op  must be nested within an emitc.class operation
func.func @f() {
  emitc.get_field @m : i8
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.get_field' op field '@m' not found in the class
emitc.class @k {
  emitc.func @f() {
    %0 = get_field @m : i8
    return
  }
}

// -----
// expect: invalid
// mlir-opt: 'emitc.get_field' op result type 'i8' does not match field '@m' type 'i32'
emitc.class @k {
  emitc.field @m : i32
  emitc.func @f() {
    %0 = get_field @m : i8
    return
  }
}

// -----
// expect: invalid
// mlir-opt: 'emitc.for' op expected body to have a single block argument for the induction variable
func.func @f(%i: index) {
  "emitc.for"(%i, %i, %i) ({
    emitc.yield
  }) : (index, index, index) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.for' op expected induction variable to be same type as bounds and step
func.func @f(%i: index) {
  "emitc.for"(%i, %i, %i) ({
  ^bb0(%j: i8):
    emitc.yield
  }) : (index, index, index) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.switch' op has duplicate case value: 1
func.func @f(%n: i32) {
  emitc.switch %n : i32
  case 1 {
    emitc.yield
  }
  case 1 {
    emitc.yield
  }
  default {
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'emitc.yield' op yields a value not returned by parent
func.func @f(%b: i1) {
  emitc.if %b {
    emitc.yield %b : i1
  }
  return
}
