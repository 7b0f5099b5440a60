"""Overlays: a dialect marked `irdlvm.extends` adds to another, and amends its definitions."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from irdlvm.diagnostics import LoadError, error, note, suggestion
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import (
    Definition,
    Dialect,
    OperationDefinition,
    RegionSlot,
    Slot,
    with_sizing,
)
from irdlvm.irdl.named import copies

_Item = TypeVar("_Item")
_APPENDED = ("requirements", "rules", "constraints", "native_checks", "interfaces")
_POSITIONS = ("operands", "results", "attributes", "successors", "parameters")


class Overlaid(Mapping[str, _Item]):
    """The items of two mappings. None is read before it is asked for."""

    def __init__(self, base: Mapping[str, _Item], overlay: Mapping[str, _Item]) -> None:
        self.base = base
        self.overlay = overlay

    def __getitem__(self, name: str) -> _Item:
        return self.overlay[name] if name in self.overlay else self.base[name]

    def __contains__(self, name: object) -> bool:
        return name in self.base or name in self.overlay

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys([*self.base, *self.overlay]))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def layers_of(items: Mapping[str, _Item]) -> list[Mapping[str, _Item]]:
    return [*layers_of(items.base), items.overlay] if isinstance(items, Overlaid) else [items]


class AmendedDefinitions(Overlaid[Definition]):
    def __init__(self, base: Mapping[str, Definition], overlay: Dialect) -> None:
        super().__init__(base, overlay.definitions)
        self.symbols = {**getattr(base, "symbols", {}), **getattr(self.overlay, "symbols", {})}
        self._shared = overlay.amendments
        self._amended: dict[str, Definition] = {}

    def __getitem__(self, name: str) -> Definition:
        if name not in self._amended:
            own = self.overlay.get(name)
            if own is None:
                made = self._with_shared(self.base[name])
            elif own.replaces or name not in self.base:
                made = self._with_shared(own)
            else:
                made = _amended(self._with_shared(self.base[name]), own)
            self._amended.setdefault(name, made)
        return self._amended[name]

    def _with_shared(self, definition: Definition) -> Definition:
        made = definition
        for shared in self._shared.values() if isinstance(definition, OperationDefinition) else ():
            if any(_selects(pattern, definition) for pattern in _patterns(shared)):
                supplies = tuple(x for x in shared.supplies if x in _left_to_cpp(made))
                made = _amended(made, shared._replace(supplies=supplies))
        return made


def _patterns(shared: Definition) -> tuple[str, ...]:
    assert isinstance(shared, OperationDefinition)
    return shared.amends


def _selects(pattern: str, definition: Definition) -> bool:
    from fnmatch import fnmatchcase

    is_named = fnmatchcase(definition.name.partition(".")[2], pattern)
    return is_named or pattern in definition.native_checks or pattern in definition.interfaces


def amended_names(base: Dialect, overlay: Dialect) -> list[str]:
    """All that the overlay adds or changes. Raises LoadError for a pattern that selects nothing."""
    names = list(overlay.definitions)
    candidates = [*base.operations, *overlay.operations] if overlay.amendments else []
    for shared in overlay.amendments.values():
        for pattern in _patterns(shared):
            selected = [x.name for x in candidates if _selects(pattern, x)]
            if not selected:
                message = f"no operation of '{base.name}' has the name, interface or native check"
                raise LoadError(error(f"{message} '{pattern}'", shared.origin))
            names += selected
    return list(dict.fromkeys(names))


def extended(base: Dialect, overlay: Dialect) -> Dialect:
    tables: Sequence[tuple[Mapping[str, Any], Mapping[str, Any]]]
    tables = (base.interfaces, overlay.interfaces), (base.constraints, overlay.constraints)
    for old, new in tables:
        refuse_redefinition(old, new)
    return base._replace(
        definitions=AmendedDefinitions(base.definitions, overlay),
        interfaces=Overlaid(base.interfaces, overlay.interfaces),
        constraints=Overlaid(base.constraints, overlay.constraints),
        functions=base.functions + overlay.functions,
        formats={**base.formats, **overlay.formats},
        native_checks=tuple(
            x for x in base.native_checks + overlay.native_checks if x not in overlay.supplies
        ),
        is_external=base.is_external or overlay.is_external,
        is_partial=base.is_partial or overlay.is_partial,
        is_open=base.is_open or overlay.is_open,
        summary=overlay.summary or base.summary,
    )


def refuse_redefinition(old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    for name in new:
        if name in old:
            raise LoadError(error(f"'{name}' is already defined", new[name].origin))


def _amended(base: Definition, addition: Definition) -> Definition:
    base = _without_supplied(base, addition)
    changes: dict[str, Any] = {}
    for field, value in addition._asdict().items():
        old = getattr(base, field)
        if field in _POSITIONS:
            changes[field] = _slots(base, field, old, value)
        elif field == "regions":
            changes[field] = _regions(base, old, value)
        elif field in _APPENDED:
            changes[field] = old + value
        elif field == "traits":
            changes[field] = old | value
        elif field == "formats":
            changes[field] = {**old, **value}
        elif field not in (
            "name",
            "origin",
            "supplies",
            "amends",
        ) and value != base._field_defaults.get(field):
            changes[field] = value
    made = base._replace(**changes)
    return with_sizing(made) if isinstance(made, OperationDefinition) else made


def _predicates(definition: Definition) -> list[c.Predicate]:
    return [x for x in c.reachable(definition.roots) if isinstance(x, c.Predicate)]


def _left_to_cpp(definition: Definition) -> Iterator[str]:
    yield from definition.native_checks
    yield from (predicate.text for predicate in _predicates(definition))


def _without_supplied(base: Definition, addition: Definition) -> Definition:
    """What the overlay says that it supplies is no longer left to C++."""
    if not addition.supplies:
        return base
    known = list(_left_to_cpp(base))
    for name in addition.supplies:
        if name not in known:
            message = f"'{base.name}' has no native check or predicate '{name}'"
            raise LoadError(error(message + suggestion(name, known), addition.origin))
    left = tuple(name for name in base.native_checks if name not in addition.supplies)
    supplied: dict[c.Constraint, c.Constraint]
    supplied = {x: c.Any() for x in _predicates(base) if x.text in addition.supplies}
    base = base._replace(native_checks=left)
    return _rebuilt(base, copies([*base.constraints, *base.roots], supplied)) if supplied else base


def _rebuilt(base: Definition, made: Mapping[c.Constraint, c.Constraint]) -> Definition:
    def moved(positions: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(x._replace(constraint=made[x.constraint]) for x in positions)

    fields = [x for x in (*_POSITIONS, "requirements") if x in base._fields]
    changes: dict[str, Any] = {field: moved(getattr(base, field)) for field in fields}
    if isinstance(base, OperationDefinition):
        changes["regions"] = tuple(
            x._replace(arguments=x.arguments and moved(x.arguments)) for x in base.regions
        )
    return base._replace(constraints=tuple(made[x] for x in base.constraints), **changes)


def _unknown(
    base: Definition, what: str, slot: Slot | RegionSlot, known: Mapping[str, object]
) -> LoadError:
    message = f"'{base.name}' has no {what} '{slot.name}'{suggestion(slot.name, known)}"
    hint = note("an overlay with 'irdlvm.replaces' may change its positions", base.origin)
    return LoadError(error(message, slot.origin, hint))


def _slots(
    base: Definition, field: str, old: Sequence[Slot], new: Sequence[Slot]
) -> tuple[Slot, ...]:
    slots = {slot.name: slot for slot in old}
    for slot in new:
        earlier = slots.get(slot.name)
        if earlier is None and field != "attributes":
            raise _unknown(base, field.removesuffix("s"), slot, slots)
        slots[slot.name] = _narrowed(earlier, slot, field) if earlier else slot
    return tuple(slots.values())


def _narrowed(earlier: Slot, slot: Slot, field: str) -> Slot:
    is_list = c.is_list(earlier.constraint)
    if field in ("operands", "results") and is_list != c.is_list(slot.constraint):
        wanted = "must be a list, such as 'irdlvm.each'," if is_list else "cannot be a list, not"
        message = f"the constraint on '{slot.name}' {wanted} like the one that it adds to"
        raise LoadError(error(message, slot.origin, note("that is here", earlier.origin)))
    both = earlier._replace(constraint=c.AllOf([earlier.constraint, slot.constraint]))
    if slot.default is None:
        return both
    return both._replace(
        default=slot.default, variadicity=slot.variadicity, is_filled=slot.is_filled
    )


def _regions(
    base: Definition, old: Sequence[RegionSlot], new: Sequence[RegionSlot]
) -> tuple[RegionSlot, ...]:
    regions = {region.name: region for region in old}
    for region in new:
        earlier = regions.get(region.name)
        if earlier is None:
            raise _unknown(base, "region", region, regions)
        if region.arguments is not None and earlier.arguments is not None:
            message = f"the arguments of region '{region.name}' are constrained already"
            raise LoadError(error(message, region.origin, note("that is here", earlier.origin)))
        regions[region.name] = earlier._replace(
            arguments=earlier.arguments if region.arguments is None else region.arguments,
            blocks=region.blocks or earlier.blocks,
        )
    return tuple(regions.values())
