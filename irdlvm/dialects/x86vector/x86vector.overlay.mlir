// The one rule of the x86vector dialect that ODS leaves to C++.
irdl.dialect @x86vector attributes {irdlvm.extends} {
  irdl.operation @avx512.mask.compress attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert src == None or constant_src == None, 'cannot use both src and constant_src'",
      "assert src == None or src == dst, 'failed to verify that src and dst have same type'",
      "assert constant_src == None or constant_src.type == dst, 'failed to verify that constant_src and dst have same type'"]
  }
}
