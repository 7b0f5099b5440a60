"""What an operation's traits and interfaces mean. Any that may check more is a native check."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from irdlvm.cpp import terms
from irdlvm.cpp.classes import look_up
from irdlvm.cpp.parsing import Untranslatable
from irdlvm.ir import FunctionType, ShapedType
from irdlvm.irdl.model import Effect, effects_of
from irdlvm.ods.conditions import cpp_text
from irdlvm.ods.declarations import class_of_trait, has_verifying_method, name_of_trait, traits_of
from irdlvm.ods.naming import label
from irdlvm.ods.positions import Position
from irdlvm.ods.records import Record
from irdlvm.ods.relations import Relations, in_rules

# Those that a trait of ours says all of.
_OURS = {
    "AttrSizedOperandSegments": "operand_segments",
    "AttrSizedResultSegments": "result_segments",
    "ConstantLike": "constant_like",
    "HasOnlyGraphRegion": "graph_region",
    "HasRecursiveMemoryEffects": "recursive_memory_effects",
    "IsCommutative": "commutative",
    "hlo::IsCommutative": "commutative",
    "IsIsolatedFromAbove": "isolated_from_above",
    "IsTerminator": "terminator",
    "NoTerminator": "no_terminator",
    "ReturnLike": "return_like",
    "SameVariadicOperandSize": "same_variadic_operand_size",
    "SameVariadicResultSize": "same_variadic_result_size",
    "Scalarizable": "elementwise",
    "SingleBlock": "single_block",
    "SymbolTable": "symbol_table",
}
# Interfaces that imply a trait of ours, whatever else they check.
_IMPLIED = {
    "BranchOpInterface": "branch_like",
    "CallOpInterface": "call_like",
    "RegionBranchOpInterface": "region_branch",
}
# These only steer the code that is generated.
_IGNORED = (
    "FirstAttrDerivedResultType", "InferShapedTypeOpAdaptor", "InferTensorType",
    "InferTypeOpAdaptor", "MemoryEffectOpInterface",
)  # fmt: skip
# These have no verifier, or one that only asserts when it is compiled.
_MARKERS = (
    "AffineScope", "AlwaysSpeculatableImplTrait", "AutomaticAllocationScope",
    "DistinctObjectsTrait", "HasDefaultDLTIDataLayout", "IsIdempotent", "IsInvolution",
    "MemRefsNormalizable", "NVVMRequiresSM", "NVVMRequiresSMa", "RecursivelySpeculatableImplTrait",
    "RegionBranchTerminatorOpInterface", "Tensorizable", "Vectorizable",
    "chlo::Broadcasting", "hlo::BroadcastingElementwise",
    "hlo::RecursivelySpeculatableIfAllInputsStaticImplTrait",
    "hlo::RecursivelySpeculatableIfStaticDimInOutputIsStaticInInputImplTrait",
    "hlo::SpeculatableIfAllInputsStaticAndShapeConstantImplTrait",
    "hlo::SpeculatableIfAllInputsStaticImplTrait",
    "hlo::SpeculatableIfStaticDimInOutputIsStaticInInputImplTrait",
    "bufferization::BufferizableOpInterface", "spirv::SignedOp", "spirv::UnsignedOp",
    "spirv::UsableInSpecConstantOp", "tosa::TosaElementwiseOperator",
    "transform::ReportTrackingListenerFailuresOpTrait", "wasmssa::ConstantExprOpTrait",
)  # fmt: skip
# Lists of traits that are marked by the name that ODS has for them.
_LISTS = {
    "AlwaysSpeculatable": {"ConditionallySpeculatable", "AlwaysSpeculatableImplTrait"},
    "RecursivelySpeculatable": {"ConditionallySpeculatable", "RecursivelySpeculatableImplTrait"},
    "ElementwiseMappable": {"Scalarizable", "Vectorizable", "Tensorizable"},
}
_SHAPED = "cast<ShapedType>($_self)"
_ELEMENT_TYPES = f"SmallVector({_SHAPED}.getNumElements(), {_SHAPED}.getElementType())"
_EFFECTS = {"Read": "read", "Write": "write", "Allocate": "allocate", "Free": "free"}
_DYNAMIC_KINDS = frozenset(ShapedType.KINDS) - {"!builtin.vector"}
_SHAPED_KINDS = frozenset(ShapedType.KINDS)


class Traits:
    """Reads the traits of one operation. What relates its positions goes to `relations`."""

    def __init__(self, operation: Record, relations: Relations) -> None:
        self.operation = operation
        self.relations = relations
        self.scope = relations.scope
        self.operands, self.results = relations.operands, relations.results
        self.declared = traits_of(operation)
        self.names = {name_of_trait(x) for x in self.declared if not x.is_a("PredTrait")}
        texts = [operation.text("extraClassDeclaration"), operation.text("extraClassDefinition")]
        texts += [trait.text("extraConcreteClassDeclaration") for trait in self.declared]
        self.cpp = " ".join(texts)  # What its class declares, beyond what is generated.
        self.ours: set[str] = set()
        self.marks: set[str] = set()
        self.checks: list[str] = []
        self.parents: list[str] = []
        self.terminator: str | None = None
        self.has_region_arguments = True
        # A tie of whole types may make a later rule needless, so those come first.
        for trait in sorted(self.declared, key=_turn):
            self._read(trait)
        for name, members in _LISTS.items():
            if self.names >= members:
                self.marks = self.marks - members | {name}

    def _read(self, trait: Record) -> None:
        if trait.is_a("PredTrait"):
            self._predicate(trait)
            return
        name = name_of_trait(trait)
        is_interface = trait.is_a("InterfaceTrait")
        if name in _OURS:
            self.ours.add(_OURS[name])
        elif name not in _IGNORED:
            if name in _IMPLIED:
                self.ours.add(_IMPLIED[name])
            if is_interface or name not in _READERS:
                self.marks.add(name)
            try:
                if name in _READERS:
                    _READERS[name](self, trait)
                elif name not in _MARKERS and (not is_interface or self._verifies(trait)):
                    raise Untranslatable
            except Untranslatable:
                self.checks.append(f"{'interface' if is_interface else 'trait'} {name}")

    def _verifies(self, interface: Record) -> bool:
        return (
            class_of_trait(interface) in self.scope.verifying_interfaces
            or has_verifying_method(interface)
            or "verifyTrait" in interface.text("extraTraitClassDeclaration")
        )

    def _predicate(self, trait: Record) -> None:
        predicate = trait["predicate"]
        summary = trait.summary  # It is the wording of an error, so even facts keep it.
        earlier = len(self.relations.rules), len(self.checks)
        try:
            condition = self.scope.conditions.predicate(predicate, self.relations.names())
            message = summary and f"failed to verify that {summary}"
            self.relations.require(condition, message, trait.text("rhs") or None)
        except Untranslatable:
            text = " ".join(cpp_text(predicate).split())
            name = label(text) if trait.is_anonymous else trait.name
            self.checks.append(f"predicate {name}")
            self.scope.pool.natives.setdefault(name, text)
        # Shared values would give a format the type by themselves.
        if (len(self.relations.rules), len(self.checks)) != earlier:
            self._infer_for_format(trait)

    def _infer_for_format(self, trait: Record) -> None:
        """A format gets the one type from the other, whatever comparison then checks them."""
        if trait.is_a("TypesMatchWith"):
            ends, text = ("lhs", "rhs"), trait.text("transformer")
        elif trait.is_a("ShapedTypeMatchesElementCountAndTypes"):
            ends, text = ("shaped", "elements"), _ELEMENT_TYPES
        else:
            return
        relations = self.relations
        typed = {x.name: x for x in (*self.operands, *self.results)}
        source, target = (typed.get(trait.text(end)) for end in ends)
        if not (source and target and self.operation.text("assemblyFormat")):
            return
        is_inferred = any(rule.infers == target.name for rule in relations.rules)
        if source.variadicity == "single" and not (is_inferred or self.writes_type(target)):
            text = text.replace("$_self", f"${source.name}.getType()")
            with suppress(Untranslatable):
                relations.infer(target, self.scope.translator.value(text, relations.names()))

    def _overrides(self, trait: Record, method: str) -> bool:
        return method in self.cpp or method in trait.fields.get("alwaysOverriddenMethods", ())

    def _may_be(self, kinds: frozenset[str], positions: Sequence[Position]) -> bool:
        found = (self.relations.kinds(position) for position in positions)
        return any(each is None or not kinds.isdisjoint(each) for each in found)

    def _types(self, positions: Sequence[Position]) -> str:
        """A rule's list of all their types."""
        if all(x.variadicity == "single" for x in positions):
            return f"[{', '.join(in_rules(x.name) for x in positions)}]"
        roles = dict.fromkeys(f"self.{x.role}s" for x in positions)
        return f"types({' + '.join(roles)})"

    def _unless_equal(self, positions: Sequence[Position], call: str) -> str:
        """A rule that calls `ods` only in the rare case that the types differ."""
        if any(x.variadicity != "single" for x in positions):
            return f"ods.{call}"
        names = [in_rules(x.name) for x in self.relations.one_of_each_type(positions)]
        return f"{' == '.join(names)} or ods.{call}" if len(names) > 1 else f"ods.{call}"

    def _at_least_one(self, *lists: Sequence[Position]) -> None:
        for groups in lists:
            if not groups:
                raise Untranslatable
            if all(x.variadicity != "single" for x in groups):
                role = groups[0].role
                self.relations.rule(f"len(self.{role}s) > 0", f"expected 1 or more {role}s")

    def _shapes(self, positions: Sequence[Position], rule: str, message: str) -> None:
        """A rule that holds anyway of scalars, and of types that are all equal."""
        if self.relations.are_equal(positions):
            return
        if self.relations.has_own_shapes(positions):
            raise Untranslatable
        if self._may_be(_SHAPED_KINDS, positions):
            self.relations.rule(self._unless_equal(positions, rule), message)

    def same_operand_types(self, _: Record) -> None:
        if self.operands:
            self.relations.tie(self.operands, "requires all operands to have the same type")

    def same_types(self, _: Record) -> None:
        """MLIR lets a `?` meet any size here, but infers the results from the first operand."""
        self._at_least_one(self.operands, self.results)
        relations, everything = self.relations, [*self.results, *self.operands]
        message = "requires the same type for all operands and results"
        if not self._may_be(_DYNAMIC_KINDS, everything):
            relations.tie(everything, message)
            return
        anchor = self.anchor
        if anchor and "isCompatibleReturnTypes" in self.cpp:
            self.checks.append("type inference")
        elif anchor:
            relations.tie([anchor, *self.results], None)
        if relations.are_equal(everything):
            return
        singles = [x for x in everything if x.variadicity == "single"]
        if singles and not relations.has_own_shapes(everything):
            relations.tie_elements(everything, message)
        rule = f"same_type({self._types(everything)})"
        relations.rule(self._unless_equal(everything, rule), message)
        # A format writes one of the types for them all.
        written = [x for x in everything if self.writes_type(x)] or singles
        for position in everything:
            source = next((x for x in written if x is not position), None)
            is_wanted = position.role == "result" or not self.writes_type(position)
            if source and is_wanted and not relations.are_equal([source, position]):
                first = "x[0]" if source.variadicity == "variadic" else "x"
                relations.infer(position, terms.fill(first, x=source.variable))

    @property
    def anchor(self) -> Position | None:
        """The operand that generated code takes the result types from."""
        if not self.can_infer or "SameOperandsAndResultType" not in self.names:
            return None
        return next((x for x in self.operands if x.variadicity == "single"), None)

    @property
    def can_infer(self) -> bool:
        """Whether mlir-tblgen generates type inference where it knows how."""
        are_single = all(x.variadicity == "single" for x in self.results)
        return (
            "InferTypeOpInterface" in self.operation.records and bool(self.results) and are_single
        )

    def writes_type(self, position: Position) -> bool:
        text = "".join(self.operation.text("assemblyFormat").split())
        written = ",".join(re.findall(r"type\(([^()]*)\)", text)).split(",")
        return f"${position.name}" in written or f"{position.role}s" in written

    def same_elements(self, trait: Record) -> None:
        lists = [self.operands, self.results][: 1 + ("Result" in name_of_trait(trait))]
        self._at_least_one(*lists)
        positions = [x for groups in lists for x in groups]
        if self.relations.are_equal(positions):
            return
        if self.relations.has_own_shapes(positions):
            raise Untranslatable
        message = (
            f"requires the same element type for all operands{' and results' * (len(lists) - 1)}"
        )
        if any(x.variadicity == "single" for x in positions):
            self.relations.tie_elements(positions, message)
        else:
            self.relations.rule(f"ods.same_element({self._types(positions)})", message)

    def same_shapes(self, trait: Record) -> None:
        lists = [self.operands, self.results][: 1 + ("Result" in name_of_trait(trait))]
        self._at_least_one(*lists)
        positions = [x for groups in lists for x in groups]
        message = f"requires the same shape for all operands{' and results' * (len(lists) - 1)}"
        self._shapes(positions, f"same_shape({self._types(positions)})", message)

    def same_ranks(self, _: Record) -> None:
        self._at_least_one(self.operands)
        positions = [*self.operands, *self.results]
        message = "operands and results don't have matching ranks"
        self._shapes(positions, f"same_rank({self._types(positions)})", message)

    def elementwise(self, _: Record) -> None:
        self.marks.add("Elementwise")
        positions = [*self.operands, *self.results]
        has_both = len({x.role for x in positions if x.variadicity == "single"}) == 2
        is_implied = has_both and self.relations.are_equal(positions)
        if not is_implied and self._may_be(_SHAPED_KINDS, positions):
            lists = f"{self._types(self.operands)}, {self._types(self.results)}"
            rule = f"elementwise({lists})"
            self.relations.rule(self._unless_equal(positions, rule) if has_both else f"ods.{rule}")

    def broadcastable(self, _: Record) -> None:
        lists = f"{self._types(self.operands)}, {self._types(self.results)}"
        self.relations.rule(f"ods.broadcastable({lists})")

    def float_results(self, _: Record) -> None:
        rule = f"all(isa(ods.scalar(item), 'float') for item in {self._types(self.results)})"
        self.relations.rule(rule, "requires a floating point type")

    def no_region_arguments(self, _: Record) -> None:
        self.has_region_arguments = False

    def _operations(self, trait: Record) -> list[str]:
        """Those that a trait's template names."""
        listed = trait.text("trait").partition("<")[2].rpartition(">")[0].split(",")
        namespace = self.operation.text("cppNamespace")
        found = [look_up(each, namespace, self.scope.classes.operations) for each in listed]
        if None in found:
            raise Untranslatable
        return list(filter(None, found))

    def has_parent(self, trait: Record) -> None:
        if self.parents:
            raise Untranslatable
        self.parents = self._operations(trait)

    def implicit_terminator(self, trait: Record) -> None:
        [self.terminator] = self._operations(trait)

    def type_inference(self, _: Record) -> None:
        if self.anchor is None:
            self.checks.append("type inference")

    def region_kinds(self, _: Record) -> None:
        """Graph regions allow more, so where C++ decides they are assumed."""
        kinds = set(re.findall(r"RegionKind::(\w+)", self.cpp))
        if kinds != {"SSACFG"}:
            self.ours.add("graph_region")
        if len(kinds) != 1 and "HasOnlyGraphRegion" not in self.names:
            raise Untranslatable

    def symbol(self, trait: Record) -> None:
        self.ours.add("symbol")
        is_external = r"isDeclaration\(\)\s*\{\s*return (isExternal\(\)|get\w+\(\)\.empty\(\));"
        if re.search(is_external, self.cpp) is None:
            self.ours.add("public_declarations")
            if self._overrides(trait, "isDeclaration"):
                raise Untranslatable
        if self.results:
            self.relations.rule("len(self.results) == 0", "symbols must not have results")

    def function(self, trait: Record) -> None:
        attributes = {x.name: x for x in self.relations.positions if x.role == "attribute"}
        signature = attributes.get("function_type")
        if signature is None or self.relations.kinds(signature) != frozenset(FunctionType.KINDS):
            raise Untranslatable
        self.ours.add("function_like")
        lists = ", ".join(x if x in attributes else "None" for x in ("arg_attrs", "res_attrs"))
        if self._overrides(trait, "verifyBody"):
            raise Untranslatable
        self.relations.rule(f"ods.function(self, function_type, {lists})")
        if self._overrides(trait, "verifyType"):
            raise Untranslatable

    def effects(self) -> tuple[Effect, ...] | None:
        """None if C++ says what they are, or nothing does."""
        if any(
            name_of_trait(x) == "MemoryEffectOpInterface" and x.is_a("Interface")
            for x in self.declared
        ):
            return None
        lists = [x for x in self.declared if x.is_a("SideEffectsTraitBase") and _is_memory(x)]
        found = [(effect, None) for each in lists for effect in each.each("effects")]
        on_positions = [(x, p.name) for p in self.relations.positions for x in p.decorators]
        targets: dict[str, list[str] | None] = {}
        for effect, on in (*on_positions, *found):
            if _is_memory(effect):
                kind = _EFFECTS[effect.text("effect").rpartition("::")[2]]
                names = targets.setdefault(kind, [])
                targets[kind] = None if on is None or names is None else [*names, on]
        return effects_of(targets) if lists or targets else None

    def default_dialect(self) -> str | None:
        """Where C++ outside the record gives it, it is nearly always the operation's own."""
        if found := re.search(r'getDefaultDialect\(\)\s*\{\s*return "(\w+)";', self.cpp):
            return found[1]
        is_given = any(self._overrides(x, "getDefaultDialect") for x in self.declared)
        return self.scope.name if is_given else None


