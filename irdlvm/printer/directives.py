"""The custom directives of an operation's format. `docs/formats.md` gives their syntax."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from irdlvm.ir import (
    I1,
    ArrayAttr,
    Attribute,
    Block,
    DenseArrayAttr,
    DenseElementsAttr,
    DictionaryAttr,
    FunctionType,
    StringAttr,
    Value,
)
from irdlvm.ir.attributes import DYNAMIC_STRIDE
from irdlvm.ir.spelling import Piece
from irdlvm.printer.pieces import after_arrow, dictionary, is_one_empty_block, joined, joined_lists
from irdlvm.syntax.elements import Custom, Element, Reference, Token
from irdlvm.syntax.spelling import parameter_directive
from irdlvm.syntax.writing import UnprintableError, expect

if TYPE_CHECKING:
    from irdlvm.printer.custom import CustomWriter

T = TypeVar("T")
A = TypeVar("A", bound=Attribute)


def write_directive(writer: CustomWriter, directive: Custom) -> None:
    write = _DIRECTIVES.get(directive.name, parameter_directive)
    writer.word(*write(writer, directive))


def _attribute(writer: CustomWriter, kind: type[A], element: Element) -> A:
    """An attribute that the directive takes apart."""
    attribute = expect(kind, writer.value(element))
    writer.printer.note_unaliased_use(attribute)
    return attribute


def _one_each(items: Sequence[T], count: int) -> Sequence[T]:
    if len(items) != count:
        raise UnprintableError
    return items


def _one_type(writer: CustomWriter, element: Element) -> Attribute:
    return _one_each(writer.types(element), 1)[0]


def _visibility(writer: CustomWriter, directive: Custom) -> Sequence[Piece]:
    attribute = writer.value(directive.arguments[0])
    if attribute is None:
        return ()
    keyword = expect(StringAttr, attribute).value
    if keyword not in ("private", "public", "nested"):
        raise UnprintableError
    return (keyword,)


def _dictionaries(
    writer: CustomWriter, elements: Sequence[Element], count: int
) -> list[list[Piece]]:
    """For each argument or result of a signature, its attributes or nothing."""
    if not elements or writer.value(elements[0]) is None:
        return [[]] * count
    written: list[list[Piece]] = []
    for each in _one_each(_attribute(writer, ArrayAttr, elements[0]).elements, count):
        writer.printer.note_unaliased_use(each)
        entries = expect(DictionaryAttr, each).entries
        written.append([" ", *dictionary(entries)] if entries else [])
    return written


def _signature(writer: CustomWriter, directive: Custom) -> Sequence[Piece]:
    type_ = _attribute(writer, FunctionType, directive.arguments[0])
    input_attributes = _dictionaries(writer, directive.arguments[1:2], len(type_.inputs))
    result_attributes = _dictionaries(writer, directive.arguments[2:3], len(type_.results))
    if writer.next_arguments(directive) is None:
        inputs = [[t, *more] for t, more in zip(type_.inputs, input_attributes, strict=True)]
    else:
        arguments = writer.take_arguments(directive, len(type_.inputs))
        if tuple(argument.type for argument in arguments) != type_.inputs:
            raise UnprintableError
        inputs = list(map(writer.printer.argument, arguments, input_attributes))
    pieces: list[Piece] = ["(", *joined_lists(inputs), ")"]
    if any(result_attributes):
        results = [[t, *more] for t, more in zip(type_.results, result_attributes, strict=True)]
        pieces += " -> (", *joined_lists(results), ")"
    elif type_.results:
        pieces += " -> ", *after_arrow(type_.results)
    return pieces


def _argument(writer: CustomWriter, directive: Custom) -> Sequence[Piece]:
    return writer.names(writer.take_arguments(directive, 1))


def _index_arguments(writer: CustomWriter, directive: Custom) -> Sequence[Piece]:
    count = len(writer.next_arguments(directive) or ())
    for later in writer.until_next_region(directive):
        if isinstance(later, Custom) and later.name == "Assignments":
            count -= len(writer.members(later.arguments[0]))
        elif isinstance(later, Custom) and later.name == "Argument":
            count -= 1
    return "(", *joined(writer.names(writer.take_arguments(directive, count))), ")"


def _assignments(writer: CustomWriter, directive: Custom) -> Sequence[Piece]:
    operands = writer.names(writer.members(directive.arguments[0]))
    arguments = writer.names(writer.take_arguments(directive, len(operands)))
    pairs = [f"{left} = {right}" for left, right in zip(arguments, operands, strict=True)]
    return ("(", *joined(pairs), ")") if pairs else ()


def _arrow_types(writer: CustomWriter, directive: Custom) -> Sequence[Piece]:
    types = writer.types(directive.arguments[0])
    if not types:
        return ()
    if directive.name == "ArrowTypeList":
        return "-> (", *joined(types), ")"
    return "-> ", *after_arrow(types)


def _type_or(writer: CustomWriter, directive: Custom) -> Sequence[Piece]:
    punctuation, group, default = directive.arguments
    types = writer.types(group)
    if not types or types[0] is writer.printer.parsed_type(expect(Token, default).text):
        return ()
    return expect(Token, punctuation).text + " ", types[0]


def _select_type(writer: CustomWriter, directive: Custom) -> Sequence[Piece]:
    condition, result = (_one_type(writer, element) for element in directive.arguments)
    return (result,) if condition is I1 else (condition, ", ", result)


def _jump(writer: CustomWriter, block: Block, operands: Sequence[Value]) -> list[Piece]:
    label = writer.printer.names.block(block)
    if not operands:
        return [label]
    types = [operand.type for operand in operands]
    return [label, "(", *joined(writer.names(operands)), " : ", *joined(types), ")"]


def _switch_cases(writer: CustomWriter, directive: Custom) -> Sequence[Piece]:
    _, default, default_operands, values, cases, case_operands, segments = directive.arguments
    blocks, operands = writer.members(cases), writer.members(case_operands)
    (fallback,) = _one_each(writer.members(default), 1)
    pieces = ["  default: ", *_jump(writer, fallback, writer.members(default_operands))]
    if not blocks:
        return pieces
    numbers = _attribute(writer, DenseElementsAttr, values)
    labels = numbers.stored_values * (len(blocks) if numbers.is_splat else 1)
    sizes = _one_each(_attribute(writer, DenseArrayAttr, segments).values, len(blocks))
    start = 0
    for label, block, size in zip(_one_each(labels, len(blocks)), blocks, sizes, strict=True):
        if not -(2**63) <= label < 2**63:  # mlir-opt reads a case as 64 bits.
            raise UnprintableError
        pieces += (
            f",{writer.new_line}  {label}: ",
            *_jump(writer, block, operands[start : start + size]),
        )
        start += size
    return *pieces, writer.new_line


def _region_cases(writer: CustomWriter, directive: Custom) -> Sequence[Piece]:
    regions = writer.members(directive.arguments[1])
    labels = _attribute(writer, DenseArrayAttr, directive.arguments[0]).values
    pieces: list[Piece] = []
    for label, region in zip(_one_each(labels, len(regions)), regions, strict=True):
        pieces += f"{writer.new_line}case {label} ", writer.region(region, may_elide=False)
    writer.wants_space &= not pieces
    return pieces


def _loop_bounds(writer: CustomWriter, directive: Custom) -> Sequence[Piece]:
    lists = []
    for operands, static in zip(directive.arguments[:3], directive.arguments[3:], strict=True):
        numbers = _attribute(writer, DenseArrayAttr, static).values
        names = iter(
            _one_each(writer.names(writer.members(operands)), numbers.count(DYNAMIC_STRIDE))
        )
        lists.append([next(names) if n == DYNAMIC_STRIDE else str(n) for n in numbers])
    lower, upper, step = (f"({', '.join(each)})" for each in lists)
    if set(lists[0]) <= {"0"} and set(lists[2]) <= {"1"}:
        return (f"in {upper}",)
    return (f"= {lower} to {upper} step {step}",)


def _optional_block(writer: CustomWriter, directive: Custom) -> Sequence[Piece]:
    (region,) = _one_each(writer.members(directive.arguments[0]), 1)
    return () if is_one_empty_block(region) else (writer.region(region),)


def _marked(writer: CustomWriter, operands: Element, marks: Sequence[Element]) -> list[str]:
    """The operands' names, each after its variadicity unless that is `single`."""
    names = writer.names(writer.members(operands))
    if not marks or writer.value(marks[0]) is None:
        return names
    (array,) = _one_each(_attribute(writer, Attribute, marks[0]).parameters, 1)
    keywords = [expect(StringAttr, each).value for each in _one_each(array.parameters, len(names))]
    return [n if k == "single" else f"{k} {n}" for k, n in zip(keywords, names, strict=True)]


