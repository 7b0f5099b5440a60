"""Bytecode that is cut short, damaged, or made to exhaust the reader."""

import threading
from collections import Counter
from random import Random

import pytest
from support import plain_build
from support.damage import (
    PROGRAMS,
    exercise,
    join_sections,
    mutant,
    samples,
    split_sections,
    varint,
)

import irdlvm
from irdlvm.interp import MAX_NESTING
from irdlvm.printer import emit_bytecode

UNKNOWN_LOCATION, OPERATION = (
    varint(15),
    b"\1\0\1",
)  # The first name, no parts, the first attribute.


@pytest.fixture(scope="module")
def context():
    return irdlvm.Context(allow_unregistered=True)


def numbers(*values):
    return b"".join(map(varint, values))


ONE_OPERATION = numbers(2) + OPERATION


def crafted(ir=ONE_OPERATION, attributes=(), types=(), strings=(), version=6, dialect=0):
    """The operation is `t.a`, attribute 0 the unknown location, and a `str` an entry's text."""
    strings = [b"builtin", b"t", b"a", *strings]
    groups = [[UNKNOWN_LOCATION, *attributes], list(types)]
    sizes, data = numbers(*map(len, groups)), b""
    for place, entry in enumerate(groups[0] + groups[1]):
        stored = entry.encode() + b"\0" if isinstance(entry, str) else entry
        sizes += numbers(dialect if place else 0, 1, 2 * len(stored) + (stored is entry))
        data += stored
    lengths = numbers(len(strings), *(len(x) + 1 for x in reversed(strings)))
    sections = {
        0: lengths + b"".join(x + b"\0" for x in strings),
        1: numbers(2, 0, 2, 1, 1, 1, 4),
        2: data,
        3: sizes,
        4: ir,
        8: numbers(0),
    }
    return join_sections(b"ML\xefR" + varint(version) + b"\0", sections)


def holding(*attributes, **more):
    """Attribute 3 and those after it, in an operation's dictionary."""
    entries = [numbers(1, 1, 2, 3), numbers(2, 2), *attributes]
    return crafted(numbers(2) + b"\1\1\1" + varint(1), entries, **more)


def test_crafted_files_are_valid(context):
    [operation] = context.parse(holding(numbers(8, 0) + b"\xff", types=["i3"])).checked().children()
    assert (operation.name, str(operation.attributes["a"])) == ("t.a", "-1 : i3")


