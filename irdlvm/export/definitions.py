"""What operations, types and attributes have in common when they are exported."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from irdlvm.export.declarative import Vocabulary
from irdlvm.export.layout import block
from irdlvm.export.positions import Positions
from irdlvm.export.rules import RuleWriter
from irdlvm.export.text import Untranslatable, mentions, td_summary
from irdlvm.irdl.graph import Graph
from irdlvm.irdl.model import Definition


class Exported:
    """One definition's share of the .td file and of the C++."""

    def __init__(self, definition: Definition, vocabulary: Vocabulary, rules: RuleWriter) -> None:
        self.vocabulary = vocabulary
        self.rules = rules
        self.target = target = vocabulary.target
        self.name = definition.name
        self.cpp_class = target.cpp_class(definition.name)
        self.positions = Positions(definition, target)
        self.graph = Graph(definition, target.context)
        self.fields: list[str] = []
        self.cpp: list[str] = []
        self.reads_back = True  # `irdlvm import` gives the same definition, with no overlay.
        self.support: set[str] = set()  # The headers of Support/ that it needs.
        if definition.summary:
            self.let("summary", td_summary(definition.summary))
        if definition.bytecode:
            target.omit(definition, "its encoding in bytecode", alters_verdicts=False)
        for name in definition.interfaces:
            if name != "AlwaysSpeculatable":
                target.omit(definition, f"the interface '{name}'", alters_verdicts=False)

    def let(self, field: str, value: str) -> None:
        self.fields.append(f"let {field} = {value};")

    def define(self, head: str, lines: Sequence[str], context: str = "getContext()") -> None:
        """A function in C++, with a builder `b` if it needs one."""
        has_builder = mentions(lines, r"b[.,)]")
        self.cpp += [*block(head, [f"Builder b({context});"] * has_builder + list(lines)), ""]
        self.reads_back = False

    def further_checks(self, definition: Definition, names: Mapping[str, str]) -> Iterator[str]:
        """Its rules, and a warning for each check that stays behind."""
        context = self.target.context
        if definition.verifier or context.python_verifiers(definition):
            yield self.target.unchecked(definition, "its Python verifier")
        for check in definition.native_checks:
            yield self.target.unchecked(definition, f"the native check '{check}'")
        for rule in definition.rules:
            try:
                yield from self.rules.check(rule, names) if rule.is_checked else ()
            except Untranslatable as failure:
                text = rule.text if isinstance(rule.text, str) else "; ".join(rule.text)
                yield self.target.unchecked(definition, f"the rule '{text[:80]}', for {failure}")

    def record(self, head: str) -> list[str]:
        return [*(block(head, self.fields) if self.fields else [f"{head};"]), ""]
