"""A short way to write PDL, and the contexts that the tests of rewriting share."""

import re
from functools import cache

import irdlvm
from irdlvm.rewrite.proving import prove_patterns
from irdlvm.rewrite.reading import read_patterns
from irdlvm.semantics import Semantics
from support import EXAMPLES

CMATH = EXAMPLES / "cmath"
BITS = EXAMPLES / "bits"


def flags_for(folder):
    """The command-line flags that load an example's dialect and semantics."""
    irdl, semantics = (folder / f"{folder.name}.{kind}.mlir" for kind in ("irdl", "semantics"))
    return ["--irdl-file", irdl, "--semantics", semantics]


def fresh(folder):
    _, irdl, _, semantics = flags_for(folder)
    return semantics_of(irdl.read_text(), semantics.read_text())


example = cache(fresh)


def semantics_of(irdl="", definitions="", **options):
    context = irdlvm.Context(**options)
    if irdl:
        context.load_text(irdl)
    semantics = Semantics(context)
    semantics.load_text(definitions, "semantics.mlir")
    return semantics


_OPERATION = re.compile(r"%(\w+) = ([a-z]+\.[\w.]+)\((.*?)\) *(\{.*\})? *(?:-> (.*))?")


def _typed(names, type_):
    return f"({names} : {', '.join([type_] * len(names.split(',')))})" if names else ""


def _line(line):
    """`%x = d.op(%a) {"k" = %v} -> %t` is a pdl.operation `%x_op` with its first result `%x`."""
    if not (found := _OPERATION.fullmatch(line.strip())):
        return line
    name, operation, operands, attributes, types = found.groups("")
    results = f"-> {_typed(types, '!pdl.type')}" if types else ""
    text = f'%{name}_op = operation "{operation}"{_typed(operands, "!pdl.value")} {attributes}'
    return f"{text} {results} %{name} = result 0 of %{name}_op"


def pdl(match, rewrite, name="p", benefit=1):
    """A pattern whose root is `%root`. A rewrite that ends with a value replaces it by that."""
    matcher, rewriter = ([_line(part) for part in text.split(";")] for text in (match, rewrite))
    if re.fullmatch(r"%\w+", rewriter[-1].strip()):
        rewriter[-1] = f"replace %root_op with ({rewriter[-1]} : !pdl.value)"
    lines = [f"pdl.pattern @{name} : benefit({benefit}) {{", *matcher, "rewrite %root_op {"]
    return "\n".join([*lines, *rewriter, "}", "}", ""])


def binary(old, new, name="p", benefit=1, operands="%x, %y", type_=""):
    match = f"%t = type {type_}; %x = operand; %y = operand; %root = {old}(%x, %y) -> %t"
    return pdl(match, f"%new = {new}({operands}) -> %t; %new", name, benefit)


def patterns(semantics, text):
    return read_patterns(semantics.context.parse(text, name="patterns.mlir").checked())


def prove(text, semantics=None, **options):
    semantics = semantics or example(CMATH)
    (result,) = prove_patterns(semantics, patterns(semantics, text), **options)
    return result


def names(lowered):
    """The operations of a lowered program, without the frame around them."""
    frame = ("builtin.module", "func.func", "func.return")
    return [operation.name for operation in lowered.root.walk() if operation.name not in frame]
