// x * 2^k is x << k.
pdl.pattern @mul_by_power_of_two : benefit(1) {
  %t = pdl.type : i32
  %x = pdl.operand
  %factor = pdl.attribute
  %c_op = pdl.operation "arith.constant" {"value" = %factor} -> (%t : !pdl.type)
  %c = pdl.result 0 of %c_op
  %root = pdl.operation "arith.muli"(%x, %c : !pdl.value, !pdl.value) -> (%t : !pdl.type)
  pdl.apply_native_constraint "IsPow2"(%factor : !pdl.attribute)
  pdl.rewrite %root {
    %amount = pdl.apply_native_rewrite "Log2"(%factor : !pdl.attribute) : !pdl.attribute
    %k_op = pdl.operation "arith.constant" {"value" = %amount} -> (%t : !pdl.type)
    %k = pdl.result 0 of %k_op
    %shift = pdl.operation "arith.shli"(%x, %k : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    pdl.replace %root with %shift
  }
}
