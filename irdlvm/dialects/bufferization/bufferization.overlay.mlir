irdl.dialect @bufferization attributes {irdlvm.extends} {
  irdl.operation @alloc_tensor attributes {
      irdlvm.format = "`(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)? attr-dict `:` type($result)"} {
    %type = irdl.any {irdlvm.message = "expected that `copy` and return type match"}
    irdl.operands(copy: optional %type)
    irdl.results(result: %type)
  }

  irdl.operation @dealloc attributes {
      irdlvm.format = "(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)? (`retain` ` ` `(` $retained^ `:` list(type($retained) set(type($updatedConditions), 'i1')) `)`)? attr-dict"}
}
