irdl.dialect @sample {
  irdl.type @box {
    %i32 = irdl.is i32
    %integer = irdl.base "!builtin.integer"
    %both = irdl.all_of(%integer, %i32)
    %f32 = irdl.is f32
    %either = irdl.any_of(%both, %f32)
    irdl.parameters(content: %either)
  }
  irdl.attribute @mark
  irdl.operation @wrap {
    %any = irdl.any
    %box = irdl.parametric @sample::@box<%any>
    %mark = irdl.base @sample::@mark
    %checked = irdl.c_pred "isGood($_self)"
    irdl.operands(first: %any, second: optional %any, rest: variadic %box)
    irdl.results(box: %box)
    irdl.attributes {"mark" = %mark, "checked" = %checked}
  }
}

// -----

irdl.dialect @nested attributes {note} {
  irdl.operation @holder {
    %any = irdl.any
    %free = irdl.region
    %bare = irdl.region()
    %sized = irdl.region(%any, %any) with size 2
    irdl.regions(free: %free, bare: %bare, sized: %sized)
    irdl.operands()
  }
}
