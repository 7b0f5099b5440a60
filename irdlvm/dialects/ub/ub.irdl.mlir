irdl.dialect @ub attributes {irdlvm.properties, irdlvm.summary = "Undefined behaviour"} {
  irdl.attribute @"#poison" attributes {irdlvm.summary = "A value that is poison as a whole"} {
  }

  irdlvm.interface @poison_value attributes {
      irdlvm.summary = "An attribute that says which parts of a value are poison"} {
  }
  irdlvm.attach @ub::@poison_value to "#ub.poison"

  irdl.operation @poison attributes {
      irdlvm.summary = "A poison value of any type",
      irdlvm.traits = ["pure", "constant_like"],
      irdlvm.format = "attr-dict (`<` $value^ `>`)? `:` type($result)"} {
    %type = irdl.any
    %poison = irdlvm.implements @ub::@poison_value
    %value = irdlvm.default(%poison) #ub.poison
    irdl.results(result: %type)
    irdl.attributes {"value" = %value}
  }

  irdl.operation @unreachable attributes {
      irdlvm.summary = "Ends a block that no defined run reaches",
      irdlvm.traits = ["terminator"],
      irdlvm.effects = {},
      irdlvm.format = "attr-dict"} {
  }
}
