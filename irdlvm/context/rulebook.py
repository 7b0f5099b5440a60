"""The rule programs of a registry, by the names under which the core asks for them.

d.op, !d.type     the rules of that definition
=d:TEXT           an `irdlvm.holds` in the dialect d
:N:d.op           rule number N of that operation, an `irdlvm.infer`
&N:d:TEXT         an expression in a format of the dialect d, with the N inputs _0, _1, ...
?Nd               hook number N of the dialect d, for its discardable attributes
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from irdlvm.context.registry import Registry
from irdlvm.interp import Flag
from irdlvm.ir import Attribute
from irdlvm.irdl.model import Definition, Dialect, Rule

if TYPE_CHECKING:
    from irdlvm.rules.programs import Compiled
    from irdlvm.rules.reading import Function


class Hook(NamedTuple):
    function: str
    parameter_count: int
    native_check: str


# In the order of the enumeration "hook".
HOOKS = (
    Hook("verify_attribute", 3, "attribute verifier"),
    Hook("verify_argument_attribute", 4, "argument attribute verifier"),
    Hook("verify_result_attribute", 4, "argument attribute verifier"),
)
RULE_SIGILS = "=:&"


def dialect_in(name: str) -> str:
    """Of a definition's name, or of one of those above."""
    if name.startswith("?"):
        return name[2:]
    if name.startswith("="):
        return name[1:].partition(":")[0]
    if name.startswith((":", "&")):
        name = name[1:].partition(":")[2].replace(":", ".")
    return name.lstrip("!#").partition(".")[0]


class Rulebook:
    def __init__(
        self,
        registry: Registry,
        definition: Callable[[str], Definition | None],
        constant: Callable[[str], Attribute],
    ) -> None:
        self.registry = registry
        self.dialect = registry.dialect
        self.definition = definition
        self.constant = cache(constant)
        self._parameters: dict[str, Mapping[str, Sequence[tuple[str, int]]]] = {}
        self._functions: dict[str, Mapping[str, Function]] = {}
        self._compiled: dict[str, Compiled] = {}

    def compiled(self, name: str) -> Compiled:
        if name not in self._compiled:
            self._compiled[name] = self._compile(name)
        return self._compiled[name]

    def _compile(self, name: str) -> Compiled:
        from irdlvm.rules import programs

        head, _, rest = name[1:].partition(":")
        if name.startswith("="):
            return programs.compile_expression(Rule(f"bool({rest}\n)"), ["self"], head, self)
        if name.startswith("&"):
            dialect, _, text = rest.partition(":")
            parameters = [f"_{number}" for number in range(int(head))]
            return programs.compile_expression(Rule(text), parameters, dialect, self)
        if name.startswith("?"):
            hook, function = self._hook(name)
            assert function
            return programs.compile_function(function, hook.parameter_count, self)
        definition = self.definition(rest if name.startswith(":") else name)
        assert definition, name
        if not name.startswith(":"):
            return programs.compile_rules(definition, self)
        rule = definition.rules[int(head)]
        inputs = programs.inputs_of(rule, definition)
        return programs.compile_expression(rule, inputs, definition.dialect, self)

    def functions(self, dialect: str) -> Mapping[str, Function]:
        found = self.dialect(dialect)
        if found is None or not found.functions:
            return {}
        if dialect not in self._functions:
            from irdlvm.rules.reading import functions_of

            self._functions[dialect] = functions_of(found.functions, dialect)
        return self._functions[dialect]

    def parameters(self, dialect: str) -> Mapping[str, Sequence[tuple[str, int]]]:
        """By a parameter's name: the dialect's kinds that have it, and its place in each."""
        if dialect not in self._parameters:
            found, places = self.dialect(dialect), dict[str, list[tuple[str, int]]]()
            for owner in [*found.types, *found.attributes] if found else ():
                for number, slot in enumerate(owner.parameters):
                    places.setdefault(slot.name, []).append((owner.name, number))
            self._parameters[dialect] = places
        return self._parameters[dialect]

    def _hook(self, name: str) -> tuple[Hook, Function | None]:
        hook = HOOKS[int(name[1])]
        return hook, self.functions(name[2:]).get(hook.function)

    def hook_flags(self, name: str) -> int:
        if self._hook(name)[1]:
            return Flag.HAS_RULES
        return self.native_flags(name[2:], bool(self.native_checks(name)))

    def flags(self, definition: Definition) -> int:
        has_rules = any(rule.is_checked for rule in definition.rules)
        may_have_native = definition.native_checks or self._lacks_syntax(definition)
        has_native = bool(may_have_native and self.native_checks(definition.name))
        return self.native_flags(definition.dialect, has_native) | has_rules * Flag.HAS_RULES

    def _lacks_syntax(self, definition: Definition) -> bool:
        from irdlvm.syntax.scanning import lacks_syntax

        return lacks_syntax(definition, self.registry)

    def native_flags(self, dialect: str, has_native_checks: bool) -> int:
        if self.registry.skips_native_checks:
            return Flag.SKIPS_NATIVE_CHECKS
        is_stock = dialect not in self.registry.dialects
        return has_native_checks * Flag.HAS_NATIVE_CHECKS | is_stock * Flag.IS_STOCK

    def native_checks(self, name: str) -> list[str]:
        """Those that no Python verifier stands in for."""
        if name.startswith("?"):
            dialect, wanted = self.dialect(name[2:]), HOOKS[int(name[1])].native_check
            return [wanted] if dialect and wanted in dialect.native_checks else []
        definition = self.definition(name)
        checks = definition.native_checks if definition else ()
        if definition and self._lacks_syntax(definition):
            checks = "parser", *checks
        return [
            x for x in checks if (name if x == "verifier" else x) not in self.registry.verifiers
        ]

    def check_functions(self, dialect: Dialect) -> None:
        """Raises LoadError for one that does not compile."""
        from irdlvm.rules.programs import check_functions

        check_functions(dialect, self)
        for name in (f"?{number}{dialect.name}" for number in range(len(HOOKS))):
            if self._hook(name)[1]:
                self.compiled(name)
