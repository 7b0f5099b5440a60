"""What mlir-opt 22 would refuse or misread in the text of an IRDL file that irdlvm loads.

This works on the parsed file, because the model no longer knows how a thing was spelled.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from irdlvm.analysis.lint import finding
from irdlvm.analysis.portable import differs
from irdlvm.diagnostics import Diagnostic, note
from irdlvm.ir import Attribute, Operation, StringAttr, SymbolRefAttr
from irdlvm.ir.attributes import decode

MLIR_DIALECTS = frozenset((
    "acc", "affine", "amdgpu", "amx", "arith", "arm_neon", "arm_sme", "arm_sve", "async",
    "bufferization", "builtin", "cf", "complex", "dlti", "emitc", "func", "gpu", "index", "irdl",
    "linalg", "llvm", "math", "memref", "ml_program", "mpi", "nvgpu", "nvvm", "omp", "pdl",
    "pdl_interp", "ptr", "quant", "rocdl", "scf", "shape", "shard", "smt", "sparse_tensor", "spirv",
    "tensor", "tosa", "transform", "ub", "vector", "wasmssa", "x86vector", "xegpu", "xevm",
))  # fmt: skip
_NAME = re.compile(r"(?!_)(?!.*__)[a-z0-9_]+")
_NAME_RULE = "it allows lowercase letters, digits, and underscores that are not leading or doubled"
_SIGILS = {"irdl.dialect": "", "irdl.operation": "", "irdl.type": "!", "irdl.attribute": "#"}
_NAMED_LISTS = ("irdl.operands", "irdl.results", "irdl.regions", "irdl.parameters")


def refusals(root: Operation) -> Iterator[Diagnostic]:
    return _File(root).findings()


def _refuses(what: str, operation: Operation, *notes: Diagnostic) -> Diagnostic:
    return finding("warning", f"mlir-opt 22 refuses {what}", operation.origin, *notes)


def _symbol(operation: Operation) -> str:
    return decode(operation.attributes["sym_name"].data)


def _owner(operation: Operation, index: int) -> Operation:
    owner = operation.operands[index].owner
    assert isinstance(owner, Operation)
    return owner


class _File:
    def __init__(self, root: Operation) -> None:
        self.operations = list(root.walk())
        self.paths = {
            (_symbol(dialect), _symbol(definition))
            for dialect in self.operations
            if dialect.name == "irdl.dialect"
            for definition in dialect.children()
            if definition.name in _SIGILS
        }
        self.named_dialects: set[str] = set()  # Parsing a type or attribute loads its dialect.
        for operation in self.operations:
            if operation.name == "irdl.is":
                self.named_dialects.update(_dialects_in(operation.attributes["expected"]))
        # For each constraint, the `irdl.any` and `irdl.parametric` that mlir-opt sees at its top.
        self.tops: dict[Operation, dict[Attribute | None, Operation]] = {}

    def findings(self) -> Iterator[Diagnostic]:
        for operation in self.operations:
            name = operation.name
            if name.startswith("irdlvm."):
                yield _refuses(f"'{name}', which only irdlvm has", operation)
            elif name in _SIGILS:
                yield from self._definition(operation)
            elif name in _NAMED_LISTS or name in ("irdl.attributes", "irdl.region"):
                yield from _list(operation)
            elif name in ("irdl.base", "irdl.parametric"):
                yield from self._reference(operation)
            elif name == "irdl.is":
                for dialect in _dialects_in(operation.attributes["expected"]) - MLIR_DIALECTS:
                    what = f"irdl.is of a type or attribute of '{dialect}'; use irdl.parametric"
                    yield _refuses(what, operation)
            yield from self._choice(operation)

    def _definition(self, operation: Operation) -> Iterator[Diagnostic]:
        name, sigil = _symbol(operation), _SIGILS[operation.name]
        if not _NAME.fullmatch(name.removeprefix(sigil)):
            yield _refuses(f"the name '{name}': {_NAME_RULE}", operation)
        elif sigil and name.startswith(sigil):
            why = f"it takes the '{sigil}' as part of the name '{name}', which no program can write"
            yield differs(why, operation.origin)
        if operation.name == "irdl.dialect" and name in MLIR_DIALECTS:
            yield _refuses(f"or mishandles a dialect named '{name}', as it has its own", operation)
        if operation.name == "irdl.operation":
            yield from _region_order(operation)

    def _reference(self, operation: Operation) -> Iterator[Diagnostic]:
        keys = ("base_type", "base_ref", "base_name")
        target = next(operation.attributes[key] for key in keys if key in operation.attributes)
        if isinstance(target, SymbolRefAttr):
            if len(target.path) == 1:
                yield _refuses(f"'{target}' without its dialect, as in @dialect::@name", operation)
            elif target.path not in self.paths:
                yield _refuses(f"'{target}', which this file does not define", operation)
        elif operation.name == "irdl.parametric":
            what = f"irdl.parametric of {target}: it takes a symbol that this file defines"
            yield _refuses(what, operation)
        elif isinstance(target, StringAttr):
            dialect = target.value[1:].partition(".")[0]
            if dialect != "builtin" and dialect not in self.named_dialects & MLIR_DIALECTS:
                what = (
                    f"irdl.base {target}: by name, it finds only types and attributes it has loaded"
                )
                yield _refuses(what, operation)

    def _choice(self, operation: Operation) -> Iterator[Diagnostic]:
        tops: dict[Attribute | None, Operation] = {}
        if operation.name == "irdl.any":
            tops = {None: operation}
        elif operation.name == "irdl.parametric":
            tops = {operation.attributes["base_type"]: operation}
        elif operation.name in ("irdl.all_of", "irdl.any_of") and not operation.operands:
            yield _refuses(f"{operation.name} of nothing", operation)
        elif operation.name == "irdl.all_of":
            tops = self.tops.get(_owner(operation, 0), {})
        elif operation.name == "irdl.any_of":
            for index in range(len(operation.operands)):
                for key, top in self.tops.get(_owner(operation, index), {}).items():
                    if key is None or key in tops:
                        what = f"two branches on '{key}'" if key else "a branch that starts as any"
                        branch = note("the branch", top.origin)
                        yield _refuses(f"an any_of with {what}", operation, branch)
                        return
                    tops[key] = top
        if tops:
            self.tops[operation] = tops


def _dialects_in(attribute: Attribute) -> set[str]:
    return {part.dialect for part in attribute.walk()}


def _names(operation: Operation) -> list[str]:
    names = operation.attributes.get("names")
    return [decode(name.data) for name in names.parameters] if names else []


def _list(operation: Operation) -> Iterator[Diagnostic]:
    if operation.name in _NAMED_LISTS:
        names = _names(operation)
        if len(names) < len(operation.operands) or "" in names:
            yield _refuses(f"{operation.name} without a name for each entry", operation)
        for name in filter(None, names):
            if not _NAME.fullmatch(name):
                yield _refuses(f"the name '{name}': {_NAME_RULE}", operation)
    marks = operation.attributes.get("variadicity")
    if marks and operation.name not in ("irdl.operands", "irdl.results"):
        yield _refuses(f"optional or variadic entries in {operation.name}", operation)


def _region_order(definition: Operation) -> Iterator[Diagnostic]:
    children = list(definition.children())
    written = [child for child in children if child.name == "irdl.region"]
    lists = [child for child in children if child.name == "irdl.regions"]
    listed = [_owner(child, index) for child in lists for index in range(len(child.operands))]
    if written != listed:
        why = "it ignores irdl.regions, and takes each irdl.region once, in the order written"
        yield differs(why, (lists or written)[0].origin)
