"""What a definition's positions are called in ODS, and how C++ reaches them."""

from __future__ import annotations

from irdlvm.export.target import Target
from irdlvm.export.text import camel, cpp_string, identifier, is_identifier
from irdlvm.irdl.model import Definition, OperationDefinition, RegionSlot, Slot, needs_segments

# Their getters, or the variables that mlir-tblgen makes for them, mean something else.
_RESERVED = """abstract_attribute abstract_type allocator as_key asm_block_argument_names
    asm_block_names asm_result_names attribute_names attributes attrs build builder checked context
    create ctx default_dialect dialect discardable_attributes effects emit_error get hash_key impl
    inherent key_ty loc location mnemonic mutable_successor_operands ods_builder ods_parser
    ods_printer ods_state op operand_segment_sizes operands operation operation_name prop properties
    region_kind regions result_segment_sizes result_types results successors tblgen_key type_i_d
    verify verify_invariants_impl"""
_GETTERS = frozenset(map(camel, _RESERVED.split()))
_SUFFIXES = ("", "Attr", "AttrName", "Mutable")


class Positions:
    def __init__(self, definition: Definition, target: Target) -> None:
        self.definition = definition
        self.target = target
        self._taken = set(_GETTERS)
        self._names: dict[tuple[str, str], str] = {}
        # The name of an attribute is a part of the IR, so ODS must take it as it is or not at all.
        self.undeclared: set[str] = set()
        if not isinstance(definition, OperationDefinition):
            self.lists: dict[str, tuple[Slot | RegionSlot, ...]] = {
                "parameter": definition.parameters
            }
        else:
            self._taken.update(["Type"] * (len(definition.results) != 1))
            self._taken.update(["Name", "Visibility"] * ("symbol" in definition.traits))
            for slot in definition.attributes:
                if not (is_identifier(slot.name) and self._take("attribute", slot, slot.name)):
                    self.undeclared.add(slot.name)
            self._taken.add("Type")
            self.lists = {
                "operand": definition.operands,
                "result": definition.results,
                "region": definition.regions,
                "successor": definition.successors,
            }
        for role, slots in self.lists.items():
            for index, each in enumerate(slots):
                name = identifier(each.name or f"{role}{index}")
                while not self._take(role, each, name):
                    name += "value" if name.endswith("_") else "_value"

    def _take(self, role: str, slot: Slot | RegionSlot, name: str) -> bool:
        getters = {camel(name) + suffix for suffix in _SUFFIXES}
        if is_free := self._taken.isdisjoint(getters):
            self._taken |= getters
            self._names[role, slot.name] = name
        return is_free

    def name(self, role: str, slot: Slot | RegionSlot) -> str:
        return self._names.get((role, slot.name)) or identifier(slot.name)

    def getter(self, role: str, slot: Slot | RegionSlot) -> str:
        return f"get{camel(self.name(role, slot))}"

    def _index(self, role: str, slot: Slot | RegionSlot) -> int:
        return [each.name for each in self.lists[role]].index(slot.name)

    def values(self, role: str, slot: Slot | RegionSlot) -> str:
        """A range of values."""
        if slot.variadicity == "variadic":
            return f"{self.getter(role, slot)}()"
        return f"getODS{role.title()}s({self._index(role, slot)})"

    def types(self, role: str, slot: Slot | RegionSlot) -> str:
        return f"{self.values(role, slot)}.getTypes()"

    def type(self, role: str, slot: Slot) -> str:
        return f"{self.getter(role, slot)}().getType()"

    def is_plain(self, role: str, slot: Slot | RegionSlot) -> bool:
        """Whether ODS has made sure that its getter gives one value."""
        return slot.variadicity == "single" and not self.is_divided(role)

    def is_divided(self, role: str) -> bool:
        """Whether ODS computes where its groups start, and leaves their sizes unchecked."""
        slots = self.lists[role]
        return needs_segments(slots) or sum(x.variadicity != "single" for x in slots) > 1

    def attribute(self, slot: Slot) -> str:
        """Its value or its default. It is null if there is neither."""
        if slot.default:
            default = self.target.attribute(slot.default)
            return f"attributeOr(*this, {cpp_string(slot.name)}, {default})"
        if slot.name in self.undeclared:
            return f"(*this)->getAttr({cpp_string(slot.name)})"
        return f"{self.getter('attribute', slot)}Attr()"

    def items(self, role: str, slot: Slot | RegionSlot) -> str:
        """Regions or successors, as what converts to a range. One group at most is not single."""
        slots, index = self.lists[role], self._index(role, slot)
        if self.is_plain_item(role, slot) or (role == "region" and not self.is_merged(role)):
            return f"{self.getter(role, slot)}()"
        total = f"(*this)->getNum{role.title()}s()"
        is_late = any(each.variadicity != "single" for each in slots[:index])
        start = f"{total} - {len(slots) - index}" if is_late else str(index)
        count = "1" if slot.variadicity == "single" else f"{total} - {len(slots) - 1}"
        if role == "region":
            return f"(*this)->getRegions().slice({start}, {count.removesuffix(' - 0')})"
        return f"successorsOf(*this, {start}, {count.removesuffix(' - 0')})"

    def is_plain_item(self, role: str, slot: Slot | RegionSlot) -> bool:
        """Whether `items` gives one region or successor, and no range."""
        return slot.variadicity == "single" and not self.is_merged(role)

    def is_merged(self, role: str) -> bool:
        """ODS has no optional region or successor, and a variadic one only at the end."""
        kinds = [slot.variadicity for slot in self.lists.get(role, ())]
        return "optional" in kinds or "variadic" in kinds[:-1]
