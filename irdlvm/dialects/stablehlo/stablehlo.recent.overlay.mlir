// What JAX 0.12 prints, and the imported version of StableHLO lacks.
irdl.dialect @stablehlo attributes {irdlvm.extends} {
  irdl.operation @exp2 attributes {
      irdlvm.format = "$operand attr-dict `:` custom<SameOperandsAndResultType>(type($operand), type($result))",
      irdlvm.traits = ["pure"], irdlvm.native_checks = ["verifier"]} {
    %operand = irdlvm.use @stablehlo::@HLO_FpComplexOrQuantizedIntTensor
    %result = irdlvm.use @stablehlo::@HLO_FpComplexOrQuantizedIntTensor
    %accuracy = irdl.base @stablehlo::@result_accuracy
    irdl.operands(operand: %operand)
    irdl.results(result: %result)
    irdl.attributes {"result_accuracy" = optional %accuracy}
    irdlvm.rule "ods.same_shape([operand, result])"
        {message = "requires the same shape for all operands and results"}
  }

  irdl.operation @fma attributes {
      irdlvm.format = "$a `,` $b `,` $c attr-dict `:` custom<SameOperandsAndResultType>(type($a), type($b), type($c), type($result))",
      irdlvm.traits = ["pure"], irdlvm.native_checks = ["type inference"]} {
    %a = irdlvm.use @stablehlo::@HLO_FpTensor
    %b = irdlvm.use @stablehlo::@HLO_FpTensor
    %c = irdlvm.use @stablehlo::@HLO_FpTensor
    %result = irdlvm.use @stablehlo::@HLO_FpTensor
    irdl.operands(a: %a, b: %b, c: %c)
    irdl.results(result: %result)
    irdlvm.rule "ods.same_shape([a, b, c, result])"
        {message = "requires the same shape for all operands and results"}
  }

  irdl.operation @log2 attributes {
      irdlvm.format = "$operand attr-dict `:` custom<SameOperandsAndResultType>(type($operand), type($result))",
      irdlvm.traits = ["pure"], irdlvm.native_checks = ["verifier"]} {
    %operand = irdlvm.use @stablehlo::@HLO_FpComplexOrQuantizedIntTensor
    %result = irdlvm.use @stablehlo::@HLO_FpComplexOrQuantizedIntTensor
    %accuracy = irdl.base @stablehlo::@result_accuracy
    irdl.operands(operand: %operand)
    irdl.results(result: %result)
    irdl.attributes {"result_accuracy" = optional %accuracy}
    irdlvm.rule "ods.same_shape([operand, result])"
        {message = "requires the same shape for all operands and results"}
  }
}
