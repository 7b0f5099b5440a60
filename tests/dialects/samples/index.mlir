func.func @others(%a: index, %n: i32, %s: si8) {
  %0 = index.constant -4
  %1 = index.bool.constant true
  %2 = index.bool.constant {note} false
  %3 = index.sizeof
  %4 = index.cmp eq(%a, %0)
  %5 = index.cmp uge(%3, %0) {other = #index<cmp_predicate slt>}
  %6 = index.casts %a : index to i64
  %7 = index.casts %s : si8 to index
  %8 = index.castu %n : i32 to index
  return
}

// -----

func.func @arithmetic(%a: index, %b: index) {
  %0 = index.add %a, %b
  %1 = index.sub %a, %b
  %2 = index.mul %a, %b
  %3 = index.divs %a, %b
  %4 = index.divu %a, %b
  %5 = index.ceildivs %a, %b
  %6 = index.ceildivu %a, %b
  %7 = index.floordivs %a, %b
  %8 = index.rems %a, %b
  %9 = index.remu %a, %b
  return
}

// -----

func.func @bits(%a: index, %b: index) {
  %0 = index.maxs %a, %b
  %1 = index.maxu %a, %b
  %2 = index.mins %a, %b
  %3 = index.minu %a, %b
  %4 = index.shl %a, %b
  %5 = index.shrs %a, %b
  %6 = index.shru %a, %b
  %7 = index.and %a, %b
  %8 = index.or %a, %b
  %9 = index.xor %a, %b
  return
}
