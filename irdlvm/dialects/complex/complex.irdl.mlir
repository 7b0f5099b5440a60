#unary = "$complex (`fastmath` `` $fastmath^)? attr-dict `:` type($complex)"
#binary = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"
#comparison = "$lhs `,` $rhs attr-dict `:` type($lhs)"

irdl.dialect @complex attributes {
    irdlvm.properties,
    irdlvm.summary = "Complex arithmetic",
    irdlvm.formats = {
      ComplexNumber = [
        "($real, $imaginary)",
        "`` `:` `` type($real) untyped($real, type($real)) `,` untyped($imaginary, type($real))"]}} {
  irdl.attribute @number attributes {
      irdlvm.summary = "A complex number: two floats of one type",
      irdlvm.format = "`<` custom<ComplexNumber>($real, $imaginary) `>` self-type(build<!builtin.complex>(type_of($real)))"} {
    %type = irdl.any
    %real = irdl.parametric "#builtin.float"<%type>
    %imaginary = irdl.parametric "#builtin.float"<%type>
    irdl.parameters(real: %real, imaginary: %imaginary)
  }

  // Putting together and taking apart

  irdl.operation @constant attributes {
      irdlvm.summary = "A complex constant, from its real and imaginary parts",
      irdlvm.result_names = ["cst"],
      irdlvm.traits = ["pure", "constant_like"],
      irdlvm.format = "$value attr-dict `:` type($complex)"} {
    %element = irdl.any
    %t = irdl.parametric "builtin.complex"<%element>
    %integer = irdl.base "#builtin.integer"
    %float = irdl.base "#builtin.float"
    %number = irdl.any_of(%integer, %float)
    %typed = irdlvm.type_of(%element)
    %part = irdl.all_of(%number, %typed)
    %parts = irdlvm.each(%part)
    %two = irdl.is 2
    %pair = irdlvm.length(%two)
    %value = irdl.all_of(%parts, %pair)
    irdl.results(complex: %t)
    irdl.attributes {"value" = %value}
  }

  irdl.operation @create attributes {
      irdlvm.summary = "A complex number from its real and imaginary parts",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$real `,` $imaginary attr-dict `:` type($complex)"} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    irdl.operands(real: %float, imaginary: %float)
    irdl.results(complex: %t)
  }

  irdl.operation @re attributes {
      irdlvm.summary = "The real part",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(complex: %t)
    irdl.results(real: %float)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @im attributes {
      irdlvm.summary = "The imaginary part",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(complex: %t)
    irdl.results(imaginary: %float)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @abs attributes {
      irdlvm.summary = "The distance from zero",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(complex: %t)
    irdl.results(result: %float)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @angle attributes {
      irdlvm.summary = "The angle from the positive real axis",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(complex: %t)
    irdl.results(result: %float)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @bitcast attributes {
      irdlvm.summary = "The same bits, between a complex number and a scalar as wide",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$operand attr-dict `:` type($operand) `to` type($result)"} {
    %from = irdl.any
    %to = irdl.any
    irdl.operands(operand: %from)
    irdl.results(result: %to)
    irdlvm.rule [
      "if operand != result:",
      "    pair, scalar = (operand, result) if isa(operand, '!builtin.complex') else (result, operand)",
      "    fits = isa(pair, '!builtin.complex') and isa(scalar, '!builtin.integer', 'float')",
      "    assert fits, f\"requires a complex type on one side and an integer or float on the other, but got '{operand}' to '{result}'\"",
      "    assert 2 * pair.parameters[0].width == scalar.width, f\"casting bitwidths do not match: expected types of one width, but got '{operand}' to '{result}'\""]
  }

  // Functions of two operands

  irdl.operation @add attributes {
      irdlvm.summary = "Sum",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @sub attributes {
      irdlvm.summary = "Difference",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @mul attributes {
      irdlvm.summary = "Product",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @div attributes {
      irdlvm.summary = "Quotient",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @pow attributes {
      irdlvm.summary = "A complex number to a complex power",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @atan2 attributes {
      irdlvm.summary = "Inverse tangent of lhs over rhs",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @powi attributes {
      irdlvm.summary = "A complex number to a signed integer power",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result) `,` type($rhs)"} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %power = irdlvm.class "signless_integer"
    %fastmath = irdl.base "#arith.fastmath"
    irdl.operands(lhs: %t, rhs: %power)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = optional %fastmath}
  }

  irdl.operation @eq attributes {
      irdlvm.summary = "Whether both parts are equal",
      irdlvm.traits = ["pure"], irdlvm.format = #comparison} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %i1 = irdl.is i1
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %i1)
  }

  irdl.operation @neq attributes {
      irdlvm.summary = "Whether either part differs",
      irdlvm.traits = ["pure"], irdlvm.format = #comparison} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %i1 = irdl.is i1
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %i1)
  }

  // Functions of one operand

  irdl.operation @neg attributes {
      irdlvm.summary = "Both parts negated",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(complex: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @conj attributes {
      irdlvm.summary = "The imaginary part negated",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(complex: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @sign attributes {
      irdlvm.summary = "The number over its distance from zero",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(complex: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @sqrt attributes {
      irdlvm.summary = "Square root",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(complex: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @rsqrt attributes {
      irdlvm.summary = "One over the square root",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(complex: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @exp attributes {
      irdlvm.summary = "e to a power",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(complex: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @expm1 attributes {
      irdlvm.summary = "e to a power, minus one",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(complex: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @log attributes {
      irdlvm.summary = "Logarithm to base e",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(complex: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @log1p attributes {
      irdlvm.summary = "Logarithm to base e of one more than the operand",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(complex: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @sin attributes {
      irdlvm.summary = "Sine",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(complex: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @cos attributes {
      irdlvm.summary = "Cosine",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(complex: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @tan attributes {
      irdlvm.summary = "Tangent",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(complex: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @tanh attributes {
      irdlvm.summary = "Hyperbolic tangent",
      irdlvm.traits = ["pure"], irdlvm.format = #unary} {
    %float = irdlvm.class "float"
    %t = irdl.parametric "builtin.complex"<%float>
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(complex: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }
}