def test_no_beginning_of_a_file_is_valid(context):
    data = emit_bytecode(context.parse(PROGRAMS[5]).root, context)
    for size in range(4, len(data)):
        [found] = context.verify(data[:size], "p.mlirbc").diagnostics
        assert str(found).startswith("p.mlirbc: error: the MLIR bytecode is damaged at byte")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (crafted(numbers(2**40)), "a count is larger than its data"),
        (crafted(numbers(2) + b"\3\0\1"), "invalid operation name"),
        (crafted(numbers(2) + b"\1\0\3"), "invalid attribute index"),
        (crafted(numbers(2) + b"\1\0\3", ["unit"]), "expected a location"),
        (crafted(numbers(2) + b"\1\x80\1"), "an operation has an unknown part"),
        (crafted(numbers(2) + b"\1\4\1" + numbers(1, 0)), "invalid value index"),
        (crafted(numbers(2) + b"\1\x08\1" + numbers(1, 1)), "invalid successor index"),
        (
            crafted(numbers(2) + b"\1\2\1" + numbers(1, 0), (), ["i1"]),
            "more values than it declares",
        ),
        (crafted(numbers(2) + b"\1\x10\1" + numbers(2, 1, 1, 0)), "fewer values than it declares"),
        (crafted(numbers(2) + OPERATION + b"\1"), "there are bytes left over"),
        (holding(numbers(0, 1, 3)), "a type or an attribute is a part of itself"),
        (holding(numbers(0, 2**32)), "a count is larger than its data"),
        (holding(numbers(1, 2, 2, 0, 2, 0)), "duplicate key 'a'"),
        (holding(numbers(8, 0, 0), types=["f32"]), "a number has the wrong kind of type"),
        (holding(numbers(6, 0), types=[numbers(0, 2**40)]), "invalid integer type"),
        (holding(numbers(6, 0), types=[numbers(19, 1, 0, 1), "i1"]), "positive constant sizes"),
        (holding(numbers(6, 0), types=[numbers(13, 1, 1, 1), "i1"]), "invalid dimension"),
        (
            holding(numbers(6, 0), types=[numbers(9, 1), "index"]),
            "invalid element type for complex",
        ),
        (holding(numbers(18, 0, 2) + b"ab", types=["tensor<3xi8>"]), "the size of dense elements"),
        (holding(numbers(19, 0, 0), types=["tensor<9999999999x!t.s>"]), "a count is larger"),
        (
            holding(numbers(17, 0, 1, 1) + b"\2", types=["i1"]),
            "a number has more bits than its type",
        ),
        (holding(numbers(16, 0, 0), types=["tensor<i8>"]), "invalid resource index"),
        (holding("[1 2]"), "expected ',' or ']', but found '2'\n[1 2]\n  ^"),
        (holding("#arith.fastmath<quick>"), "but got 'quick'"),
        (holding("#alias"), "undefined symbol alias id 'alias'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_is_named(context, data, message):
    report = context.verify(data)
    assert report.verdict == "invalid"
    assert message in str(report)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (crafted(version=7), "bytecode version 7 is newer than the current version 6"),
        (
            holding(numbers(99)),
            "an attribute of dialect 'builtin' is in a bytecode encoding, number 99",
        ),
        (holding(numbers(4), dialect=1), "an attribute of dialect 't' is in a bytecode encoding"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_may_be_valid_is_undecided(context, data, message):
    report = context.verify(data)
    assert report.verdict == "undecided"
    assert message in str(report)


def test_a_version_of_a_dialect_is_undecided(context):
    head, sections = split_sections(crafted())
    sections[1] = numbers(2, 0, 3) + b"\7\3\1" + numbers(1, 1, 1, 4)
    report = context.verify(join_sections(head, sections))
    assert report.verdict == "undecided"
    assert "a version of dialect 't'" in str(report)


def test_a_shared_dictionary_cannot_square_the_work(context):
    count = 4000
    keys = [numbers(2, 3 + i) for i in range(count)]
    entries = numbers(1, count) + b"".join(numbers(2 + i, 0) for i in range(count))
    ir = varint(2 * count) + b"\1\1\1\3" * count
    report = context.verify(
        crafted(ir, [entries, *keys], strings=[b"%d" % i for i in range(count)])
    )
    assert report.verdict == "undecided"
    assert "expand past the limit" in str(report)


def test_nested_regions_cannot_claim_the_same_bytes(context):
    level = b"\1\x10\1" + numbers(2, 1, 50_000, 2)
    assert "a count is larger" in str(
        context.verify(crafted(varint(2) + level * 99 + bytes(50_000)))
    )


@plain_build
@pytest.mark.parametrize(
    "make",
    [
        lambda depth: crafted(varint(2) + (b"\1\x10\1" + numbers(2, 1, 0, 2)) * depth + OPERATION),
        lambda depth: holding(*(numbers(0, 1, 4 + i) for i in range(depth)), "unit"),
        lambda depth: holding(
            numbers(6, 0), types=[*(numbers(15, 1, 1 + i) for i in range(depth)), "i1"]
        ),
        lambda depth: holding(*(numbers(13, 1, 0, 4 + i) for i in range(depth)), "unit"),
    ],
    ids=["regions", "arrays", "tuples", "locations"],
)
def test_nesting_fits_a_small_stack(context, make):
    reports = []
    depths = (MAX_NESTING - 8, 20 * MAX_NESTING)
    previous = threading.stack_size(512 * 1024)
    thread = threading.Thread(
        target=lambda: reports.extend(context.verify(make(x)) for x in depths)
    )
    thread.start()
    threading.stack_size(previous)
    thread.join()
    assert reports[0].ok
    assert f"limit of {MAX_NESTING} levels" in str(reports[1])


def test_mutants(context):
    random, files = Random(0), samples(context)
    verdicts = Counter(exercise(context, mutant(random.choice(files), random)) for _ in range(2000))
    assert min(verdicts[x] for x in ("valid", "invalid", "undecided")) > 20
