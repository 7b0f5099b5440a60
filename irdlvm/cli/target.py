"""Say whether an operation is legal on a target, what it costs, and by which patterns."""

from __future__ import annotations

import argparse
import json

from irdlvm.cli.common import print_diagnostics
from irdlvm.cli.output import write_output
from irdlvm.cli.proving import (
    add_lowering_flags,
    add_target_flags,
    make_target,
    make_workspace,
    open_proofs,
    report_refusal,
)
from irdlvm.context import Context
from irdlvm.diagnostics import EXIT_OK, DiagnosticError, LoadError, error, printable
from irdlvm.ir import Attribute, DictionaryAttr, FunctionType
from irdlvm.rewrite.lowering import NotLowered, warning
from irdlvm.rewrite.matching import definition_of
from irdlvm.targets import Target
from irdlvm.targets.routes import Router


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("operation", nargs="?", metavar="OP", help="an operation; without one, list the target")
    add(
        "types",
        nargs="*",
        metavar="TYPE",
        help="its operand types, one type for them all, or a signature such as '(i8) -> i32'",
    )
    add("--attributes", default="{}", metavar="DICT", help="its attributes: '{predicate = 0}'")
    add("--format", choices=("text", "json"), default="text", help="how to print the answer")
    add_target_flags(parser, required=True)
    add_lowering_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    workspace = make_workspace(arguments)
    context = workspace.context
    target = make_target(arguments, context)
    assert target is not None

    def answer(text: str, data: object) -> None:
        write_output(
            None, (json.dumps(data, indent=2) if arguments.format == "json" else text) + "\n"
        )

    if arguments.operation is None:
        answer(*_listing(target))
        return EXIT_OK
    operands, results = _types(context, arguments.operation, arguments.types)
    attributes = _parsed(context, arguments.attributes)
    if not isinstance(attributes, DictionaryAttr):
        raise LoadError(error("--attributes takes a dictionary, such as '{predicate = 0}'"))
    try:
        with open_proofs(arguments, workspace) as (proofs, patterns):
            router = Router(proofs, patterns, target)
            route = router.route(arguments.operation, operands, results, attributes.entries)
    except NotLowered as failure:
        reasons = [diagnostic.to_json() for diagnostic in failure.diagnostics]
        data = {"legal": False, "cost": None, "patterns": [], "diagnostics": reasons}
        answer(printable(f"{arguments.operation}: not legal, and no route"), data)
        return report_refusal(failure)
    print_diagnostics([warning(outcome) for outcome in router.refused.values()])
    answer(str(route), route.to_json())
    return EXIT_OK


def _parsed(context: Context, text: str) -> Attribute:
    try:
        return context.parse_attribute(text)
    except DiagnosticError as failure:
        raise LoadError(*failure.diagnostics) from None


def _types(
    context: Context, name: str, texts: list[str]
) -> tuple[tuple[Attribute, ...], tuple[Attribute, ...] | None]:
    types = tuple(_parsed(context, text) for text in texts)
    if not all(type_.is_type for type_ in types):
        raise LoadError(error(f"expected types after '{name}', but got {' '.join(texts)}"))
    if len(types) == 1 and isinstance(types[0], FunctionType):
        return types[0].inputs, types[0].results
    definition = definition_of(context, name)
    if len(types) == 1 and definition:
        count = sum(slot.variadicity == "single" for slot in definition.operands)
        return (types * max(count, 1), None) if definition.operands else ((), types)
    return types, None


def _listing(target: Target) -> tuple[str, dict[str, object]]:
    facts = {name: target.context.spell(value) for name, value in target.facts.items()}
    rules = [
        {"operation": name, "cost": rule.cost, "rule": rule.definition}
        for name, some in target.rules.items()
        for rule in some
    ]
    lines = [f"target {target.name}", *(f"  {name} = {value}" for name, value in facts.items())]
    for rule in rules:
        condition = f", by rule {rule['rule']}" if rule["rule"] else ""
        lines.append(f"  {rule['operation']}: cost {rule['cost']}{condition}")
    return "\n".join(map(printable, lines)), {"name": target.name, "facts": facts, "legal": rules}
