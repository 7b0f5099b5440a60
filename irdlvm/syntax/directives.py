"""Compiling the custom directives of docs/formats.md."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from irdlvm.diagnostics import suggestion
from irdlvm.ir import StringAttr
from irdlvm.irdl import constraints as c
from irdlvm.syntax import elements as s
from irdlvm.syntax.reading import FormatError
from irdlvm.vm.program import LABEL

if TYPE_CHECKING:
    from irdlvm.syntax.compiler import FormatCompiler

_VISIBILITY = c.Enum(["public", "private", "nested"])

# The arguments of each directive, with `?` on those that may be left out, and its instruction.
# The instruction takes the slots in order, and pushes a value for each attribute.
DIRECTIVES = {
    "Visibility": ("attribute", ""),
    "Signature": ("attribute attribute? attribute?", "read_signature"),
    "Argument": ("ref-types", "read_argument"),
    "IndexArguments": ("", "read_index_arguments"),
    "Assignments": ("operand ref-types", "read_assignments"),
    "ArrowTypes": ("types", "read_arrow_types"),
    "ArrowTypeList": ("types", "read_arrow_types"),
    "TypeOr": ("text types text", ""),
    "SelectType": ("types types", "read_select_type"),
    "SwitchCases": (
        "ref-types successor operand attribute successor operand attribute",
        "read_switch_cases",
    ),
    "RegionCases": ("attribute region", "read_region_cases"),
    "LoopBounds": ("operand operand operand attribute attribute attribute", "read_loop_bounds"),
    "OptionalBlock": ("region", "read_optional_block"),
    "NamedValues": ("operand attribute attribute?", "read_named_values"),
    "MarkedValues": ("operand attribute", "read_marked_values"),
    "NamedOperands": ("operand attribute attribute?", "read_named_operands"),
    "RangeType": ("ref-types types", "read_range_type"),
    "ResultsType": ("ref-attribute types", ""),
    "OwnType": ("attribute", "read_own_type"),
    "Keywords": ("attribute", "read_keywords"),
    "ComplexNumber": ("attribute attribute", "read_complex_number"),
}


def _sort(argument: s.Element) -> str:
    match argument:
        case s.Reference(target):
            return f"ref-{_sort(target)}"
        case s.Group(role):
            return role
    sorts = {s.Token: "text", s.Types: "types", s.AttributeVariable: "attribute"}
    return sorts.get(type(argument), "other")


def compile_directive(compiler: FormatCompiler, directive: s.Custom) -> None:
    name = directive.name
    arguments: tuple[Any, ...] = directive.arguments
    if name not in DIRECTIVES:
        raise FormatError(f"there is no custom directive '{name}'{suggestion(name, DIRECTIVES)}")
    signature, instruction = DIRECTIVES[name]
    wanted = signature.split()
    given = [_sort(argument) for argument in arguments]
    left_out = wanted[len(given) :]
    if given != [sort.rstrip("?") for sort in wanted[: len(given)]] or not all(
        sort.endswith("?") for sort in left_out
    ):
        raise FormatError(f"custom<{name}> takes ({', '.join(wanted)}), not ({', '.join(given)})")

    if name == "Visibility":
        compiler.attribute(arguments[0]._replace(style="keywords", detail=_VISIBILITY))
    elif name == "TypeOr":
        _type_or(compiler, *arguments)
    elif name == "ResultsType":
        _type_or(compiler, s.Token("->"), arguments[1], s.Token("!pdl.range<value>"))
    else:
        slots = [_slot(compiler, x) for x in arguments if not isinstance(x, s.AttributeVariable)]
        attributes = [x for x in arguments if isinstance(x, s.AttributeVariable)]
        if name == "SwitchCases":  # It reads each value with its type.
            compiler.self_typed.update(x.position for x in (arguments[2], arguments[5]))
        takes_marks = name.startswith("Named")
        compiler.emit(instruction, *slots, *([int(not left_out)] if takes_marks else []))
        for _ in left_out:
            compiler.emit("drop")
        if name == "MarkedValues" or (takes_marks and not left_out):
            compiler.emit("make_variadicities", int(not attributes[-1].is_optional))
        for attribute in reversed(attributes):
            compiler.set_attribute(attribute)


def _slot(compiler: FormatCompiler, argument: Any) -> int:
    if isinstance(argument, s.Group):
        return compiler.claim("values", argument)
    if isinstance(argument, s.Types):
        return compiler.claim("types", argument.group)
    return compiler.slot(argument.target.group)


def _type_or(compiler: FormatCompiler, prefix: s.Token, types: s.Types, default: s.Token) -> None:
    if not prefix.text:
        raise FormatError("custom<TypeOr> needs punctuation or a keyword before the type")
    slot = compiler.claim("types", types.group)
    absent, end = next(compiler.labels), next(compiler.labels)
    compiler.code += [
        ("unless_text", StringAttr.get(prefix.text), absent),
        ("expect_text", StringAttr.get(prefix.text)),
        ("read_types", slot, "single"),
        ("goto", end),
        (LABEL, absent),
        ("push_constant", compiler.parse_type(default.text)),
        ("set_type", slot),
        (LABEL, end),
    ]
