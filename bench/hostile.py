"""Inputs built to exhaust time, memory or the stack. Run it to time each in a process of its own.

Each case gives a dialect, a program and the verdicts that are right for it.
"""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

Case = tuple[str, str, str]
ANY = """irdl.dialect @t {
  irdl.type @box { %t = irdl.any irdl.parameters(t: %t) }
  irdl.operation @nop
  irdl.operation @same { %t = irdl.any irdl.operands(xs: variadic %t) }
  irdl.operation @int { %t = irdl.is i32 irdl.results(x: %t) }
  irdl.operation @scope attributes {irdlvm.traits = ["no_terminator"]} {
    %r = irdl.region irdl.regions(body: %r)
  }
}
"""


def _attribute(text: str) -> str:
    return f'"t.nop"() {{a = {text}}} : () -> ()'


def nested(opening: str, core: str, closing: str) -> Callable[[int], str]:
    return lambda depth: _attribute(opening * depth + core + closing * depth)


NESTINGS: dict[str, Callable[[int], str]] = {
    "tuples": nested("tuple<", "i1", ">"),
    "dialect types": nested("!t.box<", "i1", ">"),
    "function types": nested("(", "i1", ") -> i1"),
    "memrefs": nested("memref<1x", "i1", ">"),
    "encodings": nested("tensor<i1, ", "1", ">"),
    "arrays": nested("[", "1", "]"),
    "dictionaries": nested("{a = ", "1", "}"),
    "locations": lambda n: _attribute("loc(" + '"n"(' * n + "unknown" + ")" * (n + 1)),
    "dense lists": lambda n: _attribute(f"dense<{'[' * n}1{']' * n}> : tensor<{'1x' * n}i1>"),
    "generic regions": lambda n: '"t.scope"() ({' * n + "}) : () -> ()" * n,
    "modules": lambda n: "module {" * n + "}" * n,
    "loops": lambda n: "%c = arith.constant true " + "scf.if %c {" * n + "}" * n,
}


def shared_branches(depth: int, leaves: tuple[str, str], types: str) -> tuple[str, str]:
    """An any_of whose two branches share their two branches, `depth` times over."""
    lines = [f"%a0 = {leaves[0]}", f"%b0 = {leaves[1]}"]
    for i in range(depth):
        lines += [f"%{name}{i + 1} = irdl.any_of(%a{i}, %b{i})" for name in "ab"]
    count = types.count(",") + 1
    lines += [f"%top{i} = irdl.any_of(%a{depth}, %b{depth})" for i in range(count)]
    results = ", ".join(f"x{i}: %top{i}" for i in range(count))
    body = "\n".join([*lines, f"irdl.results({results})"])
    return f"irdl.dialect @d {{ irdl.operation @op {{\n{body}\n}} }}", f'"d.op"() : () -> ({types})'


def pigeonhole(pigeons: int, holes: int) -> tuple[str, str]:
    choices = ", ".join(f"%hole{i}" for i in range(holes))
    lines = [f"%hole{i} = irdl.any" for i in range(holes)]
    lines += [f"%pigeon{i} = irdl.any_of({choices})" for i in range(pigeons)]
    results = ", ".join(f"x{i}: %pigeon{i}" for i in range(pigeons))
    body = "\n".join([*lines, f"irdl.results({results})"])
    types = ", ".join(f"i{i + 1}" for i in range(pigeons))
    return f"irdl.dialect @d {{ irdl.operation @op {{\n{body}\n}} }}", f'"d.op"() : () -> ({types})'


def doubled_aliases(levels: int) -> str:
    lines = ["!t0 = i1", *(f"!t{i + 1} = tuple<!t{i}, !t{i}>" for i in range(levels))]
    return "\n".join([*lines, f'"t.int"() : () -> !t{levels}'])


def chained_aliases(levels: int) -> str:
    return "\n".join(["!t0 = i1", *(f"!t{i + 1} = tuple<!t{i}>" for i in range(levels))])


