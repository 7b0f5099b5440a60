// A machine that can also rotate, but only to the left.
irdl.dialect @rotate_machine attributes {target.facts = {index_width = 32}} {
  irdl.operation @alu attributes {
      target.legal = ["arith.addi", "arith.subi", "arith.andi", "arith.ori", "arith.xori",
                      "arith.shli", "arith.shrui", "arith.shrsi"],
      target.cost = 1} {
    %i8 = irdl.is i8
    %i32 = irdl.is i32
    %word = irdl.any_of(%i8, %i32)
    irdl.results(result: %word)
  }
  irdl.operation @rotate attributes {target.legal = ["bits.rotl"], target.cost = 1} {}
}
