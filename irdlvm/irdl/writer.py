"""Write the model of a dialect as IRDL text that loads back the same."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from typing import Protocol

from irdlvm.ir import Attribute, DictionaryAttr, StringAttr
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import (
    Attachment,
    Definition,
    Dialect,
    Effect,
    Interface,
    Library,
    OperationDefinition,
    RegionSlot,
    Rule,
    Slot,
)
from irdlvm.irdl.named import NamedConstraint

_BARE = re.compile(r"[A-Za-z_][A-Za-z0-9_$.]*")
_VALUE_NAME = re.compile(r"%([0-9]+|[A-Za-z_$.][A-Za-z0-9_$.-]*)")
_BETWEEN_COMMAS = re.compile(r'(?:"(?:[^"\\]|\\.)*"|[^,"])+')
_INDENT = "  "
_WIDTH = 100
_MARKS = {
    "properties": "uses_properties",
    "partial": "is_partial",
    "open": "is_open",
    "external": "is_external",
    "extends": "extends",
    "replaces": "replaces",
}


class Speller(Protocol):
    def spell(self, attribute: Attribute, /) -> str: ...


def write_irdl(item: Library | Dialect, context: Speller | None = None) -> str:
    """The IRDL text of a dialect, or of all that a load or a builder gave.

    The context is needed when a constraint names a type or attribute that has its own syntax.
    """
    library = Library((item,)) if isinstance(item, Dialect) else item
    writer = _LibraryWriter(library, context.spell if context else str)
    return "".join(line + "\n" for line in writer.lines())


def quote(text: str) -> str:
    if text.isprintable():  # MLIR's own printer would write a quotation mark as \22.
        return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
    return str(StringAttr.get(text))


def keyword(text: str) -> str:
    return text if _BARE.fullmatch(text) else quote(text)


def value_names(constraints: Iterable[c.Constraint]) -> dict[c.Constraint, str]:
    """A distinct SSA name for each constraint: its own where it can keep it."""
    listed = dict.fromkeys(constraints)
    owners: dict[str, c.Constraint] = {}
    for constraint in listed:
        if constraint.name and _VALUE_NAME.fullmatch(constraint.name):
            owners.setdefault(constraint.name, constraint)
    kept = {constraint: name for name, constraint in owners.items()}
    fresh = _fresh_names("%", owners)
    return {constraint: kept.get(constraint) or next(fresh) for constraint in listed}


def _fresh_names(prefix: str, taken: Iterable[str]) -> Iterator[str]:
    used = set(taken)
    return (name for i in itertools.count() if (name := f"{prefix}{i}") not in used)


def _strings(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(quote, texts))}]"


def _marked(variadicity: str, name: str) -> str:
    return name if variadicity == "single" else f"{variadicity} {name}"


def _block(head: str, facts: Mapping[str, str | None], body: Iterable[str]) -> Iterator[str]:
    entries = [f"irdlvm.{k} = {v}" if v else f"irdlvm.{k}" for k, v in facts.items()]
    heads = [f"{head} attributes {{{', '.join(entries)}}}" if entries else head]
    if entries and (len(heads[0]) > _WIDTH - 2 * len(_INDENT) or "\n" in heads[0]):
        folded = (x if "\n" in x else f"\n{_INDENT}".join(_folded(x)) for x in entries)
        listed = ",\n".join(2 * _INDENT + entry for entry in folded)
        heads = f"{head} attributes {{\n{listed}}}".split("\n")
    lines = [line and _INDENT + line for line in body]
    yield from [*heads[:-1], heads[-1] + " {", *lines, "}"] if lines else heads


def _wrapped(head: str, entries: Iterable[str], tail: str) -> Iterator[str]:
    line, gap = head, ""
    for entry in entries:
        if gap and len(line) + len(entry) > _WIDTH - 4 * len(_INDENT):
            yield line + ","
            line, gap = 2 * _INDENT, ""
        line, gap = line + gap + entry, ", "
    yield line + tail


def _effects(effects: Sequence[Effect]) -> str:
    entries = []
    for kind in sorted({effect.kind for effect in effects}):
        targets = [effect.on for effect in effects if effect.kind == kind]
        entries.append(f"{kind} = {_strings(() if None in targets else filter(None, targets))}")
    return f"{{{', '.join(entries)}}}"


def _facts(described: Dialect | Definition | Interface | NamedConstraint) -> dict[str, str | None]:
    facts: dict[str, str | None] = {}
    for key in ("summary", "format", "verifier", "implicit_terminator", "default_dialect", "alias"):
        if (text := getattr(described, key, None)) is not None:
            facts[key] = quote(text)
    if traits := getattr(described, "traits", None):
        facts["traits"] = _strings(sorted(traits))
    for key in ("parents", "result_names", "native_checks", "supplies", "bytecode"):
        if names := getattr(described, key, None):
            facts[key] = _strings(names)
    if isinstance(described, OperationDefinition) and described.effects is not None:
        facts["effects"] = _effects(described.effects)
    if isinstance(described, Definition) and described.interfaces:
        facts["interfaces"] = _strings(described.interfaces)
    if formats := getattr(described, "formats", None):
        entries = (f"{keyword(name)} = {quote(text)}" for name, text in sorted(formats.items()))
        facts["formats"] = "{" + f",\n{3 * _INDENT}".join(entries) + "}"
    for key, field in _MARKS.items():
        if getattr(described, field, False):
            facts[key] = None
    return facts


def _rule(word: str, rule: Rule) -> Iterator[str]:
    head = f"irdlvm.infer {quote(rule.infers)} =" if rule.infers else f"irdlvm.{word}"
    options = [] if rule.message is None else [f"message = {quote(rule.message)}"]
    options += [] if rule.is_checked else ["unchecked"]
    if isinstance(rule.text, str):
        yield from _with_options(f"{head} {quote(rule.text)}", options)
    else:
        listed = ",\n".join(_INDENT + quote(line) for line in rule.text)
        *lines, last = f"{head} [\n{listed}]".split("\n")
        yield from [*lines, *_with_options(last, options)]


def _with_options(line: str, options: Sequence[str]) -> list[str]:
    tail = f"{{{', '.join(options)}}}"
    if options and len(line) + len(tail) >= _WIDTH - 2 * len(_INDENT):
        return [line, 2 * _INDENT + tail]
    return [f"{line} {tail}" if options else line]


def _folded(line: str) -> Iterator[str]:
    """Broken after commas that are outside strings."""
    return _wrapped("", (x.strip() for x in _BETWEEN_COMMAS.findall(line)), "")


def _written_operands(constraint: c.Constraint) -> tuple[c.Constraint, ...]:
    return constraint.use.arguments if constraint.use else c.operands_of(constraint)


class _LibraryWriter:
    def __init__(self, library: Library, spell: Callable[[Attribute], str]) -> None:
        self.library = library
        self.spell = spell
        self.home = ""  # The dialect that is being written.
        self.symbols: dict[str, str] = {}
        for dialect in library.dialects:
            self._name_symbols(dialect)

    def _name_symbols(self, dialect: Dialect) -> None:
        """Symbols share one table, so a type or attribute keeps its sigil if its name is taken."""
        taken = {name.partition(".")[2] for name in (*dialect.interfaces, *dialect.constraints)}
        for definition in sorted(dialect.definitions.values(), key=lambda d: d.name[0] in "!#"):
            short = definition.name.partition(".")[2]
            if short in taken and not isinstance(definition, OperationDefinition):
                short = definition.name[0] + short
            taken.add(short)
            self.symbols[definition.name] = "@" + keyword(short)

    def lines(self) -> Iterator[str]:
        for dialect in self.library.dialects:
            head = f"irdl.dialect @{keyword(dialect.name)}"
            self.home = dialect.name
            lines = [line for item in self._dialect_body(dialect) for line in ("", *item)]
            yield from _block(head, _facts(dialect), lines[1:])
        yield from map(self._attachment, self.library.attachments)

    def _dialect_body(self, dialect: Dialect) -> Iterator[Iterator[str]]:
        for name, named in dialect.constraints.items():
            slots = [Slot(*parameter) for parameter in named.parameters]
            body = _BodyWriter(self, [*(slot.constraint for slot in slots), named.result])
            lines = [*body.constraints(), *body.groups("irdl.parameters", slots)]
            lines.append(f"irdlvm.yield {body.names[named.result]}")
            yield _block(f"irdlvm.constraint {self.named(name)}", _facts(named), lines)
        yield from (_rule("define", functions) for functions in dialect.functions)
        for name, interface in dialect.interfaces.items():
            body = _BodyWriter(self, [slot.constraint for slot in interface.values])
            head = f"irdlvm.interface @{keyword(name.partition('.')[2])}"
            lines = [*body.constraints(), *body.attributes(interface.values)]
            yield _block(head, _facts(interface), lines)
        for name, definition in dialect.definitions.items():
            body = _BodyWriter(self, [*definition.constraints, *definition.roots])
            if isinstance(definition, OperationDefinition):
                word, positions = "operation", body.operation(definition)
            else:
                word = "type" if name[0] == "!" else "attribute"
                positions = body.groups("irdl.parameters", definition.parameters)
            head = f"irdl.{word} {self.symbols[name]}"
            rules = (line for rule in definition.rules for line in _rule("rule", rule))
            yield _block(head, _facts(definition), [*body.constraints(), *positions, *rules])

    def named(self, name: str) -> str:
        dialect, _, short = name.partition(".")
        return f"@{keyword(short)}" if dialect == self.home else _interface_reference(name)

    def reference(self, kind: str) -> str:
        if kind in self.symbols:
            return f"@{keyword(kind[1:].partition('.')[0])}::{self.symbols[kind]}"
        return quote(kind)

    def _attachment(self, attachment: Attachment) -> str:
        target = attachment.target
        spelled = quote(target) if isinstance(target, str) else self.spell(target)
        line = f"irdlvm.attach {_interface_reference(attachment.interface)} to {spelled}"
        if attachment.values:
            line += f" values {self.spell(DictionaryAttr.get(attachment.values))}"
        return line


def _interface_reference(name: str) -> str:
    dialect, _, short = name.partition(".")
    return f"@{keyword(dialect)}::@{keyword(short)}"


class _BodyWriter:
    """Writes the inside of one definition."""

    def __init__(self, library: _LibraryWriter, roots: Iterable[c.Constraint]) -> None:
        self.library = library
        self.names = value_names(c.in_definition_order(roots, _written_operands))
        self.taken = set(self.names.values())

    def _name_for(self, position: str, suffix: str) -> str:
        """For a value that is no constraint."""
        stem = f"%{position}" if _VALUE_NAME.fullmatch(f"%{position}_") else "%value"
        wanted = itertools.chain([stem, stem + suffix], _fresh_names(stem + suffix, ()))
        self.taken.add(name := next(x for x in wanted if x not in self.taken))
        return name

    def constraints(self) -> Iterator[str]:
        for constraint, name in self.names.items():
            if use := constraint.use:
                arguments = ", ".join(self.names[argument] for argument in use.arguments)
                text = f"irdlvm.use {self.library.named(use.name)}"
                text += f"({arguments})" if arguments else ""
            else:
                library = self.library
                text = write_constraint(constraint, self.names, library.spell, library.reference)
            messages = {"message": constraint.message, "tie_message": constraint.tie_message}
            entries = [f"irdlvm.{k} = {quote(v)}" for k, v in messages.items() if v is not None]
            if entry := ", ".join(entries):
                has_options = (
                    not use and isinstance(constraint, c.Enum | c.Flags) and text[-1] == "}"
                )
                text = f"{text[:-1]}, {entry}}}" if has_options else f"{text} {{{entry}}}"
            is_keywords = not use and isinstance(constraint, c.Enum | c.Flags)
            yield from _folded(f"{name} = {text}") if is_keywords else [f"{name} = {text}"]

    def operation(self, definition: OperationDefinition) -> Iterator[str]:
        yield from self.groups("irdl.operands", definition.operands)
        yield from self.groups("irdl.results", definition.results)
        yield from self.attributes(definition.attributes)
        yield from self._regions(definition.regions)
        yield from self.groups("irdlvm.successors", definition.successors)
        for requirement in definition.requirements:
            line = f"irdlvm.require {quote(requirement.path)}({self.names[requirement.constraint]})"
            message = requirement.message
            yield from _with_options(
                line, [] if message is None else [f"message = {quote(message)}"]
            )

    def groups(self, operation: str, slots: Sequence[Slot]) -> Iterator[str]:
        uses = yield from self._uses(slots)
        if slots:
            entries = (f"{keyword(slot.name)}: {uses[slot.name]}" for slot in slots)
            yield from _wrapped(f"{operation}(", entries, ")")

    def attributes(self, slots: Sequence[Slot]) -> Iterator[str]:
        uses = yield from self._uses(slots)
        if slots:
            entries = (f"{quote(slot.name)} = {uses[slot.name]}" for slot in slots)
            yield from _wrapped("irdl.attributes {", entries, "}")

    def _uses(self, slots: Sequence[Slot]) -> Generator[str, None, dict[str, str]]:
        """Yields a line for each default, and returns what each position is written as."""
        uses = {slot.name: self._use(slot) for slot in slots}
        for slot in slots:
            if slot.default is not None:
                name = self._name_for(slot.name, "_or_default")
                uses[slot.name] = name if slot.is_filled else f"optional {name}"
                default = self.library.spell(slot.default)
                yield f"{name} = irdlvm.default({self.names[slot.constraint]}) {default}"
        return uses

    def _regions(self, regions: Sequence[RegionSlot]) -> Iterator[str]:
        entries = []
        for region in regions:
            name = self._name_for(region.name, "_region")
            line = f"{name} = irdl.region"
            if region.arguments is not None:
                line += f"({', '.join(map(self._use, region.arguments))})"
            yield line if region.blocks is None else f"{line} with size {region.blocks}"
            entries.append(f"{keyword(region.name)}: {_marked(region.variadicity, name)}")
        if entries:
            yield f"irdl.regions({', '.join(entries)})"

    def _use(self, slot: Slot) -> str:
        return _marked(slot.variadicity, self.names[slot.constraint])


def write_constraint(
    constraint: c.Constraint,
    operands: Mapping[c.Constraint, str],
    spell: Callable[[Attribute], str] = str,
    reference: Callable[[str], str] = quote,
) -> str:
    """The operation that makes a constraint, given the text for each of its operands."""
    inputs = ", ".join(operands[each] for each in constraint.inputs)
    match constraint:
        case c.Any():
            return "irdl.any"
        case c.Is(value=value) if value.kind == "#irdlvm.operation":
            return f"irdlvm.named {Attribute('#builtin.string', (), value.data)}"
        case c.Is():
            return f"irdl.is {spell(constraint.value)}"
        case c.Base():
            return f"irdl.base {reference(constraint.kind)}"
        case c.Parametric():
            return f"irdl.parametric {reference(constraint.kind)}<{inputs}>"
        case c.AnyOf():
            return f"irdl.any_of({inputs})"
        case c.AllOf():
            return f"irdl.all_of({inputs})"
        case c.Predicate():
            return f"irdl.c_pred {quote(constraint.text)}"
        case c.Holds():
            return f"irdlvm.holds {quote(constraint.text)}"
        case c.Projection():
            return f"irdlvm.{constraint.function}({inputs})"
        case c.Not() | c.Each() | c.Sequence():
            return f"irdlvm.{type(constraint).__name__.lower()}({inputs})"
        case c.Class():
            return f"irdlvm.class {quote(constraint.class_name)}"
        case c.Range():
            low = f" from {constraint.low}" if constraint.low != c.Range.LOWEST else ""
            high = f" to {constraint.high}" if constraint.high != c.Range.HIGHEST else ""
            return f"irdlvm.range{low}{high}"
        case c.Compare():
            return f"irdlvm.compare {constraint.relation} {operands[constraint.other]}"
        case c.Enum():
            held = f" : {spell(constraint.type)}" if constraint.type else ""
            is_plain = constraint.values == c.Enum(constraint.keywords).values
            values = "" if is_plain else f" {{values = {list(constraint.values)}}}"
            return f"irdlvm.enum {_strings(constraint.keywords)}{held}{values}"
        case c.Flags():
            return _write_flags(constraint, spell)
        case c.Implements():
            return f"irdlvm.implements {_interface_reference(constraint.interface)}"
    raise TypeError(f"{constraint!r} is not a constraint of IRDL")


def _write_flags(flags: c.Flags, spell: Callable[[Attribute], str]) -> str:
    plain = c.Flags(flags.keywords)
    text = f"irdlvm.flags {_strings(flags.keywords)}"
    text += f" : {spell(flags.type)}" if flags.type is not plain.type else ""
    groups = ", ".join(f"{keyword(k)} = {_strings(v)}" for k, v in flags.groups.items())
    options = [f"groups = {{{groups}}}"] if groups else []
    if flags.separator != plain.separator:
        options.append(f"separator = {quote(flags.separator)}")
    if flags.values != plain.values:
        options.append(f"values = {list(flags.values)}")
    if flags.none != plain.none:
        options.append(f"none = {quote(flags.none)}")
    return f"{text} {{{', '.join(options)}}}" if options else text
