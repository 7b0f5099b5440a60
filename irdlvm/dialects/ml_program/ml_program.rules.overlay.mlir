// The rules that ml_program's operations leave to C++.
irdl.dialect @ml_program attributes {irdlvm.extends} {
  irdlvm.define [
    // A plain load or store also looks in the symbol tables further out.
    "def global_of(op, name):",
    "    scope = op.parent",
    "    while scope != None:",
    "        found = lookup(scope, name)",
    "        if found != None and isa(found, 'ml_program.global'):",
    "            return found.attributes",
    "        scope = scope.parent if isa(op, 'ml_program.global_load', 'ml_program.global_store') else None",
    "    assert False, f'undefined global: {name}'",

    "def check_exit(noun, verb, function, passed):",
    "    name, wanted = function.attributes['sym_name'], function.attributes['function_type'].results",
    "    assert len(passed) == len(wanted), f'has {len(passed)} operands, but enclosing function (@{name}) {verb} {len(wanted)}'",
    "    for i, t in enumerate(passed):",
    "        assert t == wanted[i], f\"type of {noun} operand {i} ('{t}') doesn't match function result type ('{wanted[i]}') in function @{name}\""]

  irdl.operation @global attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "is_mutable != None or value != None" {message = "immutable global must have an initial value"}
  }

  irdl.operation @loads attributes {
      irdlvm.amends = ["global_load*"], irdlvm.supplies = ["interface SymbolUserOpInterface"]} {
    irdlvm.rule [
      "found = global_of(self, own('global'))",
      "if isa(self, 'ml_program.global_load_const'):",
      "    assert found['is_mutable'] == None, f\"cannot load as const from mutable global {own('global')}\"",
      "assert found['type'] == result, f\"cannot load from global typed '{found['type']}' as '{result}'\""]
  }

  irdl.operation @stores attributes {
      irdlvm.amends = ["global_store*"], irdlvm.supplies = ["interface SymbolUserOpInterface"]} {
    irdlvm.rule [
      "found = global_of(self, own('global'))",
      "assert found['is_mutable'] != None, f\"cannot store to an immutable global {own('global')}\"",
      "assert found['type'] == value, f\"cannot store to a global typed '{found['type']}' from '{value}'\""]
  }

  irdl.operation @return attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "check_exit('return', 'returns', self.parent, operands)"
  }

  irdl.operation @output attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "check_exit('output', 'outputs', self.parent, operands)"
  }
}