def _is_memory(record: Record) -> bool:
    return record.text("baseEffectName").endswith("MemoryEffects::Effect")


def _turn(trait: Record) -> int:
    if trait.is_a("PredTrait"):
        return 1
    return {"SameTypeOperands": 0, "SameOperandsAndResultType": 2}.get(name_of_trait(trait), 3)


_READERS: dict[str, Callable[[Traits, Record], None]] = {
    "Elementwise": Traits.elementwise,
    "FunctionOpInterface": Traits.function,
    "HasParent": Traits.has_parent,
    "InferTypeOpInterface": Traits.type_inference,
    "NoRegionArguments": Traits.no_region_arguments,
    "RegionKindInterface": Traits.region_kinds,
    "ResultsAreFloatLike": Traits.float_results,
    "ResultsBroadcastableShape": Traits.broadcastable,
    "SameOperandsAndResultElementType": Traits.same_elements,
    "SameOperandsAndResultRank": Traits.same_ranks,
    "SameOperandsAndResultShape": Traits.same_shapes,
    "SameOperandsAndResultType": Traits.same_types,
    "SameOperandsElementType": Traits.same_elements,
    "SameOperandsShape": Traits.same_shapes,
    "SameTypeOperands": Traits.same_operand_types,
    "SingleBlockImplicitTerminator": Traits.implicit_terminator,
    "SymbolOpInterface": Traits.symbol,
}
