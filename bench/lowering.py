"""Time `irdlvm lower`, with its proofs and printing, in turn with MLIR's PDL pass.

    python bench/lowering.py [--operations 100000]

The patterns are those of examples/cmath, with multiplication at f64 too. In the workload `cmath`
most results are unused, and both tools drop them. In `live` every one is used.
"""

from __future__ import annotations

import argparse
import re
from pathlib import Path

from measure import IRDLVM
from run import HERE, Bench

CMATH = HERE.parent / "examples" / "cmath"
COMPLEX = "!cmath.complex<f32>"


def patterns() -> str:
    text = (CMATH / "lower.pdl.mlir").read_text()
    multiply = re.findall(r"pdl.pattern @lower_mul_f32.*?\n}\n", text, re.DOTALL)[0]
    return text + multiply.replace("f32", "f64")


def live_function(number: int) -> str:
    """A hundred operations."""
    lines = [f"func.func @f{number}(%z0: {COMPLEX}, %s0: f32) -> f32 {{"]
    for i in range(1, 34):
        product = f'"cmath.mul"(%z{i - 1}, %z{i // 2}) : ({COMPLEX}, {COMPLEX}) -> {COMPLEX}'
        lines.append(f"%z{i} = {product}")
        lines.append(f'%n{i} = "cmath.norm"(%z{i}) : ({COMPLEX}) -> f32')
        lines.append(f"%s{i} = arith.mulf %s{i - 1}, %n{i} : f32")
    return "\n".join([*lines, "return %s33 : f32 }\n"])


def measure(bench: Bench, text: str) -> dict[str, object]:
    ours, theirs, pdl = (bench.folder / f"lower-{x}.mlir" for x in ("ours", "theirs", "pdl"))
    ours.write_text(text)
    pdl.write_text(patterns())
    # MLIR's pass creates operations only of dialects that are loaded already.
    loads = "func.func private @f(%x: f32) { math.sqrt %x : f32 return }"
    theirs.write_text(f"{loads}\nmodule @patterns {{\n{patterns()}}}\nmodule @ir {{\n{text}}}\n")
    dialect = f"--irdl-file={CMATH / 'cmath.irdl.mlir'}"
    meanings = f"--semantics={CMATH / 'cmath.semantics.mlir'}"
    return bench.compare(
        {
            "irdlvm": [*IRDLVM, "lower", dialect, meanings, f"--patterns={pdl}", ours],
            "mlir-opt": ["mlir-opt-22", dialect, "-test-pdl-bytecode-pass", theirs],
        }
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--operations", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--output", type=Path, default=HERE / "results")
    arguments = parser.parse_args()
    bench = Bench(arguments)
    print("cmath", measure(bench, bench.workload("cmath", arguments.operations)[1].read_text()))
    print("live", measure(bench, "".join(map(live_function, range(arguments.operations // 100)))))


if __name__ == "__main__":
    main()
