// What the bits dialect means. i32 stands in for the word, so the width is counted, not written.

// A shift by the whole width is poison, so the other word moves in two steps: by one, and then by
// the rest.
func.func @fshl(%high: i32, %low: i32, %amount: i32) -> i32
    attributes {irdlvm.defines = "bits.fshl", irdlvm.generic = [i32]} {
  %one = arith.constant 1 : i32
  %ones = arith.constant -1 : i32
  %width = math.ctpop %ones : i32
  %last = arith.subi %width, %one : i32
  %left = arith.remui %amount, %width : i32
  %right = arith.subi %last, %left : i32
  %kept = arith.shli %high, %left : i32
  %halved = arith.shrui %low, %one : i32
  %entering = arith.shrui %halved, %right : i32
  %result = arith.ori %kept, %entering : i32
  return %result : i32
}

func.func @fshr(%high: i32, %low: i32, %amount: i32) -> i32
    attributes {irdlvm.defines = "bits.fshr", irdlvm.generic = [i32]} {
  %one = arith.constant 1 : i32
  %ones = arith.constant -1 : i32
  %width = math.ctpop %ones : i32
  %last = arith.subi %width, %one : i32
  %right = arith.remui %amount, %width : i32
  %left = arith.subi %last, %right : i32
  %kept = arith.shrui %low, %right : i32
  %doubled = arith.shli %high, %one : i32
  %entering = arith.shli %doubled, %left : i32
  %result = arith.ori %kept, %entering : i32
  return %result : i32
}

func.func @rotl(%value: i32, %amount: i32) -> i32
    attributes {irdlvm.defines = "bits.rotl", irdlvm.generic = [i32]} {
  %result = bits.fshl %value, %value, %amount : i32
  return %result : i32
}

func.func @rotr(%value: i32, %amount: i32) -> i32
    attributes {irdlvm.defines = "bits.rotr", irdlvm.generic = [i32]} {
  %result = bits.fshr %value, %value, %amount : i32
  return %result : i32
}
