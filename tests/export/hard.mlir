// What the generator does not write: custom syntax with faults, and branches that are revisited.
func.func @f(%a: i32, %b: i32) {
  %0 = "class.pick"(%a, %b) : (i32, i32) -> i64
  return
}
// -----
func.func @f(%a: i32, %b: i64) {
  %0 = "class.pick"(%a, %b) : (i32, i64) -> i32
  return
}
// -----
func.func @f(%a: i32, %b: i64) {
  %0 = "class.pick"(%a, %b) : (i32, i64) -> i64
  return
}
// -----
func.func private @f(!class.nest<tuple<!class.nest<i32>>>)
// -----
func.func private @f(!class.nest<tuple<i32>>)
// -----
func.func private @f(!class.integer<default = f32, b = 3>)
// -----
func.func private @f(!class.integer<b = 7, default = f32>)
// -----
func.func private @f(!class.integer<b = 3>)
// -----
func.func private @f(!class.integer<b = 3, default = f32,>)
// -----
func.func private @f(!class.integer<b = 3, default = 1>)
// -----
func.func @f(%a: vector<2xf32>) -> vector<2xi1> {
  %0 = class.less [1, 4] %a, %a {label = "x"} : vector<2xf32>, vector<2xf32>
  return %0 : vector<2xi1>
}
// -----
func.func @f(%a: f32) {
  %0 = class.less [1] %a, %a {label = 3} : f32, f32
  return
}
// -----
func.func @f(%a: f32) {
  %0 = class.less [1] %a : f32
  return
}
// -----
func.func @f(%a: f32) {
  %0 = class.less [1, 1] %a, %a : f32, f32
  return
}
// -----
func.func @f(%a: f32) {
  %0 = class.compare new <up> %a, %a fast by 3 : i8 {note} : f32 -> i1
  return
}
// -----
func.func @f(%a: f32) {
  %0 = class.compare new <up> %a, %a by fast : f32 -> i1
  return
}
// -----
func.func @f(%a: f32) {
  %0 = class.compare old <up> %a, %a : f32 -> i1
  return
}
// -----
func.func @f(%n: !class.nest<i32>, %t: tuple<i1>) {
  %0:2 = class.all %n, %t by 3 fast : (!class.nest<i32>, tuple<i1>) -> (index, index)
  return
}
// -----
func.func @f(%n: !class.nest<i32>, %t: tuple<tuple<>>) {
  %0:2 = class.all %n, %t : (!class.nest<i32>, tuple<tuple<>>) -> (index, index)
  return
}
// -----
"class.small_vector"() : () -> ()
// -----
func.func @f(%a: f32) {
  "class.small_vector"(%a) : (f32) -> ()
  return
}
// -----
func.func @f(%a: index) {
  "class.segments"(%a) {operandSegmentSizes = array<i32: 0, 1, 0>} : (index) -> ()
  return
}
// -----
class.either "a" : {}
class.either : { end } else {}
// -----
class.table @outer { class.table @inner {} }
"other.scope"() ({
  "class.use"() {table = @outer::@inner} : () -> ()
}) : () -> ()
// -----
class.table @outer { "class.use"() {table = @outer} : () -> () }
// -----
"class.large"() {n = 170141183460469231731687303715884105727 : i128} : () -> ()
// -----
"class.large"() {n = -170141183460469231731687303715884105727 : i128} : () -> ()
