irdl.dialect @scf attributes {
    irdlvm.properties, irdlvm.summary = "Loops and conditionals that hold their bodies as regions"} {
  irdlvm.define [
    "def yielded(region):",
    "    return types(region.blocks[0].terminator.operands)",

    "def check_yields(region, results):",
    "    for block in region.blocks:",
    "        last = block.terminator",
    "        if isa(last, 'scf.yield') and types(last.operands) != results:",
    "            ods.flows('Operation scf.yield', 'parent', types(last.operands), results)"]

  irdl.operation @yield attributes {
      irdlvm.summary = "Ends a region and hands values to the operation that holds it",
      irdlvm.traits = ["terminator", "pure", "return_like"],
      irdlvm.interfaces = ["RegionBranchTerminatorOpInterface"],
      irdlvm.parents = ["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"],
      irdlvm.format = "attr-dict ($results^ `:` type($results))?"} {
    %type = irdl.any
    %types = irdlvm.each(%type)
    irdl.operands(results: variadic %types)
  }

  irdl.operation @for attributes {
      irdlvm.summary = "A counting loop that carries values from one turn to the next",
      irdlvm.traits = ["recursive_memory_effects", "region_branch"],
      irdlvm.interfaces = ["AutomaticAllocationScope", "ConditionallySpeculatable", "LoopLikeOpInterface", "RegionBranchOpInterface"],
      irdlvm.implicit_terminator = "scf.yield",
      irdlvm.format = "(`unsigned` $unsignedCmp^)? custom<Argument>(ref(type($lowerBound))) `=` $lowerBound `to` $upperBound `step` $step (`iter_args` `` custom<Assignments>($initArgs, ref(type($results)))^ custom<ArrowTypeList>(type($results)))? custom<TypeOr>(\":\", type($lowerBound), \"index\") $region attr-dict"} {
    %signless = irdlvm.class "signless_integer"
    %index = irdl.is index
    %counter = irdl.any_of(%signless, %index)
    %type = irdl.any
    %carried = irdlvm.sequence(%type)
    %unit = irdl.is unit
    %yield = irdlvm.named "scf.yield"
    %body = irdl.region with size 1
    irdl.operands(lowerBound: %counter, upperBound: %counter, step: %counter,
                  initArgs: variadic %carried)
    irdl.results(results: variadic %carried)
    irdl.attributes {"unsignedCmp" = optional %unit}
    irdl.regions(region: %body)
    irdlvm.require "terminator.region"(%yield) {message = "expects regions to end with 'scf.yield'"}
    irdlvm.rule [
      "arguments = types(region.blocks[0].arguments)",
      "assert arguments and arguments[0] == lowerBound, f\"expected induction variable to be same type as bounds and step: '{lowerBound}'\"",
      "if arguments[1:] != results or yielded(region) != results:",
      "    ods.loop_like(initArgs, arguments[1:], yielded(region))",
      "    ods.flows('Operation scf.yield', 'Region #0', yielded(region), arguments[1:])"]
  }

  irdl.operation @if attributes {
      irdlvm.summary = "Runs one of two regions",
      irdlvm.traits = ["single_block", "recursive_memory_effects", "region_branch"],
      irdlvm.interfaces = ["RecursivelySpeculatable", "RegionBranchOpInterface"],
      irdlvm.implicit_terminator = "scf.yield",
      irdlvm.format = "$condition custom<ArrowTypeList>(type($results)) $thenRegion (`else` $elseRegion^)? attr-dict"} {
    %i1 = irdl.is i1
    %type = irdl.any
    %results = irdlvm.sequence(%type)
    %yield = irdlvm.named "scf.yield"
    %then = irdl.region() with size 1
    %else = irdl.region()
    irdl.operands(condition: %i1)
    irdl.results(results: variadic %results)
    irdl.regions(thenRegion: %then, elseRegion: %else)
    irdlvm.require "terminator.thenRegion"(%yield)
        {message = "expects regions to end with 'scf.yield'"}
    irdlvm.require "terminator.elseRegion"(%yield)
        {message = "expects regions to end with 'scf.yield'"}
    irdlvm.rule [
      "assert elseRegion.blocks or not results, 'must have an else block if defining values'",
      "check_yields(thenRegion, results)",
      "check_yields(elseRegion, results)"]
  }

  irdl.operation @while attributes {
      irdlvm.summary = "A loop whose first region decides whether the second runs again",
      irdlvm.traits = ["recursive_memory_effects", "region_branch", "may_not_terminate"],
      irdlvm.interfaces = ["LoopLikeOpInterface", "RegionBranchOpInterface"],
      irdlvm.format = "custom<Assignments>($inits, ref(type($inits))) `:` functional-type($inits, $results) $before `do` $after attr-dict-with-keyword"} {
    %type = irdl.any
    %carried = irdlvm.sequence(%type)
    %results = irdlvm.sequence(%type)
    %condition = irdlvm.named "scf.condition"
    %yield = irdlvm.named "scf.yield"
    %before = irdl.region with size 1
    %after = irdl.region with size 1
    irdl.operands(inits: variadic %carried)
    irdl.results(results: variadic %results)
    irdl.regions(before: %before, after: %after)
    irdlvm.require "terminator.before"(%condition)
        {message = "expects the 'before' region to terminate with 'scf.condition'"}
    irdlvm.require "terminator.after"(%yield)
        {message = "expects the 'after' region to terminate with 'scf.yield'"}
    irdlvm.rule [
      "carried, passed = types(before.blocks[0].arguments), yielded(before)[1:]",
      "ods.flows('parent', 'Region #0', inits, carried)",
      "ods.flows('Operation scf.condition', 'parent', passed, results)",
      "ods.flows('Operation scf.condition', 'Region #1', passed, types(after.blocks[0].arguments))",
      "ods.flows('Operation scf.yield', 'Region #0', yielded(after), carried)"]
  }

  irdl.operation @condition attributes {
      irdlvm.summary = "Passes values to the body of a while loop, or out of it when false",
      irdlvm.traits = ["terminator", "pure", "return_like"],
      irdlvm.interfaces = ["RegionBranchTerminatorOpInterface"],
      irdlvm.parents = ["scf.while"],
      irdlvm.format = "`(` $condition `)` attr-dict ($args^ `:` type($args))?"} {
    %i1 = irdl.is i1
    %type = irdl.any
    %passed = irdlvm.each(%type)
    irdl.operands(condition: %i1, args: variadic %passed)
  }

  irdl.operation @index_switch attributes {
      irdlvm.summary = "Runs the region of the case that equals an index",
      irdlvm.traits = ["recursive_memory_effects", "region_branch"],
      irdlvm.interfaces = ["RegionBranchOpInterface"],
      irdlvm.implicit_terminator = "scf.yield",
      irdlvm.format = "$arg attr-dict (`->` type($results)^)? custom<RegionCases>($cases, $caseRegions) `\\n` `` `default` $defaultRegion"} {
    %index = irdl.is index
    %type = irdl.any
    %results = irdlvm.sequence(%type)
    %i64 = irdl.is i64
    %cases = irdl.parametric "#builtin.dense_array"<%i64>
    %yield = irdlvm.named "scf.yield"
    %default = irdl.region with size 1
    %case = irdl.region with size 1
    irdl.operands(arg: %index)
    irdl.results(results: variadic %results)
    irdl.attributes {"cases" = %cases}
    irdl.regions(defaultRegion: %default, caseRegions: variadic %case)
    irdlvm.require "terminator.defaultRegion"(%yield)
        {message = "expects regions to end with 'scf.yield'"}
    irdlvm.require "terminator.caseRegions"(%yield)
        {message = "expects regions to end with 'scf.yield'"}
    irdlvm.rule [
      "assert len(cases) == len(caseRegions), f'has {len(caseRegions)} case regions but {len(cases)} case values'",
      "if not distinct(cases):",
      "    ordered = sorted(cases)",
      "    for i in range(1, len(ordered)):",
      "        assert ordered[i] != ordered[i - 1], f'has duplicate case value: {ordered[i]}'",
      "for number, region in enumerate([defaultRegion] + caseRegions):",
      "    if yielded(region) != results:",
      "        check_case(self, number - 1, region.blocks[0].terminator)"]
  }

  irdlvm.define [
    "def check_case(switch, number, last):",
    "    found, wanted = types(last.operands), types(switch.results)",
    "    name, position = ('default region', '') if number < 0 else ('case region #', number)",
    "    assert len(found) == len(wanted), (switch, f'expected each region to return {len(wanted)} values, but {name}{position} returns {len(found)}', last, 'see yield operation here')",
    "    for i in range(len(wanted)):",
    "        assert found[i] == wanted[i], (switch, f\"expected result #{i} of each region to be '{wanted[i]}'\", last, f\"{name}{position} returns '{found[i]}' here\")"]

  // Its blocks may end in any terminator, and only the yields give its results.
  irdl.operation @execute_region attributes {
      irdlvm.summary = "Runs a region of any number of blocks once",
      irdlvm.traits = ["recursive_memory_effects", "region_branch"],
      irdlvm.interfaces = ["RegionBranchOpInterface"],
      irdlvm.format = "custom<ArrowTypes>(type($results)) (`no_inline` $no_inline^)? $region attr-dict"} {
    %type = irdl.any
    %results = irdlvm.each(%type)
    %unit = irdl.is unit
    %body = irdl.region
    irdl.results(results: variadic %results)
    irdl.attributes {"no_inline" = optional %unit}
    irdl.regions(region: %body)
    irdlvm.rule [
      "assert region.blocks, 'region needs to have at least one block'",
      "assert not region.blocks[0].arguments, 'region cannot have any arguments'",
      "check_yields(region, results)"]
  }

  irdl.operation @parallel attributes {
      irdlvm.bytecode = ["unsignedCmp: discardable"],
      irdlvm.summary = "A nest of loops whose turns may run in any order, with reductions",
      irdlvm.traits = ["recursive_memory_effects"],
      irdlvm.interfaces = ["AutomaticAllocationScope", "HasParallelRegion", "LoopLikeOpInterface", "RegionBranchOpInterface"],
      irdlvm.implicit_terminator = "scf.reduce",
      irdlvm.format = "(`unsigned` $unsignedCmp^)? custom<IndexArguments>() `=` ` ` `(` $lowerBound `)` `to` ` ` `(` $upperBound `)` `step` ` ` `(` $step `)` (`init` ` ` `(` $initVals^ `)`)? custom<ArrowTypes>(type($results)) region<shown>($region) attr-dict"} {
    %index = irdl.is index
    %dimensions = irdlvm.sequence(%index)
    %type = irdl.any
    %reduced = irdlvm.sequence(%type)
    %reduce = irdlvm.named "scf.reduce"
    %unit = irdl.is unit
    %body = irdl.region with size 1
    irdl.operands(lowerBound: variadic %dimensions, upperBound: variadic %dimensions,
                  step: variadic %dimensions, initVals: variadic %reduced)
    irdl.results(results: variadic %reduced)
    irdl.attributes {"unsignedCmp" = optional %unit}
    irdl.regions(region: %body)
    irdlvm.require "terminator.region"(%reduce)
        {message = "expects body to terminate with 'scf.reduce'"}
    irdlvm.rule [
      "assert step, 'needs at least one tuple element for lowerBound, upperBound and step'",
      "for value in values(step):",
      "    size = ods.constant_integer(value)",
      "    assert size == None or size > 0, f'constant step operand must be positive, but got {int(size)}'",
      "counters, reduce = types(region.blocks[0].arguments), region.blocks[0].terminator",
      "assert len(counters) == len(step), f'expects the same number of induction variables: {len(counters)} as bound and step values: {len(step)}'",
      "assert counters == step, 'expects arguments for the induction variable to be of index type'",
      "reduced, count = types(reduce.operands), len(reduce.regions)",
      "assert count == len(results), f'expects number of results: {len(results)} to be the same as number of reductions: {count}'",
      "for i in range(min(count, len(reduced))):",
      "    assert reduced[i] == results[i], (reduce, f\"expects type of {i}-th reduction operand: '{reduced[i]}' to be the same as the {i}-th result type: '{results[i]}'\")"]
  }

  irdl.operation @reduce attributes {
      irdlvm.summary = "Ends a parallel loop, with a region that combines each value across turns",
      irdlvm.traits = ["terminator", "recursive_memory_effects"],
      irdlvm.interfaces = ["RegionBranchTerminatorOpInterface"],
      irdlvm.parents = ["scf.parallel"],
      irdlvm.format = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict"} {
    %type = irdl.any
    %types = irdlvm.each(%type)
    %return = irdlvm.named "scf.reduce.return"
    %reduction = irdl.region with size 1
    irdl.operands(operands: variadic %types)
    irdl.regions(reductions: variadic %reduction)
    irdlvm.require "terminator.reductions"(%return)
        {message = "reduction bodies must be terminated with an 'scf.reduce.return' op"}
    irdlvm.rule [
      "assert len(reductions) == len(operands), f'expects number of reduction regions: {len(reductions)} to be the same as number of reduction operands: {len(operands)}'",
      "for i in range(len(operands)):",
      "    found = types(reductions[i].blocks[0].arguments)",
      "    assert found == [operands[i]] * 2, f\"expected two block arguments with type '{operands[i]}' in the {i}-th reduction region, but got {found}\""]
  }

  irdl.operation @reduce.return attributes {
      irdlvm.summary = "Ends a reduction with the combined value",
      irdlvm.traits = ["terminator", "pure"],
      irdlvm.parents = ["scf.reduce"],
      irdlvm.format = "$result attr-dict `:` type($result)"} {
    %type = irdl.any
    irdl.operands(result: %type)
    irdlvm.rule [
      "arguments = types(self.block.arguments)",
      "assert not arguments or result == arguments[0], f\"must have type '{arguments[0]}' (the type of the reduction inputs), but got '{result}'\""]
  }

  irdlvm.constraint @device_mapping attributes {irdlvm.summary = "a device mapping"} {
    %mapping = irdlvm.holds "not isa(self, '#builtin.opaque') and (has_trait(self, 'DeviceMappingAttrInterface') or has_trait(self, 'DeviceMaskingAttrInterface'))"
    irdlvm.yield %mapping
  }

  // A static bound holds the least i64 wherever an operand gives the value.
  irdl.operation @forall attributes {
      irdlvm.summary = "A nest of loops with a thread for each turn, which fill shared tensors",
      irdlvm.traits = ["recursive_memory_effects"],
      irdlvm.interfaces = ["AutomaticAllocationScope", "DestinationStyleOpInterface", "HasParallelRegion", "LoopLikeOpInterface", "RegionBranchOpInterface"],
      irdlvm.implicit_terminator = "scf.forall.in_parallel",
      irdlvm.format = "custom<IndexArguments>() custom<LoopBounds>($dynamicLowerBound, $dynamicUpperBound, $dynamicStep, $staticLowerBound, $staticUpperBound, $staticStep) (`shared_outs` `` custom<Assignments>($outputs, ref(type($results)))^ custom<ArrowTypeList>(type($results)))? $region attr-dict"} {
    %index = irdl.is index
    %tensor = irdl.base "!builtin.tensor"
    %outputs = irdlvm.sequence(%tensor)
    %i64 = irdl.is i64
    %lower = irdl.parametric "#builtin.dense_array"<%i64>
    %upper = irdl.parametric "#builtin.dense_array"<%i64>
    %step = irdl.parametric "#builtin.dense_array"<%i64>
    %entry = irdlvm.use @device_mapping
    %mapping = irdlvm.each(%entry)
        {irdlvm.message = "attribute 'mapping' failed to satisfy constraint: Device Mapping array attribute"}
    %in_parallel = irdlvm.named "scf.forall.in_parallel"
    %body = irdl.region with size 1
    irdl.operands(dynamicLowerBound: variadic %index, dynamicUpperBound: variadic %index,
                  dynamicStep: variadic %index, outputs: variadic %outputs)
    irdl.results(results: variadic %outputs)
    irdl.attributes {
      "staticLowerBound" = %lower, "staticUpperBound" = %upper, "staticStep" = %step,
      "mapping" = optional %mapping}
    irdl.regions(region: %body)
    irdlvm.require "terminator.region"(%in_parallel)
        {message = "expects regions to end with 'scf.forall.in_parallel'"}
    irdlvm.rule [
      "rank, arguments = len(staticLowerBound), types(region.blocks[0].arguments)",
      "assert len(arguments) == rank + len(outputs), f'region expects {rank + len(outputs)} arguments, but has {len(arguments)}'",
      "for i in range(rank):",
      "    assert isa(arguments[i], '!builtin.index'), f\"expects {i}-th block argument to be an index, but got '{arguments[i]}'\"",
      "for i in range(len(outputs)):",
      "    assert arguments[rank + i] == outputs[i], f\"type mismatch between {i}-th output and corresponding block argument: '{outputs[i]}' and '{arguments[rank + i]}'\""]
    irdlvm.rule [
      "rank = len(staticLowerBound)",
      "if mapping:",
      "    masks = sum(has_trait(entry, 'DeviceMaskingAttrInterface') for entry in mapping)",
      "    assert len(mapping) - masks == rank, f'mapping attribute size must match op rank {rank}, but got {len(mapping) - masks}'",
      "    assert masks <= 1, '\"mapping\" supports at most one device masking attribute'",
      "ods.mixed_list('lower bound', rank, staticLowerBound, len(dynamicLowerBound))",
      "ods.mixed_list('upper bound', rank, staticUpperBound, len(dynamicUpperBound))",
      "ods.mixed_list('step', rank, staticStep, len(dynamicStep))"]
  }

  irdl.operation @forall.in_parallel attributes {
      irdlvm.summary = "Ends a forall loop with each thread's writes to the shared tensors",
      irdlvm.traits = ["terminator", "pure", "no_terminator", "single_block", "graph_region"],
      irdlvm.interfaces = ["InParallelOpInterface"],
      irdlvm.parents = ["scf.forall"],
      irdlvm.format = "$region attr-dict"} {
    %writes = irdl.region with size 1
    irdl.regions(region: %writes)
    irdlvm.rule [
      "shared = self.block.arguments[len(self.parent.attributes['staticLowerBound']):]",
      "for write in region.blocks[0].operations:",
      "    assert has_trait(write, 'ParallelCombiningOpInterface'), f\"expected only ParallelCombiningOpInterface ops, but got '{write.name}'\"",
      "    if not isa(write, 'tensor.parallel_insert_slice'):",
      "        undecided('only C++ knows what an operation of another kind writes to')",
      "    assert write.operands[1] in shared, (write, 'may only insert into an output block argument')"]
  }
}
