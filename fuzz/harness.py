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
    import irdlvm.ir.affine  # noqa: F401
    from irdlvm import Context, LoadError
    from irdlvm.context.image import MAGIC, VERSION, write_image
    from irdlvm.interp import Option
    from irdlvm.irdl.model import OperationDefinition

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = sorted(
    path
    for folder in ("tests", "examples", "irdlvm/dialects")
    for path in (ROOT / folder).rglob("*.mlir")
)
DIALECTS = [path for path in SAMPLES if path.name.endswith(".irdl.mlir")]
HEADER = "<8sIQQ"
SEPARATOR = b"// -----"


def context_of_all_dialects():
    context = Context()
    for path in DIALECTS if TARGET == "parser" else ():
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
    body = struct.pack(HEADER, MAGIC, VERSION, len(sources), len(programs)) + sources + programs
    raw = MAGIC + data
    for candidate in (raw, raw + sha256(raw).digest(), body + sha256(body).digest()):
        context = Context()
        with suppress(LoadError):
            exercise(context, context.load_text(candidate), program)


def image_seeds(dialect, program):
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(dialect)
        data = write_image(Context(), [file.name])
    _, _, sources_size, programs_size = struct.unpack_from(HEADER, data)
    programs = data[struct.calcsize(HEADER) + sources_size :][:programs_size]
    return [data[len(MAGIC) : -sha256().digest_size], SEPARATOR.join([dialect, programs, program])]


def chunks_of(path):
    text = re.sub(rb"(?m)^ *//[^-\n]*\n", b"", path.read_bytes() if path.exists() else b"")
    return text.split(SEPARATOR)


def small_dialects():
    """Each operation of each sample alone, with a program that uses it. Small inputs run fast."""
    for path in DIALECTS:
        head, *operations = re.split(rb"(?m)^(?=  irdl\.operation )", chunks_of(path)[0])
        programs = chunks_of(path.with_name("cases.mlir"))
        for operation in operations[:12]:
            use = b"." + re.search(rb"@(\w*)", operation)[1] + b'"'
            dialect = head + operation.removesuffix(b"}\n" if operation.endswith(b"\n}\n") else b"")
            yield re.sub(rb" +", b" ", dialect + b"}"), next((x for x in programs if use in x), b"")


def seeds():
    if TARGET == "parser":
        yield from (chunk for path in SAMPLES for chunk in chunks_of(path))
        return
    for dialect, program in small_dialects():
        with suppress(LoadError):
            yield from (
                [dialect + SEPARATOR + program]
                if TARGET == "irdl"
                else image_seeds(dialect, program)
            )
    if TARGET == "irdl":
        yield from chunks_of(ROOT / "tests" / "conformance" / "bad-dialects" / "cases.mlir")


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
