// What the dialect means, in arith. In each function i32 stands in for any element type.

// A pair is its two integers. Below, an operand or result of this type is written as those two.
func.func private @pair(!starter.pair<i32>) -> (i32, i32)
    attributes {irdlvm.represents, irdlvm.generic = [i32]}

func.func @pack(%a: i32, %b: i32) -> (i32, i32)
    attributes {irdlvm.defines = "starter.pack", irdlvm.generic = [i32]} {
  return %a, %b : i32, i32
}

func.func @first(%a: i32, %b: i32) -> i32
    attributes {irdlvm.defines = "starter.first", irdlvm.generic = [i32]} {
  return %a : i32
}

func.func @second(%a: i32, %b: i32) -> i32
    attributes {irdlvm.defines = "starter.second", irdlvm.generic = [i32]} {
  return %b : i32
}

func.func @signed_distance(%a: i32, %b: i32) -> i32
    attributes {irdlvm.defines = "starter.distance", irdlvm.generic = [i32],
                irdlvm.where = {order = #starter.order<signed>}} {
  %is_less = arith.cmpi slt, %a, %b : i32
  %up = arith.subi %b, %a : i32
  %down = arith.subi %a, %b : i32
  %distance = arith.select %is_less, %up, %down : i32
  return %distance : i32
}

func.func @unsigned_distance(%a: i32, %b: i32) -> i32
    attributes {irdlvm.defines = "starter.distance", irdlvm.generic = [i32],
                irdlvm.where = {order = #starter.order<unsigned>}} {
  %is_less = arith.cmpi ult, %a, %b : i32
  %up = arith.subi %b, %a : i32
  %down = arith.subi %a, %b : i32
  %distance = arith.select %is_less, %up, %down : i32
  return %distance : i32
}
