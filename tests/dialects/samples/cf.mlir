func.func @branches(%c: i1, %a: i32, %b: f32) -> i32 {
  cf.assert %c, "must \22hold\22" {note}
  cf.cond_br %c, ^left(%a, %b : i32, f32), ^right
^left(%x: i32, %y: f32):
  %sum = arith.addi %x, %a : i32
  cf.cond_br %c weights([3, 1]), ^join(%sum : i32), ^left(%sum, %y : i32, f32) {note}
^right:
  cf.br ^join(%a : i32)
^join(%r: i32):
  cf.br ^end
^end:
  return %r : i32
}

// -----

func.func @switches(%flag: i8, %a: i32, %b: f32) {
  cf.switch %flag : i8, [
    default: ^one(%a : i32),
    -3: ^two(%b, %a : f32, i32),
    7: ^none,
    42: ^one(%a : i32)
  ] {note}
^one(%x: i32):
  cf.switch %x : i32, [
    default: ^none
  ]
^two(%y: f32, %z: i32):
  cf.switch %z : i32, [
    default: ^none,
    0: ^two(%y, %z : f32, i32)
  ]
^none:
  return
}
