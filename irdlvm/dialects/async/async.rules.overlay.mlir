// The rules that async's operations leave to C++.
irdl.dialect @async attributes {irdlvm.extends} {
  irdlvm.define [
    "def unwrapped(items):",
    "    return [held_type(t) or t for t in items]"]

  irdl.operation @execute attributes {irdlvm.supplies = ["verifier", "interface RegionBranchOpInterface"]} {
    irdlvm.rule [
      "block = bodyRegion.blocks[0]",
      "ods.flows('parent', 'Region #0', unwrapped(bodyOperands), unwrapped(types(block.arguments)))",
      "assert types(block.arguments) == [held_type(t) for t in bodyOperands], 'async body region argument types do not match the execute operation arguments types'",
      "ods.flows('Operation async.yield', 'parent', unwrapped(types(block.terminator.operands)), unwrapped(bodyResults))"]
  }

  irdl.operation @await attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "if isa(operand, '!async.token'):",
      "    assert result == None, 'awaiting on a token must have empty result'",
      "else:",
      "    assert result == held_type(operand), f\"result type '{result}' does not match async value type '{held_type(operand)}'\""]
  }

  irdl.operation @func attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert function_type.results, 'result is expected to be at least of size 1, but got 0'",
      "for i, t in enumerate(function_type.results):",
      "    assert isa(t, '!async.token', '!async.value'), f\"result type must be async value type or async token type, but got '{t}'\"",
      "    assert i == 0 or isa(t, '!async.value'), f\" results' (optional) async token type is expected to appear as the 1st return value, but got {i + 1}\""]
  }

  irdl.operation @return attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "list(operands) == [t.valueType for t in self.parent.attributes['function_type'].results if isa(t, '!async.value')]"
        {message = "operand types do not match the types returned from the parent FuncOp"}
  }

  irdl.operation @call attributes {irdlvm.supplies = ["interface SymbolUserOpInterface"]} {
    irdlvm.rule [
      "function = lookup(self, callee)",
      "assert function != None and isa(function, 'async.func'), f\"'{callee.path[0]}' does not reference a valid async function\"",
      "func.check_call(operands, result, function.attributes['function_type'])"]
  }
}
