// --skip-native-checks
// expect: valid
module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed},
      %n: !transform.param<i64> {transform.readonly}) {
    %a = transform.get_operand %op[all] : (!transform.any_op) -> !transform.any_value
    %b = transform.get_result %op[except(0, -1)] : (!transform.any_op) -> !transform.any_value
    %c = transform.get_result %op[1, 2] : (!transform.any_op) -> !transform.any_value
    %d = transform.merge_handles deduplicate %op, %op : !transform.any_op
    transform.yield
  }
}
// -----
// expect: invalid
module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed},
      %n: !transform.param<i64> {transform.readonly}) {
    %a = transform.get_operand %op[] : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}
// -----
// expect: valid
module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed},
      %n: !transform.param<i64> {transform.readonly}) {
    %a:2 = transform.match.structured failures(suppress) %op : (!transform.any_op) -> (!transform.any_op, !transform.param<i64>) {
    ^bb0(%it: !transform.any_op):
      transform.match.structured.dim %it[all] {parallel} : !transform.any_op
      %in = transform.match.structured.input %it[0] : (!transform.any_op) -> !transform.any_op
      %rank = transform.match.structured.rank %it : (!transform.any_op) -> !transform.param<i64>
      transform.match.structured.yield %in, %rank : !transform.any_op, !transform.param<i64>
    }
    transform.match.structured %op : !transform.any_op {
    ^bb0(%it: !transform.any_op):
    }
    %b = transform.structured.generalize %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// expect: valid
module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed},
      %n: !transform.param<i64> {transform.readonly}) {
    transform.sequence %op, %n : (!transform.any_op, !transform.param<i64>) failures(propagate) {
    ^bb0(%a: !transform.any_op, %b: !transform.param<i64>):
    }
    transform.sequence %op, %n : !transform.any_op, !transform.param<i64> failures(suppress) {
    ^bb0(%a: !transform.any_op, %b: !transform.param<i64>):
    }
    %r = transform.sequence %op : !transform.any_op -> !transform.any_op failures(propagate) {
    ^bb0(%a: !transform.any_op):
      yield %a : !transform.any_op
    }
    transform.yield
  }
}
// -----
// expect: valid
transform.sequence failures(propagate) attributes {tag} {
^bb0(%a: !transform.any_op):
}
// -----
// expect: valid
module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed},
      %n: !transform.param<i64> {transform.readonly}) {
    %r = transform.foreach_match restrict_root in %op @match -> @act, @other -> @act
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
  transform.named_sequence @match(%a: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %a : !transform.any_op
  }
  transform.named_sequence @other(%a: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %a : !transform.any_op
  }
  transform.named_sequence @act(%a: !transform.any_op {transform.readonly}) {
    transform.yield
  }
}
// -----
// expect: valid
module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed},
      %n: !transform.param<i64> {transform.readonly}) {
    %a:3 = transform.structured.multitile_sizes %op {dimension = 0, target_size = 3}
        : (!transform.any_op) -> !transform.param<i64>
    %b:2 = transform.structured.continuous_tile_sizes %op {dimension = 0, target_size = 3}
        : (!transform.any_op) -> !transform.any_op
    %c = transform.structured.split %op after 4 {dimension = 0} : !transform.any_op
    %d = transform.structured.split %c after %n {dimension = 1} : !transform.any_op, !transform.param<i64>
    transform.yield
  }
}
// -----
// expect: valid
module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed},
      %n: !transform.param<i64> {transform.readonly}) {
    %a:2 = transform.structured.tile_using_forall %op num_threads [2, %n] (mapping = [#gpu.thread<x>])
        : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    %b:2 = transform.structured.tile_using_forall %a#0 tile_sizes *(%n)
        : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    %c:3 = transform.structured.tile_using_for %b#0 tile_sizes [[4], %n] interchange = [1, 0]
        : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.structured.vectorize %c#0 vector_sizes [%n, [4]] : !transform.any_op, !transform.param<i64>
    transform.structured.vectorize %c#1 : !transform.any_op
    transform.yield
  }
}
// -----
// expect: valid
module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed},
      %n: !transform.param<i64> {transform.readonly}) {
    %a = transform.structured.pack_greedily %op matmul_packed_sizes = [8, 4, 8]
        matmul_inner_dims_order = [0, 1, 2] : (!transform.any_op) -> !transform.any_op
    %b:3 = transform.structured.pad %a {padding_dimensions = [0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// expect: valid
module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed},
      %n: !transform.param<i64> {transform.readonly}) {
    %a = transform.apply_registered_pass "p" with options = {a = %n, "b-c" = [1, %n], d = "e"} to %op
        : (!transform.any_op, !transform.param<i64>, !transform.param<i64>) -> !transform.any_op
    %b = transform.apply_registered_pass "p" with options = {z = %n, a = %n} to %a
        : (!transform.any_op, !transform.param<i64>, !transform.param<i64>) -> !transform.any_op
    %c = transform.apply_registered_pass "p" to %b : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// expect: invalid
// mlir-opt: duplicate keys found in options dictionary
module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed},
      %n: !transform.param<i64> {transform.readonly}) {
    %a = transform.apply_registered_pass "p" with options = {a = 1, a = 2} to %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// expect: valid
module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed},
      %n: !transform.param<i64> {transform.readonly}) {
    transform.tune.alternatives<"a"> selected_region = 1 {
    }, {
    }
    %r = transform.tune.alternatives<"b"> selected_region = %n : !transform.param<i64> -> !transform.any_op {
      transform.yield %op : !transform.any_op
    }
    transform.yield
  }
}
