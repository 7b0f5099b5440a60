"""Short ways to state a function and to check it."""

import platform
from functools import cache

import irdlvm
from irdlvm.prove import Options, prove_pair
from irdlvm.semantics import Semantics, run_function
from support import EXAMPLES

PATIENT = Options(timeout=200)
# The instructions that some x86 processors have for rounding to bf16 flush subnormals to zero.
_NO_BF16 = ["--mattr=-avx512bf16,-avxneconvert"] if platform.machine() == "x86_64" else []
RUNNER_FLAGS = ("-O0", "--entry-point-result=void", *_NO_BF16)


def example_flags(name):
    folder = EXAMPLES / name
    irdl, semantics = (folder / f"{name}.{kind}.mlir" for kind in ("irdl", "semantics"))
    return "--irdl-file", irdl, "--semantics", semantics


@cache
def example(name=None):
    """The semantics of an example dialect, or only the built-in ones."""
    semantics = Semantics(irdlvm.Context())
    if name:
        _, irdl, _, meaning = example_flags(name)
        semantics.context.load(irdl)
        semantics.load(meaning)
    return semantics


def loaded(irdl, meaning):
    semantics = Semantics(irdlvm.Context())
    semantics.context.load_text(irdl)
    semantics.load_text(meaning, "meaning.mlir")
    return semantics


def function(name, signature, body):
    """`body` has lines separated by semicolons, and leaves its result in %r."""
    lines = [line.strip() for line in body.split(";") if line.strip()]
    if not any(line.startswith("return") for line in lines):
        lines.append(f"return %r : {signature.rpartition('->')[2].strip()}")
    return f"func.func @{name}{signature} {{\n" + "\n".join(lines) + "\n}\n"


def pair_text(signature, source, target):
    return function("src", signature, source) + function("tgt", signature, target)


def factoring():
    """A pair that no solver decides: a counterexample would be the factors of a large number."""
    widen = "%x = arith.extui %a : i127 to i256; %y = arith.extui %b : i127 to i256;"
    number = f"%n = arith.constant {(3**79 + 40) * (5**54 + 12)} : i256;"
    product = "%p = arith.muli %x, %y : i256; %r = arith.cmpi ne, %p, %n : i256"
    signature = "(%a: i127, %b: i127) -> i1"
    return pair_text(signature, widen + number + product, "%r = arith.constant true")


def check(signature, source, target, semantics=None, extra="", **options):
    semantics = semantics or example()
    module = semantics.context.parse(pair_text(signature, source, target) + extra)
    return prove_pair(semantics, module, PATIENT._replace(**options))


def run(signature, body, *arguments, semantics=None, extra="", **options):
    semantics = semantics or example()
    root = semantics.context.parse(function("main", signature, body) + extra).checked()
    return run_function(semantics, next(root.children()), arguments, **options)