def _marked_values(writer: CustomWriter, directive: Custom) -> Sequence[Piece]:
    return joined(_marked(writer, directive.arguments[0], directive.arguments[1:]))


def _labelled(writer: CustomWriter, directive: Custom) -> list[tuple[StringAttr, str]]:
    operands, names, *marks = directive.arguments
    values = _marked(writer, operands, marks)
    labels = _one_each(_attribute(writer, ArrayAttr, names).elements, len(values))
    return [(expect(StringAttr, label), value) for label, value in zip(labels, values, strict=True)]


def _named_values(writer: CustomWriter, directive: Custom) -> Sequence[Piece]:
    entries = [
        f"{writer.speller.name(label)}: {value}" if label.data else value
        for label, value in _labelled(writer, directive)
    ]
    return "(", *joined(entries), ")"


def _named_operands(writer: CustomWriter, directive: Custom) -> Sequence[Piece]:
    literal = writer.speller.literal
    entries = [f"{literal(label)} = {value}" for label, value in _labelled(writer, directive)]
    return ("{", *joined(entries), "}") if entries else ()


def _range_type(writer: CustomWriter, directive: Custom) -> Sequence[Piece]:
    operands, result = directive.arguments
    return () if writer.members(operands) else (": ", _one_type(writer, result))


def _results_type(writer: CustomWriter, directive: Custom) -> Sequence[Piece]:
    index, result = directive.arguments
    has_index = writer.is_present(expect(Reference, index).target)
    return ("-> ", _one_type(writer, result)) if has_index else ()


_DIRECTIVES: dict[str, Callable[[CustomWriter, Custom], Sequence[Piece]]] = {
    "Visibility": _visibility,
    "Signature": _signature,
    "Argument": _argument,
    "IndexArguments": _index_arguments,
    "Assignments": _assignments,
    "ArrowTypes": _arrow_types,
    "ArrowTypeList": _arrow_types,
    "TypeOr": _type_or,
    "SelectType": _select_type,
    "SwitchCases": _switch_cases,
    "RegionCases": _region_cases,
    "LoopBounds": _loop_bounds,
    "OptionalBlock": _optional_block,
    "NamedValues": _named_values,
    "MarkedValues": _marked_values,
    "NamedOperands": _named_operands,
    "RangeType": _range_type,
    "ResultsType": _results_type,
}
