"""The VM agrees with an exhaustive search on generated dialects and operations."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support.oracle import LISTS, Oracle

from irdlvm import Context, LoadError
from irdlvm.vm.scheduling import Optimisations

I8, I16, F32 = ("i", 8), ("i", 16), ("f", 32)
SCALARS = [I8, I16, F32]
TYPES = [
    *SCALARS * 3,
    *(("box", x) for x in (I8, I16, ("int", 8), ("box", I8))),
    *(("pair", *x) for x in ((I8, I8), (I8, I16), (I16, I8), (("int", 8), ("int", 16)))),
    *(("vec", *x) for x in ((2, I8), (2, F32), (4, I8))),
]
BASES = {"i": '"!builtin.integer"', "int": '"#builtin.integer"', "box": "@box", "pair": "@pair"}
UPSTREAM = ["any", "any", "is", "base", "parametric", "any_of", "any_of", "any_of", "all_of"]
EXTENDED = [*UPSTREAM, "not", "compare", "project", "project", "range", *LISTS]

FRAME = """irdl.dialect @d {
  irdl.type @box { %0 = irdl.any irdl.parameters(a: %0) }
  irdl.type @pair { %0 = irdl.any %1 = irdl.any irdl.parameters(a: %0, b: %1) }
  irdl.operation @op {
"""


def spell(value):
    sort, *parts = value
    if sort in ("box", "pair"):
        return f"!d.{sort}<{', '.join(map(spell, parts))}>"
    if sort == "vec":
        return f"vector<{parts[0]}x{spell(parts[1])}>"
    return str(parts[0]) if sort == "int" else f"{sort}{parts[0]}"


def spell_node(sort, detail, inputs):
    values = ", ".join(f"%{i}" for i in inputs)
    return {
        "any": lambda: "irdl.any",
        "is": lambda: f"irdl.is {spell(detail)}",
        "base": lambda: f"irdl.base {BASES[detail]}",
        "parametric": lambda: f"irdl.parametric @{detail}<{values}>",
        "c_pred": lambda: 'irdl.c_pred "small"',
        "project": lambda: f"irdlvm.{detail}({values})",
        "range": lambda: f"irdlvm.range from {detail[0]} to {detail[1]}",
        "compare": lambda: f"irdlvm.compare {detail[0]} %{detail[1]}",
    }.get(sort, lambda: f"{'irdl' if '_of' in sort else 'irdlvm'}.{sort}({values})")()


def draw_nodes(rng, sorts):
    """Lists are not put inside lists or negations; test_language.py has those."""
    nodes, flat = [("any", None, ())], [0]
    for index in range(1, rng.randint(3, 11)):
        sort = rng.choice(sorts)
        pool = flat if sort in (*LISTS, "not", "parametric") else range(index)
        detail = {
            "is": rng.choice([*TYPES, ("int", 8), ("int", 2)]),
            "base": rng.choice(list(BASES)),
            "parametric": rng.choice(["box", "pair"]),
            "project": rng.choice(["width", "width", "elementwise", "shape", "length"]),
            "range": rng.choice([(1, 2), (8, 16), (16, 64)]),
            "compare": (rng.choice(["lt", "ge", "ne"]), rng.choice(flat)),
        }.get(sort)
        count = {"any_of": rng.randint(1, 3), "all_of": 2, "parametric": 1 + (detail == "pair")}
        arity = count.get(sort, sort in (*LISTS, "not", "project"))
        inputs = tuple(rng.choices(pool, [i + 1 for i in range(len(pool))], k=arity))
        nodes.append((sort, detail, inputs))
        if sort not in LISTS and set(inputs) <= set(flat):
            flat.append(index)
    return nodes


def is_small(value):
    return value in (I8, ("int", 8), ("box", I8))


def check(rng, sorts, optimisations, knows_predicate=True):
    nodes = draw_nodes(rng, sorts)
    roots = rng.choices(range(len(nodes)), range(1, len(nodes) + 1), k=rng.randint(1, 4))
    arities = rng.choices(["single", "optional", "variadic"], [3, 1, 2], k=len(roots))
    body = "".join(f"    %{i} = {spell_node(*node)}\n" for i, node in enumerate(nodes))
    slots = ", ".join(f"x{i}: {arities[i]} %{root}" for i, root in enumerate(roots))
    dialect = f"{FRAME}{body}    irdl.results({slots})\n  }}\n}}\n"
    context = Context()
    if knows_predicate:
        context.register_predicate("small", lambda x: str(x) in ("i8", "8 : i64", "!d.box<i8>"))
    try:
        context.load_text(dialect)
    except LoadError as failure:
        assert "would depend on the order" in str(failure)
        assume(False)
    context._linker.optimisations = optimisations._asdict()

    for _ in range(25):
        pool = rng.sample(TYPES, rng.randint(1, 3))
        sizes = {"single": 1, "optional": rng.randint(0, 1), "variadic": rng.randint(0, 3)}
        groups = [rng.choices(pool, k=sizes[arity]) for arity in arities]
        segments = ", ".join(str(len(group)) for group in groups)
        types = ", ".join(spell(value) for group in groups for value in group)
        program = f'"d.op"() {{resultSegmentSizes = array<i32: {segments}>}} : () -> ({types})'

        def holds(predicate, groups=groups):
            return Oracle(nodes, roots, predicate).valid(groups)

        if knows_predicate:
            expected = "valid" if holds(lambda value, _: is_small(value)) else "invalid"
        elif holds(lambda _, negated: negated):
            expected = "valid"
        else:
            expected = "undecided" if holds(lambda _, negated: not negated) else "invalid"
        assert context.verify(program).verdict == expected, f"{dialect}\n{program}"


SEEDS = st.randoms(use_true_random=True)
SWITCHES = st.just(Optimisations()) | st.builds(
    Optimisations, *[st.booleans()] * len(Optimisations._fields)
)


@pytest.mark.parametrize("sorts", [UPSTREAM, EXTENDED], ids=["upstream", "extended"])
@settings(max_examples=400)
@given(rng=SEEDS, optimisations=SWITCHES)
def test_the_vm_agrees_with_exhaustive_search(sorts, rng, optimisations):
    check(rng, [*sorts, "c_pred"], optimisations)


@settings(max_examples=200)
@given(rng=SEEDS)
def test_an_unknown_predicate_is_undecided_only_where_it_matters(rng):
    check(rng, [*EXTENDED, "c_pred", "c_pred"], Optimisations(), knows_predicate=False)
