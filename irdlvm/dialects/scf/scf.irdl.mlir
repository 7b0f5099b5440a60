irdl.dialect @scf attributes {
    irdlvm.properties, irdlvm.summary = "Loops and conditionals that hold their bodies as regions"} {
  irdl.operation @yield attributes {
      irdlvm.summary = "Ends a region and hands values to the operation that holds it",
      irdlvm.traits = ["terminator", "pure", "return_like"],
      irdlvm.parents = ["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"],
      irdlvm.format = "attr-dict ($results^ `:` type($results))?"} {
    %type = irdl.any
    %types = irdlvm.each(%type)
    irdl.operands(results: variadic %types)
  }

  irdl.operation @for attributes {
      irdlvm.summary = "A counting loop that carries values from one turn to the next",
      irdlvm.traits = ["recursive_memory_effects", "region_branch"],
      irdlvm.implicit_terminator = "scf.yield",
      irdlvm.format = "(`unsigned` $unsignedCmp^)? custom<Argument>(ref(type($lowerBound))) `=` $lowerBound `to` $upperBound `step` $step (`iter_args` `` custom<Assignments>($initArgs, ref(type($results)))^ custom<ArrowTypeList>(type($results)))? custom<TypeOr>(\":\", type($lowerBound), \"index\") $region attr-dict"} {
    %signless = irdlvm.class "signless_integer"
    %index = irdl.is index
    %counter = irdl.any_of(%signless, %index)
    %type = irdl.any
    %carried = irdlvm.sequence(%type)
    %unit = irdl.is unit
    %yield = irdlvm.named "scf.yield"
    %body = irdl.region(%counter, variadic %carried) with size 1
    irdl.operands(lowerBound: %counter, upperBound: %counter, step: %counter,
                  initArgs: variadic %carried)
    irdl.results(results: variadic %carried)
    irdl.attributes {"unsignedCmp" = optional %unit}
    irdl.regions(region: %body)
    irdlvm.require "terminator.region"(%yield) {message = "expects regions to end with 'scf.yield'"}
    irdlvm.require "terminator.region.operands"(%carried)
        {message = "must yield the values that it carries"}
  }

  irdl.operation @if attributes {
      irdlvm.summary = "Runs one of two regions",
      irdlvm.traits = ["single_block", "recursive_memory_effects", "region_branch"],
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
    irdlvm.require "terminator.thenRegion.operands"(%results) {message = "must yield its results"}
    irdlvm.require "terminator.elseRegion.operands"(%results) {message = "must yield its results"}

    // Only an else block binds %else_end, and nothing differs from a value that is not bound.
    %else_end = irdl.any
    %with_else = irdlvm.not(%else_end)
    %none = irdl.is []
    %covered = irdl.any_of(%none, %with_else)
    irdlvm.require "terminator.elseRegion"(%else_end)
    irdlvm.require "self.results"(%covered) {message = "must have an else block if defining values"}
  }

  irdl.operation @while attributes {
      irdlvm.summary = "A loop whose first region decides whether the second runs again",
      irdlvm.traits = ["recursive_memory_effects", "region_branch", "may_not_terminate"],
      irdlvm.format = "custom<Assignments>($inits, ref(type($inits))) `:` functional-type($inits, $results) $before `do` $after attr-dict-with-keyword"} {
    %type = irdl.any
    %carried = irdlvm.sequence(%type)
    %results = irdlvm.sequence(%type)
    %condition = irdlvm.named "scf.condition"
    %yield = irdlvm.named "scf.yield"
    %before = irdl.region(variadic %carried) with size 1
    %after = irdl.region(variadic %results) with size 1
    irdl.operands(inits: variadic %carried)
    irdl.results(results: variadic %results)
    irdl.regions(before: %before, after: %after)
    irdlvm.require "terminator.before"(%condition)
        {message = "expects the 'before' region to terminate with 'scf.condition'"}
    irdlvm.require "terminator.after"(%yield)
        {message = "expects the 'after' region to terminate with 'scf.yield'"}
    irdlvm.require "terminator.after.operands"(%carried)
        {message = "must yield the values that it carries"}
  }

  irdl.operation @condition attributes {
      irdlvm.summary = "Passes values to the body of a while loop, or out of it when false",
      irdlvm.traits = ["terminator", "pure", "return_like"],
      irdlvm.parents = ["scf.while"],
      irdlvm.format = "`(` $condition `)` attr-dict ($args^ `:` type($args))?"} {
    %i1 = irdl.is i1
    %type = irdl.any
    %passed = irdlvm.sequence(%type)
    irdl.operands(condition: %i1, args: variadic %passed)
    irdlvm.require "parent.results"(%passed) {message = "must pass the results of the loop"}
  }

  irdl.operation @index_switch attributes {
      irdlvm.summary = "Runs the region of the case that equals an index",
      irdlvm.traits = ["recursive_memory_effects", "region_branch"],
      irdlvm.implicit_terminator = "scf.yield",
      irdlvm.verifier = "scf.index_switch",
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
    irdlvm.require "terminator.defaultRegion.operands"(%results)
        {message = "must yield its results"}
    irdlvm.require "terminator.caseRegions.operands"(%results) {message = "must yield its results"}
  }

  // Its blocks may end in any terminator, so the verifier picks out the yields.
  irdl.operation @execute_region attributes {
      irdlvm.summary = "Runs a region of any number of blocks once",
      irdlvm.traits = ["recursive_memory_effects", "region_branch"],
      irdlvm.verifier = "scf.execute_region",
      irdlvm.format = "custom<ArrowTypes>(type($results)) (`no_inline` $no_inline^)? $region attr-dict"} {
    %type = irdl.any
    %results = irdlvm.each(%type)
    %unit = irdl.is unit
    %body = irdl.region()
    irdl.results(results: variadic %results)
    irdl.attributes {"no_inline" = optional %unit}
    irdl.regions(region: %body)
  }

  irdl.operation @parallel attributes {
      irdlvm.summary = "A nest of loops whose turns may run in any order, with reductions",
      irdlvm.traits = ["recursive_memory_effects"],
      irdlvm.implicit_terminator = "scf.reduce",
      irdlvm.verifier = "scf.parallel",
      irdlvm.format = "custom<IndexArguments>() `=` ` ` `(` $lowerBound `)` `to` ` ` `(` $upperBound `)` `step` ` ` `(` $step `)` (`init` ` ` `(` $initVals^ `)`)? custom<ArrowTypes>(type($results)) region<shown>($region) attr-dict"} {
    %index = irdl.is index
    %dimensions = irdlvm.sequence(%index)
    %type = irdl.any
    %reduced = irdlvm.sequence(%type)
    %reduce = irdlvm.named "scf.reduce"
    %body = irdl.region(variadic %dimensions) with size 1
    irdl.operands(lowerBound: variadic %dimensions, upperBound: variadic %dimensions,
                  step: variadic %dimensions, initVals: variadic %reduced)
    irdl.results(results: variadic %reduced)
    irdl.regions(region: %body)
    irdlvm.require "terminator.region"(%reduce)
        {message = "expects regions to end with 'scf.reduce'"}
    irdlvm.require "terminator.region.operands"(%reduced)
        {message = "must reduce one value for each result"}
  }

  irdl.operation @reduce attributes {
      irdlvm.summary = "Ends a parallel loop, with a region that combines each value across turns",
      irdlvm.traits = ["terminator", "recursive_memory_effects"],
      irdlvm.parents = ["scf.parallel"],
      irdlvm.verifier = "scf.reduce",
      irdlvm.format = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict"} {
    %type = irdl.any
    %types = irdlvm.each(%type)
    %return = irdlvm.named "scf.reduce.return"
    %reduction = irdl.region with size 1
    irdl.operands(operands: variadic %types)
    irdl.regions(reductions: variadic %reduction)
    irdlvm.require "terminator.reductions"(%return)
        {message = "reduction bodies must be terminated with an 'scf.reduce.return' op"}
  }

  irdl.operation @reduce.return attributes {
      irdlvm.summary = "Ends a reduction with the combined value",
      irdlvm.traits = ["terminator", "pure"],
      irdlvm.parents = ["scf.reduce"],
      irdlvm.format = "$result attr-dict `:` type($result)"} {
    %type = irdl.any
    irdl.operands(result: %type)
  }

  // A static bound holds the least i64 wherever an operand gives the value.
  irdl.operation @forall attributes {
      irdlvm.summary = "A nest of loops with a thread for each turn, which fill shared tensors",
      irdlvm.traits = ["recursive_memory_effects"],
      irdlvm.implicit_terminator = "scf.forall.in_parallel",
      irdlvm.verifier = "scf.forall",
      irdlvm.format = "custom<IndexArguments>() custom<LoopBounds>($dynamicLowerBound, $dynamicUpperBound, $dynamicStep, $staticLowerBound, $staticUpperBound, $staticStep) (`shared_outs` `` custom<Assignments>($outputs, ref(type($results)))^ custom<ArrowTypeList>(type($results)))? $region attr-dict"} {
    %index = irdl.is index
    %tensor = irdl.base "!builtin.tensor"
    %outputs = irdlvm.sequence(%tensor)
    %i64 = irdl.is i64
    %lower = irdl.parametric "#builtin.dense_array"<%i64>
    %upper = irdl.parametric "#builtin.dense_array"<%i64>
    %step = irdl.parametric "#builtin.dense_array"<%i64>
    %mapping = irdl.base "#builtin.array"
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
  }

  irdl.operation @forall.in_parallel attributes {
      irdlvm.summary = "Ends a forall loop with each thread's writes to the shared tensors",
      irdlvm.traits = ["terminator", "pure", "no_terminator", "single_block", "graph_region"],
      irdlvm.parents = ["scf.forall"],
      irdlvm.verifier = "scf.forall.in_parallel",
      irdlvm.format = "$region attr-dict"} {
    %writes = irdl.region with size 1
    irdl.regions(region: %writes)
  }
}
