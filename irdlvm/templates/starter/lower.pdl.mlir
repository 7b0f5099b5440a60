// How the dialect becomes arith. `irdlvm prove` checks each pattern against the semantics.

// distance(p) -> max(first(p), second(p)) - min(first(p), second(p))
pdl.pattern @signed_distance : benefit(1) {
  %t = pdl.type
  %p = pdl.operand
  %order = pdl.attribute = #starter.order<signed>
  %root = pdl.operation "starter.distance"(%p : !pdl.value) {"order" = %order} -> (%t : !pdl.type)
  pdl.rewrite %root {
    %first = pdl.operation "starter.first"(%p : !pdl.value) -> (%t : !pdl.type)
    %a = pdl.result 0 of %first
    %second = pdl.operation "starter.second"(%p : !pdl.value) -> (%t : !pdl.type)
    %b = pdl.result 0 of %second
    %max = pdl.operation "arith.maxsi"(%a, %b : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %high = pdl.result 0 of %max
    %min = pdl.operation "arith.minsi"(%a, %b : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %low = pdl.result 0 of %min
    %sub = pdl.operation "arith.subi"(%high, %low : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    pdl.replace %root with %sub
  }
}

// distance(p) -> max(first(p), second(p)) - min(first(p), second(p))
pdl.pattern @unsigned_distance : benefit(1) {
  %t = pdl.type
  %p = pdl.operand
  %order = pdl.attribute = #starter.order<unsigned>
  %root = pdl.operation "starter.distance"(%p : !pdl.value) {"order" = %order} -> (%t : !pdl.type)
  pdl.rewrite %root {
    %first = pdl.operation "starter.first"(%p : !pdl.value) -> (%t : !pdl.type)
    %a = pdl.result 0 of %first
    %second = pdl.operation "starter.second"(%p : !pdl.value) -> (%t : !pdl.type)
    %b = pdl.result 0 of %second
    %max = pdl.operation "arith.maxui"(%a, %b : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %high = pdl.result 0 of %max
    %min = pdl.operation "arith.minui"(%a, %b : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %low = pdl.result 0 of %min
    %sub = pdl.operation "arith.subi"(%high, %low : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    pdl.replace %root with %sub
  }
}

// first(pack(a, b)) -> a
pdl.pattern @first_of_pack : benefit(1) {
  %t = pdl.type
  %pair = pdl.type
  %a = pdl.operand
  %b = pdl.operand
  %pack = pdl.operation "starter.pack"(%a, %b : !pdl.value, !pdl.value) -> (%pair : !pdl.type)
  %p = pdl.result 0 of %pack
  %root = pdl.operation "starter.first"(%p : !pdl.value) -> (%t : !pdl.type)
  pdl.rewrite %root {
    pdl.replace %root with (%a : !pdl.value)
  }
}

// second(pack(a, b)) -> b
pdl.pattern @second_of_pack : benefit(1) {
  %t = pdl.type
  %pair = pdl.type
  %a = pdl.operand
  %b = pdl.operand
  %pack = pdl.operation "starter.pack"(%a, %b : !pdl.value, !pdl.value) -> (%pair : !pdl.type)
  %p = pdl.result 0 of %pack
  %root = pdl.operation "starter.second"(%p : !pdl.value) -> (%t : !pdl.type)
  pdl.rewrite %root {
    pdl.replace %root with (%b : !pdl.value)
  }
}
