"""Dialects and their definitions. Nothing here changes once a context has loaded it."""

# Annotations are not postponed here: NamedTuple would compile each one at every start.
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from irdlvm.diagnostics import Origin
from irdlvm.ir import Attribute
from irdlvm.ir.attributes import operation_name
from irdlvm.irdl.constraints import Constraint
from irdlvm.irdl.named import NamedConstraint

Variadicity = Literal["single", "optional", "variadic"]
Sizing = Literal["by_count", "segments", "equal"]

OPERATION_TRAITS = (
    "terminator",
    "no_terminator",
    "single_block",
    "graph_region",
    "isolated_from_above",
    "symbol",
    "public_declarations",
    "symbol_table",
    "prefixed_attributes",
    "no_properties",
    "pure",
    "commutative",
    "recursive_memory_effects",
    "may_not_terminate",
    "constant_like",
    "return_like",
    "function_like",
    "call_like",
    "branch_like",
    "region_branch",
    "elementwise",
    "operand_segments",
    "result_segments",
    "same_variadic_operand_size",
    "same_variadic_result_size",
)
TYPE_TRAITS = ("vector_element", "memref_element")
EFFECT_KINDS = ("read", "write", "allocate", "free")
SEGMENT_ATTRIBUTES = {"operand": "operandSegmentSizes", "result": "resultSegmentSizes"}

_SIZINGS = {
    "same_variadic_operand_size": ("operands", "equal"),
    "same_variadic_result_size": ("results", "equal"),
    "operand_segments": ("operands", "segments"),
    "result_segments": ("results", "segments"),
}
# Among the pieces of a rule's message, it is followed by an operation's number and by a note.
NOTE_MARK = operation_name("")
BARE_MARK = operation_name(":bare")  # It leads a pair whose other part loses its brackets.
NO_FORMATS: Mapping[str, str] = MappingProxyType({})
_EMPTY: Mapping[str, Attribute] = MappingProxyType({})


class Slot(NamedTuple):
    """A named position: a group of operands, results, block arguments or successors, an
    attribute, or a parameter. A successor's constraint is on its block's argument types."""

    name: str
    constraint: Constraint
    variadicity: Variadicity = "single"
    default: Attribute | None = None  # Of a parameter, or of an attribute, which is "optional".
    origin: Origin | None = None
    sizing: Sizing = "by_count"  # Of its whole list. It follows from the traits.
    is_filled: bool = True  # Generic form shows the default of an absent attribute.


class RegionSlot(NamedTuple):
    name: str
    arguments: tuple[Slot, ...] | None = None  # None leaves the entry block's arguments free.
    blocks: int | None = None
    variadicity: Variadicity = "single"
    origin: Origin | None = None


class Requirement(NamedTuple):
    """`irdlvm.require`: a constraint on a part of this operation or of a related one."""

    owner: Literal["self", "parent", "symbol", "terminator"]
    via: str  # The attribute that holds the symbol, or the region that holds the terminator.
    part: Literal["operation", "operands", "results", "attributes", "arguments"]
    key: str  # The attribute's name, or the region's number.
    constraint: Constraint
    message: str | None = None
    origin: Origin | None = None

    @property
    def path(self) -> str:
        part = "" if self.part == "operation" else self.part
        return ".".join(step for step in (self.owner, self.via, part, self.key) if step)


class Rule(NamedTuple):
    """`irdlvm.rule`, `irdlvm.infer` or `irdlvm.define`. `docs/rules.md` gives the language."""

    text: str | tuple[str, ...]  # An expression, or lines of statements.
    message: str | None = None
    infers: str | None = None  # The group whose type the expression gives.
    origin: Origin | None = None
    is_checked: bool = True  # An inference that is not only says what a format leaves out.


class Effect(NamedTuple):
    """What an operation does to memory."""

    kind: str  # One of EFFECT_KINDS.
    on: str | None = None  # The name of an operand, result or attribute. None is anywhere.


class OperationDefinition(NamedTuple):
    name: str  # In full: "cmath.norm".
    operands: tuple[Slot, ...] = ()
    results: tuple[Slot, ...] = ()
    attributes: tuple[Slot, ...] = ()
    regions: tuple[RegionSlot, ...] = ()
    successors: tuple[Slot, ...] = ()
    requirements: tuple[Requirement, ...] = ()
    traits: frozenset[str] = frozenset()
    parents: tuple[str, ...] = ()
    format: str | None = None
    implicit_terminator: str | None = None
    default_dialect: str | None = None
    verifier: str | None = None  # The name of a Python verifier without which it is undecided.
    summary: str | None = None
    constraints: tuple[Constraint, ...] = ()  # All that were written, reached or not.
    origin: Origin | None = None
    effects: tuple[Effect, ...] | None = None  # All that it has itself. None if they are unknown.
    rules: tuple[Rule, ...] = ()
    native_checks: tuple[str, ...] = ()  # What only C++ checks. Each leaves it undecided.
    supplies: tuple[str, ...] = ()  # In an overlay: the native checks and predicates it states.
    replaces: bool = False  # In an overlay: it stands alone, instead of amending.
    formats: Mapping[str, str] = NO_FORMATS  # Sub-formats, by name.
    interfaces: tuple[str, ...] = ()  # Marks that `has_trait` finds, beside the traits.
    result_names: tuple[str, ...] = ()  # Hints for the names that its results print with.
    amends: tuple[str, ...] = ()  # In an overlay: patterns for the operations that it adds to.
    bytecode: tuple[str, ...] = ()  # The properties that MLIR's bytecode stores in another way.

    @property
    def dialect(self) -> str:
        return self.name.partition(".")[0]

    @property
    def undeclared_attributes(self) -> list[str]:
        """Those that the MLIR of reference does not declare, and so stores as discardable."""
        fields = (line.partition(":") for line in self.bytecode)
        return [name.strip() for name, _, encoding in fields if encoding.strip() == "discardable"]

    @property
    def has_only_droppable_effects(self) -> bool:
        """Whether nothing but its results shows that it ran. What its regions do is not counted."""
        if self.effects is None:
            return not self.traits.isdisjoint(("pure", "recursive_memory_effects"))
        results = [slot.name for slot in self.results]
        return all(
            x.kind == "read" or (x.kind == "allocate" and x.on in results) for x in self.effects
        )

    @property
    def roots(self) -> list[Constraint]:
        """The constraint of every position."""
        arguments = (slot for region in self.regions for slot in region.arguments or ())
        slots = (*self.operands, *self.results, *self.attributes, *arguments, *self.successors)
        return [slot.constraint for slot in slots] + [r.constraint for r in self.requirements]


