module @outer attributes {a.b = 1 : i32} {
  module @inner attributes {sym_visibility = "private"} {
  }
  module {
    func.func private @f()
  }
}

// -----

func.func @casts(%a: i32, %b: f32) {
  %0 = builtin.unrealized_conversion_cast %a : i32 to index
  %1:2 = builtin.unrealized_conversion_cast %a, %b : i32, f32 to f32, i32 {note}
  %2 = builtin.unrealized_conversion_cast to tuple<>
  return
}
