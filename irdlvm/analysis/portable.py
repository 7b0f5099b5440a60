"""Where mlir-opt 22 would load a dialect, and then judge a program differently than irdlvm."""

from __future__ import annotations

from collections.abc import Iterator

from irdlvm.analysis.lint import describe, finding
from irdlvm.analysis.survey import Analyser, Survey
from irdlvm.diagnostics import Diagnostic, Origin, note
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import Definition, Library, OperationDefinition
from irdlvm.irdl.writer import value_names
from irdlvm.solve.definitions import Lookup
from irdlvm.solve.domains import NOTHING, Domain, join, meet

# These tell tools about an operation, and decide no verdict.
_HARMLESS_TRAITS = frozenset({"pure", "commutative"})


def differs(why: str, origin: Origin | None, *notes: Diagnostic) -> Diagnostic:
    return finding("warning", f"mlir-opt 22 may judge differently: {why}", origin, *notes)


def differences(library: Library, lookup: Lookup) -> Iterator[Diagnostic]:
    analyser = Analyser(lookup)
    for dialect in library.dialects:
        if dialect.uses_properties:
            why = f"it ignores irdlvm.properties, and rejects properties in '{dialect.name}'"
            yield differs(why, dialect.origin)
        if dialect.is_partial:
            why = f"it ignores irdlvm.partial, and rejects what '{dialect.name}' does not define"
            yield differs(why, dialect.origin)
        for definition in dialect.definitions.values():
            yield from _ignored(definition)
            yield from _constraints(Survey(analyser, definition))


def _ignored(definition: Definition) -> Iterator[Diagnostic]:
    given = {
        "traits": definition.traits - _HARMLESS_TRAITS,
        "format": definition.format is not None,
        "verifier": definition.verifier,
    }
    if isinstance(definition, OperationDefinition):
        given["parents"] = bool(definition.parents)
        given["default_dialect"] = definition.default_dialect
    if keys := ", ".join(f"irdlvm.{key}" for key, value in given.items() if value):
        yield differs(f"it ignores {keys} on {describe(definition)}", definition.origin)


def _constraints(survey: Survey) -> Iterator[Diagnostic]:
    names = value_names([*survey.definition.constraints, *survey.order])
    # The attributes on which checking a constraint can bind a value that is used elsewhere.
    binds: dict[c.Constraint, Domain] = {}
    culprit: dict[c.Constraint, c.Constraint] = {}
    for each in survey.order:
        inner = [operand for operand in each.inputs if binds[operand]]
        binds[each] = survey.outline(each) if survey.ties(each) else NOTHING
        if isinstance(each, c.AllOf | c.AnyOf):
            binds[each] |= join(binds[operand] for operand in inner)
        elif isinstance(each, c.Parametric) and inner:
            binds[each] |= {each.kind}
        culprit[each] = culprit[inner[0]] if inner and not survey.ties(each) else each
        if isinstance(each, c.Predicate):
            yield differs(f"it drops irdl.c_pred '{names[each]}' without a word", each.origin)
        if isinstance(each, c.AnyOf) and (branch := _hasty_branch(each, survey, binds)):
            shared = culprit[branch]
            why = (
                f"in any_of '{names[each]}' of {describe(survey.definition)}, it keeps what branch "
                f"'{names[branch]}' binds even when a later branch is the right one, and so can "
                "reject what is valid"
            )
            yield differs(why, each.origin, note(f"'{names[shared]}' is shared", shared.origin))


def _hasty_branch(
    choice: c.AnyOf, survey: Survey, binds: dict[c.Constraint, Domain]
) -> c.Constraint | None:
    """A branch that binds a shared value on an attribute that a later branch may accept."""
    later: set[c.Constraint] = set()
    for branch in reversed(choice.inputs):
        others = (survey.outline(other) for other in later if other is not branch)
        if binds[branch] and meet(binds[branch], join(others)):
            return branch
        later.add(branch)
    return None
