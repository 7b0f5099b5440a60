"""Compile dialects. With -o X.irdlbc, write an image; otherwise show irdl_interp and bytecode."""

from __future__ import annotations

import argparse
from collections.abc import Iterator

from irdlvm.cli.common import make_context
from irdlvm.cli.output import write_output
from irdlvm.context import Context
from irdlvm.diagnostics import EXIT_OK
from irdlvm.ir import Attribute, StringAttr
from irdlvm.irdl.graph import Graph
from irdlvm.irdl.model import Definition
from irdlvm.vm.codegen import lower
from irdlvm.vm.text import disassemble, interp_text


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="DIALECT", help="an IRDL file")
    parser.add_argument("-o", dest="output", metavar="FILE", help="where to write")
    parser.add_argument(
        "--emit",
        choices=("both", "interp", "bytecode", "image"),
        help="what to write; by default an image with -o, and otherwise both forms as text",
    )


def run(arguments: argparse.Namespace) -> int:
    context = make_context(arguments)
    emit = arguments.emit or ("image" if arguments.output not in (None, "-") else "both")
    if emit == "image":
        from irdlvm.context.image import write_image

        write_output(arguments.output, write_image(context, arguments.files))
        return EXIT_OK
    dialects = context.load(*arguments.files).dialects
    definitions = (x for dialect in dialects for x in dialect.definitions.values())
    texts = (text for definition in definitions for text in _forms(context, definition, emit))
    write_output(arguments.output, "".join(f"{text}\n\n" for text in texts))
    return EXIT_OK


def _forms(context: Context, definition: Definition, emit: str) -> Iterator[str]:
    """The bytecode is in comments, so that the whole output is MLIR."""

    def spell(attribute: Attribute) -> str:
        if attribute.kind == "#irdlvm.operation":
            return "@" + str(Attribute(StringAttr.KINDS[0], (), attribute.data))
        return context.spell(attribute, limit=100_000)

    name = definition.name
    if emit != "bytecode":
        yield interp_text(name, lower(definition, Graph(definition, context)), spell)
    if emit != "interp":
        program = context.program(name)
        lines = disassemble(program, spell).split("\n")
        header = f"bytecode of {name}: {len(program.code)} bytes, {program.registers} registers"
        yield "\n".join(f"// {line}" for line in (header, *lines))
