"""Mutates the sample programs and compares our verdicts with mlir-opt's.

For a long run: python tests/support/mutants.py COUNT [SEED]
"""

import random
import re
import sys
from collections import Counter
from typing import NamedTuple

import irdlvm
from irdlvm.ir.builtin_attributes import StringAttr, SymbolRefAttr
from irdlvm.ir.builtin_types import FunctionType
from irdlvm.ir.editable import EditableBlock, clone
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES
from support.mlir import mlir_generic, mlir_opt
from support.samples import SAMPLES, blocks_of, values_of

TYPES = (
    "i1", "i8", "i16", "i32", "i64", "si8", "ui32", "index", "f16", "bf16", "f32", "f64", "none",
    "complex<f32>", "complex<f64>", "complex<i16>", "vector<4xi1>", "vector<4xi8>",
    "vector<4xi32>", "vector<4xindex>", "vector<4xf16>", "vector<4xf32>", "vector<2xf32>",
    "vector<[4]xf32>", "tensor<4xf32>", "tensor<4xi1>", "tensor<?xf64>", "tensor<?xindex>",
    "tensor<*xf32>", "tensor<i32>", "memref<4xi32>", "memref<4xindex>", "memref<2xf32>",
    "tuple<>", "!pdl.value", "!pdl.type", "!pdl.operation", "!pdl.attribute",
    "!pdl.range<type>", "!pdl.range<value>",
)  # fmt: skip
ATTRIBUTES = (
    "unit", "true", "0", "17", "-1 : i16", "1 : i32", "1 : index", "1.0 : f32", '"private"', "i32",
    "[]", "[{}]", '["a"]', "[i32]", "[1.0, 2.0]", "array<i32>", "array<i32: 1, 1>", "array<i64: 2>",
    "array<i64: 1, 1>", "dense<1> : vector<1xi32>", "#arith.fastmath<nnan>",
    "#arith.overflow<nsw>", "@a::@b",
)  # fmt: skip
NUMBERS = ("0", "1", "2", "3", "4", "8", "17", "-1", "?")
TOKENS = {
    "type": r"\b(?:[su]?i\d+|b?f\d+|index(?!\.))\b|\w+<[\w?*\[\]]+x\w+>|!pdl\.\w+(?:<\w+>)?",
    "value": r"%\w+(?:#\d)?",
    "block": r"\^\w+",
    "symbol": r"@\w+",
    "number": r"(?<![\w%#^@.$])\d+(?![\d.])|\?",
    "dimension": r"\b[ds]\d\b",
}


class Mutator:
    """Each `change_` method makes one change, or raises IndexError if none is possible."""

    def __init__(self, context, seed, texts):
        self.context = context
        self.random = random.Random(seed)
        self.choose = self.random.choice
        self.types = [context.parse_attribute(text) for text in TYPES]
        self.attributes = [context.parse_attribute(text) for text in ATTRIBUTES]
        self.samples = [(text, context.parse(text).checked()) for text in texts]
        self.changes = [getattr(self, name) for name in dir(self) if name.startswith("change_")]

    def mutant(self):
        """The name of a change, and a sample after it: custom syntax, or generic form."""
        while True:
            text, root = self.choose(self.samples)
            try:
                if self.random.random() < 0.4:
                    kind = self.choose(list(TOKENS))
                    return f"{kind} token", self.swap_token(text, kind)
                change, copy = self.choose(self.changes), clone(root)
                change(copy)
            except IndexError:
                continue
            return change.__name__.removeprefix("change_"), generic_text(copy, self.context)

    def swap_token(self, text, kind):
        tokens = list(re.finditer(TOKENS[kind], text))
        old = self.choose(tokens)
        others = {"type": TYPES, "number": NUMBERS}.get(kind) or [old[0][0] + "new"]
        others = [*others, *(token[0] for token in tokens)]
        new = self.choose([other for other in others if other != old[0]])
        return text[: old.start()] + new + text[old.end() :]

    def operation(self, root, wanted=lambda op: True):
        return self.choose([op for op in root.walk() if op is not root and wanted(op)])

    def neighbours(self, op):
        """The values of the function or pattern that holds the operation."""
        while op.parent_operation and op.parent_operation.name != "builtin.module":
            op = op.parent_operation
        return values_of(op)

    def some_type(self, root):
        nearby = [value.type for value in values_of(root)]
        return self.choose(self.choose([self.types, nearby]))

    def some_attribute(self, root):
        nearby = [attribute for op in root.walk() for attribute in op.attributes.values()]
        return self.choose(self.choose([self.attributes, nearby]))

    def change_type_of_value(self, root):
        self.choose(values_of(root)).type = self.some_type(root)

    def change_type_of_parameter(self, root):
        function = self.operation(root, lambda op: op.name == "func.func")
        arguments = function.regions[0].blocks[0].arguments
        self.choose(arguments).type = self.some_type(root)
        results = function.attributes["function_type"].results
        function.attributes["function_type"] = FunctionType.get(
            [a.type for a in arguments], results
        )

    def change_type_everywhere(self, root):
        swap = {self.choose(values_of(root)).type: self.some_type(root)}
        for value in values_of(root):
            value.type = swap.get(value.type, value.type)
        for op in root.walk():
            if isinstance(signature := op.attributes.get("function_type"), FunctionType):
                sides = (signature.inputs, signature.results)
                sides = ([swap.get(type_, type_) for type_ in side] for side in sides)
                op.attributes["function_type"] = FunctionType.get(*sides)

    def change_operand(self, root):
        op = self.operation(root, lambda op: op.operands)
        operands = list(op.operands)
        operands[self.random.randrange(len(operands))] = self.choose(self.neighbours(op))
        op.set_operands(operands)

    def change_operand_count(self, root):
        op = self.operation(root)
        longer = [*op.operands, self.choose(self.neighbours(op))]
        op.set_operands(self.choose([op.operands[1:], op.operands[:-1], longer]))

    def change_successor(self, root):
        op = self.operation(root, lambda op: op.successors)
        successors = list(op.successors)
        successors[self.random.randrange(len(successors))] = self.choose(op.parent.parent.blocks)
        op.successors = tuple(successors)

    def change_block_arguments(self, root):
        block = self.choose(blocks_of(root)[1:])
        if self.random.random() < 0.5:
            block.add_argument(self.choose(values_of(root)).type)
        else:
            block.arguments.remove(self.choose([a for a in block.arguments if not a.uses]))

    def change_block_count(self, root):
        region = self.choose(self.operation(root, lambda op: op.regions).regions)
        if self.random.random() < 0.5:
            region.blocks.remove(self.choose(region.blocks))
        else:
            last = self.choose(region.blocks).operations[-1]
            region.append(EditableBlock()).append(clone(last))

    def change_block_of_operation(self, root):
        op = self.operation(root, lambda op: not op.regions)
        block = self.choose(blocks_of(root))
        block.insert(op, self.choose([None, *(o for o in block.operations if o is not op)]))

    def change_block_by_erasing(self, root):
        self.operation(root, lambda op: not op.is_used).erase()

    def change_symbol(self, root):
        names = [
            op.attributes["sym_name"].value for op in root.walk() if "sym_name" in op.attributes
        ]
        name = self.choose([*names, "new"])
        op, key = self.choose(
            [
                (op, key)
                for op in root.walk()
                for key, attribute in op.attributes.items()
                if key == "sym_name" or isinstance(attribute, SymbolRefAttr)
            ]
        )
        op.attributes[key] = (StringAttr if key == "sym_name" else SymbolRefAttr).get(name)

    def change_attribute(self, root):
        op = self.operation(root, lambda op: op.attributes)
        key = self.choose(sorted(op.attributes))
        if self.random.random() < 0.3:
            del op.attributes[key]
        else:
            op.attributes[key] = self.some_attribute(root)


