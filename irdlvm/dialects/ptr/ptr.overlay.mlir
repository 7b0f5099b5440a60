// The type inference that ptr leaves to C++, and the rules on what a data layout says of a pointer.
irdl.dialect @ptr attributes {irdlvm.extends} {
  irdlvm.define [
    "def sum_type(base, offset):",
    "    if not isa(offset, 'shaped'):",
    "        return base",
    "    if not isa(base, 'shaped'):",
    "        return with_element(offset, base)",
    "    assert base.kind == offset.kind, 'the shaped containers type must match'",
    "    assert base.shape == offset.shape, 'shapes of base and offset must match'",
    "    return base"]

  irdl.operation @ptr_add attributes {irdlvm.supplies = ["type inference"]} {
    irdlvm.infer "result" = "sum_type(base, offset)"
  }

  // The dialect dlti checks its entries.
  irdl.type @ptr attributes {irdlvm.supplies = ["interface DataLayoutTypeInterface"]}

  irdl.attribute @spec attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "for what, bits in [['size', size], ['abi', abi], ['preferred', preferred], ['index', own('index') or 0]]:",
      "    assert bits % 8 == 0 or (what == 'index' and bits == 4294967295), f'{what} entry must be divisible by 8'",
      "assert abi <= preferred, 'preferred alignment is expected to be at least as large as ABI alignment'"]
  }
}
