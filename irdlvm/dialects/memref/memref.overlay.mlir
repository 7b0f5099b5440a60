// Allocating memrefs, and reading and writing them.
irdl.dialect @memref attributes {
    irdlvm.extends,
    irdlvm.formats = {
      GlobalMemrefOpTypeAndInitialValue = [
        "($type, $value) as-type($type)",
        "(`=` either(`uninitialized` set($value, 'unit') | untyped($value, call<initial_type>($type)))^)?"],
      Truth = "($value, $yes, $no) either($yes set($value, 'true') | $no set($value, 'false'))"}} {
  irdlvm.define [
    "def check_dynamic_sizes(t, given):",
    "    expected = sum(size == DYNAMIC for size in t.shape)",
    "    assert given == expected, f'incorrect number of dynamic sizes, has {given}, expected {expected}'",

    "def check_allocation(t, given_sizes, given_symbols):",
    "    check_dynamic_sizes(t, given_sizes)",
    "    assert given_symbols == symbol_count(t), f'symbol operand count does not equal memref symbol count: expected {symbol_count(t)}, got {given_symbols}'"]

  irdl.operation @alloc attributes {irdlvm.supplies = ["verifier"], irdlvm.result_names = ["alloc"]} {
    irdlvm.rule "check_allocation(own('memref'), len(dynamicSizes), len(symbolOperands))"
  }

  irdl.operation @alloca attributes {irdlvm.supplies = ["verifier"], irdlvm.result_names = ["alloca"]} {
    irdlvm.rule [
      "scope = self.parent",
      "while scope != None and not has_trait(scope, 'AutomaticAllocationScope'):",
      "    scope = scope.parent",
      "assert scope != None, 'requires an ancestor op with AutomaticAllocationScope trait, such as a function'"]
    irdlvm.rule "check_allocation(own('memref'), len(dynamicSizes), len(symbolOperands))"
  }

  irdl.operation @alloca_scope attributes {
      irdlvm.format = "custom<ArrowTypeList>(type($results)) $bodyRegion attr-dict",
      irdlvm.supplies = ["interface RegionBranchOpInterface"]} {
    %type = irdl.any
    %results = irdlvm.sequence(%type)
    irdl.results(results: variadic %results)
    irdlvm.require "terminator.bodyRegion.operands"(%results)
        {message = "along control flow edge from Operation memref.alloca_scope.return to parent"}
  }

  irdl.operation @realloc attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert ods.has_identity_layout(source), f\"unsupported layout for source memref type '{source}'\"",
      "assert ods.has_identity_layout(result), f\"unsupported layout for result memref type '{result}'\"",
      "check_same_space('source memref', source, 'result', result)",
      "assert source.element == result.element, f\"different element types specified for source memref type '{source}' and result memref type '{result}'\"",
      "if result.shape[0] == DYNAMIC:",
      "    assert dynamicResultSize != None, f\"missing dimension operand for result type '{result}'\"",
      "else:",
      "    assert dynamicResultSize == None, f\"unnecessary dimension operand for result type '{result}'\""]
  }

  irdl.operation @assume_alignment attributes {
      irdlvm.supplies = ["verifier"], irdlvm.result_names = ["assume_align"]} {
    irdlvm.rule "alignment & (alignment - 1) == 0"
        {message = "alignment must be power of 2, but got {int(alignment)}"}
  }

  irdl.operation @distinct_objects attributes {
      irdlvm.supplies = ["verifier", "type inference"]} {
    %type = irdl.any
    %types = irdlvm.sequence(%type) {irdlvm.message = "operand types and result types must match"}
    irdl.operands(operands: variadic %types)
    irdl.results(results: variadic %types)
    irdlvm.rule "len(operands) > 0" {message = "expected at least one operand"}
  }

  irdl.operation @dim attributes {
      irdlvm.supplies = ["interface ShapedDimOpInterface"], irdlvm.result_names = ["dim"]}

  irdl.operation @extract_aligned_pointer_as_index attributes {irdlvm.result_names = ["intptr"]}

  // Globals
  irdlvm.define [
    "def initial_type(t):",
    "    assert isa(t, '!builtin.memref') and DYNAMIC not in t.shape, f\"type should be static shaped memref, but got '{t}'\"",
    "    return tensor(t.shape, t.element)"]

  irdl.operation @global attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "expected = initial_type(own('type'))",
      "if initial_value != None and initial_value != T('unit'):",
      "    assert isa(initial_value, 'elements'), f'initial value should be a unit or elements attribute, but got {initial_value}'",
      "    found = initial_value.type",
      "    assert found.element == expected.element, f\"initial value element expected to be of type '{expected.element}', but was of type '{found.element}'\"",
      "    assert found.shape == expected.shape, f'initial value shape expected to be {expected.shape} but was {found.shape}'"]
  }

  irdl.operation @get_global attributes {irdlvm.supplies = ["interface SymbolUserOpInterface"]} {
    irdlvm.rule [
      "found = lookup(self, name)",
      "assert found != None and isa(found, 'memref.global'), f\"'{name.path[0]}' does not reference a valid global memref\"",
      "declared = found.attributes['type']",
      "assert result == declared, f\"result type '{result}' does not match type '{declared}' of the global memref @{name.path[0]}\""]
  }

  // Accesses
  irdl.operation @load attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "len(indices) == own('memref').rank"
        {message = "incorrect number of indices for load, expected {own('memref').rank} but got {len(indices)}"}
  }

  irdl.operation @store attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "len(indices) == own('memref').rank"
        {message = "store index operand count not equal to memref rank: expected {own('memref').rank}, but got {len(indices)}"}
  }

  irdl.operation @prefetch attributes {
      irdlvm.format = "$memref `[` $indices `]` `,` custom<Truth>($isWrite, \"write\", \"read\") `,` `locality` `<` $localityHint `>` `,` custom<Truth>($isDataCache, \"data\", \"instr\") no-attr-dict `:` type($memref)",
      irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "len(indices) == own('memref').rank"
        {message = "too few indices, or too many: expected {own('memref').rank}, but got {len(indices)}"}
  }

  // The kinds of atomic update, by their numbers. MLIR checks no type for those that are None.
  irdl.operation @atomic_rmw attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert len(indices) == own('memref').rank, f\"expects the number of subscripts to be equal to memref rank, which is {own('memref').rank}\"",
      "word = ['addf', 'addi', 'andi', None, 'maximumf', None, 'maxs', 'maxu', 'minimumf', None, 'mins', 'minu', 'mulf', 'muli', 'ori', 'xori'][kind]",
      "if word in ['addf', 'maximumf', 'minimumf', 'mulf']:",
      "    assert isa(value, 'float'), f\"with kind '{word}' expects a floating-point type, but got '{value}'\"",
      "elif word != None:",
      "    assert isa(value, '!builtin.integer'), f\"with kind '{word}' expects an integer type, but got '{value}'\""]
  }

  irdlvm.define [
    "def check_no_effects(region):",
    "    for block in region.blocks:",
    "        for op in block.operations:",
    "            for inner in op.regions:",
    "                check_no_effects(inner)",
    "            assert effects(op) == [], (op, \"body of 'memref.generic_atomic_rmw' should contain only operations with no side effects\")"]

  irdl.operation @generic_atomic_rmw attributes {
      irdlvm.format = "$memref `[` $indices `]` `:` type($memref) region<explicit>($atomic_body) attr-dict",
      irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert atomic_body.blocks and len(atomic_body.blocks[0].arguments) == 1, 'expected single number of entry block arguments'",
      "found = atomic_body.blocks[0].arguments[0].type",
      "assert found == result, f\"expected block argument of the same type result type, '{result}', but got '{found}'\"",
      "check_no_effects(atomic_body)"]
  }

  irdl.operation @atomic_yield attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "result == self.parent.results[0].type"
        {message = "types mismatch between yield op: '{result}' and its parent: '{self.parent.results[0].type}'"}
  }

  // The operands are the source, the destination, a count and the tag, then perhaps a stride and a
  // count for each stride. Each memref is followed by its indices.
  irdlvm.define [
    "def after_indices(operands, at, role, more):",
    "    assert isa(operands[at], '!builtin.memref'), f\"expected {role} to be of memref type, but got '{operands[at]}'\"",
    "    end = at + 1 + operands[at].rank",
    "    assert len(operands) >= end + more, f'expected at least {end + more} operands'",
    "    assert all(t == T('index') for t in operands[at + 1:end]), f'expected {role} indices to be of index type'",
    "    return end",

    "def dma_types(memrefs, counts, total):",
    "    assert len(memrefs) == 3, 'fewer/more types expected'",
    "    source, destination, tag = [[t] + [T('index')] * int(count) for t, count in zip(memrefs, counts)]",
    "    found = source + destination + [T('index')] + tag",
    "    return found + [T('index')] * (total - len(found))"]

  irdl.operation @dma_start attributes {
      irdlvm.format = "custom<Dma>()",
      irdlvm.formats = {
        Access = "($counts) one($operands) `[` segment($counts, $operands, $operands) `]`",
        Dma = [
          "() let($memrefs = rule(\"[t for t in type($operands) if isa(t, '!builtin.memref')]\"),",
          "       $counts = rule(\"[t.rank for t in type($operands) if isa(t, '!builtin.memref')]\"))(",
          "  custom<Access>($counts) `,` custom<Access>($counts) `,` one($operands) `,` custom<Access>($counts)",
          "  (`,` one($operands)^ `,` one($operands))? no-attr-dict `:` list(as-type($memrefs))",
          "  set(type($operands), call<dma_types>($memrefs, $counts, count($operands))))"]},
      irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert len(operands) >= 4, 'expected at least 4 operands'",
      "at = after_indices(operands, after_indices(operands, 0, 'source', 3), 'destination', 2)",
      "assert operands[at] == T('index'), f\"expected num elements to be of index type, but got '{operands[at]}'\"",
      "at = after_indices(operands, at + 1, 'tag', 0)",
      "assert len(operands) in [at, at + 2], f'incorrect number of operands: expected {at} or {at + 2}, but got {len(operands)}'",
      "assert all(t == T('index') for t in operands[at:]), 'expected stride and num elements per stride to be of type index'"]
  }

  irdl.operation @dma_wait attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "len(tagIndices) == tagMemRef.rank"
        {message = "expected tagIndices to have the same number of elements as the tagMemRef rank, expected {tagMemRef.rank}, but got {len(tagIndices)}"}
  }
}
