pdl.pattern @fold : benefit(2) attributes {note} {
  %t = type
  %f32 = type : f32
  %x = operand : %t
  %y = operand
  %any = attribute
  %typed = attribute : %f32
  %inner = operation "a.inner"(%x, %y : !pdl.value, !pdl.value) {"p" = %any, "q" = %typed} -> (%t : !pdl.type)
  %r = result 0 of %inner
  %root = operation "a.outer"(%r : !pdl.value)
  rewrite %root {
    %one = attribute = 1 : i32 attributes {note}
    %new = operation "a.new"(%x : !pdl.value) {"value" = %one} -> (%t : !pdl.type)
    replace %root with %new
    erase %inner
  }
}

// -----

pdl.pattern : benefit(0) {
  %ts = types
  %pair = types : [i32, f32]
  %xs = operands : %ts
  %ys = operands
  %root = operation(%xs, %ys : !pdl.range<value>, !pdl.range<value>) -> (%pair : !pdl.range<type>)
  %all = results of %root
  %group = results 1 of %root -> !pdl.range<value>
  %single = results 0 of %root -> !pdl.value
  rewrite {
    %joined = range %single, %xs : !pdl.value, !pdl.range<value>
    %none = range : !pdl.range<type>
    replace %root with (%joined, %single : !pdl.range<value>, !pdl.value)
  } attributes {note}
}

// -----

pdl.pattern @native : benefit(1) {
  %x = operand
  %root = operation "a.b"(%x : !pdl.value)
  apply_native_constraint "small"(%x, %root : !pdl.value, !pdl.operation) {isNegated = true}
  %size = apply_native_constraint "size"(%x : !pdl.value) : !pdl.attribute
  rewrite %root {
    %0:2 = apply_native_rewrite "split"(%x, %size : !pdl.value, !pdl.attribute) : !pdl.value, !pdl.type
    %1 = apply_native_rewrite "fresh" : !pdl.operation
    apply_native_rewrite "log"(%1 : !pdl.operation)
  }
}
pdl.pattern @external : benefit(1) {
  %x = operand
  %root = operation(%x : !pdl.value)
  rewrite %root with "elsewhere"(%x : !pdl.value)
}
