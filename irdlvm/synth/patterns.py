"""From an operation to PDL patterns that replace it by legal ones."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from irdlvm.diagnostics import LoadError, error, printable, suggestion
from irdlvm.ir import I1, INDEX, Attribute, ComplexType, FloatType, IntegerType
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, OperationDefinition
from irdlvm.jobs import InlineRunner, Lost, ProcessRunner, Runner
from irdlvm.prove import Options
from irdlvm.rewrite.instances.sketches import permissions
from irdlvm.rewrite.proving import check_pattern, listed_types, prove_patterns
from irdlvm.rewrite.reading import read_patterns
from irdlvm.rewrite.workspace import Workspace
from irdlvm.semantics import Semantics, Undecided
from irdlvm.semantics.values import SYMBOLIC
from irdlvm.synth.components import Forms, Library, is_scalar, named_types
from irdlvm.synth.pdl import pattern_name, pattern_text
from irdlvm.synth.programs import Kind, cost_of, function_of, operations_of
from irdlvm.synth.search import PROOF_SECONDS, Result, Search
from irdlvm.targets import Target

# Where the constraints of an operation leave its types open.
DEFAULT_TYPES = (
    *map(IntegerType.get, (8, 16, 32, 64)),
    *map(FloatType.get, ("f16", "f32", "f64")),
)
DEFAULT_OPTIONS = Options(timeout=600.0)


class Attempt(NamedTuple):
    """The search for one instance of the operation."""

    instance: Kind
    description: str
    result: Result

    def __str__(self) -> str:
        program = self.result.program
        if program is None:
            return printable(f"{self.description}: nothing found: {self.result.reason}")
        count = sum(bool(kind.operands) for _, kind in operations_of(program))
        size = f"{count} operation{'s' * (count != 1)}"
        return printable(f"{self.description}: proved, {size}, cost {cost_of(program)}")


class Lowering(NamedTuple):
    patterns: str  # PDL, for the instances that were solved.
    attempts: tuple[Attempt, ...]

    @property
    def ok(self) -> bool:
        return all(attempt.result.program is not None for attempt in self.attempts)


def instances(
    semantics: Semantics,
    name: str,
    types: Sequence[Attribute] = (),
    attributes: Mapping[str, Attribute] | None = None,
) -> list[Kind]:
    """The valid forms of an operation at `types`, or else at those that its constraints allow."""
    context, given = semantics.context, dict(attributes or {})
    declared = context.definition(name)
    if not isinstance(declared, OperationDefinition):
        hint = suggestion(name, semantics.defined_operations)
        raise LoadError(error(f"'{name}' is neither a known operation nor a file{hint}"))
    if not semantics.has_meaning(name) or semantics.is_control(name):
        raise Undecided.because(f"'{name}' has no semantics to search from", declared.origin)
    for key in given.keys() - semantics.attribute_slots(name).keys():
        raise LoadError(error(f"'{name}' has no attribute '{key}'", declared.origin))
    named = named_types(semantics, declared)
    main = list(types) or [*dict.fromkeys((*(t for t in named if t is not I1), *DEFAULT_TYPES))]
    compound: list[Attribute] = [
        ComplexType.get(type_) for type_ in main if isinstance(type_, FloatType)
    ]
    for entry in (e for entries in semantics.representations.values() for e in entries):
        compound += [entry.type.replace(dict.fromkeys(entry.stand_ins, t)) for t in main]
    parts = [
        part
        for type_ in main
        for part in semantics.representations.flatten([type_])
        if is_scalar(part)
    ]
    wanted = {*main, *compound}
    pool = [t for t in dict.fromkeys((*main, *compound, *parts, I1)) if context.check_attribute(t)]
    forms = Forms(semantics, declared, given)
    is_any_wanted = I1 in named and not types
    for extra in ((), named):  # An operand may have one fixed type, whatever the others have.
        found = [
            form
            for form in forms.at([*dict.fromkeys((*pool, *extra))])
            if is_any_wanted or not wanted.isdisjoint((*form.operands, *form.results))
        ]
        if found:
            return found
    where = f" at {', '.join(map(context.spell, types))}" if types else ""
    raise LoadError(error(f"'{name}' has no valid form{where} to search for", declared.origin))


def _worth_trying(library: Library, kinds: list[Kind]) -> list[Kind]:
    """Without the default types that the semantics or the target know nothing of."""
    declared = library.semantics.context.definition(kinds[0].name)
    assert isinstance(declared, OperationDefinition)
    named = set(named_types(library.semantics, declared)) - {I1}
    if not library.target.index_width:  # Few programs hold at both of its widths.
        kinds = [k for k in kinds if INDEX not in (*k.operands, *k.results)] or kinds

    def is_wanted(kind: Kind) -> bool:
        own = tuple(
            dict.fromkeys(
                library.semantics.representations.flatten((*kind.operands, *kind.results))
            )
        )
        if named.issuperset(own):
            return True
        types = tuple(dict.fromkeys((*own, *(p for t in own for p in t.parameters), I1)))
        legal = (other for other in library.kinds(types) if set(other.operands) != {I1})
        return bool(library.meaning(kind) and any(legal))

    return list(filter(is_wanted, kinds)) or kinds


def _search(
    shared: tuple[Workspace, Target, Options, Callable[[int], None] | None], instance: Kind
) -> Result:
    workspace, target, options, report = shared
    library = Library(workspace.semantics, target.bind(workspace.context), instance.name)
    try:
        result = Search(library, function_of(instance), options, report).run()
    except Undecided as failure:
        return Result(None, failure.diagnostics[0].message)
    return _wherever_it_matches(workspace, instance, result, options)


def _wherever_it_matches(
    workspace: Workspace, instance: Kind, result: Result, options: Options
) -> Result:
    """The search saw the operation alone and without its optional attributes."""
    if result.program is None:
        return result
    context = workspace.context
    root = context.parse(pattern_text(context, "found", instance, result.program)).checked()
    for problem in check_pattern(workspace.semantics, *read_patterns(root)).diagnostics:
        return result._replace(program=None, reason=f"a program holds, but {problem.message}")
    declared = context.definition(instance.name)
    assert isinstance(declared, OperationDefinition)
    harmless = permissions(declared, workspace.semantics.definitions)
    settled = {*dict(instance.attributes), *harmless, *SEGMENT_ATTRIBUTES.values()}
    others = [f"'{slot.name}'" for slot in declared.attributes if slot.name not in settled]
    if not others:
        return result
    (proof,) = prove_patterns(workspace, root, options._replace(timeout=PROOF_SECONDS))
    if proof.verdict == "proved":
        return result
    reason = (
        f"a program holds without {', '.join(others)}, but its pattern would match at any value, "
        f"and is then {proof.verdict}; give a value with --attribute"
    )
    return result._replace(program=None, reason=reason)


def find_lowering(
    workspace: Workspace | Semantics,
    target: Target,
    name: str,
    types: Sequence[Attribute] = (),
    attributes: Mapping[str, Attribute] | None = None,
    options: Options = DEFAULT_OPTIONS,
    runner: Runner | None = None,
    progress: Callable[[int, int, str], None] | None = None,
) -> Lowering:
    """Search at each type. The instances share `options.timeout`. `progress(done, total, text)`."""
    workspace = Workspace.of(workspace)
    context = workspace.context
    kinds = instances(workspace.semantics, name, types, attributes)
    if not types:
        kinds = _worth_trying(Library(workspace.semantics, target, name), kinds)
    if runner is None or (len(kinds) == 1 and isinstance(runner, ProcessRunner)):
        runner = InlineRunner()  # Which can also tell how far the search is.
    share = options.timeout / math.ceil(len(kinds) / runner.workers)
    if target.index_width:
        options = options._replace(index_widths=(target.index_width,))
    results: dict[int, Result] = {}

    def report(cost: int) -> None:
        if progress:
            progress(len(results), len(kinds), f"cost {cost}")

    is_inline = isinstance(runner, InlineRunner)
    shared = (workspace, target, options._replace(timeout=share), report if is_inline else None)
    report(0)
    for index, answer in runner.run(_search, kinds, shared):
        results[index] = Result(None, answer.reason) if isinstance(answer, Lost) else answer
        if progress:
            progress(len(results), len(kinds), "")
    attempts = []
    texts: dict[str, str] = {}
    for index, kind in enumerate(kinds):
        spelled = [*map(context.spell, dict.fromkeys((*kind.operands, *kind.results)))]
        fixed = [f"{k} = {context.spell(v)}" for k, v in kind.attributes if v.kind != SYMBOLIC]
        attempts.append(Attempt(kind, f"{name} at {', '.join(spelled + fixed)}", results[index]))
        label = pattern_name(name, *spelled, *([str(index)] if kind.attributes else []))
        while label in texts:  # Forms may differ in only the number or the order of their types.
            label += f"_{index}"
        program = results[index].program
        if program is not None:
            texts[label] = f"// {attempts[-1]}\n{pattern_text(context, label, kind, program)}"
    merged = None if types else _one_pattern(workspace, attempts, options)
    return Lowering(merged or "\n".join(texts.values()), tuple(attempts))


def _one_pattern(workspace: Workspace, attempts: list[Attempt], options: Options) -> str | None:
    """The pattern for all types, if the programs differ in nothing else and it too is proved."""
    texts = set()
    for kind, _, result in attempts:
        if result.program is None or not kind.results:
            return None
        name = pattern_name(kind.name)
        texts.add(pattern_text(workspace.context, name, kind, result.program, kind.results[0]))
    if len(texts) > 1 or len(attempts) == 1:
        return None
    text = texts.pop()
    root = workspace.context.parse(text).checked()
    (pattern,) = read_patterns(root)
    # It must not match at a type for which nobody asked the target.
    if len(listed_types(workspace.semantics, pattern) or ()) != len(attempts):
        return None
    (proof,) = prove_patterns(workspace, root, options._replace(timeout=min(options.timeout, 5)))
    comments = "".join(f"// {attempt}\n" for attempt in attempts)
    return comments + text if proof.verdict == "proved" else None
