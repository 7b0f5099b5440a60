irdl.dialect @tensor attributes {irdlvm.extends} {
  irdl.operation @from_elements attributes {irdlvm.format = "$elements attr-dict `:` type($result)"} {
    %element = irdl.any {irdlvm.message = "failed to verify that operand types match result element type"}
    %elements = irdlvm.each(%element)
    %result = irdlvm.element(%element)
    irdl.operands(elements: variadic %elements)
    irdl.results(result: %result)
  }
}