def blocks(count: int) -> str:
    """Each block uses the value of the one before, and may branch back to the second."""
    body = "".join(
        f"^b{i}: %{i + 1} = arith.addi %{i}, %{i} : i1 cf.cond_br %{i}, ^b{i + 1}, ^b0 "
        for i in range(count)
    )
    return f"func.func @f(%0: i1) {{ cf.br ^b0 {body} ^b{count}: return }}"


def operands(count: int, last: str) -> str:
    values = "%x, " * (count - 1) + "%y"
    return (
        f"func.func @f(%x: i1, %y: {last}) {{"
        f'"t.same"({values}) : ({"i1, " * (count - 1)}{last}) -> () return }}'
    )


def cases(n: int) -> dict[str, Case]:
    any_two, constants = ("irdl.any", "irdl.any"), ("irdl.is i8", "irdl.is i16")
    affine = "affine_map<(i) -> (" + "(" * n + "i" + ")" * n + ")>"
    sums = "affine_map<(i, j) -> (" + " + ".join(f"i floordiv {k + 2}" for k in range(n)) + ")>"
    return {
        **{name: (ANY, make(n), "undecided") for name, make in NESTINGS.items()},
        "chained aliases": (ANY, chained_aliases(n), "undecided"),
        "affine parentheses": (ANY, _attribute(affine), "valid undecided"),
        "affine sum": (ANY, _attribute(sums), "valid undecided"),
        "shared branches, valid": (*shared_branches(60, constants, "i16"), "valid"),
        "shared branches, invalid": (*shared_branches(60, constants, "f32"), "invalid"),
        "shared branches, two paths": (*shared_branches(60, constants, "i8, i16"), "valid"),
        "shared branches, one too many": (*shared_branches(60, any_two, "i1, i2, i3"), "invalid"),
        "shared branches, late failure": (*shared_branches(60, constants, "i8, i1"), "invalid"),
        "pigeonhole": (*pigeonhole(21, 20), "invalid undecided"),
        "an error about 2^60 nodes": (ANY, doubled_aliases(60), "invalid"),
        "operands": (ANY, operands(n, "i1"), "valid"),
        "operands, the last wrong": (ANY, operands(n, "i2"), "invalid"),
        "blocks": (ANY, blocks(n), "valid"),
        "errors on one line": (
            ANY,
            " ".join(f'"t.int"() : () -> si{i}' for i in range(n)),
            "invalid",
        ),
        "unknown names on one line": (
            ANY,
            " ".join(f'"t.x{i}"() : () -> ()' for i in range(n)),
            "invalid",
        ),
        "undefined values": (
            ANY,
            " ".join(f'"t.same"(%{i}) : (i1) -> ()' for i in range(n)),
            "invalid",
        ),
        "bad calls": (
            ANY,
            "func.func @f() {"
            + " ".join(f"call @g{i}() : () -> ()" for i in range(n))
            + "return }",
            "invalid",
        ),
        "bad returns": (
            ANY,
            " ".join(f"func.func @f{i}() -> i1 {{ return }}" for i in range(n)),
            "invalid",
        ),
        "attributes": (ANY, _attribute("{" + ", ".join(f"k{i}" for i in range(n)) + "}"), "valid"),
        "a splat of 10^12": (ANY, _attribute("dense<1.0> : tensor<1000000x1000000xf32>"), "valid"),
    }


def main() -> int:
    from measure import IRDLVM, run

    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        dialect, program = Path(folder, "d.irdl.mlir"), Path(folder, "p.mlir")
        for name, (dialect_text, program_text, verdicts) in cases(100_000).items():
            dialect.write_text(dialect_text)
            program.write_text(program_text)
            usage = run([*IRDLVM, "verify", "--irdl-file", dialect, program])
            verdict = {0: "valid", 1: "invalid", 3: "undecided"}.get(usage.status, "crash")
            is_fine = verdict in verdicts.split() and usage.seconds < 10 and usage.megabytes < 4096
            failures += not is_fine
            print(
                f"{name:32} {verdict:10} {usage.seconds:5.2f} s {usage.megabytes:5.0f} MB",
                "" if is_fine else "FAILED",
            )
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
