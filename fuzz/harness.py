"""Coverage-guided fuzzing of one entry point: `python fuzz/harness.py TARGET [libFuzzer flags]`.

Run it through fuzz/run, which builds the core with AddressSanitizer and UBSan. A crash, a sanitizer
report, a time-out, or any exception but the documented one is a finding.
"""

import json
import re
import struct
import subprocess
import sys
import tempfile
from contextlib import nullcontext, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from random import Random
from zlib import crc32

import atheris

TARGET = sys.argv.pop(1)
ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "tests"))
# The coverage of the two readers comes from the core. The loaders are mostly Python.
IN_CORE = TARGET in ("parser", "bytecode")
with nullcontext() if IN_CORE else atheris.instrument_imports(include=["irdlvm"]):
    from support import damage

    import irdlvm.context.findings
    import irdlvm.explain.findings
    import irdlvm.ir.affine  # noqa: F401
    from irdlvm import Context, LoadError
    from irdlvm.context.image import MAGIC, VERSION, write_image
    from irdlvm.interp import Option
    from irdlvm.ir.source import BYTECODE_MAGIC
    from irdlvm.irdl.model import OperationDefinition
    from irdlvm.ods import import_dialect
    from irdlvm.ods.records import Records, find_tblgen
    from irdlvm.ods.upstream import INCLUDE

SAMPLES = sorted(
    path
    for folder in ("tests", "examples", "irdlvm/dialects")
    for path in (ROOT / folder).rglob("*.mlir")
)
DIALECTS = [path for path in SAMPLES if path.name.endswith(".irdl.mlir")]
HEADER = "<8sIQQ"
SEPARATOR = b"// -----"


def context_of_all_dialects():
    context = Context(allow_unregistered=TARGET == "bytecode")
    own = [path for path in DIALECTS if not path.is_relative_to(ROOT / "irdlvm")]
    for path in own if TARGET == "parser" else ():
        with suppress(LoadError):  # Several samples define a dialect of one name.
            context.load(path)
    return context


CONTEXT = context_of_all_dialects()


def is_worded(data):
    """Wording errors takes far longer than finding them, so most inputs skip it."""
    return crc32(data) % 8 == 0


def parser(data):
    if not is_worded(data):
        CONTEXT._linker.is_plainly_valid(data, Option.VERIFY | len(data) % 2)
        return
    report = CONTEXT.verify(data, allow_unregistered=len(data) % 2 == 0)
    assert data.startswith(BYTECODE_MAGIC) or all(
        found.location.line <= data.count(b"\n") + 1 for found in report.diagnostics
    )


def bytecode(data):
    data = BYTECODE_MAGIC + data[len(BYTECODE_MAGIC) :]
    (damage.exercise if is_worded(data) else damage.exercise_quickly)(CONTEXT, data)


def mutate_bytecode(data, max_size, seed):
    """Half of the time within one section, whose size is then mended."""
    if seed % 2:
        with suppress(IndexError, ValueError, ZeroDivisionError):  # Its sections are not whole.
            return damage.mutant(data, Random(seed))[:max_size]
    return atheris.Mutate(data, max_size)


@cache
def demo_records():
    """TableGen's JSON of tests/ods/Demo.td, and the records in it that the importer reads."""
    command = [find_tblgen(), "--dump-json", "-I", INCLUDE, ROOT / "tests" / "ods" / "Demo.td"]
    dump = json.loads(subprocess.check_output(command))
    records = Records("Demo.json", dump)
    import_dialect([records])
    return dump, sorted(records._made)


def ods(data):
    """Whole records are too large to mutate, so each line replaces a field: `record.field=JSON`."""
    dump, names = demo_records()
    dump = dict(dump)
    for line in data.decode("utf-8", "replace").splitlines():
        place, _, text = line.partition("=")
        name, _, field = place.partition(".")
        if name in names:
            with suppress(ValueError, RecursionError):
                dump[name] = {**dump[name], field: json.loads(text)}
    context = Context()
    with suppress(LoadError):
        text = import_dialect([Records("Demo.json", dump)], context=context).text
        context = Context()
        try:
            library = context.load_text(text)
        except LoadError as failure:
            raise AssertionError(f"what was imported does not load: {failure}") from None
        exercise(context, library, b"")


def ods_seeds():
    dump, names = demo_records()
    for name in names:
        fields = (x for x in dump[name].items() if x[1] and x[0] not in ("!locs", "!fields"))
        lines = [f"{name}.{field}={json.dumps(value)}" for field, value in fields]
        if "Demo.td" in str(dump[name].get("!locs")):
            yield "\n".join(line for line in lines if len(line) < 400).encode()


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
    if TARGET in ("bytecode", "ods"):
        yield from damage.samples(CONTEXT) if TARGET == "bytecode" else ods_seeds()
        return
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
        target = {x.__name__: x for x in (parser, bytecode, irdl, image, ods)}[TARGET]
        options = {"custom_mutator": mutate_bytecode} if TARGET == "bytecode" else {}
        atheris.Setup(sys.argv + ([] if is_replay else [folder]), target, **options)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
