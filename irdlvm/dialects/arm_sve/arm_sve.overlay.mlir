// The predicates of the arm_sve dialect that the import cannot state.
irdl.dialect @arm_sve attributes {irdlvm.extends} {
  irdlvm.define [
    "def svbool(mask):",
    "    return vector(mask.shape[:-1] + [16], mask.element, mask.scalable)"]

  irdl.operation @convert_from_svbool attributes {
      irdlvm.supplies = ["predicate equal_to_VectorType_Builder_result_setDim_fd019b8b"]} {
    irdlvm.infer "source" = "svbool(result)"
        {message = "failed to verify that expected corresponding svbool type widened to [16]xi1"}
  }

  irdl.operation @convert_to_svbool attributes {
      irdlvm.supplies = ["predicate equal_to_VectorType_Builder_source_setDim_521edf60"]} {
    irdlvm.infer "result" = "svbool(source)"
        {message = "failed to verify that expected corresponding svbool type widened to [16]xi1"}
  }
}
