"""Replaces groups of operations in a function by cheaper legal ones that refine them.

A group is all that computes one value from a few others, its cut. What it would save is the cost of
those of its operations that nothing else uses.
"""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import NamedTuple

from irdlvm.diagnostics import Diagnostic
from irdlvm.ir import Operation, Value
from irdlvm.ir.editable import (
    EditableOperation,
    EditableValue,
    clone,
    finish_function,
    new_function,
)
from irdlvm.jobs import InlineRunner, Lost, Runner
from irdlvm.prove import Options
from irdlvm.rewrite.program import Program
from irdlvm.rewrite.workspace import Workspace
from irdlvm.semantics import Semantics, Undecided
from irdlvm.semantics.definitions import functions_by_path, has_body
from irdlvm.synth.components import Library, is_scalar
from irdlvm.synth.patterns import DEFAULT_OPTIONS
from irdlvm.synth.programs import Node, cost_of, emit, operations_of
from irdlvm.synth.search import Search
from irdlvm.targets import Target

MAX_INPUTS = 3
MAX_GROUP = 40  # Operations.
MAX_CUTS = 24  # For each value.
# Each sweep tries replacements of up to so many operations, on so many cuts of each value.
SWEEPS = ((1, MAX_CUTS), (2, 6), (3, 2))

Cut = frozenset[EditableValue]


class Improvement(NamedTuple):
    root: EditableOperation  # A copy of the input, with the replacements made.
    remarks: tuple[Diagnostic, ...]  # One for each replacement.
    unfinished: tuple[Diagnostic, ...]  # One for each function whose search was cut short.


class Group(NamedTuple):
    inputs: list[EditableValue]
    operations: list[EditableOperation]  # Each after those that it uses.
    dying: list[EditableOperation]  # Those that nothing outside the group uses.
    saving: float  # Infinite if one of the dying operations is not legal.


def _inputs_of(operation: Operation) -> list[EditableValue]:
    """Its operands, and what its regions use from outside."""
    inside: set[Value] = set()
    used: dict[Value, None] = {}
    for nested in operation.walk():
        used |= dict.fromkeys(nested.operands)
        inside.update(nested.results)
        inside.update(a for r in nested.regions for block in r.blocks for a in block.arguments)
    return [value for value in used if value not in inside and isinstance(value, EditableValue)]


