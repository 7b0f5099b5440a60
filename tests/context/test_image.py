import json
import random
import struct
from array import array
from hashlib import sha256
from pathlib import Path

import pytest
from support import ROOT, run_cli
from support.texts import CMATH, INVALID, VALID, maker, making, write

import irdlvm
from irdlvm.context.image import MAGIC, read_image, write_image
from irdlvm.diagnostics import LoadError

FAMILIES = sorted(path.parent for path in (ROOT / "tests/conformance").glob("*/dialect.irdl.mlir"))


def compiled(*paths):
    return write_image(irdlvm.Context(), paths)


@pytest.fixture(scope="module")
def image():
    return compiled(CMATH)


@pytest.fixture
def load(tmp_path):
    def run(data):
        (tmp_path / "x.irdlbc").write_bytes(data)
        context = irdlvm.Context()
        context.load(tmp_path / "x.irdlbc")
        return context

    return run


def altered(data, change, version=1):
    """The image with other programs and a checksum to match, laid out as the docs say."""
    size = struct.unpack_from("<Q", data, 12)[0]
    section = json.loads(data[28 + size : -32])
    programs = change(section) or json.dumps(section).encode()
    body = (
        MAGIC + struct.pack("<IQQ", version, size, len(programs)) + data[28 : 28 + size] + programs
    )
    return body + sha256(body).digest()


def verdicts(context):
    return [context.verify(text).verdict for text in (VALID, INVALID)]


def test_an_image_holds_source_and_programs_and_is_reproducible(image):
    read = read_image(image, "x")
    assert [text for _, text in read.sources] == [CMATH.read_bytes()]
    assert {"cmath.norm", "!cmath.complex"} <= set(read.programs)
    assert compiled(CMATH) == image


@pytest.mark.parametrize("family", FAMILIES, ids=lambda path: path.name)
def test_an_image_gives_the_errors_of_its_source(load, family):
    direct = irdlvm.Context()
    direct.load(family / "dialect.irdl.mlir")
    contexts = direct, load(compiled(family / "dialect.irdl.mlir"))
    first, second = (str(c.verify_file(family / "cases.mlir", split="// -----")) for c in contexts)
    assert first == second


def test_the_commands_take_an_image(tmp_path):
    write(tmp_path, {"d.irdl.mlir": maker("d")})
    assert run_cli("compile", "d.irdl.mlir", "-o", "d.irdlbc", cwd=tmp_path).returncode == 0
    (tmp_path / "d.irdl.mlir").unlink()
    for flags in (["--irdl-file=d.irdlbc"], ["-I", "."]):
        done = run_cli("verify", *flags, "-", stdin=making("d", "f32"), cwd=tmp_path)
        assert "expected 'i32' but got 'f32'" in done.stderr
    assert "d.make() -> (out: i32)" in run_cli("show", "d.irdlbc", cwd=tmp_path).stdout
    assert run_cli("lint", "--portable", "--strict", "d.irdlbc", cwd=tmp_path).returncode == 0


def test_an_image_of_an_image_is_the_same(tmp_path, image):
    write(tmp_path, {"x.irdlbc": image})
    assert compiled(tmp_path / "x.irdlbc") == image


def test_the_stored_image_of_the_first_release_still_loads(load):
    assert verdicts(load((Path(__file__).parent / "cmath.irdlbc").read_bytes())) == [
        "valid",
        "invalid",
    ]


def test_programs_of_another_release_are_dropped(load, image):
    later = altered(image, lambda section: b"\0 something new", version=2)
    other = altered(image, lambda section: section.update(compiler="0/0", programs=None))
    for data in (later, other):
        assert read_image(data, "x").programs == {}
        assert verdicts(load(data)) == ["valid", "invalid"]


def test_every_cut_and_every_changed_byte_is_noticed(image):
    for i in range(len(image)):
        for data in (image[:i], image[:i] + bytes([image[i] ^ 1]) + image[i + 1 :], image + b"\0"):
            with pytest.raises(LoadError, match=r"x\.irdlbc: error: the image is damaged"):
                read_image(data, "x.irdlbc")


@pytest.mark.parametrize(
    "change",
    [
        lambda s: b"[]",
        lambda s: b"[" * 100_000,
        lambda s: s["programs"][0].update(code=""),
        lambda s: s["programs"][0].update(code="ffff0000"),
        lambda s: s["programs"][0].update(registers=-1),
        lambda s: s["programs"][0].update(registers=9.5),
        lambda s: s["programs"][0].update(pool=[-1]),
        lambda s: s["programs"][0].update(pool=[""]),
        lambda s: s["constants"].append(["!builtin.integer", [], "20"]),
        lambda s: s["constants"].append(["#builtin.integer", [], ""]),
        lambda s: s["constants"].append(["!builtin.tensor", [], ""]),
        lambda s: s["constants"].append(["#builtin.array", [99], ""]),
    ],
)
def test_malformed_contents_under_a_right_checksum(load, image, change):
    with pytest.raises(LoadError, match="damaged"):
        load(altered(image, change))


def test_changed_bytecode_is_refused_or_runs_safely(load, image):
    generator, refused = random.Random(1), 0

    def change(section):
        program = generator.choice(section["programs"])
        words = array("I", bytes.fromhex(program["code"]))
        words[generator.randrange(len(words))] = generator.choice([*range(40), 2**32 - 1])
        program["code"] = words.tobytes().hex()

    for _ in range(200):
        try:
            assert set(verdicts(load(altered(image, change)))) <= {"valid", "invalid", "undecided"}
        except LoadError:
            refused += 1
    assert 0 < refused < 200
