// A machine with a funnel shift to the left, and no rotate.
irdl.dialect @funnel_machine attributes {target.facts = {index_width = 64}} {
  irdl.operation @alu attributes {
      target.legal = ["arith.addi", "arith.subi", "arith.andi", "arith.ori", "arith.xori",
                      "arith.shli", "arith.shrui", "arith.shrsi"],
      target.cost = 1} {
    %i8 = irdl.is i8
    %i32 = irdl.is i32
    %word = irdl.any_of(%i8, %i32)
    irdl.results(result: %word)
  }
  irdl.operation @funnel attributes {target.legal = ["bits.fshl"], target.cost = 2} {}
}
