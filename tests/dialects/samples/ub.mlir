func.func @undefined(%c: i1) -> i32 {
  %0 = ub.poison : i32
  %1 = ub.poison {note} <#ub.poison> : vector<4xf32>
  cf.cond_br %c, ^done, ^never
^done:
  return %0 : i32
^never:
  ub.unreachable {note}
}
