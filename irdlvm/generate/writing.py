"""Sketches as programs in generic form, in the plainest surroundings that suit them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from irdlvm.context import Context
from irdlvm.generate.sketches import Body, Definitions, Sketch, Types
from irdlvm.ir import I32, Attribute, DenseArrayAttr, StringAttr
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, OperationDefinition, needs_segments

MODULE, FUNCTION, RETURN = "builtin.module", "func.func", "func.return"
CAST = "builtin.unrealized_conversion_cast"
_REMEMBERED = 1 << 15


def stands_in_module(definition: OperationDefinition) -> bool:
    return "symbol" in definition.traits or MODULE in definition.parents


class Form(NamedTuple):
    """The parts of an operation's text that are the same wherever it stands."""

    name: str
    operands: Types
    results: Types
    attributes: str
    signature: str


class Spelling:
    def __init__(self, context: Context, definitions: Definitions) -> None:
        self.definitions = definitions
        self.of = lru_cache(_REMEMBERED)(context.spell)
        self.string = lru_cache(_REMEMBERED)(lambda text: context.spell(StringAttr.get(text)))
        self.form = lru_cache(_REMEMBERED)(self._form)

    def types(self, types: Iterable[Attribute]) -> str:
        return ", ".join(map(self.of, types))

    def _form(self, sketch: Sketch) -> Form:
        definition, attributes = self.definitions(sketch.name), dict(sketch.attributes)
        for role, slots, groups in (
            ("operand", definition.operands, sketch.operands),
            ("result", definition.results, sketch.results),
        ):
            if needs_segments(slots):
                attributes.setdefault(SEGMENT_ATTRIBUTES[role], _sizes(*map(len, groups)))
        operands, results = sketch.operand_types, sketch.result_types
        return Form(
            self.string(sketch.name),
            operands,
            results,
            ", ".join([f"{self.string(key)} = {self.of(x)}" for key, x in attributes.items()]),
            f"({self.types(operands)}) -> ({self.types(results)})",
        )


@lru_cache(1024)
def _sizes(*sizes: int) -> Attribute:
    return DenseArrayAttr.get(I32, sizes)


class Value:
    __slots__ = ("is_used", "name", "type")

    def __init__(self, name: str, type_: Attribute) -> None:
        self.name = name
        self.type = type_
        self.is_used = False


class Target(NamedTuple):
    """A block that a branch goes to."""

    label: str
    arguments: list[Value]


class Aside(NamedTuple):
    """A successor in which writing did not go on. It is written when its region ends."""

    block: Target
    scope: list[Value]
    join: Target  # The successor in which writing did go on.


