"""What ODS's own constraints and traits can say of a definition."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from irdlvm.export.positions import Positions
from irdlvm.export.target import Target
from irdlvm.export.text import Names, class_name, is_identifier, td_string, td_summary
from irdlvm.ir import UNIT, Attribute, IntegerAttr, IntegerType, StringAttr
from irdlvm.irdl import constraints as c
from irdlvm.irdl.graph import Graph, Root, Term, in_post_order
from irdlvm.irdl.model import Slot

_TYPES = {
    **{f"!builtin.{name.lower()}": name for name in ("F16", "BF16", "F32", "F64", "F80", "F128")},
    "!builtin.index": "Index",
    "!builtin.none": "NoneType",
    "!builtin.integer": "AnyInteger",
    "!builtin.complex": "AnyComplex",
    "!builtin.tensor": "AnyRankedTensor",
    "!builtin.unranked_tensor": "AnyUnrankedTensor",
    "!builtin.vector": "AnyVectorOfAnyRank",
    "!builtin.memref": "AnyMemRef",
    "!builtin.tuple": "AnyTuple",
    "!builtin.function": "FunctionType",
    "type": "AnyType",
    "float": "AnyFloat",
    "signless_integer": "AnySignlessInteger",
    "signed_integer": "AnySignedInteger",
    "unsigned_integer": "AnyUnsignedInteger",
}
_CONTAINERS = {
    "!builtin.tensor": "RankedTensorOf<[{}]>",
    "!builtin.unranked_tensor": "UnrankedTensorOf<[{}]>",
    "!builtin.vector": "VectorOfAnyRankOf<[{}]>",
    "!builtin.memref": "MemRefOf<[{}]>",
    "!builtin.complex": "Complex<{}>",
}
_ATTRIBUTES = {
    "#builtin.string": "StrAttr",
    "#builtin.array": "ArrayAttr",
    "#builtin.dictionary": "DictionaryAttr",
    "#builtin.symbol_ref": "SymbolRefAttr",
    "#builtin.affine_map": "AffineMapAttr",
    "#builtin.integer": "APIntAttr",
    "flat_symbol_ref": "FlatSymbolRefAttr",
}
_NUMBERS = {
    "integer": ("I8", "I16", "I32", "I64", "UI32", "UI64", "Index"),
    "float": ("F32", "F64"),
}
_MAX_DEPTH = 8  # Shared terms would otherwise double at each level.


class Stated(NamedTuple):
    """A constraint of ODS. It allows all that the term does, and if exact nothing else."""

    text: str
    is_exact: bool = True


ANY_TYPE = "AnyType"
ANY_ATTRIBUTE = "AnyAttr"


class Tie(NamedTuple):
    """A position whose type equals that of `source`, or the part of it that `getter` gives."""

    source: Slot
    target: Slot
    getter: str = ""


def _is_anything(term: Term) -> bool:
    return term.op == "any"


def _constant_type(value: Attribute) -> str | None:
    if isinstance(value, IntegerType):
        stem = {"signless": "I", "signed": "SI", "unsigned": "UI"}[value.signedness]
        return (
            f"{stem}{value.width}"
            if value.width in (1, 8, 16, 32, 64)
            else f"{stem}<{value.width}>"
        )
    return None if value.parameters or value.data else _TYPES.get(value.kind)


def _joined(word: str, parts: Sequence[str]) -> str:
    parts = list(dict.fromkeys(parts))
    return parts[0] if len(parts) == 1 else f"{word}<[{', '.join(parts)}]>"


class Vocabulary:
    """Words terms in ODS, and declares the enums that this takes."""

    def __init__(self, target: Target, type_getters: Mapping[str, Sequence[str | None]]) -> None:
        self.target = target
        self.type_getters = type_getters  # By kind, of each parameter that C++ holds as a type.
        self.declarations: list[str] = []
        self._enums: dict[object, str] = {}

    def type(self, term: Term, depth: int = 0) -> Stated:
        """It takes no account of what the term shares with others."""
        unknown = Stated(ANY_TYPE, False)
        if depth > _MAX_DEPTH or len(term.children) > 64:
            return unknown
        if isinstance(term.source, c.Base | c.Parametric) and term.op == "all":
            return self._of_kind(term.source.kind, term, depth)
        match term.op:
            case "any":
                return Stated(ANY_TYPE)
            case "class" if term.detail in _TYPES:
                return Stated(_TYPES[term.detail])
            case "values" if term.detail:
                names = [self._constant(value) or "" for value in term.detail]
                return Stated(_joined("AnyTypeOf", names)) if all(names) else unknown
            case "any_of" | "all" if term.children:
                parts = [self.type(child, depth + 1) for child in term.children]
                known = [part.text for part in parts if part.text != ANY_TYPE]
                is_exact = all(part.is_exact for part in parts)
                if term.op == "all":
                    return Stated(_joined("AllOfType", known or [ANY_TYPE]), is_exact)
                return (
                    Stated(_joined("AnyTypeOf", known), is_exact)
                    if len(known) == len(parts)
                    else unknown
                )
        return unknown

    def _constant(self, value: Attribute) -> str | None:
        getters = self.type_getters.get(value.kind) if value.is_type else None
        if getters is None:
            return _constant_type(value)
        if not getters:
            return self.target.record(value.kind)
        getter = self._parameter(value.kind, 0) if len(getters) == 1 else None
        element = getter and _constant_type(value.parameters[0])
        return self._container(value.kind, element, getter) if getter and element else None

    def _container(self, kind: str, element: str, getter: str) -> str:
        whole, summary = self.target.record(kind), td_summary(kind)
        return f"ContainerType<{element}, {whole}.predicate, {td_string(getter)}, {summary}>"

    def _of_kind(self, kind: str, term: Term, depth: int) -> Stated:
        parameters = [(x, x.children[0]) for x in term.children[1:] if x.children]
        narrowed = [(x, inner) for x, inner in parameters if not _is_anything(inner)]
        if kind in self.target.classes and kind[0] == "!":
            whole = self.target.record(kind)
        elif kind in _TYPES:
            whole = _TYPES[kind]
        else:
            return Stated(ANY_TYPE, False)
        for step, inner in narrowed:
            element = self.type(inner, depth + 1)
            is_exact = element.is_exact and len(narrowed) == 1
            if element.text == ANY_TYPE:
                continue
            if kind in _CONTAINERS and step.detail == ("get_parameter", 0):
                return Stated(_CONTAINERS[kind].format(element.text), is_exact)
            if getter := self._getter(step):
                return Stated(self._container(kind, element.text, getter), is_exact)
        # Every element of a complex number is a number, but ODS wants a float.
        return Stated(whole, not narrowed) if whole != "AnyComplex" else Stated(ANY_TYPE, False)

    def _getter(self, step: Term) -> str | None:
        """C++ for the parameter that a `get` takes from `$_self`, if that is a type."""
        kind = step.source.kind if isinstance(step.source, c.Parametric) else ""
        if kind[:1] != "!" or kind not in self.type_getters or step.detail[0] != "get_parameter":
            return None
        return self._parameter(kind, step.detail[1])

    def _parameter(self, kind: str, index: int) -> str | None:
        getter = self.type_getters[kind][index]
        return getter and f"::llvm::cast<::mlir::{self.target.cpp_class(kind)}>($_self).{getter}()"

    def group(self, root: Root) -> Stated:
        assert isinstance(root.slot, Slot)
        term = root.term
        if root.take == "list":
            inner = self.type(term.children[0]) if term.op == "loop" else Stated(ANY_TYPE, False)
        else:
            inner = self.type(term)
            is_one_type = term.op == "values" and len(term.detail) == 1
            if root.slot.variadicity == "variadic" and not is_one_type:
                inner = inner._replace(is_exact=False)  # They must all be equal.
        wrapper = {"optional": "Optional<{}>", "variadic": "Variadic<{}>"}
        return inner._replace(text=wrapper.get(root.slot.variadicity, "{}").format(inner.text))

    def attribute(self, slot: Slot, term: Term) -> Stated:
        stated = self._attribute(slot, term)
        if stated.text == "UnitAttr" or slot.variadicity == "single":
            return stated
        if slot.default and (default := self._default(slot, stated.text)):
            wrapper = "DefaultValuedAttr" if slot.is_filled else "DefaultValuedOptionalAttr"
            return stated._replace(text=f"{wrapper}<{stated.text}, {td_string(default)}>")
        return stated._replace(text=f"OptionalAttr<{stated.text}>")

    def _default(self, slot: Slot, record: str) -> str | None:
        value = slot.default
        if not isinstance(value, IntegerAttr) or record in (ANY_ATTRIBUTE, "APIntAttr"):
            return None
        if record not in self._enums.values():
            return str(value.value) if abs(value.value) < 2**31 else None
        enum = f"::mlir::{self.target.namespace}::{self.enum_class(record)}"
        return f"static_cast<{enum}>({value.value})"

    def _attribute(self, slot: Slot, term: Term) -> Stated:
        source = term.source
        if (
            isinstance(source, c.Enum | c.Flags)
            and source.type
            and (made := self.enum(slot.name, source))
        ):
            return Stated(made)
        match term.op, source:
            case "any", _:
                return Stated(ANY_ATTRIBUTE)
            case "values", _ if (
                term.detail == (UNIT,) and slot.variadicity == "optional" and not slot.default
            ):
                return Stated("UnitAttr")
            case "values", _ if term.detail and all(isinstance(x, StringAttr) for x in term.detail):
                return Stated("StrAttr", False)
            case "class", _ if term.detail in _ATTRIBUTES:
                return Stated(_ATTRIBUTES[term.detail])
            case "all", c.Base() | c.Parametric():
                assert isinstance(source, c.Base | c.Parametric)
                return self._attribute_of_kind(source)
        return Stated(ANY_ATTRIBUTE, False)

    def _attribute_of_kind(self, source: c.Base | c.Parametric) -> Stated:
        kind, inputs = source.kind, source.inputs
        if kind[0] == "#" and kind in self.target.classes:
            return Stated(self.target.record(kind), not inputs)
        if inputs and isinstance(inputs[-1], c.Is):
            name = _constant_type(inputs[-1].value)
            if name in _NUMBERS.get(kind.removeprefix("#builtin."), ()):
                return Stated(f"{name}Attr", all(isinstance(x, c.Any) for x in inputs[:-1]))
        return Stated(_ATTRIBUTES.get(kind, ANY_ATTRIBUTE), kind in _ATTRIBUTES and not inputs)

    def enum_class(self, record: str) -> str:
        return record.removeprefix(f"{self.target.prefix}_")

    def enum(self, name: str, enum: c.Enum | c.Flags) -> str | None:
        """The record of an enum, unless ODS cannot declare it."""
        is_flags = isinstance(enum, c.Flags)
        cases = dict(zip(enum.keywords, enum.values, strict=True))
        stem = "I32" if enum.type is None else _constant_type(enum.type)
        words = [*cases, *([enum.none] if isinstance(enum, c.Flags) else [])]
        is_plain = all(is_identifier(f"k{word}") for word in words) and len({*enum.values}) == len(
            cases
        )
        fits = all(0 <= x < 2**31 and (x.bit_count() == 1 or not is_flags) for x in enum.values)
        if stem not in ("I32", "I64") or not (cases and is_plain and fits):
            return None
        key = (name, stem, is_flags, *cases.items())
        if key not in self._enums:
            own = self.target.names.fresh(class_name(name), "Flags" if is_flags else "Enum")
            self._enums[key] = f"{self.target.prefix}_{own}"
            self.declarations += self._declare(self._enums[key], stem, enum)
        return self._enums[key]

    def _declare(self, record: str, stem: str, enum: c.Enum | c.Flags) -> Iterator[str]:
        symbols, cases = Names(), []
        settings = [f'let cppNamespace = "::mlir::{self.target.namespace}";']
        if isinstance(enum, c.Flags):
            base = f"{stem}BitEnumAttr"
            cases.append(f'{base}CaseNone<"{symbols.fresh("None")}", "{enum.none}">')
            settings.append(f'let separator = "{" | " if "|" in enum.separator else ", "}";')
        else:
            base = f"{stem}EnumAttr"
        for word, value in zip(enum.keywords, enum.values, strict=True):
            case = f"{base}Case" + "Bit" * isinstance(enum, c.Flags)
            number = value.bit_length() - 1 if isinstance(enum, c.Flags) else value
            cases.append(f'{case}<"{symbols.fresh(class_name(word.lower()))}", {number}, "{word}">')
        yield f'def {record} : {base}<"{self.enum_class(record)}", "{", ".join(enum.keywords)}", ['
        yield from (f"    {case}," for case in cases)
        yield from ["  ]> {", *(f"  {line}" for line in settings), "}", ""]

    def ties(self, graph: Graph, positions: Positions) -> tuple[list[Tie], bool]:
        """The equalities that traits can state, and whether those are all that there are."""
        places: dict[Term, list[tuple[Slot, str]]] = {}
        shared = shared_terms(graph)
        for root in graph.roots:
            is_value = root.role in ("operand", "result") and root.take == "one"
            if (
                is_value
                and isinstance(root.slot, Slot)
                and positions.is_plain(root.role, root.slot)
            ):
                is_first = root.term not in places
                places.setdefault(root.term, []).append((root.slot, ""))
                for step in root.term.children if is_first and root.term.op == "all" else ():
                    if step.op == "get" and (getter := self._getter(step)):
                        places.setdefault(step.children[0], []).append((root.slot, getter))
        ties, is_complete = [], True
        for term, count in shared.items():
            found = places.get(term, [])
            wholes = [slot for slot, getter in found if not getter]
            if wholes:
                ties += [Tie(wholes[0], slot) for slot in wholes[1:]]
                ties += [Tie(slot, wholes[0], getter) for slot, getter in found if getter]
            is_complete &= bool(wholes) and len(found) == count
        return ties, is_complete


def shared_terms(graph: Graph) -> dict[Term, int]:
    """The terms that tie positions together, with how often each is used."""
    uses = Counter(root.term for root in graph.roots)
    for term in in_post_order(list(uses)):
        uses.update(term.children)
        if term.reads:
            uses[term.reads] += 1
        if term.op == "loop":
            # What belongs to a scope further out is met again in every turn.
            own = [term, *(x for x in in_post_order(term.children) if x.scope is term.inner)]
            outer = (x for each in own for x in each.children if x.scope is not term.inner)
            uses.update(outer)
    return {
        term: count
        for term, count in uses.items()
        if count > 1 and not isinstance(term.source, c.Each) and term.source
        if not (term.op == "values" and len(term.detail) == 1 and isinstance(term.source, c.Is))
    }
