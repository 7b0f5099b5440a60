"""Reading the expressions of a format: what it computes instead of reading or writing."""

from __future__ import annotations

import re
from collections.abc import Sequence

from irdlvm.ir import Attribute, IntegerAttr, IntegerType, StringAttr
from irdlvm.irdl.inference import Recipe
from irdlvm.syntax import elements as s
from irdlvm.syntax.reading import Reader
from irdlvm.syntax.scanning import Tokens, is_quoted
from irdlvm.syntax.variables import FormatError, Variable
from irdlvm.vm.instructions import ENUMERATIONS

_WITH_KIND = ("build", "only", "call")
_FUNCTIONS = (*_WITH_KIND, "or", "one", "items", *ENUMERATIONS["part"])
# In the text of a rule: a string, which stays, or what only a format can name.
_VARIABLE = r"(?:type\((?:\$\w+|operands|results)\)|\$\w+)"
_MEASURE = rf"(?:one|count|arguments|yielded)\((?:{_VARIABLE}|operands|regions|successors)\)"
_INPUT = rf""""[^"]*"|'[^']*'|({_MEASURE}|{_VARIABLE}|attr-dict|op-name)"""


def is_flexible(recipe: Recipe) -> bool:
    """Whether its value may be a list, or nothing, to suit its variable."""
    return recipe.step in ("rule", "items", "convert")


class ExpressionReader(Reader):
    def expression(self, target: Variable | None = None, step: str = "item") -> Recipe:
        """A variable gives that step. For "whole" it gives all its items if it is variadic."""
        self.descend()
        token = self.tokens.next
        if token[:1] == "`":
            found = Recipe("constant", StringAttr.get(self.tokens.take("")[1:-1]))
        elif self.tokens.accept("op-name"):
            found = Recipe("constant", StringAttr.get(self.definition.name))
        elif token in ("count", "arguments", "yielded"):
            found = self.measure(self.tokens.take(""))
        elif self.tokens.accept("rule"):
            found = self.rule(target)
        elif token in _FUNCTIONS:
            found = self.function(self.tokens.take(""), target)
        elif is_quoted(token) or token[:1] == "$" or token in ("type", "ref", "attr-dict"):
            found = self.named(target, step)
        else:
            raise FormatError(f"expected a constant, a variable or a function, but found '{token}'")
        self.depth -= 1
        return found

    def named(self, target: Variable | None, step: str) -> Recipe:
        token, value = self.tokens.next, self.value()
        if isinstance(value, s.Token):
            return Recipe("constant", self.constant(value.text, target))
        if isinstance(value, s.Dictionary):
            return Recipe("attributes")
        variable = value.variable if isinstance(value, s.Reference) else value
        if variable.sort == "region":
            return Recipe("body", variable)
        if variable.sort not in ("type", "attribute"):
            raise FormatError(f"'{token}' is neither a type nor an attribute")
        if variable.sort == "attribute":
            return (
                Recipe(step, variable.with_items()) if step == "turn" else Recipe("item", variable)
            )
        if step == "whole":
            step = "items" if variable.arity == "variadic" else "item"
        return Recipe(step, variable)

    def measure(self, name: str) -> Recipe:
        with self.parentheses():
            value = self.value()
        variable = value.variable if isinstance(value, s.Reference) else value
        sorts = ("operand", "type", "region", "successor") if name == "count" else ("region",)
        if not isinstance(variable, Variable) or variable.sort not in sorts:
            raise FormatError(f"'{name}' takes {' or '.join(f'{sort}s' for sort in sorts)}")
        return Recipe(name, variable)

    def function(self, name: str, target: Variable | None) -> Recipe:
        kind = self.tokens.option()
        if (kind is None) == (name in _WITH_KIND):
            raise FormatError("'build', 'only' and 'call' take a name in <...>, and no others do")
        step = {"one": "turn", "items": "items", "call": "whole"}.get(name, "item")
        inputs: list[Recipe] = []
        with self.parentheses():
            while self.tokens.accept(",") if inputs else self.tokens.next != ")":
                inputs.append(self.expression(target if name == "or" else None, step))
        if name == "call":
            return self.run(
                f"{kind}({', '.join(f'_{i}' for i in range(len(inputs)))})", inputs, target
            )
        if name == "build" or (name == "or" and inputs):
            return Recipe(name, kind, tuple(inputs))
        if len(inputs) != 1:
            raise FormatError(f"'{name}' takes one argument")
        if name in ("one", "items"):
            return inputs[0]
        if name == "only":
            return Recipe(name, kind, tuple(inputs))
        return Recipe("part", name, tuple(inputs))

    def rule(self, target: Variable | None) -> Recipe:
        with self.parentheses():
            quoted = self.tokens.take("a quoted expression")
        if not is_quoted(quoted):
            raise FormatError(f"expected a quoted expression, but found '{quoted}'")
        numbers: dict[str, int] = {}
        text = re.sub(
            _INPUT,
            lambda x: f"_{numbers.setdefault(x[1], len(numbers))}" if x[1] else x[0],
            quoted[1:-1],
        )
        outer, inputs = self.tokens, []
        for source in numbers:
            self.tokens = Tokens(source)
            inputs.append(self.expression(None, "whole"))
        self.tokens = outer
        return self.run(text, inputs, target)

    def run(self, text: str, inputs: Sequence[Recipe], target: Variable | None) -> Recipe:
        """An expression of the rules language. Its numbers take the type of their variable."""
        home = self.definition.dialect if self.home == "builtin" else self.home
        name = f"&{len(inputs)}:{home}:{text}"
        self.environment.rules(name)
        recipe = Recipe("rule", name, tuple(inputs))
        style = target.style if target else None
        if target and style and style.name in ("number", "dense_array"):
            form = target.packing if style.name == "dense_array" else style.detail
            return Recipe("convert", form, (recipe,))
        return recipe

    def constant(self, text: str, target: Variable | None) -> Attribute:
        """A number takes the type that its variable has."""
        style = target.style if target else None
        if style and style.name == "number" and isinstance(style.detail, Attribute):
            if isinstance(style.detail, IntegerType) and text.removeprefix("-").isdecimal():
                return IntegerAttr.get(int(text), style.detail)
            if text[:1].isdigit() and ":" not in text:
                text = f"{text} : {style.detail}"
        return self.environment.constant(text)
