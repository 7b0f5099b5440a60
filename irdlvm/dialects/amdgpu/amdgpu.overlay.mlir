// The syntax that amdgpu leaves to C++.
irdl.dialect @amdgpu attributes {
    irdlvm.extends,
    irdlvm.formats = {
      MNKDimensionList = [
        "($m, $n, $k) let($sizes = rule('[int($m), int($n), int($k)]'))(` ` dimensions($sizes)",
        "  check(call<check_sizes>($sizes))",
        "  set($m, rule('int($sizes[0])')) set($n, rule('int($sizes[1])')) set($k, rule('int($sizes[2])')))"]}} {
  irdlvm.define [
    "def check_sizes(lengths):",
    "    assert len(lengths) == 3 and min(lengths) >= 0, 'expected 3 dimensions in MNK dimension list'"]
}
