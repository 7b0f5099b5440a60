// Rotates and funnel shifts on 8-bit and 32-bit words. An amount counts modulo the width.
#format = "operands attr-dict `:` type($result)"

irdl.dialect @bits {
  irdl.operation @rotl attributes {
      irdlvm.summary = "Rotates left",
      irdlvm.traits = ["pure"], irdlvm.format = #format} {
    %i8 = irdl.is i8
    %i32 = irdl.is i32
    %word = irdl.any_of(%i8, %i32)
    irdl.operands(value: %word, amount: %word)
    irdl.results(result: %word)
  }
  irdl.operation @rotr attributes {
      irdlvm.summary = "Rotates right",
      irdlvm.traits = ["pure"], irdlvm.format = #format} {
    %i8 = irdl.is i8
    %i32 = irdl.is i32
    %word = irdl.any_of(%i8, %i32)
    irdl.operands(value: %word, amount: %word)
    irdl.results(result: %word)
  }
  irdl.operation @fshl attributes {
      irdlvm.summary = "The high word of two, shifted left as one",
      irdlvm.traits = ["pure"], irdlvm.format = #format} {
    %i8 = irdl.is i8
    %i32 = irdl.is i32
    %word = irdl.any_of(%i8, %i32)
    irdl.operands(high: %word, low: %word, amount: %word)
    irdl.results(result: %word)
  }
  irdl.operation @fshr attributes {
      irdlvm.summary = "The low word of two, shifted right as one",
      irdlvm.traits = ["pure"], irdlvm.format = #format} {
    %i8 = irdl.is i8
    %i32 = irdl.is i32
    %word = irdl.any_of(%i8, %i32)
    irdl.operands(high: %word, low: %word, amount: %word)
    irdl.results(result: %word)
  }
}
