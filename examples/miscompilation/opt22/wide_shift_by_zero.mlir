// passes: arith-emulate-wide-int
// For a shift by zero, the low half is shifted by its whole width, which gives poison.
func.func @f(%x: i64, %n: i64) -> i64 {
  %r = arith.shli %x, %n : i64
  return %r : i64
}
