"""Names for values and blocks, numbered as mlir-opt numbers them."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from irdlvm.ir import I1, Block, IntegerAttr, IntegerType, Operation, Region, Value

MAX_NAMED_BYTES = 32  # A longer constant does not lend its digits to a name.

Hints = Callable[[Operation], Sequence[str]]


def _constant_name(operation: Operation) -> str:
    value = operation.attributes.get("value")
    if not isinstance(value, IntegerAttr) or len(value.data) > MAX_NAMED_BYTES:
        return "cst"
    if value.type is I1:
        return "true" if value.value else "false"
    if operation.name == "index.constant":
        return f"idx{value.value}"
    return (
        f"c{value.value}_{value.type}" if isinstance(value.type, IntegerType) else f"c{value.value}"
    )


STOCK_HINTS: dict[str, Hints] = {
    **dict.fromkeys(
        ("arith.constant", "complex.constant", "index.constant", "index.bool.constant"),
        lambda operation: (_constant_name(operation),),
    ),
    "func.constant": lambda _: ("f",),
    "arith.addui_extended": lambda _: ("sum", "overflow"),
    "arith.mulsi_extended": lambda _: ("low", "high"),
    "arith.mului_extended": lambda _: ("low", "high"),
    "math.sincos": lambda _: ("sin", "cos"),
}


class _ValueNames(dict[Value, str]):
    """A value from outside what is printed gets a name when it is first used."""

    outside = 0

    def __missing__(self, value: Value) -> str:
        self[value] = f"%outer{self.outside}"
        self.outside += 1
        return self[value]


class Names:
    """A region's own values are named before those of the regions inside it.

    In custom form, sibling regions reuse names. In generic form every name is unique.
    """

    def __init__(self, root: Operation, generic: bool) -> None:
        self.values = _ValueNames()
        self.blocks: dict[Block, int] = {}
        self.predecessors: dict[Block, list[int]] = {}
        self._hints = {} if generic else STOCK_HINTS
        self._next_value = self._next_argument = self._next_suffix = 0
        self._in_scope: dict[str, None] = {}  # The hinted names, those of outer regions first.
        self._name_results(root)
        pending = [(region, self._state()) for region in root.regions]
        while pending:
            region, state = pending.pop()
            if not generic:
                self._restore(*state)
            inner = self._name_region(region)
            state = self._state()
            pending += [(each, state) for each in inner]
        self._own_blocks = len(self.blocks)

    @property
    def is_closed(self) -> bool:
        """Whether all that was printed is also defined in what was printed."""
        return not self.values.outside and len(self.blocks) == self._own_blocks

    def block(self, block: Block) -> str:
        number = self.blocks.setdefault(block, -1 - len(self.blocks) + self._own_blocks)
        return f"^bb{number}" if number >= 0 else f"^outer{-1 - number}"

    def results(self, results: Sequence[Value]) -> str:
        """What stands before the `=` of an operation."""
        pack, is_packed, _ = self.values[results[0]].partition("#")
        if is_packed:
            return f"{pack}:{len(results)}"
        return pack if len(results) == 1 else ", ".join(self.values[each] for each in results)

    def _state(self) -> tuple[int, int, int, int]:
        return self._next_value, self._next_argument, self._next_suffix, len(self._in_scope)

    def _restore(self, value: int, argument: int, suffix: int, names: int) -> None:
        self._next_value, self._next_argument, self._next_suffix = value, argument, suffix
        while len(self._in_scope) > names:
            self._in_scope.popitem()

    def _name_region(self, region: Region) -> list[Region]:
        inner: list[Region] = []
        for number, block in enumerate(region.blocks):
            self.blocks[block] = number
            for argument in block.arguments:
                if number:
                    self.values[argument] = self._numbered()
                else:
                    self.values[argument] = f"%arg{self._next_argument}"
                    self._next_argument += 1
            operation = None
            for operation in block.operations:
                self._name_results(operation)
                inner += operation.regions
            for successor in operation.successors if operation else ():
                self.predecessors.setdefault(successor, []).append(number)
        return inner

    def _numbered(self) -> str:
        self._next_value += 1
        return f"%{self._next_value - 1}"

    def _name_results(self, operation: Operation) -> None:
        results = operation.results
        hints = self._hints[operation.name](operation) if operation.name in self._hints else ()
        if len(hints) == len(results):
            self.values.update(zip(results, map(self._unique, hints), strict=True))
        elif len(results) == 1:
            self.values[results[0]] = self._numbered()
        elif results:
            pack = self._numbered()
            self.values.update((each, f"{pack}#{i}") for i, each in enumerate(results))

    def _unique(self, hint: str) -> str:
        name = hint
        while name in self._in_scope:
            name = f"{hint}_{self._next_suffix}"
            self._next_suffix += 1
        self._in_scope[name] = None
        return "%" + name
