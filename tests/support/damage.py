"""Damaged bytecode, and what must hold whatever the damage is.

To run on for a while, in tests/: python -m support.damage [--seconds N] [--seed N]
"""

import argparse
import shutil
import time
from collections import Counter
from random import Random

import irdlvm
from irdlvm.interp import Option
from irdlvm.printer import emit_bytecode, print_ir
from support import ROOT
from support.exchange import mlir_bytecode
from support.mlir import MARKER, OPT, UNREGISTERED

PROGRAMS, PROPERTIES = (
    (ROOT / "tests" / "mlirbc" / name).read_text().split(MARKER)
    for name in ("programs.mlir", "properties.mlir")
)
_EDGES = (0, 1, 2, 3, 63, 64, 65, 127, 128, 255, 2**24, 2**31, 2**32 - 1, 2**32, 2**63, 2**64 - 1)


def varint(number):
    size = max(-(-number.bit_length() // 7), 1)
    if size > 8:
        return b"\0" + number.to_bytes(8, "little")
    return ((2 * number + 1) << size - 1).to_bytes(size, "little")


def _take_varint(data, start):
    size = ((data[start] | 256) & -(data[start] | 256)).bit_length()
    return int.from_bytes(data[start : start + size], "little") >> min(size, 8), start + size


def split_sections(data):
    """What leads the sections of a whole file, and each of them by its number."""
    start = data.index(0, 5) + 1
    head, sections = data[:start], {}
    while start < len(data):
        header = data[start]
        size, start = _take_varint(data, start + 1)
        if header & 128:
            alignment, start = _take_varint(data, start)
            start += -start % alignment
        sections[header & 127] = data[start : start + size]
        start += size
    return head, sections


def join_sections(head, sections):
    for number, data in sections.items():
        if number == 5:  # The resources.
            head += bytes([number | 128]) + varint(len(data)) + varint(64)
            head += b"\xcb" * (-len(head) % 64) + data
        else:
            head += bytes([number]) + varint(len(data)) + data
    return head


def samples(context):
    """Our files, and those of mlir-opt if it is here, in several versions."""
    found = []
    for version in (0, 3, 5, 6):
        texts = PROGRAMS + PROPERTIES * (version >= 5)
        found += [
            emit_bytecode(context.parse(x).checked(), context, version=version) for x in texts
        ]
        if shutil.which(OPT):
            found += mlir_bytecode(texts, UNREGISTERED, version=version)
    return found


def _changed(data, random):
    data = bytearray(data)
    for _ in range(random.choice([1, 1, 1, 2, 4])):
        place = random.randrange(len(data) or 1)
        number = varint(random.choice([random.randrange(24), random.choice(_EDGES)]))
        old = data[place] if data else 0
        size, new = random.choice(
            [
                (1, bytes([old ^ 1 << random.randrange(8)])),
                (1, bytes([(old + random.choice([-4, -2, 2, 4])) % 256])),
                (1, varint(random.randrange(24))),
                (len(number), number),
                (1, number),
                (random.randrange(4), b""),
                (2, data[random.randrange(len(data) or 1) :][:2]),
            ]
        )
        data[place : place + size] = new
    return bytes(data)


def mutant(data, random):
    """Most have one section changed, with its size mended, so that the reader gets that far."""
    if random.random() < 0.1:
        return _changed(data, random)
    head, sections = split_sections(data)
    [number] = random.choices(list(sections), [len(x) ** 0.5 + 1 for x in sections.values()])
    return join_sections(head, {**sections, number: _changed(sections[number], random)})


def exercise(context, data):
    """Returns the verdict. What is valid must print, and write, as something that is valid too."""
    module = context.parse(data)
    assert all(found.location for found in module.report.diagnostics)
    if module.report.ok:
        text = print_ir(module.root, context, debug_info=True, resources=module.resources)
        again = context.parse(emit_bytecode(module.root, context))
        assert again.report.ok, again.report
        generic = [print_ir(x.root, context, generic=True) for x in (module, again)]
        assert generic[0] == generic[1], generic
        assert context.verify(text).ok, (text, context.verify(text))
    return module.report.verdict


def exercise_quickly(context, data):
    """Wording errors takes far longer than finding them."""
    options = Option.VERIFY | Option.ALLOW_UNREGISTERED
    return (
        exercise(context, data) if context._linker.is_plainly_valid(data, options) else "unworded"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    context, random = irdlvm.Context(allow_unregistered=True), Random(options.seed)
    files, tally = samples(context), Counter()
    end = time.process_time() + options.seconds
    while time.process_time() < end:
        data = mutant(random.choice(files), random)
        try:
            tally[(exercise if random.random() < 0.1 else exercise_quickly)(context, data)] += 1
        except Exception as failure:
            tally["finding"] += 1
            print(f"{failure!r:.600}\n  {data.hex()}")
    print(dict(tally))
    return int("finding" in tally)


if __name__ == "__main__":
    raise SystemExit(main())
