// Ways from one operation of the bits dialect to others. They form cycles, so they are meant for
// `irdlvm lower --target`, which picks a route through them.

// rotl(x, n) -> fshl(x, x, n)
pdl.pattern @rotl_to_fshl : benefit(1) {
  %t = pdl.type
  %x = pdl.operand
  %n = pdl.operand
  %root = pdl.operation "bits.rotl"(%x, %n : !pdl.value, !pdl.value) -> (%t : !pdl.type)
  pdl.rewrite %root {
    %new_op = pdl.operation "bits.fshl"(%x, %x, %n : !pdl.value, !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %new = pdl.result 0 of %new_op
    pdl.replace %root with (%new : !pdl.value)
  }
}

// rotr(x, n) -> fshr(x, x, n)
pdl.pattern @rotr_to_fshr : benefit(1) {
  %t = pdl.type
  %x = pdl.operand
  %n = pdl.operand
  %root = pdl.operation "bits.rotr"(%x, %n : !pdl.value, !pdl.value) -> (%t : !pdl.type)
  pdl.rewrite %root {
    %new_op = pdl.operation "bits.fshr"(%x, %x, %n : !pdl.value, !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %new = pdl.result 0 of %new_op
    pdl.replace %root with (%new : !pdl.value)
  }
}

// fshl(x, x, n) -> rotl(x, n)
pdl.pattern @fshl_to_rotl : benefit(1) {
  %t = pdl.type
  %x = pdl.operand
  %n = pdl.operand
  %root = pdl.operation "bits.fshl"(%x, %x, %n : !pdl.value, !pdl.value, !pdl.value) -> (%t : !pdl.type)
  pdl.rewrite %root {
    %new_op = pdl.operation "bits.rotl"(%x, %n : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %new = pdl.result 0 of %new_op
    pdl.replace %root with (%new : !pdl.value)
  }
}

// rotr(x, n) -> rotl(x, 0 - n). A constant has a type, so there is a pattern for each.
pdl.pattern @rotr_to_rotl_i8 : benefit(1) {
  %t = pdl.type : i8
  %x = pdl.operand
  %n = pdl.operand
  %root = pdl.operation "bits.rotr"(%x, %n : !pdl.value, !pdl.value) -> (%t : !pdl.type)
  pdl.rewrite %root {
    %zero_value = pdl.attribute = 0 : i8
    %zero_op = pdl.operation "arith.constant" {"value" = %zero_value} -> (%t : !pdl.type)
    %zero = pdl.result 0 of %zero_op
    %back_op = pdl.operation "arith.subi"(%zero, %n : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %back = pdl.result 0 of %back_op
    %new_op = pdl.operation "bits.rotl"(%x, %back : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %new = pdl.result 0 of %new_op
    pdl.replace %root with (%new : !pdl.value)
  }
}

pdl.pattern @rotr_to_rotl_i32 : benefit(1) {
  %t = pdl.type : i32
  %x = pdl.operand
  %n = pdl.operand
  %root = pdl.operation "bits.rotr"(%x, %n : !pdl.value, !pdl.value) -> (%t : !pdl.type)
  pdl.rewrite %root {
    %zero_value = pdl.attribute = 0 : i32
    %zero_op = pdl.operation "arith.constant" {"value" = %zero_value} -> (%t : !pdl.type)
    %zero = pdl.result 0 of %zero_op
    %back_op = pdl.operation "arith.subi"(%zero, %n : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %back = pdl.result 0 of %back_op
    %new_op = pdl.operation "bits.rotl"(%x, %back : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %new = pdl.result 0 of %new_op
    pdl.replace %root with (%new : !pdl.value)
  }
}

// rotl(x, n) -> x << (n & last) | x >> (-n & last), where last is the width less one.
pdl.pattern @rotl_to_shifts_i8 : benefit(1) {
  %t = pdl.type : i8
  %x = pdl.operand
  %n = pdl.operand
  %root = pdl.operation "bits.rotl"(%x, %n : !pdl.value, !pdl.value) -> (%t : !pdl.type)
  pdl.rewrite %root {
    %zero_value = pdl.attribute = 0 : i8
    %zero_op = pdl.operation "arith.constant" {"value" = %zero_value} -> (%t : !pdl.type)
    %zero = pdl.result 0 of %zero_op
    %last_value = pdl.attribute = 7 : i8
    %last_op = pdl.operation "arith.constant" {"value" = %last_value} -> (%t : !pdl.type)
    %last = pdl.result 0 of %last_op
    %left_op = pdl.operation "arith.andi"(%n, %last : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %left = pdl.result 0 of %left_op
    %back_op = pdl.operation "arith.subi"(%zero, %n : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %back = pdl.result 0 of %back_op
    %right_op = pdl.operation "arith.andi"(%back, %last : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %right = pdl.result 0 of %right_op
    %high_op = pdl.operation "arith.shli"(%x, %left : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %high = pdl.result 0 of %high_op
    %low_op = pdl.operation "arith.shrui"(%x, %right : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %low = pdl.result 0 of %low_op
    %new_op = pdl.operation "arith.ori"(%high, %low : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %new = pdl.result 0 of %new_op
    pdl.replace %root with (%new : !pdl.value)
  }
}

pdl.pattern @rotl_to_shifts_i32 : benefit(1) {
  %t = pdl.type : i32
  %x = pdl.operand
  %n = pdl.operand
  %root = pdl.operation "bits.rotl"(%x, %n : !pdl.value, !pdl.value) -> (%t : !pdl.type)
  pdl.rewrite %root {
    %zero_value = pdl.attribute = 0 : i32
    %zero_op = pdl.operation "arith.constant" {"value" = %zero_value} -> (%t : !pdl.type)
    %zero = pdl.result 0 of %zero_op
    %last_value = pdl.attribute = 31 : i32
    %last_op = pdl.operation "arith.constant" {"value" = %last_value} -> (%t : !pdl.type)
    %last = pdl.result 0 of %last_op
    %left_op = pdl.operation "arith.andi"(%n, %last : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %left = pdl.result 0 of %left_op
    %back_op = pdl.operation "arith.subi"(%zero, %n : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %back = pdl.result 0 of %back_op
    %right_op = pdl.operation "arith.andi"(%back, %last : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %right = pdl.result 0 of %right_op
    %high_op = pdl.operation "arith.shli"(%x, %left : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %high = pdl.result 0 of %high_op
    %low_op = pdl.operation "arith.shrui"(%x, %right : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %low = pdl.result 0 of %low_op
    %new_op = pdl.operation "arith.ori"(%high, %low : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %new = pdl.result 0 of %new_op
    pdl.replace %root with (%new : !pdl.value)
  }
}

// fshl(x, y, n) -> x << (n & last) | y >> 1 >> (n & last ^ last)
pdl.pattern @fshl_to_shifts_i8 : benefit(1) {
  %t = pdl.type : i8
  %x = pdl.operand
  %y = pdl.operand
  %n = pdl.operand
  %root = pdl.operation "bits.fshl"(%x, %y, %n : !pdl.value, !pdl.value, !pdl.value) -> (%t : !pdl.type)
  pdl.rewrite %root {
    %one_value = pdl.attribute = 1 : i8
    %one_op = pdl.operation "arith.constant" {"value" = %one_value} -> (%t : !pdl.type)
    %one = pdl.result 0 of %one_op
    %last_value = pdl.attribute = 7 : i8
    %last_op = pdl.operation "arith.constant" {"value" = %last_value} -> (%t : !pdl.type)
    %last = pdl.result 0 of %last_op
    %left_op = pdl.operation "arith.andi"(%n, %last : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %left = pdl.result 0 of %left_op
    %right_op = pdl.operation "arith.xori"(%left, %last : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %right = pdl.result 0 of %right_op
    %high_op = pdl.operation "arith.shli"(%x, %left : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %high = pdl.result 0 of %high_op
    %half_op = pdl.operation "arith.shrui"(%y, %one : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %half = pdl.result 0 of %half_op
    %low_op = pdl.operation "arith.shrui"(%half, %right : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %low = pdl.result 0 of %low_op
    %new_op = pdl.operation "arith.ori"(%high, %low : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %new = pdl.result 0 of %new_op
    pdl.replace %root with (%new : !pdl.value)
  }
}

pdl.pattern @fshl_to_shifts_i32 : benefit(1) {
  %t = pdl.type : i32
  %x = pdl.operand
  %y = pdl.operand
  %n = pdl.operand
  %root = pdl.operation "bits.fshl"(%x, %y, %n : !pdl.value, !pdl.value, !pdl.value) -> (%t : !pdl.type)
  pdl.rewrite %root {
    %one_value = pdl.attribute = 1 : i32
    %one_op = pdl.operation "arith.constant" {"value" = %one_value} -> (%t : !pdl.type)
    %one = pdl.result 0 of %one_op
    %last_value = pdl.attribute = 31 : i32
    %last_op = pdl.operation "arith.constant" {"value" = %last_value} -> (%t : !pdl.type)
    %last = pdl.result 0 of %last_op
    %left_op = pdl.operation "arith.andi"(%n, %last : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %left = pdl.result 0 of %left_op
    %right_op = pdl.operation "arith.xori"(%left, %last : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %right = pdl.result 0 of %right_op
    %high_op = pdl.operation "arith.shli"(%x, %left : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %high = pdl.result 0 of %high_op
    %half_op = pdl.operation "arith.shrui"(%y, %one : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %half = pdl.result 0 of %half_op
    %low_op = pdl.operation "arith.shrui"(%half, %right : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %low = pdl.result 0 of %low_op
    %new_op = pdl.operation "arith.ori"(%high, %low : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %new = pdl.result 0 of %new_op
    pdl.replace %root with (%new : !pdl.value)
  }
}

// fshr(x, y, n) -> y >> (n & last) | x << 1 << (n & last ^ last)
pdl.pattern @fshr_to_shifts_i8 : benefit(1) {
  %t = pdl.type : i8
  %x = pdl.operand
  %y = pdl.operand
  %n = pdl.operand
  %root = pdl.operation "bits.fshr"(%x, %y, %n : !pdl.value, !pdl.value, !pdl.value) -> (%t : !pdl.type)
  pdl.rewrite %root {
    %one_value = pdl.attribute = 1 : i8
    %one_op = pdl.operation "arith.constant" {"value" = %one_value} -> (%t : !pdl.type)
    %one = pdl.result 0 of %one_op
    %last_value = pdl.attribute = 7 : i8
    %last_op = pdl.operation "arith.constant" {"value" = %last_value} -> (%t : !pdl.type)
    %last = pdl.result 0 of %last_op
    %right_op = pdl.operation "arith.andi"(%n, %last : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %right = pdl.result 0 of %right_op
    %left_op = pdl.operation "arith.xori"(%right, %last : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %left = pdl.result 0 of %left_op
    %low_op = pdl.operation "arith.shrui"(%y, %right : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %low = pdl.result 0 of %low_op
    %twice_op = pdl.operation "arith.shli"(%x, %one : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %twice = pdl.result 0 of %twice_op
    %high_op = pdl.operation "arith.shli"(%twice, %left : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %high = pdl.result 0 of %high_op
    %new_op = pdl.operation "arith.ori"(%high, %low : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %new = pdl.result 0 of %new_op
    pdl.replace %root with (%new : !pdl.value)
  }
}

pdl.pattern @fshr_to_shifts_i32 : benefit(1) {
  %t = pdl.type : i32
  %x = pdl.operand
  %y = pdl.operand
  %n = pdl.operand
  %root = pdl.operation "bits.fshr"(%x, %y, %n : !pdl.value, !pdl.value, !pdl.value) -> (%t : !pdl.type)
  pdl.rewrite %root {
    %one_value = pdl.attribute = 1 : i32
    %one_op = pdl.operation "arith.constant" {"value" = %one_value} -> (%t : !pdl.type)
    %one = pdl.result 0 of %one_op
    %last_value = pdl.attribute = 31 : i32
    %last_op = pdl.operation "arith.constant" {"value" = %last_value} -> (%t : !pdl.type)
    %last = pdl.result 0 of %last_op
    %right_op = pdl.operation "arith.andi"(%n, %last : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %right = pdl.result 0 of %right_op
    %left_op = pdl.operation "arith.xori"(%right, %last : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %left = pdl.result 0 of %left_op
    %low_op = pdl.operation "arith.shrui"(%y, %right : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %low = pdl.result 0 of %low_op
    %twice_op = pdl.operation "arith.shli"(%x, %one : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %twice = pdl.result 0 of %twice_op
    %high_op = pdl.operation "arith.shli"(%twice, %left : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %high = pdl.result 0 of %high_op
    %new_op = pdl.operation "arith.ori"(%high, %low : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %new = pdl.result 0 of %new_op
    pdl.replace %root with (%new : !pdl.value)
  }
}
