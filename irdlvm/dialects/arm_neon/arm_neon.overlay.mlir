// The predicates of the arm_neon dialect that the import cannot state.
irdl.dialect @arm_neon attributes {irdlvm.extends} {
  irdl.operation @intr.smull attributes {
      irdlvm.supplies = ["predicate equal_to_VectorType_a_scaleElementBitwidth_2_res_8d1adbfb"]} {
    irdlvm.rule "res == with_element(a, integer(2 * a.element.width))"
        {message = "failed to verify that res has same vector shape and element bitwidth scaled by 2 as a"}
  }
}
