"""A counterexample as a program for mlir-runner: it runs both sides, and prints what differs.

The interpreter runs the source first, to learn which of its values are poison. Those may be
anything in the target, so the program does not compare them.
"""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from irdlvm.diagnostics import printable
from irdlvm.ir import (
    INDEX,
    UNIT,
    Attribute,
    FunctionType,
    Operation,
    ShapedType,
    StringAttr,
    SymbolRefAttr,
)
from irdlvm.ir.builtin_types import I64, IntegerType
from irdlvm.ir.editable import EditableOperation, clone
from irdlvm.passes.edits import symbols_behind
from irdlvm.passes.harness import (
    Element,
    Harness,
    Named,
    NotRunnable,
    dense,
    scalar_of,
    size_in_bytes,
)
from irdlvm.passes.running import Runnable, lowering_passes
from irdlvm.printer import print_ir
from irdlvm.prove.behaviour import new_arguments
from irdlvm.prove.outcome import Given, Sample
from irdlvm.prove.pairing import GLOBAL, Pair
from irdlvm.prove.replay import Tracer, layout_for
from irdlvm.semantics import Semantics, Undecided
from irdlvm.semantics.buffers import Buffer, View
from irdlvm.semantics.definitions import has_body, is_function, signature_of, symbol_name
from irdlvm.semantics.effects import LAST_EFFECT, received
from irdlvm.semantics.memory import COUNT, Memory
from irdlvm.semantics.strides import stated_strides
from irdlvm.semantics.tensors import Tensor, count, every_index
from irdlvm.semantics.texts import as_tensor
from irdlvm.semantics.values import Datum, Scalar, is_buffer, is_listed
from irdlvm.terms.language import TRUE, Term, constant

MAX_ELEMENTS = 1 << 18  # Of one value.
INDEX_WIDTH = 64
MAX_EFFECTS = 1000
_SIDES = ("source", "target")
_MULTIPLIER = 1099511628211  # Of the hash of a side's calls.


class _Contents(NamedTuple):
    shape: list[int]
    elements: list[Element]  # Poison is zero.
    counts: list[bool]  # Whether each is free of poison.


class _Observed(NamedTuple):
    subject: str
    datum: Datum  # Of the source, in the interpreter.
    old: Named
    new: Named


class _Effect(NamedTuple):
    """An external function or an unknown operation, for which the program has a stand-in."""

    label: str
    signature: FunctionType


def write_reproducer(
    semantics: Semantics,
    pair: Pair,
    sample: Sample,
    remarks: Sequence[str] = (),
    seconds: float = 30.0,
) -> Runnable:
    """Raises `NotRunnable` where a program cannot be given those inputs."""
    if sample.index_width != INDEX_WIDTH:
        if any(_has_index(semantics, function) for function in (pair.source, pair.target)):
            raise NotRunnable(f"they differ with index of {sample.index_width} bits")
        sample = sample._replace(index_width=INDEX_WIDTH)
    try:
        return _Writer(semantics, pair, sample, time.monotonic() + seconds).write(remarks)
    except Undecided as failure:
        raise NotRunnable(failure.diagnostics[0].message) from None


def _has_index(semantics: Semantics, function: Operation) -> bool:
    """Or sizes and strides that are inputs."""
    symbols = symbols_behind(semantics.context, function)
    types = {v.type for s in symbols for op in s.walk() for v in (*op.operands, *op.results)}
    return any(
        part is INDEX or is_buffer(part) or (isinstance(part, ShapedType) and not is_listed(part))
        for type_ in (*types, *signature_of(function).inputs)
        for part in type_.walk()
    )


def _signed(term: Term) -> int:
    return term.sort.signed(term.value or 0)