class Improver:
    def __init__(self, library: Library, function: EditableOperation, options: Options) -> None:
        self.library = library
        self.program = Program(library.semantics)
        self.function = function
        self.options = options
        self.deadline = time.monotonic() + options.timeout
        self.remarks: list[Diagnostic] = []
        self.position = ""  # How far it has got.
        self._failed: set[tuple[object, ...]] = set()

    def _is_plain(self, operation: Operation) -> bool:
        """Whether it only computes scalars, in ways that are known, and may be dropped."""
        semantics = self.library.semantics
        return (
            bool(operation.results)
            and all(
                semantics.has_meaning(nested.name)
                and (not semantics.is_control(nested.name) or self._is_structure(nested))
                and all(is_scalar(value.type) or _is_integer(value) for value in nested.results)
                for nested in operation.walk()
            )
            and self.program.may_drop(operation)
        )

    def _is_structure(self, operation: Operation) -> bool:
        return self.library.semantics.has_trait(operation.name, "region_branch", "return_like")

    def run(self) -> bool:
        """False if time ran out."""
        for size, breadth in SWEEPS:
            roots = [o for o in self.function.walk() if isinstance(o, EditableOperation)][::-1]
            cuts = self._cuts()
            for done, root in enumerate(roots):
                self.position = f"it was trying {size} operations, at {done} of {len(roots)} values"
                if root.results and root.results[0] in cuts and self._is_attached(root):
                    if self._improve(root, cuts[root.results[0]], size, breadth):
                        cuts = self._cuts()
                    if time.monotonic() > self.deadline:
                        return False
        return True

    def _is_attached(self, operation: Operation | None) -> bool:
        while operation is not None and operation is not self.function:
            operation = operation.parent_operation
        return operation is not None

    def _cuts(self) -> dict[Value, dict[Cut, int]]:
        """For each value, small sets of values that it is computed from, and how deep they lie."""
        cuts: dict[Value, dict[Cut, int]] = {}
        for operation in filter(self._is_plain, self.function.walk()):
            merged: dict[Cut, int] = {frozenset(): 0}
            for value in _inputs_of(operation):
                own = cuts.get(value, {})
                # A constant is always part of the group.
                options = own if frozenset() in own else {frozenset([value]): 0, **own}
                joined: dict[Cut, int] = {}
                for (a, depth), (b, other) in product(merged.items(), options.items()):
                    if len(a | b) <= MAX_INPUTS:
                        joined[a | b] = max(joined.get(a | b, 0), depth, other)
                # Shallow cuts must survive too, since deeper ones are built from them.
                ranked = sorted(joined.items(), key=lambda entry: (len(entry[0]), entry[1]))
                merged = dict(ranked[: 2 * MAX_CUTS])
            deeper = {cut: depth + 1 for cut, depth in merged.items() if depth < MAX_GROUP}
            cuts |= dict.fromkeys(operation.results, deeper)
        return cuts

    def _group(self, root: EditableOperation, cut: Cut) -> Group | None:
        inputs: dict[EditableValue, None] = {}
        operations: dict[EditableOperation, None] = {}

        def visit(operation: EditableOperation) -> None:
            for value in _inputs_of(operation):
                if value in cut:
                    inputs[value] = None
                elif isinstance(value.owner, EditableOperation) and value.owner not in operations:
                    visit(value.owner)
            operations[operation] = None

        visit(root)
        if len(operations) > MAX_GROUP or not all(is_scalar(value.type) for value in inputs):
            return None
        dying: list[EditableOperation] = []
        gone: set[Operation] = set()
        for operation in reversed(operations):
            users = (user for result in operation.results for user in result.users)
            if operation is root or (gone.issuperset(users) and cut.isdisjoint(operation.results)):
                dying.append(operation)
                gone.update(operation.walk())
        priced = (o for o in gone if not self.library.semantics.has_trait(o.name, "return_like"))
        costs = [self.library.target.cost_of(operation) for operation in priced]
        saving = sum(math.inf if cost is None else cost for cost in costs)
        return Group(list(inputs), list(operations), dying, saving)

    def _improve(
        self, root: EditableOperation, cuts: Iterable[Cut], size: int, breadth: int
    ) -> bool:
        if len(root.results) != 1 or not root.is_used or not is_scalar(root.results[0].type):
            return False
        groups = [g for cut in cuts if (g := self._group(root, cut)) and g.saving > 0]
        groups = [g for g in groups if len(g.dying) >= size or g.saving == math.inf]
        groups.sort(key=lambda g: (-g.saving, -len(g.dying), len(g.inputs), len(g.operations)))
        for group in groups[:breadth]:
            program = self._search(group, group.saving, size)
            if program is not None:
                self._replace(root, group, program)
                return True
        return False

    def _search(self, group: Group, below: float, size: int) -> Sequence[Node] | None:
        function, body = new_function("group", [value.type for value in group.inputs])
        values: dict[Value, EditableValue] = dict(zip(group.inputs, body.arguments, strict=True))
        for operation in group.operations:
            body.append(clone(operation, values))
        finish_function(function, [values[group.operations[-1].results[0]]])
        shape = (_shape(function), below, size)
        left = self.deadline - time.monotonic()
        if shape in self._failed or left <= 0:
            return None
        try:
            search = Search(self.library, function, self.options._replace(timeout=left), size=size)
            if search.spec.is_deterministic or not self._may_share_a_choice(group):
                program = search.run(below).program
                if program is not None:
                    return program
        except Undecided:
            pass  # What has no known meaning stays as it is.
        self._failed.add(shape)
        return None

    def _may_share_a_choice(self, group: Group) -> bool:
        """Whether another user, or another trip of a loop, may see what it chose."""
        kept = {op for op in group.operations if any(r in group.inputs for r in op.results)}
        seen = self.program.seen_by_others(group.operations, kept)
        return any(not self.program.is_constant(self.program.semantics.context, op) for op in seen)

    def _replace(self, root: EditableOperation, group: Group, program: Sequence[Node]) -> None:
        assert root.parent
        (value,) = emit(program, group.inputs, root.parent, before=root)
        root.results[0].replace_uses(value)
        names = [kind.name for _, kind in operations_of(program) if kind.operands]
        count = sum(bool(operation.operands) for operation in group.dying)
        old = "not all legal" if group.saving == math.inf else f"cost {group.saving:g}"
        new = ", ".join(names) or ("a constant" if program[0].kind else "a value that is at hand")
        message = f"replaced {count} operation{'s' * (count != 1)} ({old}) by {new}"
        place = root.origin.location if root.origin else None
        self.remarks.append(Diagnostic("remark", f"{message} (cost {cost_of(program)})", place))
        for operation in group.dying:
            operation.erase(even_if_used=True)


