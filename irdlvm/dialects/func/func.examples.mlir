// For `irdlvm generate`.
func.func private @declared(i32) -> f32

func.func @identity(%x: i32) -> i32 {
  return %x : i32
}

func.func @calls(%x: i32) {
  %0 = call @declared(%x) : (i32) -> f32
  %1 = call @identity(%x) : (i32) -> i32
  return
}