class _Writer:
    def __init__(self, semantics: Semantics, pair: Pair, sample: Sample, deadline: float) -> None:
        self._context, self._pair, self._out = semantics.context, pair, Harness()
        self._signature = signature_of(pair.source)
        for type_ in (*self._signature.inputs, *self._signature.results):
            scalar_of(type_)
        # Every stand-in returns.
        values = [given for given in sample.values if given.name != LAST_EFFECT]
        never = Given(LAST_EFFECT, COUNT, COUNT.mask)
        self._layout = layout_for(semantics, sample._replace(values=(*values, never)))
        self._arguments = new_arguments(self._layout, pair.source)
        self._run = Tracer(self._layout, (), deadline=deadline)
        if self._run.run_to_end(pair.source, self._arguments).results is None:
            raise NotRunnable(f"the source does not return: {self._run.trace().stop}")
        self._effects: dict[_Effect, int] = {}
        self._names: set[str] = set()  # Of all operations in the two sides.
        self._has_poison_input = False

    def write(self, remarks: Sequence[str]) -> Runnable:
        functions = (self._pair.source, self._pair.target)
        copies = [self._copy(*each) for each in zip(_SIDES, functions, strict=True)]
        for side in _SIDES:
            for effect, number in self._effects.items():
                self._stand_in(side, effect, number)
        with self._out.inside("func.func @main()"):
            self._main()
        if self._has_poison_input:
            remarks = [*remarks, "An input that is poison is given as zero."]
        body = "\n".join([*copies, self._out.text])
        passes = lowering_passes(self._names, "tensor<" in body, "vector<" in body)
        comments = "".join(f"// {printable(remark)}\n" for remark in remarks)
        return Runnable(f"{comments}// RUN: {Runnable('', passes).command}\n\n{body}", passes)

    def _contents(self, memory: Memory, type_: Attribute, datum: Datum) -> _Contents | None:
        """None for a buffer that cannot be read."""
        tensor = as_tensor(self._layout, memory, type_, datum)
        if tensor is None:
            return None
        if (count(tensor.shape) or 0) > MAX_ELEMENTS:
            raise NotRunnable(f"a value of type '{type_}' has more than {MAX_ELEMENTS} elements")
        data = []
        for index in every_index(tensor.shape):
            self._run.check_time()
            data.append(tensor.at(index))
        return _Contents(
            [size.value or 0 for size in tensor.shape],
            [[0 if s.poison is TRUE else s.value.value or 0 for s in own] for own in data],
            [all(s.poison is not TRUE for s in own) for own in data],
        )

    def _input(self, type_: Attribute, datum: Datum) -> _Contents:
        contents = self._contents(Memory(), type_, datum)
        assert contents
        self._has_poison_input |= not all(contents.counts)
        return contents

    # The two sides.

    def _copy(self, side: str, function: Operation) -> str:
        """The function and what it needs, under names of their own."""
        symbols = symbols_behind(self._context, function)
        if any(symbol.parent is not function.parent for symbol in symbols):
            raise NotRunnable("it uses a symbol of another module")
        external = {symbol_name(s) for s in symbols if is_function(s) and not has_body(s)}
        own = [symbol for symbol in symbols if symbol_name(symbol) not in external]
        renamed: dict[Attribute, Attribute] = {
            SymbolRefAttr.get(name): SymbolRefAttr.get(f"{side}_{name}")
            for name in map(symbol_name, own)
        }
        texts = []
        for symbol in own:
            copy = clone(symbol, change=lambda attribute: attribute.replace(renamed))
            copy.attributes["sym_name"] = StringAttr.get(f"{side}_{symbol_name(symbol)}")
            if found := self._global(symbol_name(symbol)):
                type_, datum = found
                start = self._input(type_, datum)
                tensor = ShapedType.tensor(start.shape, type_.element)
                copy.attributes["initial_value"] = dense(tensor, start.elements)
            for operation in list(copy.walk()):
                self._replace_effect(side, operation, external)
                if side == _SIDES[0]:
                    self._hide_constant(operation)
            self._names.update(operation.name for operation in copy.walk())
            texts.append(print_ir(copy, self._context, local_scope=True))
        return "\n".join(texts)

    def _hide_constant(self, operation: EditableOperation) -> None:
        """Lowering folds too, and a wrong fold would make the source just as wrong."""
        if operation.name not in ("arith.constant", "complex.constant"):
            return
        value = operation.result
        if value.type is INDEX or isinstance(value.type, ShapedType):
            return  # Operations on shapes and indices may need to know them.
        callee = {"callee": self._out.identity(value.type)}
        call = EditableOperation("func.call", [value], [value.type], callee)
        call.move_after(operation)
        value.replace_uses(call.result, lambda user: user is not call)

    def _global(self, name: str) -> tuple[ShapedType, Datum] | None:
        """One that the source has used, and that can be written."""
        for declared, allocation in self._run.globals.items():
            type_ = declared.attributes["type"]
            if symbol_name(declared) == name and not allocation.is_private:
                assert isinstance(type_, ShapedType)
                return type_, (Buffer.of(View.of(allocation)),)
        return None

    def _replace_effect(self, side: str, operation: EditableOperation, external: set[str]) -> None:
        callee = operation.attributes.get("callee")
        is_call = operation.name in ("func.call", "llvm.call")
        if is_call and isinstance(callee, SymbolRefAttr) and callee.path[0] in external:
            label = str(callee)
        elif self._context.definition(operation.name) is not None:
            return
        elif operation.regions or operation.next is None:
            raise NotRunnable(f"nothing can stand in for '{operation.name}'")
        else:
            label = operation.name + "".join(f" {k}={v}" for k, v in operation.attributes.items())
        results = [result.type for result in operation.results]
        effect = _Effect(label, FunctionType.get([v.type for v in operation.operands], results))
        number = self._effects.setdefault(effect, len(self._effects))
        attributes = {"callee": SymbolRefAttr.get(f"effect{number}_of_{side}")}
        operation.replace_with(
            EditableOperation("func.call", operation.operands, results, attributes)
        )

    def _stand_in(self, side: str, effect: _Effect, number: int) -> None:
        """It prints and hashes its arguments, and returns what the counterexample says."""
        out, (label, signature) = self._out, effect
        arguments = [out.fresh(type_) for type_ in signature.inputs]
        listed = ", ".join(f"{argument}: {argument.type}" for argument in arguments)
        given = ", ".join(map(str, signature.results))
        with out.inside(f"func.func private @effect{number}_of_{side}({listed}) -> ({given})"):
            position, digest = out.increment(f"calls_of_{side}"), out.counter(f"hash_of_{side}")

            def mix(word: Named) -> None:
                product = out.binary("arith.muli", out.load(digest), out.number(_MULTIPLIER, I64))
                out.store(out.binary("arith.addi", product, word), digest)

            mix(out.number(number + 1, I64))
            out.print(f"{side}: {label}")
            # What a buffer holds may never have been written.
            for argument in (a for a in arguments if not is_buffer(a.type)):
                sizes = out.sizes(argument)
                for size in sizes:
                    mix(out.bits(size))
                with out.each_index(sizes) as index:
                    numbers = out.numbers_at(argument, index)
                    out.print(" ", out.shown(numbers))
                    for word in [word for own in numbers for word in out.words(own)]:
                        mix(word)
            out.print("\n")
            types = signature.results
            results = [self._received(types, i, position) for i in range(len(types))]
            out.line(f"return {', '.join(map(str, results))} : {given}" if results else "return")

    def _received(self, types: Sequence[Attribute], number: int, position: Named) -> Named:
        out, calls, type_ = self._out, len(self._run.effects), types[number]
        if not self._layout.is_flat(type_) or calls > MAX_EFFECTS:
            raise NotRunnable(f"nothing can stand in for a call that returns '{type_}'")
        found = None
        for turn in range(max(calls, 1)):
            datum = received(self._layout, types, constant(COUNT, turn))[number]
            contents = self._input(type_, datum)
            own = out.constant(type_, contents.shape, contents.elements)
            if found:
                is_now = out.test("cmpi eq", position, out.number(turn, I64))
                own = out.define(type_, f"arith.select {is_now}, {own}, {found} : {type_}")
            found = own
        assert found
        return found

    # The entry point.

    def _main(self) -> None:
        out, memory, types = self._out, self._run.state.memory, self._signature.inputs
        arguments, results = [], []
        for side, function in zip(_SIDES, (self._pair.source, self._pair.target), strict=True):
            out.line(f"// The {side}.")
            arguments.append(self._make_arguments())
            results.append(self._call(side, function, arguments[-1]))
        seen = [
            _Observed(f"result {i}", datum, results[0][i], results[1][i])
            for i, (_, datum) in enumerate(self._run.returned)
        ]
        seen += [
            _Observed(f"argument {i}", datum, arguments[0][i], arguments[1][i])
            for i, datum in enumerate(self._arguments)
            if is_buffer(types[i])
        ]
        for symbol in symbols_behind(self._context, self._pair.target):
            if symbol.name == GLOBAL and (found := self._global(name := symbol_name(symbol))):
                own = (SymbolRefAttr.get(f"{side}_{name}") for side in _SIDES)
                values = [out.define(found[0], f"memref.get_global {n} : {found[0]}") for n in own]
                seen.append(_Observed(f"@{name}", found[1], *values))
        # Then the source is likely to be compiled by the very pass that is wrong.
        is_lowered = any(name.startswith(("llvm.", "cf.")) for name in self._names)
        for subject, datum, old, new in seen:
            contents = self._contents(memory, old.type, datum)
            # One that is all poison may still have other sizes.
            if contents and (contents.shape or any(contents.counts)):
                out.compare(subject, old, new, contents.counts)
                if is_lowered and (old.type is INDEX or isinstance(old.type, IntegerType)):
                    out.expect(subject, old, contents.elements[0][0])
        if self._effects and self._shows_no_poison():
            old, new = (out.load(out.counter(f"hash_of_{side}")) for side in _SIDES)
            out.report(out.test("cmpi ne", old, new), "the calls above differ")
        out.print_total()
        out.line("return")

    def _shows_no_poison(self) -> bool:
        leaves = (leaf for effect in self._run.effects for leaf in effect.operands)
        return all(map(self._is_free_of_poison, leaves))

    def _is_free_of_poison(self, leaf: object) -> bool:
        if not isinstance(leaf, Tensor):
            return not isinstance(leaf, Scalar) or leaf.poison is not TRUE
        if (count(leaf.shape) or 0) > MAX_ELEMENTS:
            return False
        self._run.check_time()
        scalars = (scalar for index in every_index(leaf.shape) for scalar in leaf.at(index))
        return all(map(self._is_free_of_poison, scalars))

    def _call(self, side: str, function: Operation, arguments: Sequence[Named]) -> list[Named]:
        out, own, wanted = self._out, signature_of(function), self._signature
        is_llvm = function.name == "llvm.func"
        if not is_llvm and function.name != "func.func":
            raise NotRunnable(f"the {side} is a '{function.name}'")
        if len(own.inputs) != len(arguments) or (is_llvm and any(map(is_buffer, wanted.inputs))):
            raise NotRunnable("its arguments have been taken apart")
        passed = [out.converted(*each) for each in zip(arguments, own.inputs, strict=True)]
        results = [out.fresh(type_) for type_ in own.results]
        callee = SymbolRefAttr.get(f"{side}_{symbol_name(function)}")
        call = f"{'llvm' if is_llvm else 'func'}.call {callee}({', '.join(map(str, passed))})"
        out.line(f"{', '.join(map(str, results))}{' = ' * bool(results)}{call} : {own}")
        if len(results) == 1 < len(wanted.results) and is_llvm:
            (packed,) = results
            parts = self._layout.parts(packed.type) or ()
            results = [
                out.define(part, f"llvm.extractvalue {packed}[{i}] : {packed.type}")
                for i, part in enumerate(parts)
            ]
        if len(results) != len(wanted.results):
            raise NotRunnable("its results have been regrouped")
        return [out.converted(*each) for each in zip(results, wanted.results, strict=True)]

    def _make_arguments(self) -> list[Named]:
        made: dict[int, Named] = {}
        groups: defaultdict[object, list[int]] = defaultdict(list)
        for number, type_ in enumerate(self._signature.inputs):
            datum = self._arguments[number]
            if is_buffer(type_):
                allocation = datum[0].cases[0].view.allocation
                groups[allocation.name, allocation.sorts].append(number)
            else:
                contents = self._input(type_, datum)
                made[number] = self._out.constant(type_, contents.shape, contents.elements)
        for numbers in groups.values():
            made |= self._make_buffers(numbers)
        return [made[number] for number in sorted(made)]

    def _make_buffers(self, numbers: Sequence[int]) -> dict[int, Named]:
        """The arguments that are views of one allocation."""
        out, cells, views = self._out, dict[int, Element](), dict[int, View]()
        for number in numbers:
            type_, datum = self._signature.inputs[number], self._arguments[number]
            assert isinstance(type_, ShapedType)
            view = views[number] = datum[0].cases[0].view
            if not view.allocation.is_strided or type_.parameters[2] is not UNIT:
                raise NotRunnable(f"the layout or the memory space of '{type_}' is in the way")
            elements = self._input(type_, datum).elements
            addresses = (_signed(view.grid.address(index)) for index in every_index(view.shape))
            cells.update(zip(addresses, elements, strict=True))
            element, blank = type_.element, [0] * len(view.allocation.sorts)
        pointers = {number: _signed(view.grid.pointer) for number, view in views.items()}
        low, high = min([*cells, *pointers.values()]), max([*cells, *pointers.values()]) + 1
        if high - low > MAX_ELEMENTS:
            raise NotRunnable("the elements of its buffers are too far apart")
        start = out.table(element, [cells.get(address, blank) for address in range(low, high)])
        size = size_in_bytes(element)
        raw = ShapedType.memref([(high - low) * size], IntegerType.get(8))
        memory = out.define(raw, f"memref.alloc() {{alignment = 64}} : {raw}")

        def from_address(address: int) -> Named:
            rest, shift = ShapedType.memref([high - address], element), (address - low) * size
            return out.define(
                rest, f"memref.view {memory}[{out.number(shift)}][] : {raw} to {rest}"
            )

        whole = from_address(low)
        out.line(f"memref.copy {start}, {whole} : {start.type} to {whole.type}")
        return {
            number: self._reinterpret(from_address(pointers[number]), view, number)
            for number, view in views.items()
        }

    def _reinterpret(self, base: Named, view: View, number: int) -> Named:
        type_, grid = self._signature.inputs[number], view.grid
        assert isinstance(type_, ShapedType)
        assert type_.shape is not None
        sizes = [size if size >= 0 else None for size in type_.shape]
        offset, strides = stated_strides(type_) or (0, _row_major(sizes))

        def listed(stated: Sequence[int | None], terms: Sequence[Term]) -> str:
            pairs = zip(stated, map(_signed, terms), strict=True)
            return ", ".join(str(self._out.number(own) if n is None else n) for n, own in pairs)

        parts = f"offset: [{listed([offset], [grid.offset])}], sizes: [{listed(sizes, grid.shape)}]"
        parts += f", strides: [{listed(strides, grid.strides)}]"
        text = f"memref.reinterpret_cast {base} to {parts} : {base.type} to {type_}"
        return self._out.define(type_, text)


def _row_major(sizes: Sequence[int | None]) -> list[int | None]:
    strides: list[int | None] = []
    stride: int | None = 1
    for size in reversed(sizes):
        strides.append(stride)
        stride = None if stride is None or size is None else stride * size
    return strides[::-1]
