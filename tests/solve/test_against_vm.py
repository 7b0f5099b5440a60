"""The solver never refuses what is valid, lists only what is, and is right about "complete"."""

import itertools
import random

import pytest
from support.oracle import Oracle
from support.random_dialects import MORE, TYPES, random_dialect
from vm.test_against_oracle import EXTENDED, FRAME, UPSTREAM, draw_nodes, spell, spell_node
from vm.test_against_oracle import TYPES as ORACLE_TYPES

import irdlvm
from irdlvm.solve import Application, Limits, Solver

ROUNDS = 40


def loaded(generator, extended):
    while True:
        context = irdlvm.Context()
        library = random_dialect(generator, context, extended)
        try:
            context.add(library)
        except irdlvm.LoadError:
            continue
        return context, irdlvm.write_irdl(library)


def application(definition, a, b):
    if definition.results:
        return Application(definition, results=[[a], [b]])
    return Application(definition, attributes={"a": a, "b": b})


def has(family, values):
    return bool(family.narrow(values))


@pytest.mark.parametrize("extended", [False, True])
def test_families_and_instances(extended):
    generator, seen = random.Random(11), set()
    for _ in range(ROUNDS):
        context, text = loaded(generator, extended)
        definition = context.definition("d.op")
        universe = [context.parse_attribute(x) for x in (TYPES + MORE if extended else TYPES)]
        problem = Solver(context).problem()
        a, b = (problem.attribute() if extended else problem.type() for _ in "ab")
        problem.add(operation := application(definition, a, b))

        def is_valid(pair, operation=operation, context=context, keys=(a, b)):
            return operation.check(context, dict(zip(keys, pair, strict=True)).get).ok

        valid = set(filter(is_valid, itertools.product(universe, repeat=2)))
        families = problem.families()
        assert not valid or problem.may_hold(), text
        for x, y in generator.sample(sorted(valid, key=str), min(len(valid), 12)):
            assert any(has(family, {a: x, b: y}) for family in families), f"{text}{x}, {y}"
        listing = problem.instances()
        listed = [(each[a], each[b]) for each in itertools.islice(listing, 40)]
        drawn = itertools.islice(problem.random_instances(generator), 10)
        assert all(map(is_valid, [*listed, *((each[a], each[b]) for each in drawn)])), text
        assert len(set(listed)) == len(listed)
        assert not valid or problem.example(), text
        if listing.is_complete:
            assert valid <= set(listed), text
        seen.add((listing.is_complete, bool(listed)))
    assert seen >= {(True, True), (True, False), (False, True)}


@pytest.mark.parametrize("extended", [False, True])
def test_a_partition_covers_and_its_verdicts_are_right(extended):
    generator, seen = random.Random(12), set()
    for _ in range(ROUNDS):
        context, text = loaded(generator, extended)
        universe = [context.parse_attribute(x) for x in (TYPES + MORE if extended else TYPES)]
        problem = Solver(context).problem()
        a, b = (problem.attribute() if extended else problem.type() for _ in "ab")
        operation = application(context.definition("d.op"), a, b)
        [everything] = problem.families()
        parts = everything.partition(operation)
        pairs = list(itertools.product(universe, repeat=2))
        verdicts = {p: operation.check(context, {a: p[0], b: p[1]}.get).ok for p in pairs}
        for wanted in (True, False):
            chosen = [pair for pair in pairs if verdicts[pair] is wanted]
            for x, y in generator.sample(chosen, min(len(chosen), 5)):
                found = {verdict for family, verdict in parts if has(family, {a: x, b: y})}
                assert found and found <= {wanted, None}, f"{text}{x}, {y}"
                seen |= found
    assert seen >= {True, False}


@pytest.mark.parametrize("sorts", [UPSTREAM, EXTENDED], ids=["upstream", "extended"])
def test_groups_against_the_oracle(sorts):
    generator, seen = random.Random(13), set()
    for _ in range(ROUNDS * 2):
        nodes = draw_nodes(generator, sorts)
        roots = generator.choices(range(len(nodes)), range(1, len(nodes) + 1), k=2)
        body = "".join(f"    %{i} = {spell_node(*node)}\n" for i, node in enumerate(nodes))
        slots = f"x: %{roots[0]}, y: variadic %{roots[1]}"
        text = f"{FRAME}{body}    irdl.results({slots})\n  }}\n}}\n"
        context = irdlvm.Context()
        try:
            context.load_text(text)
        except irdlvm.LoadError:
            continue
        solver, definition = Solver(context), context.definition("d.op")
        problem = solver.problem()
        x, y = problem.type(), problem.types()
        problem.add(Application(definition, results=[[x], y]))
        families = problem.families()
        listing = problem.instances(Limits(max_size=2))
        listed = {(each[x], each[y].parameters) for each in itertools.islice(listing, 20)}
        [nothing_known] = solver.problem().families()
        for _ in range(10):
            pool = generator.sample(ORACLE_TYPES, 2)
            groups = [generator.choices(pool, k=k) for k in (1, generator.randint(0, 2))]
            is_valid = Oracle(nodes, roots, None).valid(groups)
            [first], rest = ([context.parse_attribute(spell(t)) for t in g] for g in groups)
            where = f"{text}{groups}"
            fixed = Application(definition, results=[[first], rest])
            assert {v for _, v in nothing_known.partition(fixed)} == {is_valid}, where
            if is_valid:
                values = {x: first, y: irdlvm.ir.ArrayAttr.get(rest)}
                assert any(has(family, values) for family in families), where
                assert (
                    listing.gaps - {"max_size"}
                    or len(listed) == 20
                    or ((first, tuple(rest)) in listed)
                ), where
            seen.add(is_valid)
    assert seen == {True, False}
