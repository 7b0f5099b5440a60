"""Each question of the solver, on definitions whose answers are plain."""

import itertools
import random

import pytest

import irdlvm
from irdlvm.ir import I1, I32, ArrayAttr, IntegerAttr, IntegerType
from irdlvm.irdl import constraints as c
from irdlvm.irdl import parts
from irdlvm.irdl.graph import Graph
from irdlvm.solve import (
    Application,
    Compound,
    Limits,
    Number,
    Open,
    OutOfSteps,
    Solver,
    domains,
    families,
    samples,
)


def unary(body, more="", prepare=lambda context: None):
    """A problem about `d.op`, which takes a `%x` and gives a `%y`."""
    context = irdlvm.Context(allow_unregistered=True)
    prepare(context)
    positions = "irdl.operands(x: %x) irdl.results(y: %y)"
    context.load_text(f"irdl.dialect @d {{ {more} irdl.operation @op {{ {body} {positions} }} }}")
    problem = Solver(context).problem()
    x, y = problem.type(), problem.type()
    problem.add(Application(context.definition("d.op"), [[x]], [[y]]))
    return context, problem, x, y


def casts(*names):
    context = irdlvm.Context()
    problem = Solver(context).problem()
    types = [problem.type() for _ in range(len(names) + 1)]
    for name, (x, y) in zip(names, itertools.pairwise(types), strict=True):
        problem.add(Application(context.definition(name), [[x]], [[y]]))
    return context, problem, types


def test_open_widths_are_explicit_and_ordered():
    _, problem, (x, y) = casts("arith.extsi")
    scalar, *shaped = problem.families()
    assert [family[x].kind for family in shaped] == ["!builtin.vector", "!builtin.tensor"]
    narrow, wide = (scalar[type_].parameters[0] for type_ in (x, y))
    assert isinstance(narrow, Number) and (narrow.low, wide.low) == (0, 1)
    assert scalar.relations == [(wide.unknown, "gt", narrow.unknown)]
    assert all(family[x].parameters[0] == family[y].parameters[0] for family in shaped)
    listing = scalar.instances(Limits(max_width=8))
    assert len(list(listing)) == 36 and listing.gaps == {"max_width"}


def test_order_carries_over_a_chain():
    context, problem, (x, _, z) = casts("arith.extsi", "arith.extui")
    extension, truncation = (
        Application(context.definition(name), [[x]], [[z]])
        for name in ("arith.extsi", "arith.trunci")
    )
    for family in problem.families():
        assert family.implies(extension)
        assert [verdict for _, verdict in family.partition(truncation)] == [False]


def test_a_partition_splits_where_the_operation_asks():
    context, problem, (x, _, z) = casts("arith.extsi", "arith.trunci")
    extension = Application(context.definition("arith.extsi"), [[x]], [[z]])
    found = problem.families()[0].partition(extension)
    assert sorted(verdict for _, verdict in found) == [False, True]
    for family, verdict in found:
        for each in itertools.islice(family.instances(), 30):
            assert (each[x].width < each[z].width) is verdict


def test_a_type_may_be_put_together_from_forms():
    context, problem, (x, _) = casts("arith.extsi")
    for family in problem.families()[1:]:
        sizes, _, *rest = family[x].parameters
        for element, is_valid in ((I1, True), (I32, False)):
            mask = Compound(None, family[x].kind, (sizes, element, *rest))
            attributes = {"predicate": IntegerAttr.get(0)}
            compare = Application(
                context.definition("arith.cmpi"), [[x], [x]], [[mask]], attributes
            )
            assert family.implies(compare) is is_valid


def test_a_number_is_cut_into_intervals():
    _, problem, (x, _) = casts("arith.extsi")
    family = problem.families()[0]
    width = family[x].parameters[0].unknown
    (equal, _), *others = family.partition_on(width, [IntegerAttr.get(8)])
    assert equal[x] is IntegerType.get(8)
    assert [part[width][1:3] for part, _ in others] == [(0, 7), (9, 2**24 - 2)]


