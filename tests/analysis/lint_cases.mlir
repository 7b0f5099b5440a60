// two values at once
irdl.dialect @d {
  irdl.operation @o {  // error: nothing meets '%both'
    %a = irdl.is i32
    %b = irdl.is f32
    %both = irdl.all_of(%a, %b)
    irdl.operands(x: %both)
  }
}
// -----
// the parameters of a type
irdl.dialect @d {
  irdl.type @t {
    %float = irdlvm.class "float"
    irdl.parameters(element: %float)
  }
  irdl.operation @direct {  // error: '!d.t' constrains its parameters
    %i = irdl.is i32
    %t = irdl.parametric @d::@t<%i>
    irdl.operands(x: %t)
  }
  irdl.operation @through_a_value {  // error: operand 'x' and result 'r' together
    %e = irdl.any
    %free = irdl.any
    %t = irdl.parametric @d::@t<%e>
    %i = irdl.base "!builtin.integer"
    %r = irdl.all_of(%e, %i)
    irdl.operands(x: %t, y: %free)
    irdl.results(r: %r)
  }
  irdl.operation @partly {
    %i = irdl.is i32
    %f = irdl.is f32
    %e = irdl.any_of(%i, %f)  // warning: branch '%i' of any_of '%e'
    %t = irdl.parametric @d::@t<%e>
    irdl.operands(x: %t)
  }
}
// -----
// a type that ties its parameters
irdl.dialect @d {
  irdl.type @same {
    %t = irdl.any
    irdl.parameters(a: %t, b: %t)
  }
  irdl.operation @o {  // error: unsatisfiable
    %i = irdl.is i32
    %f = irdl.is f32
    %t = irdl.parametric @d::@same<%i, %f>
    irdl.results(r: %t)
  }
}
// -----
// recursion
irdl.dialect @d {
  irdl.type @endless {  // error: has no finite instance
    %t = irdl.base @d::@endless
    irdl.parameters(next: %t)
  }
  irdl.type @list {
    %end = irdl.is none
    %more = irdl.base @d::@cell
    %t = irdl.any_of(%more, %end)
    irdl.parameters(next: %t)
  }
  irdl.type @cell {
    %t = irdl.base @d::@list
    irdl.parameters(next: %t)
  }
  irdl.operation @needs_endless {  // error: has no finite instance
    %t = irdl.base @d::@endless
    irdl.operands(x: %t)
  }
  irdl.operation @contains_itself {  // error: unsatisfiable
    %t = irdl.any
    %list = irdl.parametric @d::@list<%t>
    %both = irdl.all_of(%t, %list)
    irdl.operands(x: %both)
  }
}
// -----
// an operand is a type
irdl.dialect @d {
  irdl.operation @o {  // error: allows no type
    %s = irdl.base "#builtin.string"
    irdl.operands(x: %s)
  }
  irdl.operation @fine {
    %t = irdl.base "#builtin.type"
    irdl.operands(x: %t)
  }
}
// -----
// what may be left out makes nothing unsatisfiable
irdl.dialect @d {
  irdl.operation @group {
    %n = irdl.is 1
    irdl.operands(x: variadic %n)  // warning: can never be present
  }
  irdl.operation @list {
    %a = irdl.is i32
    %b = irdl.is f32
    %both = irdl.all_of(%a, %b)
    %each = irdlvm.each(%both)  // warning: only the empty list
    irdl.operands(x: variadic %each)
  }
}
// -----
// numbers, classes and negation
irdl.dialect @d {
  irdl.operation @width {  // error: unsatisfiable
    %n = irdlvm.range from 200
    %wide = irdlvm.width(%n)
    %float = irdlvm.class "float"
    %t = irdl.all_of(%wide, %float)
    irdl.operands(x: %t)
  }
  irdl.operation @signs {  // error: unsatisfiable
    %s = irdlvm.class "signed_integer"
    %u = irdlvm.class "unsigned_integer"
    %t = irdl.all_of(%s, %u)
    irdl.operands(x: %t)
  }
  irdl.operation @differs_from_itself {  // error: unsatisfiable
    %t = irdl.any
    %other = irdlvm.not(%t)
    %both = irdl.all_of(%t, %other)
    irdl.operands(x: %both)
  }
  irdl.operation @differs {
    %t = irdl.any
    %other = irdlvm.not(%t)
    irdl.operands(x: %t, y: %other)
  }
  irdl.operation @predicate {
    %p = irdl.c_pred "anything"
    %not = irdlvm.not(%p)
    irdl.operands(x: %not)
  }
  irdl.operation @blocks attributes {irdlvm.traits = ["single_block"]} {  // error: 2 blocks
    %r = irdl.region with size 2
    irdl.regions(body: %r)
  }
}
// -----
// branches that add nothing
irdl.dialect @d {
  irdl.operation @covered {
    %i32 = irdl.is i32
    %int = irdl.base "!builtin.integer"
    %t = irdl.any_of(%i32, %int)  // warning: accepted by '%int'
    irdl.operands(x: %t)
  }
  irdl.operation @twice {
    %a = irdl.is i32
    %b = irdl.is i32
    %t = irdl.any_of(%a, %b)  // warning: branch '%b'
    irdl.operands(x: %t)
  }
  irdl.operation @not_covered_by_a_bound_value {
    %i32 = irdl.is i32
    %int = irdl.base "!builtin.integer"
    %t = irdl.any_of(%int, %i32)
    irdl.operands(x: %int, y: %t)
  }
}
// -----
// unused constraints
irdl.dialect @d {
  irdl.operation @o {
    %a = irdl.is i32  // warning: '%a' is unused
    %b = irdl.all_of(%a)  // warning: '%b' is unused
    %limit = irdl.is 8
    %n = irdlvm.compare lt %limit
    irdl.attributes {"n" = %n}
  }
}
// -----
// a shared branch
irdl.dialect @d {
  irdl.operation @tied {
    %int = irdl.base "!builtin.integer"  // warning: operand 'x' and operand 'y'
    %f32 = irdl.is f32
    %x = irdl.any_of(%int, %f32)
    %y = irdl.any_of(%int, %f32)
    irdl.operands(x: %x, y: %y)
  }
  irdl.operation @constants_tie_nothing {
    %i32 = irdl.is i32
    %f32 = irdl.base "!builtin.f32"
    %x = irdl.any_of(%i32, %f32)
    %y = irdl.any_of(%i32, %f32)
    irdl.operands(x: %x, y: %y, same: %y)
  }
}
