// Sums and differences without a division. Of the plain result and the one moved by q, the wrong
// one is too large or has wrapped around, so the smaller is right.

pdl.pattern @lower_add : benefit(1) {
  %t = pdl.type
  %x = pdl.operand : %t
  %y = pdl.operand : %t
  %root = pdl.operation "zn.add"(%x, %y : !pdl.value, !pdl.value) -> (%t : !pdl.type)
  pdl.rewrite %root {
    %s = pdl.apply_native_rewrite "Storage"(%t : !pdl.type) : !pdl.type
    %modulus = pdl.apply_native_rewrite "Modulus"(%t : !pdl.type) : !pdl.attribute
    %q_op = pdl.operation "arith.constant" {"value" = %modulus} -> (%s : !pdl.type)
    %q = pdl.result 0 of %q_op
    %a_op = pdl.operation "builtin.unrealized_conversion_cast"(%x : !pdl.value) -> (%s : !pdl.type)
    %a = pdl.result 0 of %a_op
    %b_op = pdl.operation "builtin.unrealized_conversion_cast"(%y : !pdl.value) -> (%s : !pdl.type)
    %b = pdl.result 0 of %b_op
    %plain_op = pdl.operation "arith.addi"(%a, %b : !pdl.value, !pdl.value)
    %plain = pdl.result 0 of %plain_op
    %moved_op = pdl.operation "arith.subi"(%plain, %q : !pdl.value, !pdl.value)
    %moved = pdl.result 0 of %moved_op
    %r_op = pdl.operation "arith.minui"(%plain, %moved : !pdl.value, !pdl.value)
    %r = pdl.result 0 of %r_op
    %new = pdl.operation "builtin.unrealized_conversion_cast"(%r : !pdl.value) -> (%t : !pdl.type)
    pdl.replace %root with %new
  }
}

pdl.pattern @lower_sub : benefit(1) {
  %t = pdl.type
  %x = pdl.operand : %t
  %y = pdl.operand : %t
  %root = pdl.operation "zn.sub"(%x, %y : !pdl.value, !pdl.value) -> (%t : !pdl.type)
  pdl.rewrite %root {
    %s = pdl.apply_native_rewrite "Storage"(%t : !pdl.type) : !pdl.type
    %modulus = pdl.apply_native_rewrite "Modulus"(%t : !pdl.type) : !pdl.attribute
    %q_op = pdl.operation "arith.constant" {"value" = %modulus} -> (%s : !pdl.type)
    %q = pdl.result 0 of %q_op
    %a_op = pdl.operation "builtin.unrealized_conversion_cast"(%x : !pdl.value) -> (%s : !pdl.type)
    %a = pdl.result 0 of %a_op
    %b_op = pdl.operation "builtin.unrealized_conversion_cast"(%y : !pdl.value) -> (%s : !pdl.type)
    %b = pdl.result 0 of %b_op
    %plain_op = pdl.operation "arith.subi"(%a, %b : !pdl.value, !pdl.value)
    %plain = pdl.result 0 of %plain_op
    %moved_op = pdl.operation "arith.addi"(%plain, %q : !pdl.value, !pdl.value)
    %moved = pdl.result 0 of %moved_op
    %r_op = pdl.operation "arith.minui"(%plain, %moved : !pdl.value, !pdl.value)
    %r = pdl.result 0 of %r_op
    %new = pdl.operation "builtin.unrealized_conversion_cast"(%r : !pdl.value) -> (%t : !pdl.type)
    pdl.replace %root with %new
  }
}
