// passes: convert-scf-to-cf
// The selector is cut to 32 bits.
func.func @f(%x: index, %a: i8, %b: i8) -> i8 {
  %r = scf.index_switch %x -> i8
  case 0 { scf.yield %a : i8 }
  default { scf.yield %b : i8 }
  return %r : i8
}
