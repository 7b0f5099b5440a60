"""Times `irdlvm run` on a hot loop of three operations: python bench/running.py [TRIPS]"""

import sys
import time

import irdlvm
from irdlvm.semantics import Semantics, run_function

PROGRAM = """func.func @main(%n: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %r = scf.for %i = %zero to %n step %one iter_args(%s = %one) -> i64 : i64 {
    %a = arith.muli %s, %i : i64
    %b = arith.addi %a, %one : i64
    %c = arith.xori %b, %i : i64
    scf.yield %c : i64
  }
  return %r : i64
}"""

if __name__ == "__main__":
    trips, context = int(sys.argv[1]) if sys.argv[1:] else 1_000_000, irdlvm.Context()
    function = next(context.parse(PROGRAM).checked().children())
    start = time.process_time()
    run_function(Semantics(context), function, [trips], max_steps=5 * trips)
    print(f"{(time.process_time() - start) / trips * 1e6:.2f} microseconds a trip")