def generic_text(root, context):
    """Generic form, even of a program that refers to blocks and values that it has lost."""
    numbers = {}

    def name(item):
        sigil = "^b" if isinstance(item, EditableBlock) else "%v"
        return f"{sigil}{numbers.setdefault(item, len(numbers))}"

    def types(values):
        return ", ".join(context.spell(value.type) for value in values)

    def block_text(block):
        arguments = ", ".join(f"{name(a)}: {types([a])}" for a in block.arguments)
        return f"{name(block)}({arguments}):\n" + "".join(map(operation_text, block.operations))

    def operation_text(op):
        text = f"{', '.join(map(name, op.results))} = " if op.results else ""
        text += f'"{op.name}"({", ".join(map(name, op.operands))})'
        if op.successors:
            text += f"[{', '.join(map(name, op.successors))}]"
        definition, inherent = context.definition(op.name), set()
        if definition and "no_properties" not in definition.traits:
            inherent = {*SEGMENT_ATTRIBUTES.values(), *(s.name for s in definition.attributes)}
        entries = {key: f'"{key}" = {context.spell(a)}' for key, a in op.attributes.items()}
        if properties := [entries.pop(key) for key in sorted(inherent & entries.keys())]:
            text += f" <{{{', '.join(properties)}}}>"
        if op.regions:
            bodies = (
                "{\n" + "".join(map(block_text, region.blocks)) + "}" for region in op.regions
            )
            text += f" ({', '.join(bodies)})"
        text += f" {{{', '.join(entries.values())}}}"
        return f"{text} : ({types(op.operands)}) -> ({types(op.results)})\n"

    return operation_text(root)


class Trial(NamedTuple):
    change: str
    text: str
    ours: irdlvm.Report
    theirs: str  # "valid", "invalid" or "crash".

    @property
    def disagrees(self):
        return self.theirs not in ("crash", self.ours.verdict)

    def their_error(self):
        return mlir_opt(self.text).stderr.partition("\n")[0]


def run_trials(count, seed, texts=None, batch=100):
    context = irdlvm.Context()
    mutator = Mutator(context, seed, texts or SAMPLES.values())
    mutants = {}
    while len(mutants) < count:
        change, text = mutator.mutant()
        mutants[text] = change
    texts = list(mutants)
    for start in range(0, count, batch):
        chosen = texts[start : start + batch]
        for text, output in zip(chosen, mlir_generic(chosen), strict=True):
            theirs = "crash" if output is None else "valid" if output else "invalid"
            yield Trial(mutants[text], text, context.verify(text), theirs)


def main(count, seed=0):
    tally = Counter()
    for trial in run_trials(count, seed):
        tally[trial.theirs] += 1
        if trial.disagrees:
            tally["disagreements"] += 1
            print(f"// {trial.change}: {trial.theirs} for mlir-opt\n{trial.text}\n{trial.ours}\n")
    print(dict(tally))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