class Writer:
    """Writes operations of a module. Each operand that has no wire is a new argument."""

    def __init__(self, spelling: Spelling, first_symbol: int = 0) -> None:
        self.spelling = spelling
        self.next_symbol = first_symbol
        self.count = 0  # Of the operations written.
        self.scope: list[Value] = []
        # Those of the function around, to which more can be added. None where it is out of reach.
        self.arguments: list[Value] | None = None
        self._finished: list[str] = []
        self._lines: list[str] = []
        self._asides: list[Aside] = []
        self._wired: list[list[Value]] = []
        self._names = 0

    @property
    def text(self) -> str:
        return "".join(self._finished)

    def alone(self, sketch: Sketch) -> None:
        if stands_in_module(self.spelling.definitions(sketch.name)):
            self.in_module(sketch)
        else:
            self.function(lambda: self.operation(sketch))

    # What a writer of random programs does otherwise

    def operand(self, type_: Attribute) -> Value:
        if self.arguments is None:
            return self.operation(Sketch(CAST, ((),), ((type_,),)))[0]
        self.arguments.append(self._value(type_))
        return self.arguments[-1]

    def fill(self, holder: Sketch, region: int) -> None:
        """Add operations to an entry block, before those that it needs."""

    def returned(self) -> list[Value]:
        return []

    def branch_to(self, arguments: Types) -> Sketch | None:
        """A branch to a block with these arguments, to end a side block with."""
        return None

    # Operations

    def function(self, write_body: Callable[[], object]) -> None:
        arguments: list[Value] = []
        self._lines, self.scope, self.arguments, self._asides = [], [], arguments, []
        write_body()
        returned = self.returned()
        results = tuple([value.type for value in returned])
        ending = Sketch(RETURN, (results,))
        self.operation(ending, returned)
        self._write_asides(ending)
        spelling, inputs = self.spelling, [value.type for value in arguments]
        signature = f"({spelling.types(inputs)}) -> ({spelling.types(results)})"
        self._finished += (
            f'"{FUNCTION}"() ({{\n{self._header(Target("^entry", arguments))}',
            *self._lines,
            f'}}) {{sym_name = "{self._symbol()}", function_type = {signature}}} : () -> ()\n',
        )
        self.count += 1

    def in_module(self, sketch: Sketch) -> str:
        """Write it outside whatever is being written. Gives its name as a symbol."""
        around = self._lines, self.scope, self.arguments, self._wired
        self._lines, self.scope, self.arguments, self._wired = [], [], None, []
        name = self._symbol()
        if "sym_name" in dict(sketch.attributes):
            self.operation(sketch.with_attribute("sym_name", None), extra=f'sym_name = "{name}"')
        else:
            self.operation(sketch)
        self._finished += self._lines
        self._lines, self.scope, self.arguments, self._wired = around
        return name

    def operation(
        self,
        sketch: Sketch,
        operands: Sequence[Value] | None = None,
        extra: str = "",
        target: Target | None = None,
    ) -> list[Value]:
        """Gives its results. A branch goes to `target`, or else to new blocks."""
        form = self.spelling.form(sketch)
        if operands is None:
            wired = self._wired_operands(sketch) if sketch.wires else {}
            operands = []
            for index, type_ in enumerate(form.operands):
                value = wired.get(index)
                operands.append(value if value and value.type is type_ else self.operand(type_))
                operands[-1].is_used = True
        attributes = form.attributes
        if sketch.symbols or extra:
            named = (f"{self.spelling.string(k)} = @{self.in_module(x)}" for k, x in sketch.symbols)
            attributes = ", ".join(filter(None, (attributes, extra, *named)))
        results = [self._value(type_) for type_ in form.results]
        head = ", ".join([value.name for value in results]) + " = " if results else ""
        head += f"{form.name}({', '.join([value.name for value in operands])})"
        blocks = [target] if target else [self._block(types) for types in sketch.successors]
        if blocks:
            head += f"[{', '.join(block.label for block in blocks)}]"
        if sketch.regions:
            self._lines.append(f"{head} (")
            self._write_regions(sketch)
            head = ")"
        self._lines.append(f"{head} {{{attributes}}} : {form.signature}\n")
        self.count += 1
        self.scope += results
        if blocks and not target:
            *others, last = blocks
            self._asides += [Aside(block, self.scope.copy(), last) for block in others]
            self._start(last)
        return results

    def _wired_operands(self, sketch: Sketch) -> dict[int, Value]:
        bodies = self._wired[::-1]
        return {
            wire.operand: bodies[wire.up][wire.number]
            for wire in sketch.wires
            if wire.up < len(bodies) and wire.number < len(bodies[wire.up])
        }

    # Regions and blocks

    def _write_regions(self, sketch: Sketch) -> None:
        around = self.scope, self.arguments, self._asides
        outer = self.scope
        if "isolated_from_above" in self.spelling.definitions(sketch.name).traits:
            outer, self.arguments = [], None
        for number, region in enumerate(sketch.regions):
            self._lines.append(", {\n" if number else "{\n")
            for index, body in enumerate(region):
                self.scope, self._asides = outer.copy(), []
                entry = self._block(body.arguments)
                self._start(entry)
                self._wired.append(entry.arguments.copy())
                if not index:
                    self.fill(sketch, number)
                self._write_body(body)
                self._wired.pop()
            self._lines.append("}")
        self.scope, self.arguments, self._asides = around

    def _write_body(self, body: Body) -> None:
        for inner in body.operations:
            results = self.operation(inner)
            self._wired[-1] += results
        if body.operations:
            self._write_asides(body.operations[-1]._replace(successors=()))

    def _write_asides(self, ending: Sketch) -> None:
        while self._asides:
            aside = self._asides.pop()
            self.scope = aside.scope
            self._start(aside.block)
            if branch := self.branch_to(tuple([value.type for value in aside.join.arguments])):
                self.operation(branch, target=aside.join)
            else:
                self.operation(ending)

    def _start(self, block: Target) -> None:
        self._lines.append(self._header(block))
        self.scope += block.arguments

    def _header(self, block: Target) -> str:
        typed = ", ".join([f"{x.name}: {self.spelling.of(x.type)}" for x in block.arguments])
        return f"{block.label}({typed}):\n" if typed else f"{block.label}:\n"

    def _block(self, types: Types) -> Target:
        self._names += 1
        return Target(f"^bb{self._names}", [self._value(type_) for type_ in types])

    def _value(self, type_: Attribute) -> Value:
        self._names += 1
        return Value(f"%{self._names}", type_)

    def _symbol(self) -> str:
        self.next_symbol += 1
        return f"s{self.next_symbol - 1}"
