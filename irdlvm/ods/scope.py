"""What the import of one dialect shares among its definitions."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from irdlvm.context import Context
from irdlvm.cpp.terms import Term
from irdlvm.irdl.constraints import Constraint
from irdlvm.irdl.model import TypeDefinition
from irdlvm.ods.conditions import Conditions
from irdlvm.ods.declarations import class_of_trait, classes_in
from irdlvm.ods.defaults import Defaults
from irdlvm.ods.naming import Pool
from irdlvm.ods.records import Record, Records


class DialectScope:
    def __init__(
        self,
        dialect: Record,
        sources: Sequence[Records],
        names: Collection[str],
        context: Context,
        keeps_text: bool,
    ) -> None:
        self.name = dialect.text("name")
        self.namespace = dialect.text("cppNamespace")
        self.context = context
        self.keeps_text = keeps_text
        self.types: dict[str, TypeDefinition] = {}  # With the attributes, as far as imported.
        self.opaque: set[str] = set()  # Those of them that C++ parses.
        self.classes = classes_in(sources)
        self.conditions = Conditions(self.classes, self.namespace)
        self.translator = self.conditions.translator
        self.defaults = Defaults(self.translator, self.writable)
        self.pool = Pool(self.name, [name.partition(".")[2] for name in names], keeps_text)
        # `DeclareOpInterfaceMethods` copies an interface without its verifier.
        self.verifying_interfaces = {
            class_of_trait(interface)
            for records in sources
            for interface in records.instances("OpInterface")
            if interface.text("verify")
        }
        self.lost_defaults: list[str] = []  # Those that only C++ can make.

    def constraint(self, condition: Term) -> Constraint:
        return self.pool.constraint(condition)

    def knows(self, kind: str) -> bool:
        return kind in self.types or self.writable(kind) is not None

    def writable(self, kind: str) -> TypeDefinition | None:
        if kind[1:].startswith(f"{self.name}."):
            return None if kind in self.opaque else self.types.get(kind)
        definition = None if kind[1:].startswith("builtin.") else self.context.definition(kind)
        return definition if isinstance(definition, TypeDefinition) else None

    def summary(self, record: Record) -> str | None:
        return record.summary if self.keeps_text else None
