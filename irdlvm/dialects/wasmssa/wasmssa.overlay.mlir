// The syntax of the wasmssa dialect that MLIR has in C++, and the verifiers of its operations.
irdl.dialect @wasmssa attributes {irdlvm.extends, irdlvm.formats = {
    ElseRegion = "($region) (`else` $region^)?"}} {
  // A function's arguments are written as references to locals, and its type has their elements.
  irdlvm.define [
    "def reference(t):",
    "    return build('!wasmssa.local', t)",

    "def with_references(signature):",
    "    return build('!builtin.function', [reference(t) for t in signature.inputs], signature.results)",

    "def with_values(signature):",
    "    for t in signature.inputs:",
    "        assert isa(t, '!wasmssa.local'), f\"invalid type for wasm.func argument. Expecting !wasm<local T>, got '{t}'\"",
    "    return build('!builtin.function', [t.parameters[0] for t in signature.inputs], signature.results)"]

  irdl.operation @func attributes {
      irdlvm.format = "(`exported` $exported^)? $sym_name `` custom<References>() attr-dict-with-keyword ($body^)?",
      irdlvm.formats = {References = [
        "() let($written = call<with_references>($functionType))(",
        "  custom<Signature>($written, $arg_attrs, $res_attrs) set($functionType, call<with_values>($written)))"]}} {}

  irdl.operation @global attributes {
      irdlvm.format = "(`exported` $exported^)? $sym_name as-type($type) (`mutable` $isMutable^)? no-attr-dict `:` ($initializer^)?"} {}

  irdl.operation @import_global attributes {
      irdlvm.format = "$importName `from` $moduleName `as` $sym_name (`mutable` $isMutable^)? no-attr-dict `:` as-type($type)"} {}

  irdl.operation @local attributes {irdlvm.supplies = ["type inference"]} {
    irdlvm.infer "result" = "reference(type)"
  }

  irdl.operation @local_get attributes {irdlvm.supplies = ["type inference"]} {
    irdlvm.infer "result" = "localVar.parameters[0]"
  }

  irdl.operation @local_set attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "value == localVar.parameters[0]"
        {message = "input type and result type of local.set do not match"}
  }

  irdl.operation @local_tee attributes {irdlvm.supplies = ["verifier", "type inference"]} {
    irdlvm.rule "value == localVar.parameters[0]"
        {message = "input type and output type of local.tee do not match"}
    irdlvm.infer "result" = "localVar.parameters[0]"
  }

  irdl.operation @extend attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert bitsToTake in [8, 16, 32], f'extend op can only take 8, 16 or 32 bits. Got {int(bitsToTake)}'",
      "assert bitsToTake < input.width, f\"trying to extend the {int(bitsToTake)} low bits from a '{input}' value is illegal\""]
  }

  irdl.operation @reinterpret attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert input != result, 'reinterpret input and output type should be distinct'",
      "assert input.width == result.width, f\"input type ('{input}') and output type ('{result}') have incompatible bit widths\""]
  }
}
