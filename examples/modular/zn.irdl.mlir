// Integers modulo q, for any q from 2 to 2^15.
#binary = "operands attr-dict `:` type($result)"

irdl.dialect @zn {
  irdl.type @int attributes {
      irdlvm.summary = "An integer modulo `modulus`",
      irdlvm.traits = ["vector_element"], irdlvm.format = "`<` $modulus `>`"} {
    %i32 = irdl.is i32
    %range = irdlvm.range from 2 to 32768
    %modulus = irdl.parametric "#builtin.integer"<%range, %i32>
    irdl.parameters(modulus: %modulus)
  }
  irdl.operation @add attributes {
      irdlvm.summary = "Adds, modulo the type's modulus",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %int = irdl.base @zn::@int
    %t = irdlvm.elementwise(%int)
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
  }
  irdl.operation @sub attributes {
      irdlvm.summary = "Subtracts, modulo the type's modulus",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %int = irdl.base @zn::@int
    %t = irdlvm.elementwise(%int)
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
  }
  irdl.operation @mul attributes {
      irdlvm.summary = "Multiplies, modulo the type's modulus",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %int = irdl.base @zn::@int
    %t = irdlvm.elementwise(%int)
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
  }
}
