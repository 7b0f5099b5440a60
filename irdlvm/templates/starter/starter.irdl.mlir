// The shape of the dialect: its type, its attribute and its operations.
irdl.dialect @starter attributes {irdlvm.summary = "Pairs of integers."} {
  irdl.type @pair attributes {irdlvm.summary = "Two integers of one type."} {
    %i8 = irdl.is i8
    %i16 = irdl.is i16
    %i32 = irdl.is i32
    %element = irdl.any_of(%i8, %i16, %i32)
    irdl.parameters(element: %element)
  }

  irdl.attribute @order attributes {irdlvm.summary = "How two integers compare."} {
    %kind = irdlvm.enum ["signed", "unsigned"]
    irdl.parameters(kind: %kind)
  }

  // Using %t in several places demands the same type in all of them.
  irdl.operation @pack attributes {
      irdlvm.summary = "Makes a pair.",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$first `,` $second attr-dict `:` type($pair)"} {
    %t = irdl.any
    %pair = irdl.parametric @starter::@pair<%t>
    irdl.operands(first: %t, second: %t)
    irdl.results(pair: %pair)
  }

  irdl.operation @first attributes {
      irdlvm.summary = "The first integer of a pair.",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$pair attr-dict `:` type($pair)"} {
    %t = irdl.any
    %pair = irdl.parametric @starter::@pair<%t>
    irdl.operands(pair: %pair)
    irdl.results(first: %t)
  }

  irdl.operation @second attributes {
      irdlvm.summary = "The second integer of a pair.",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$pair attr-dict `:` type($pair)"} {
    %t = irdl.any
    %pair = irdl.parametric @starter::@pair<%t>
    irdl.operands(pair: %pair)
    irdl.results(second: %t)
  }

  irdl.operation @distance attributes {
      irdlvm.summary = "How far apart the two integers of a pair are.",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$order $pair attr-dict `:` type($pair)"} {
    %t = irdl.any
    %pair = irdl.parametric @starter::@pair<%t>
    %order = irdl.base @starter::@order
    irdl.operands(pair: %pair)
    irdl.results(distance: %t)
    irdl.attributes {"order" = %order}
  }
}
