func.func private @declared(i32, f32) -> (f32, i32)
func.func nested @nothing()
func.func public @caller(%a: i32, %b: f32) -> i32 {
  %0:2 = call @declared(%a, %b) : (i32, f32) -> (f32, i32)
  func.call @nothing() {no_inline} : () -> ()
  %1 = call @caller(%0#1, %0#0) {arg_attrs = [{a.b}, {}], note} : (i32, f32) -> i32
  return %1 : i32
}

// -----

func.func private @annotated(i32 {a.b = 1}, f32) -> (i1 {c.d}) attributes {no_inline, e = "f"}
func.func @"odd name"(%a: index, %b: memref<?xf32> {a.b = [1]}) -> (index, memref<?xf32> {a.c}) {
  return {note} %a, %b : index, memref<?xf32>
}

// -----

func.func private @target(i32) -> i64
func.func @higher(%a: i32) -> ((i32) -> i64) {
  %f = constant @target : (i32) -> i64
  %0 = call_indirect %f(%a) : (i32) -> i64
  return %f : (i32) -> i64
}

// -----

func.func private @twice(f32) -> f32
module @library {
  func.func @twice(%a: i32) -> i32 {
    %0 = call @twice(%a) : (i32) -> i32
    return %0 : i32
  }
  func.func private @hidden()
}
func.func @user(%a: f32) {
  %0 = call @twice(%a) : (f32) -> f32
  return
}
