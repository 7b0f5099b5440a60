#unary = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"
#binary = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"
// MLIR 22 has these flags in the dictionary, and MLIR 24 only as a clause. Both are read. An
// operation that has any is printed in generic form, which both read.
#test = "$operand (`fastmath` `` $fastmath^ custom<NeverPrinted>())? attr-dict `:` type($operand)"
#integer_unary = "$operand attr-dict `:` type($result)"

irdl.dialect @math attributes {
    irdlvm.properties,
    irdlvm.formats = {NeverPrinted = "() set(_, 'unit')"},
    irdlvm.summary = "Mathematical functions of scalars, vectors and tensors"} {
  // Functions of one float

  irdl.operation @absf attributes {
      irdlvm.summary = "A float without its sign",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @ceil attributes {
      irdlvm.summary = "Rounds up to a whole number",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @floor attributes {
      irdlvm.summary = "Rounds down to a whole number",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @trunc attributes {
      irdlvm.summary = "Rounds toward zero to a whole number",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @round attributes {
      irdlvm.summary = "The nearest whole number, ties away from zero",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @roundeven attributes {
      irdlvm.summary = "The nearest whole number, ties to even",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @sqrt attributes {
      irdlvm.summary = "Square root",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @rsqrt attributes {
      irdlvm.summary = "One over the square root",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @cbrt attributes {
      irdlvm.summary = "Cube root",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @exp attributes {
      irdlvm.summary = "e to a power",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @exp2 attributes {
      irdlvm.summary = "2 to a power",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @expm1 attributes {
      irdlvm.summary = "e to a power, minus one",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @log attributes {
      irdlvm.summary = "Logarithm to base e",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @log2 attributes {
      irdlvm.summary = "Logarithm to base 2",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @log10 attributes {
      irdlvm.summary = "Logarithm to base 10",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @log1p attributes {
      irdlvm.summary = "Logarithm to base e of one more than the operand",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @sin attributes {
      irdlvm.summary = "Sine",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @cos attributes {
      irdlvm.summary = "Cosine",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @tan attributes {
      irdlvm.summary = "Tangent",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @asin attributes {
      irdlvm.summary = "Inverse sine",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @acos attributes {
      irdlvm.summary = "Inverse cosine",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @atan attributes {
      irdlvm.summary = "Inverse tangent",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @sinh attributes {
      irdlvm.summary = "Hyperbolic sine",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @cosh attributes {
      irdlvm.summary = "Hyperbolic cosine",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @tanh attributes {
      irdlvm.summary = "Hyperbolic tangent",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @asinh attributes {
      irdlvm.summary = "Inverse hyperbolic sine",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @acosh attributes {
      irdlvm.summary = "Inverse hyperbolic cosine",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @atanh attributes {
      irdlvm.summary = "Inverse hyperbolic tangent",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @erf attributes {
      irdlvm.summary = "The error function",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @erfc attributes {
      irdlvm.summary = "One minus the error function",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @sincos attributes {
      irdlvm.summary = "Sine and cosine at once",
      irdlvm.result_names = ["sin", "cos"],
      irdlvm.traits = ["pure"],
      irdlvm.format = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)"} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(sin: %t, cos: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  // Functions of several operands

  irdl.operation @atan2 attributes {
      irdlvm.summary = "The angle of the point whose y is lhs and whose x is rhs",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @copysign attributes {
      irdlvm.summary = "The size of lhs with the sign of rhs",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @powf attributes {
      irdlvm.summary = "A float to a float power",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @fpowi attributes {
      irdlvm.summary = "A float to a signed integer power",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)"} {
    %shape = irdl.any
    %floats = irdlvm.use @arith::@floats
    %t_shape = irdlvm.shape(%shape)
    %t = irdl.all_of(%floats, %t_shape)
    %signless = irdlvm.class "signless_integer"
    %index = irdl.is index
    %integer = irdl.any_of(%signless, %index)
    %power = irdlvm.use @arith::@shaped_as_or_tensor(%integer, %shape)
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(lhs: %t, rhs: %power)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
    irdlvm.rule "not isa(rhs, 'tensor') or ods.same_shape([lhs, rhs])"
        {message = "requires the same shape for all operands and results"}
    irdlvm.rule "not isa(rhs, 'tensor') or ods.elementwise([lhs, rhs], [result])"
  }

  irdl.operation @fma attributes {
      irdlvm.bytecode = ["roundingmode: discardable"],
      irdlvm.summary = "a * b + c, rounded once",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$a `,` $b `,` $c ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    %rounding = irdlvm.use @arith::@rounding_mode
    irdl.operands(a: %t, b: %t, c: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath, "roundingmode" = optional %rounding}
  }

  irdl.operation @clampf attributes {
      irdlvm.summary = "A float held within two bounds",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"} {
    %t = irdlvm.use @arith::@floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(value: %t, min: %t, max: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  // Kinds of float

  irdl.operation @isnan attributes {
      irdlvm.summary = "Whether a float is NaN",
      irdlvm.traits = ["pure"], irdlvm.format = #test} {
    %values = irdlvm.use @arith::@floats
    %shape = irdl.any
    %t_shape = irdlvm.shape(%shape)
    %t = irdl.all_of(%values, %t_shape)
    %mask = irdlvm.use @arith::@mask(%shape)
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %mask)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @isinf attributes {
      irdlvm.summary = "Whether a float is infinite",
      irdlvm.traits = ["pure"], irdlvm.format = #test} {
    %values = irdlvm.use @arith::@floats
    %shape = irdl.any
    %t_shape = irdlvm.shape(%shape)
    %t = irdl.all_of(%values, %t_shape)
    %mask = irdlvm.use @arith::@mask(%shape)
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %mask)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @isfinite attributes {
      irdlvm.summary = "Whether a float is neither infinite nor NaN",
      irdlvm.traits = ["pure"], irdlvm.format = #test} {
    %values = irdlvm.use @arith::@floats
    %shape = irdl.any
    %t_shape = irdlvm.shape(%shape)
    %t = irdl.all_of(%values, %t_shape)
    %mask = irdlvm.use @arith::@mask(%shape)
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %mask)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @isnormal attributes {
      irdlvm.summary = "Whether a float is finite and neither zero nor subnormal",
      irdlvm.traits = ["pure"], irdlvm.format = #test} {
    %values = irdlvm.use @arith::@floats
    %shape = irdl.any
    %t_shape = irdlvm.shape(%shape)
    %t = irdl.all_of(%values, %t_shape)
    %mask = irdlvm.use @arith::@mask(%shape)
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %mask)
    irdl.attributes {"fastmath" = %fastmath}
  }

  // Functions of integers

  irdl.operation @absi attributes {
      irdlvm.summary = "The magnitude of a signed integer",
      irdlvm.traits = ["pure"], irdlvm.format = #integer_unary} {
    %t = irdlvm.use @arith::@integers
    irdl.operands(operand: %t)
    irdl.results(result: %t)
  }

  irdl.operation @ctlz attributes {
      irdlvm.summary = "The number of zero bits above the highest one",
      irdlvm.traits = ["pure"], irdlvm.format = #integer_unary} {
    %t = irdlvm.use @arith::@integers
    irdl.operands(operand: %t)
    irdl.results(result: %t)
  }

  irdl.operation @cttz attributes {
      irdlvm.summary = "The number of zero bits below the lowest one",
      irdlvm.traits = ["pure"], irdlvm.format = #integer_unary} {
    %t = irdlvm.use @arith::@integers
    irdl.operands(operand: %t)
    irdl.results(result: %t)
  }

  irdl.operation @ctpop attributes {
      irdlvm.summary = "The number of one bits",
      irdlvm.traits = ["pure"], irdlvm.format = #integer_unary} {
    %t = irdlvm.use @arith::@integers
    irdl.operands(operand: %t)
    irdl.results(result: %t)
  }

  irdl.operation @ipowi attributes {
      irdlvm.summary = "A signed integer to a signed integer power",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$lhs `,` $rhs attr-dict `:` type($result)"} {
    %t = irdlvm.use @arith::@integers
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
  }
}