def test_any_type_stays_one_family_and_splits_with_a_rest():
    _, problem, x, _ = unary('%x = irdl.base "#builtin.type" %y = irdl.is i1')
    [family] = problem.families()
    assert isinstance(family[x], Open)
    assert any(part[x].domain == {"!"} for part in family.split(x) if isinstance(part[x], Open))


SMALL = """%n = irdlvm.range from 3 to 5 %s = irdl.is "signless"
    %x = irdl.parametric "builtin.integer"<%n, %s> %y = irdl.is i1"""


def test_a_verifier_narrows_a_complete_list():
    def prepare(context):
        context.register_verifier("d.op", lambda op: op.operands[0].type.width != 4)

    context, problem, x, y = unary(SMALL, prepare=prepare)
    listing = problem.instances()
    assert [each[x].width for each in listing] == [3, 5] and listing.is_complete
    [family] = problem.families()
    assert not family.is_exact
    assert not family.implies(Application(context.definition("d.op"), [[y]], [[x]]))


def test_an_unknown_predicate_leaves_the_list_incomplete():
    _, problem, _, _ = unary('%x = irdl.is i1 %p = irdl.c_pred "?" %y = irdl.all_of(%x, %p)')
    listing = problem.instances()
    assert (list(listing), listing.gaps, problem.is_satisfiable()) == ([], {"undecided"}, None)
    assert problem.example(Limits(doubtful=True)).doubts


def test_a_sort_of_term_that_it_has_never_seen_may_hold(monkeypatch):
    class Changed(Graph):
        def _fill(self, term, constraint):
            super()._fill(term, constraint)
            term.op = "novel" if term.op == "range" else term.op

    monkeypatch.setattr("irdlvm.solve.definitions.Graph", Changed)
    context, problem, x, _ = unary(SMALL)
    [family] = problem.families()
    assert not family.is_exact and family.narrow({x: IntegerType.get(4)})
    listing = problem.instances()
    assert all(3 <= each[x].width <= 5 for each in listing) and not listing.is_complete
    assert not Solver(context).implies(c.Range(3, 5), c.Range(3, 5))


def test_a_view_takes_a_known_type_apart():
    def prepare(context):
        context.register_view("!x.ptr", lambda type_: [context.parse_attribute(type_.body[4:-1])])

    body = '%y = irdl.any %x = irdl.parametric "!x.ptr"<%y>'
    context, problem, x, y = unary(body, prepare=prepare)
    assert problem.families() and problem.is_satisfiable() is None
    problem.restrict(x, context.parse_attribute("!x.ptr<i32>"))
    listing = problem.instances()
    assert [each[y] for each in listing] == [I32] and listing.is_complete


def test_a_type_that_holds_itself_has_finitely_many_families():
    tree = """irdl.type @tree { %leaf = irdl.is none %tree = irdl.base @tree %also = irdl.base @tree
        %l = irdl.any_of(%leaf, %tree) %r = irdl.any_of(%leaf, %also)
        irdl.parameters(l: %l, r: %r) }"""
    _, problem, _, _ = unary("%x = irdl.base @tree %y = irdl.is i1", tree)
    assert 1 < len(problem.families()) < 100
    listing = problem.instances()
    assert len(list(itertools.islice(listing, 100))) == 100 and not listing.is_complete


def test_an_open_arity_has_bounds():
    context = irdlvm.Context()
    context.load_text("""irdl.dialect @d { irdl.operation @op {
        %n = irdlvm.range from 1 to 2 %t = irdl.is i32 %each = irdlvm.each(%t)
        %length = irdlvm.length(%n) %x = irdl.all_of(%each, %length)
        irdl.operands(x: variadic %x) } }""")
    problem = Solver(context).problem()
    problem.add(Application(context.definition("d.op"), [x := problem.types()]))
    [family] = problem.families()
    assert family[x].parts["length"][1:3] == (1, 2)
    listing = problem.instances()
    assert [each[x] for each in listing] == [ArrayAttr.get([I32] * n) for n in (1, 2)]
    assert listing.is_complete