def _is_integer(value: Value) -> bool:
    return value.type.kind == "!builtin.integer"


def _shape(function: Operation) -> tuple[object, ...]:
    """Equal for functions that are the same but for names."""
    numbers: dict[Value, int] = {}
    rows: list[object] = []
    for operation in function.walk():
        blocks = [block for region in operation.regions for block in region.blocks]
        for value in (*operation.results, *(a for block in blocks for a in block.arguments)):
            numbers[value] = len(numbers)
            rows.append(value.type)
        operands = tuple(numbers[value] for value in operation.operands)
        rows.append((operation.name, operands, frozenset(operation.attributes.items())))
    return tuple(rows)


def _improve_function(
    shared: tuple[Workspace, Target, Options], function: EditableOperation
) -> tuple[EditableOperation, list[Diagnostic], str]:
    workspace, target, options = shared
    improver = Improver(
        Library(workspace.semantics, target.bind(workspace.context)), function, options
    )
    is_done = improver.run()
    stop = "" if is_done else f"timeout after {options.timeout:g} s: {improver.position}"
    return function, improver.remarks, stop


def improve(
    workspace: Workspace | Semantics,
    target: Target,
    root: Operation,
    options: Options = DEFAULT_OPTIONS,
    runner: Runner | None = None,
    progress: Callable[[int, int, str], None] | None = None,
) -> Improvement:
    """Improve each function of a verified module. The functions share `options.timeout`."""
    copy, runner = clone(root), runner or InlineRunner()
    program = Program(workspace if isinstance(workspace, Semantics) else workspace.semantics)
    functions = []
    unfinished = []

    def give_up(reason: str, function: Operation) -> None:
        place = function.origin.location if function.origin else None
        unfinished.append(Diagnostic("undecided", reason, place))

    for name, function in functions_by_path(copy)[0].items():
        if has_body(function) and isinstance(function, EditableOperation):
            if doubt := program.doubt_at(function):
                give_up(f"'{name}' is not searched: {doubt.diagnostics[0].message}", function)
            else:
                functions.append((name, function))
    options = options._replace(
        timeout=options.timeout / max(math.ceil(len(functions) / runner.workers), 1),
        index_widths=(target.index_width,) if target.index_width else options.index_widths,
    )
    items = [clone(function) for _, function in functions]
    answers = {}
    if progress:
        progress(0, len(items), "")
    shared = (Workspace.of(workspace), target, options)
    for index, answer in runner.run(_improve_function, items, shared):
        answers[index] = answer
        if progress:
            progress(len(answers), len(items), "")
    remarks: list[Diagnostic] = []
    for index, (name, old) in enumerate(functions):
        answer = answers[index]
        new, made, stop = (None, [], answer.reason) if isinstance(answer, Lost) else answer
        remarks += made
        if stop:
            give_up(f"the search in '{name}' stopped: {stop}", old)
        if new and old.parent:
            old.parent.insert(new, before=old)
            old.erase()
    return Improvement(copy, tuple(remarks), tuple(unfinished))
