"""What records declare: the names of definitions, their traits, and their C++ classes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from irdlvm.cpp import table
from irdlvm.cpp.classes import Base, Case, Classes, Enumeration, Interface, Kind, full_name
from irdlvm.cpp.translating import short_name
from irdlvm.ods.records import Record, Records

_ROOTS = ("Type", "Attribute", "LocationAttr")


def dialect_of(record: Record) -> Record:
    return record["opDialect" if record.is_a("Op") else "dialect"]


def name_of(record: Record) -> str | None:
    """As IRDL has it. A type or attribute without a mnemonic has none."""
    dialect = dialect_of(record).text("name")
    if record.is_a("Op"):
        return f"{dialect}.{record.text('opName')}"
    sigil = "!" if record.is_a("TypeDef") else "#"
    return f"{sigil}{dialect}.{record.text('mnemonic')}" if record.text("mnemonic") else None


def definitions_in(records: Records) -> Iterator[tuple[str, Record]]:
    for record in (*records.instances("AttrOrTypeDef"), *records.instances("Op")):
        if (name := name_of(record)) and dialect_of(record).text("name") != "builtin":
            yield name, record


def traits_of(record: Record, field: str = "traits") -> list[Record]:
    """With lists spread out, and with the interfaces that each extends."""
    found: dict[Record, None] = {}
    for trait in record.each(field):
        if trait.is_a("TraitList"):
            found |= dict.fromkeys(traits_of(trait))
        else:
            found |= dict.fromkeys([*traits_of(trait, "baseInterfaces"), trait])
    return list(found)


def class_of_trait(trait: Record) -> str:
    name = trait.text("cppInterfaceName") or trait.text("trait").removesuffix("::Trait")
    return full_name("" if name.startswith("::") else trait.text("cppNamespace"), name)


def name_of_trait(trait: Record) -> str:
    """Such as "SingleBlock", "hlo::CompatibleOperandsAndResultType" or "LoopLikeOpInterface"."""
    return short_trait_name(class_of_trait(trait).partition("<")[0])


def short_trait_name(path: str) -> str:
    steps = short_name(path).split("::")
    return "::".join(x for x in steps if x not in ("OpTrait", "TypeTrait", "AttributeTrait"))


def has_verifying_method(interface: Record) -> bool:
    """Other verifiers call such methods, as a symbol table's calls `verifySymbolUses`."""
    return any(method.text("name").startswith("verify") for method in interface.each("methods"))


def enumeration_of(record: Record) -> Enumeration:
    cases = tuple(
        Case(case.text("symbol"), case.text("str") or case.text("symbol"), case.number("value"))
        for case in record.each("enumerants")
    )
    width = record.number("bitwidth") or record["valueType"].number("bitwidth")
    if record.is_a("BitEnumBase", "BitEnumAttr"):
        separator = record.fields.get("separator") or "|"
    else:
        separator = None
    name = full_name(record.text("cppNamespace"), record.text("className"))
    return Enumeration(name, cases, width, separator, bool(record.number("printBitEnumQuoted")))


def classes_in(sources: Iterable[Records]) -> Classes:
    classes = Classes()
    classes.operations |= table.OPERATIONS
    implementers: dict[str, dict[str, None]] = defaultdict(dict)
    for path, kinds in table.EXTERNAL_MODELS.items():
        implementers[path] |= dict.fromkeys(kinds)
    interfaces = set()
    derived: dict[str, set[str]] = defaultdict(set)
    for records in sources:
        for name, record in definitions_in(records):
            if record.is_a("Op"):
                # ODS drops all up to the first underscore.
                short = record.name.partition("_")[2] or record.name
                classes.operations[full_name(record.text("cppNamespace"), short)] = name
                continue
            kind = Kind(name, tuple(entry.name or "" for entry in record.dag("parameters")))
            for namespace in (dialect_of(record), record):
                path = full_name(namespace.text("cppNamespace"), record.text("cppClassName"))
                classes.attributes[path] = kind
            if (base := record.text("cppBaseClassName")) and short_name(base) not in _ROOTS:
                home = "" if base.startswith("::") else dialect_of(record).text("cppNamespace")
                derived[full_name(home, base)].add(name)
            for trait in traits_of(record):
                implementers[class_of_trait(trait)][name] = None
        for record in (*records.instances("EnumInfo"), *records.instances("EnumAttrInfo")):
            enumeration = enumeration_of(record)
            classes.enumerations[enumeration.cpp_name] = enumeration
            if record.number("genSpecializedAttr"):
                own = record.text("specializedAttrClassName")
                classes.attributes[full_name(record.text("cppNamespace"), own)] = enumeration
        for record in (*records.instances("TypeInterface"), *records.instances("AttrInterface")):
            interfaces.add(class_of_trait(record))
    for path, below in derived.items():
        classes.attributes.setdefault(path, Base(tuple(sorted(below))))
    for path in interfaces:
        classes.attributes[path] = Interface(short_name(path), tuple(sorted(implementers[path])))
    classes.shaped = set(implementers["mlir::ShapedType"])
    return classes
