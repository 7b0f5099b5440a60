"""Splitting operands and results into groups, and tying those that share a constraint."""

import random

import pytest

from irdlvm import Context

SIZES = {"single": range(1, 2), "optional": range(2), "variadic": range(8)}
ROLES = ("operand", "result")


def draw_definition(rng):
    """For each role, its groups: an arity and the number of a shared value."""
    arities = rng.choice([["single"], list(SIZES)])
    return {
        role: [(rng.choice(arities), rng.randrange(3)) for _ in range(rng.randint(0, 4))]
        for role in ROLES
    }


def dialect_of(definition):
    lists = (
        f"irdl.{role}s({', '.join(f'{role}{i}: {x} %{v}' for i, (x, v) in enumerate(groups))})"
        for role, groups in definition.items()
    )
    values = "%0 = irdl.any %1 = irdl.any %2 = irdl.any"
    return f"irdl.dialect @d {{ irdl.operation @op {{ {values} {' '.join(lists)} }} }}"


def draw_use(rng, groups):
    """The types and the segment sizes of one role, often with one thing changed."""
    sizes = [rng.choice(SIZES[arity]) for arity, _ in groups]
    types = [f"i{v + 1}" for (_, v), size in zip(groups, sizes, strict=True) for _ in range(size)]
    change = rng.randrange(8)
    if change == 0 and types:
        types[rng.randrange(len(types))] = "i9"
    elif change == 1:
        types = types[1:] if rng.random() < 0.5 else [*types, *types[-1:]]
    elif change == 2 and sizes:
        step = rng.choice([-1, 1, 2])
        sizes[rng.randrange(len(sizes))] += step
        sizes[rng.randrange(len(sizes))] -= step
    return types, sizes


def is_valid(definition, use):
    bound = {}
    for role, groups in definition.items():
        types, sizes = use[role]
        fixed = sum(arity == "single" for arity, _ in groups)
        if len(groups) - fixed < 2:
            sizes = [1 if arity == "single" else len(types) - fixed for arity, _ in groups]
        if sum(sizes) != len(types):
            return False
        rest = iter(types)
        for (arity, value), size in zip(groups, sizes, strict=True):
            if size < 0 if arity == "variadic" else size not in SIZES[arity]:
                return False
            bound.setdefault(value, set()).update(next(rest, None) for _ in range(size))
    return all(len(types) < 2 for types in bound.values())


def program_of(use):
    inputs, outputs = (use[role][0] for role in ROLES)
    segments = ", ".join(
        f"{role}SegmentSizes = array<i32: {str(sizes)[1:-1]}>"
        for role, (_, sizes) in use.items()
        if sizes
    )
    return f"""func.func @f({", ".join(f"%a{i}: {t}" for i, t in enumerate(inputs))}) {{
      "d.op"({", ".join(f"%a{i}" for i in range(len(inputs)))}) {{{segments}}}
        : ({", ".join(inputs)}) -> ({", ".join(outputs)})
      return
    }}"""


@pytest.mark.parametrize("switch", [None, "fixed_positions", "merged_positions", "peephole"])
def test_groups_agree_with_their_plain_meaning(switch):
    rng, verdicts = random.Random(switch), []
    for _ in range(60):
        definition, context = draw_definition(rng), Context()
        context.load_text(dialect_of(definition))
        context._linker.optimisations = {switch: False} if switch else {}
        for _ in range(40):
            use = {role: draw_use(rng, groups) for role, groups in definition.items()}
            verdicts.append(context.verify(program_of(use)).ok)
            assert verdicts[-1] == is_valid(definition, use), (definition, use)
    assert 0.1 < verdicts.count(False) / len(verdicts) < 0.9


@pytest.mark.parametrize("size", [2, 3, 23, 24, 25, 48, 49])
def test_a_union_has_its_members_and_not_those_of_the_next(size):
    def union(name, widths):
        members = " ".join(f"%i{width} = irdl.is i{width}" for width in widths)
        return f"{members} %{name} = irdl.any_of({', '.join(f'%i{width}' for width in widths)})"

    own, others = range(1, size + 1), range(size + 1, size + 30)
    context = Context()
    context.load_text(f"""irdl.dialect @d {{ irdl.operation @op {{
      {union("a", own)} {union("b", others)} irdl.results(a: %a, b: %b)
    }} }}""")
    for width in (*own, *others):
        assert context.verify(f'"d.op"() : () -> (i{width}, i{others[0]})').ok == (width in own)
        assert context.verify(f'"d.op"() : () -> (i1, i{width})').ok == (width in others)
