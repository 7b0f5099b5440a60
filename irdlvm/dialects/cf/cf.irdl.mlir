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
      irdlvm.interfaces = ["BranchOpInterface"],
      irdlvm.format = "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict"} {
    %type = irdl.any
    %passed = irdlvm.sequence(%type)
    irdl.operands(destOperands: variadic %passed)
    irdlvm.successors(dest: %passed)
  }

  irdl.operation @cond_br attributes {
      irdlvm.summary = "Jumps to one of two blocks",
      irdlvm.traits = ["terminator", "pure", "branch_like"],
      irdlvm.interfaces = ["BranchOpInterface", "WeightedBranchOpInterface"],
      irdlvm.format = "$condition (`weights` `(` $branch_weights^ `)`)? `,` $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,` $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict"} {
    %i1 = irdl.is i1
    %type = irdl.any
    %if_true = irdlvm.sequence(%type)
    %if_false = irdlvm.sequence(%type)
    %i32 = irdl.is i32
    %weights = irdl.parametric "#builtin.dense_array"<%i32>
    irdl.operands(condition: %i1, trueDestOperands: variadic %if_true,
                  falseDestOperands: variadic %if_false)
    irdl.attributes {"branch_weights" = optional %weights}
    irdlvm.successors(trueDest: %if_true, falseDest: %if_false)
    irdlvm.rule [
      "if branch_weights:",
      "    assert len(branch_weights) == 2, f'expects number of branch weights to match number of successors: {len(branch_weights)} vs 2'",
      "    assert any(branch_weights), 'branch weights cannot all be zero'"]
  }

  // `case_operand_segments` shares out `caseOperands` among the cases.
  irdl.operation @switch attributes {
      irdlvm.summary = "Jumps to the block of the case that equals an integer",
      irdlvm.traits = ["terminator", "pure", "branch_like"],
      irdlvm.interfaces = ["BranchOpInterface"],
      irdlvm.format = "$flag `:` type($flag) `,` `[` `\\n` custom<SwitchCases>(ref(type($flag)), $defaultDestination, $defaultOperands, $case_values, $caseDestinations, $caseOperands, $case_operand_segments) `]` attr-dict"} {
    %flag = irdl.base "!builtin.integer"
    %type = irdl.any
    %by_default = irdlvm.sequence(%type)
    %types = irdlvm.each(%type)
    %values = irdl.base "#builtin.dense_int_or_fp_elements"
    %i32 = irdl.is i32
    %segments = irdl.parametric "#builtin.dense_array"<%i32>
    irdl.operands(flag: %flag, defaultOperands: variadic %by_default, caseOperands: variadic %types)
    irdl.attributes {"case_values" = optional %values, "case_operand_segments" = %segments}
    irdlvm.successors(defaultDestination: %by_default, caseDestinations: variadic %types)
    irdlvm.rule [
      "count = 0",
      "if case_values != None:",
      "    assert case_values.type.element == flag, f\"'flag' type ('{flag}') should match case value type ('{case_values.type.element}')\"",
      "    count = prod(case_values.type.shape)",
      "assert count == len(caseDestinations), f'number of case values ({count}) should match number of case destinations ({len(caseDestinations)})'",
      "assert sum(case_operand_segments) == len(caseOperands), f\"caseOperands count ({len(caseOperands)}) does not match with the total size ({sum(case_operand_segments)}) specified in attribute 'case_operand_segments'\"",
      "assert len(case_operand_segments) >= count and all(size >= 0 for size in case_operand_segments), f\"'case_operand_segments' must share out {len(caseOperands)} operands among {count} cases\"",
      "start = 0",
      "for i in range(count):",
      "    passed = caseOperands[start : start + case_operand_segments[i]]",
      "    if passed != types(caseDestinations[i].arguments):",
      "        ods.passes(i + 1, passed, caseDestinations[i])",
      "    start += len(passed)"]
  }
}