INTEGER = c.Base("!builtin.integer")


@pytest.mark.parametrize(
    ("narrow", "wide"),
    [
        (c.Range(1, 5), c.AnyOf([c.Range(0, 3), c.Range(4, 9)])),
        (c.Class("signless_integer"), INTEGER),
        (c.Each(c.Class("signed_integer")), c.Each(INTEGER)),
        (c.Not(INTEGER), c.Not(c.Is(I32))),
        (c.AllOf([INTEGER, c.Predicate("p")]), c.Predicate("p")),
        (c.Class("float"), c.Projection("width", c.Range(4, 128))),
    ],
)
def test_implication_goes_one_way(narrow, wide):
    solver = Solver(irdlvm.Context())
    assert solver.implies(narrow, wide) and not solver.implies(wide, narrow)


def test_a_seed_fixes_random_instances():
    def drawn(seed):
        _, problem, types = casts("arith.bitcast")
        found = itertools.islice(problem.random_instances(random.Random(seed)), 50)
        return [[each[type_] for type_ in types] for each in found]

    assert drawn(1) == drawn(1) != drawn(2)


def test_the_step_limit_ends_as_unknown(monkeypatch):
    _, problem, _ = casts("arith.bitcast", "arith.bitcast")
    monkeypatch.setattr(families, "MAX_STEPS", 20)
    listing = problem.instances()
    assert (list(listing), listing.gaps, problem.may_hold()) == ([], {"steps"}, True)
    assert problem.is_satisfiable() is None
    with pytest.raises(OutOfSteps):
        problem.families()


@pytest.mark.parametrize("part", [0, 1, *sorted(domains.KNOWN_PARTS)])
def test_the_table_of_parts_allows_every_real_part(part):
    for value in samples.common():
        found = parts.access(value, part)
        kind = domains.of_kinds([value.kind])
        assert found is None or domains.within(kind, domains.owners(part)), value
        if found is not None and part not in domains.ALIASES:
            assert domains.holds(domains.image(kind, part, False), found), value


def test_groups_of_one_size_are_listed_so():
    context = irdlvm.Context()
    context.load_text("""irdl.dialect @d {
      irdl.operation @op attributes {irdlvm.traits = ["same_variadic_operand_size"]} {
        %t = irdl.is i32 irdl.operands(x: variadic %t, y: variadic %t) } }""")
    problem = Solver(context).problem()
    problem.add(Application(context.definition("d.op"), [x := problem.types(), [I32, I32]]))
    listing = problem.instances()
    assert [each[x] for each in listing] == [ArrayAttr.get([I32, I32])] and listing.is_complete


def test_a_negated_range_gives_bounds():
    problem = Solver(irdlvm.Context()).problem()
    outside = c.AnyOf([c.Range(1001), c.Range(high=-1)])
    problem.constrain(x := problem.attribute(), c.AllOf([c.Range(), c.Not(outside)]))
    found = problem.families()
    assert {family[x].parameters[0][1:3] for family in found} == {(0, 1000)}
    assert all(family.is_exact for family in found)


def test_a_type_of_a_dialect_that_is_not_loaded_has_an_example():
    context, problem, x, _ = unary('%x = irdl.base "!other.thing" %y = irdl.is i1')
    assert problem.example()[x] is context.parse_attribute("!other.thing")


@pytest.mark.parametrize("type_", ["vector<2xi1>", "tensor<2x2xf16>", "tensor<2xcomplex<f32>>"])
def test_a_dense_constant_may_differ_from_zero_and_one(type_):
    context = irdlvm.Context()
    problem = Solver(context).problem()
    problem.restrict(x := problem.attribute(), ["#builtin.dense_int_or_fp_elements"])
    problem.restrict(problem.part(x, "type_of"), context.parse_attribute(type_))
    listed = [each[x] for each in problem.instances()]
    assert len(listed) >= 4 and all(context.parse_attribute(str(each)) is each for each in listed)
