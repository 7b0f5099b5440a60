"""Coverage-guided fuzzing of one entry point: `python fuzz/harness.py TARGET [libFuzzer flags]`.

Run it through fuzz/run, which builds the core with AddressSanitizer and UBSan. A crash, a sanitizer
report, a time-out, or any exception but the documented one is a finding.
"""

import re
import struct
import sys
import tempfile
from contextlib import nullcontext, suppress
from hashlib import sha256
from pathlib import Path
from zlib import crc32

import atheris

TARGET = sys.argv.pop(1)
# The parser's coverage comes from the core. The loaders are mostly Python.
with nullcontext() if TARGET == "parser" else atheris.instrument_imports(include=["irdlvm"]):
    import irdlvm.context.findings
    import irdlvm.explain.findings
    import irdlvm.ir.affine
    from irdlvm import Context, LoadError
    from irdlvm.image import MAGIC, VERSION, write_image
    from irdlvm.interp import Option
    from irdlvm.irdl.model import OperationDefinition

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = sorted(
    path for folder in ("tests", "examples") for path in (ROOT / folder).rglob("*.mlir")
)
DIALECTS = [path for path in SAMPLES if path.name.endswith(".irdl.mlir")]
SEPARATOR = b"// -----"


def context_of_all_dialects():
    context = Context()
    for path in DIALECTS:
        with suppress(LoadError):  # Several samples define a dialect of one name.
            context.load(path)
    return context


CONTEXT = context_of_all_dialects()


def parser(data):
    if (
        crc32(data) % 8
    ):  # Wording errors takes far longer than finding them, so most inputs skip it.
        CONTEXT._linker.is_plainly_valid(data, Option.VERIFY | len(data) % 2)
        return
    report = CONTEXT.verify(data, allow_unregistered=len(data) % 2 == 0)
    assert all(found.location.line <= data.count(b"\n") + 1 for found in report.diagnostics)


def exercise(context, library, program):
    """Compile and run all that was loaded."""
    for dialect in library.dialects:
        for name, definition in dialect.definitions.items():
            context.program(name)
            if isinstance(definition, OperationDefinition):
                types = ", ".join(["i32"] * len(definition.results))
                context.verify(f'"{name}"() : () -> ({types})')
    context.verify(program)


def irdl(data):
    dialect, _, program = data.partition(SEPARATOR)
    context = Context()
    with suppress(LoadError):
        exercise(context, context.load_text(dialect), program)


def image(data):
    """Raw bytes, and also an image with right sizes and checksum, so that mutations get further."""
    source, programs, program = [*data.split(SEPARATOR, 2), b"", b""][:3]
    sources = struct.pack("<IQ", 1, len(source)) + b"d" + source
    body = struct.pack("<8sIQQ", MAGIC, VERSION, len(sources), len(programs)) + sources + programs
    raw = MAGIC + data
    for candidate in (raw, raw + sha256(raw).digest(), body + sha256(body).digest()):
        context = Context()
        with suppress(LoadError):
            exercise(context, context.load_text(candidate), program)


def image_seeds(path):
    data = write_image(Context(), [path])
    _, _, sources_size, programs_size = struct.unpack_from("<8sIQQ", data)
    yield data[len(MAGIC) : -sha256().digest_size]
    programs = data[struct.calcsize("<8sIQQ") + sources_size :][:programs_size]
    cases = path.with_name("cases.mlir")
    for program in cases.read_bytes().split(SEPARATOR)[:3] if cases.exists() else [b""]:
        yield SEPARATOR.join([path.read_bytes(), programs, program])


def seeds():
    for path in SAMPLES:
        chunks = re.sub(rb"(?m)^ *//[^-\n]*\n", b"", path.read_bytes()).split(SEPARATOR)
        dialect = path.with_name("dialect.irdl.mlir")
        if TARGET == "parser":
            yield from chunks
        elif path in DIALECTS and TARGET == "image":
            with suppress(LoadError):
                yield from image_seeds(path)
        elif TARGET == "irdl" and dialect.exists():
            yield from (dialect.read_bytes() + SEPARATOR + chunk for chunk in chunks[:4])
        elif TARGET == "irdl":
            yield from (chunk for chunk in chunks if b"irdl.dialect" in chunk)


def main():
    with tempfile.TemporaryDirectory() as folder:
        for number, seed in enumerate(seeds()):
            Path(folder, str(number)).write_bytes(seed)
        is_replay = any(Path(word).is_file() for word in sys.argv[1:])
        target = {"parser": parser, "irdl": irdl, "image": image}[TARGET]
        atheris.Setup(sys.argv + ([] if is_replay else [folder]), target)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
