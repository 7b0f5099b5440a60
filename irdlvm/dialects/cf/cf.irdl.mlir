irdl.dialect @cf attributes {irdlvm.properties, irdlvm.summary = "Branches between blocks"} {
  irdl.operation @assert attributes {
      irdlvm.summary = "Stops the program with a message unless the condition holds",
      irdlvm.effects = {write = []},
      irdlvm.format = "$arg `,` $msg attr-dict"} {
    %i1 = irdl.is i1
    %message = irdl.base "#builtin.string"
    irdl.operands(arg: %i1)
    irdl.attributes {"msg" = %message}
  }

  irdl.operation @br attributes {
      irdlvm.summary = "Jumps to a block",
      irdlvm.traits = ["terminator", "pure", "branch_like"],
      irdlvm.format = "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict"} {
    %type = irdl.any
    %passed = irdlvm.sequence(%type)
    irdl.operands(destOperands: variadic %passed)
    irdlvm.successors(dest: %passed)
  }

  irdl.operation @cond_br attributes {
      irdlvm.summary = "Jumps to one of two blocks",
      irdlvm.traits = ["terminator", "pure", "branch_like"],
      irdlvm.format = "$condition (`weights` `(` $branch_weights^ `)`)? `,` $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,` $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict"} {
    %i1 = irdl.is i1
    %type = irdl.any
    %if_true = irdlvm.sequence(%type)
    %if_false = irdlvm.sequence(%type)

    %i32 = irdl.is i32
    %array = irdl.parametric "#builtin.dense_array"<%i32>
    %zero = irdl.is 0
    %two = irdl.is 2
    %count = irdl.any_of(%zero, %two)
    %one_per_branch = irdlvm.length(%count)
    %zeros = irdl.is array<i32: 0, 0>
    %some_weight = irdlvm.not(%zeros)
    %weights = irdl.all_of(%array, %one_per_branch, %some_weight)

    irdl.operands(condition: %i1, trueDestOperands: variadic %if_true,
                  falseDestOperands: variadic %if_false)
    irdl.attributes {"branch_weights" = optional %weights}
    irdlvm.successors(trueDest: %if_true, falseDest: %if_false)
  }

  // `case_operand_segments` shares out `caseOperands` among the cases; the verifier checks that.
  irdl.operation @switch attributes {
      irdlvm.summary = "Jumps to the block of the case that equals an integer",
      irdlvm.traits = ["terminator", "pure", "branch_like"],
      irdlvm.verifier = "cf.switch",
      irdlvm.format = "$flag `:` type($flag) `,` `[` `\\n` custom<SwitchCases>(ref(type($flag)), $defaultDestination, $defaultOperands, $case_values, $caseDestinations, $caseOperands, $case_operand_segments) `]` attr-dict"} {
    %flag = irdl.base "!builtin.integer"
    %type = irdl.any
    %by_default = irdlvm.sequence(%type)
    %types = irdlvm.each(%type)
    %flags = irdlvm.element(%flag)
    %values = irdl.parametric "#builtin.dense_int_or_fp_elements"<%flags>
    %i32 = irdl.is i32
    %segments = irdl.parametric "#builtin.dense_array"<%i32>
    irdl.operands(flag: %flag, defaultOperands: variadic %by_default, caseOperands: variadic %types)
    irdl.attributes {"case_values" = optional %values, "case_operand_segments" = %segments}
    irdlvm.successors(defaultDestination: %by_default, caseDestinations: variadic %types)
  }
}