class TypeDefinition(NamedTuple):
    """The definition of a type or of an attribute."""

    name: str  # In full, with its sigil: "!cmath.complex", "#arith.fastmath".
    parameters: tuple[Slot, ...] = ()
    traits: frozenset[str] = frozenset()
    format: str | None = None
    verifier: str | None = None
    summary: str | None = None
    constraints: tuple[Constraint, ...] = ()
    origin: Origin | None = None
    rules: tuple[Rule, ...] = ()
    native_checks: tuple[str, ...] = ()
    supplies: tuple[str, ...] = ()
    replaces: bool = False
    formats: Mapping[str, str] = NO_FORMATS
    interfaces: tuple[str, ...] = ()
    alias: str | None = None  # What the aliases start with that stand for it in print.
    bytecode: tuple[str, ...] = ()  # Its binary encodings in MLIR's bytecode.

    @property
    def dialect(self) -> str:
        return self.name[1:].partition(".")[0]

    @property
    def roots(self) -> list[Constraint]:
        return [slot.constraint for slot in self.parameters]


Definition = OperationDefinition | TypeDefinition


class Interface(NamedTuple):
    name: str  # In full: "dialect.name".
    values: tuple[Slot, ...] = ()  # What an attachment must supply.
    summary: str | None = None
    origin: Origin | None = None


class Attachment(NamedTuple):
    """An interface given to an operation or a kind, by name, or to one exact type."""

    interface: str
    target: str | Attribute
    values: Mapping[str, Attribute] = _EMPTY
    origin: Origin | None = None


class Dialect(NamedTuple):
    name: str
    definitions: Mapping[str, Definition]  # By full name, in the order written.
    interfaces: Mapping[str, Interface] = MappingProxyType({})
    uses_properties: bool = False  # Declared attributes print in `<{...}>` in generic form.
    summary: str | None = None
    origin: Origin | None = None
    is_partial: bool = False  # A name that it does not define counts as unregistered.
    constraints: Mapping[str, NamedConstraint] = MappingProxyType({})
    functions: tuple[Rule, ...] = ()
    extends: bool = False  # It is an overlay on the dialect of its name.
    native_checks: tuple[str, ...] = ()  # On its discardable attributes, and names that it lacks.
    formats: Mapping[str, str] = NO_FORMATS
    amendments: Mapping[str, Definition] = MappingProxyType({})  # Those with `amends`.
    is_open: bool = False  # An operation that it does not define is valid in generic form.
    supplies: tuple[str, ...] = ()
    is_external: bool = False  # The tool that wrote a program may not have known it.

    def leaves_to_cpp(self, name: str) -> bool:
        """Whether a type or attribute that it does not define may be one that only C++ does."""
        return {"!": "type parser", "#": "attribute parser"}.get(name[0]) in self.native_checks

    @property
    def operations(self) -> list[OperationDefinition]:
        return [d for d in self.definitions.values() if isinstance(d, OperationDefinition)]

    @property
    def types(self) -> list[TypeDefinition]:
        return self._with_sigil("!")

    @property
    def attributes(self) -> list[TypeDefinition]:
        return self._with_sigil("#")

    def _with_sigil(self, sigil: str) -> list[TypeDefinition]:
        chosen = (self.definitions[name] for name in self.definitions if name[0] == sigil)
        return [d for d in chosen if isinstance(d, TypeDefinition)]


class Library(NamedTuple):
    """What one load adds to a context."""

    dialects: tuple[Dialect, ...] = ()
    attachments: tuple[Attachment, ...] = ()


def needs_segments(slots: Iterable[Slot | RegionSlot]) -> bool:
    """Whether an attribute gives the sizes of these groups."""
    open_count = 0
    for slot in slots:
        if isinstance(slot, Slot) and slot.sizing != "by_count":
            return slot.sizing == "segments"
        open_count += slot.variadicity != "single"
    return open_count > 1


def with_sizing(definition: OperationDefinition) -> OperationDefinition:
    """Its groups, with the sizing that its traits give them."""
    if definition.traits.isdisjoint(_SIZINGS):
        return definition
    for trait, (field, sizing) in _SIZINGS.items():
        if trait in definition.traits:
            slots = tuple(slot._replace(sizing=sizing) for slot in getattr(definition, field))
            definition = definition._replace(**{field: slots})  # type: ignore[arg-type]
    return definition


def effects_of(targets: Mapping[str, Iterable[str] | None]) -> tuple[Effect, ...]:
    """From what each kind acts on. A kind without names acts anywhere."""
    effects: list[Effect] = []
    for kind in sorted(targets):
        effects += [Effect(kind, on) for on in targets[kind] or ()] or [Effect(kind)]
    return tuple(effects)


def inference_name(definition: Definition, number: int) -> str:
    """The name of the program of one of its rules, an `irdlvm.infer`."""
    return f":{number}:{definition.name}"
