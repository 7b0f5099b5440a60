"""Random small dialects, and a universe of attributes to try on them."""

import itertools

import irdlvm
from irdlvm.ir import StringAttr
from irdlvm.irdl import constraints as c

TYPES = ["i32", "ui8", "f32", "!d.box<i32>", "!d.box<f32>", "!d.two<i32, i32>", "!d.two<i32, f32>"]
MORE = [
    *("i8", "index", "f64", "complex<f32>", "tensor<2xi32>", "vector<2xf32>", "memref<2xi32>"),
    *(
        "tensor<*xf32>",
        "tuple<i32>",
        "8",
        "32",
        "8 : i8",
        "1.0",
        '"up"',
        "[]",
        "[i32]",
        "[i32, f32]",
    ),
]


def _upstream(random, d, pool):
    pick = lambda: random.choice(pool)  # noqa: E731
    several = lambda: [pick() for _ in range(random.randint(2, 3))]  # noqa: E731
    return [
        d.any,
        lambda: d.constraint(random.choice(TYPES[:3])),
        lambda: d.base(random.choice(["!builtin.integer", "!builtin.f32", "!d.box", "!d.two"])),
        *([lambda: d.any_of(*several())] * 3 if pool else []),
        *([lambda: d.all_of(pick(), pick())] if pool else []),
        *([lambda: d.parametric("!d.box", pick())] if pool else []),
        *([lambda: d.parametric("!d.two", pick(), pick())] if pool else []),
    ]


def _extended(random, d, pool):
    pick = lambda: random.choice(pool)  # noqa: E731
    return [
        lambda: d.constraint(random.choice(MORE)),
        lambda: c.Class(random.choice(c.CLASSES)),
        lambda: c.Range(*sorted(random.choices([0, 2, 8, 32], k=2))),
        lambda: c.Enum(["up", "down"]),
        lambda: c.Not(pick()),
        lambda: c.Projection(random.choice(c.PROJECTIONS), pick()),
        lambda: c.Projection(random.choice(["element", "elementwise", "width"]), pick()),
        lambda: c.Compare(random.choice(c.RELATIONS), pick()),
        lambda: random.choice([d.each, d.sequence])(pick()),
        lambda: d.parametric("!builtin.tensor", pick(), pick()),
        lambda: d.parametric("!builtin.integer", pick(), StringAttr.get("signless")),
        lambda: d.parametric(random.choice(["!builtin.complex", "!builtin.tuple"]), pick()),
    ]


def random_dialect(random, context, extended=False):
    """The dialect `d`. Its operation `op` has the attributes, or else results, `a` and `b`."""
    d = irdlvm.DialectBuilder("d", context)
    d.type("box", {"inner": d.any_of("i32", "f32")})
    d.type("two", {"first": d.constraint("i32"), "second": d.any()})
    pool = []
    for _ in range(random.randint(3, 7)):
        is_extended = extended and pool and random.random() < 0.5
        pool.append(random.choice((_extended if is_extended else _upstream)(random, d, pool))())
    positions = {"a": pool[-1], "b": random.choice(pool[-3:])}
    d.operation("op", **{"attributes" if extended else "results": positions})
    return d.build()


def instances(extended=False):
    """One line for each use of `d.op` on two attributes of the universe."""
    if extended:
        pairs = itertools.product(TYPES + MORE, repeat=2)
        return [f'"d.op"() {{a = {a}, b = {b}}} : () -> ()' for a, b in pairs]
    return [f'"d.op"() : () -> ({a}, {b})' for a, b in itertools.product(TYPES, repeat=2)]


def rejected_lines(context, lines):
    return {found.location.line for found in context.verify("\n".join(lines)).diagnostics}
