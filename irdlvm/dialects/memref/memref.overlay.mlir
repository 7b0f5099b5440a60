// The syntax that memref leaves to C++.
irdl.dialect @memref attributes {irdlvm.extends} {
  irdl.operation @alloca_scope attributes {
      irdlvm.format = "custom<ArrowTypeList>(type($results)) $bodyRegion attr-dict"}

  irdl.operation @distinct_objects attributes {
      irdlvm.format = "$operands attr-dict `:` type($operands)",
      irdlvm.supplies = ["type inference"]} {
    %type = irdl.any
    %types = irdlvm.sequence(%type)
    irdl.operands(operands: variadic %types)
    irdl.results(results: variadic %types)
  }

  irdl.operation @generic_atomic_rmw attributes {
      irdlvm.format = "$memref `[` $indices `]` `:` type($memref) region<shown>($atomic_body) attr-dict"}

  irdl.operation @prefetch attributes {
      irdlvm.format = "$memref `[` $indices `]` `,` custom<Truth>($isWrite, \"write\", \"read\") `,` `locality` `<` $localityHint `>` `,` custom<Truth>($isDataCache, \"data\", \"instr\") attr-dict `:` type($memref)",
      irdlvm.formats = {Truth = "($value, $yes, $no) either($yes set($value, 'true') | $no set($value, 'false'))"}}

  irdl.operation @transpose attributes {
      irdlvm.format = "$in verbatim($permutation) attr-dict `:` type($in) `to` type($result)"}
}
