"""What an operation demands across its positions: shared values where those say it, else rules."""

from __future__ import annotations

import ast
import keyword
from collections import defaultdict
from collections.abc import Iterable, Sequence

from irdlvm.cpp import terms
from irdlvm.cpp.classes import Kind
from irdlvm.cpp.constraints import constant, kinds_of, path_of
from irdlvm.cpp.parsing import Untranslatable
from irdlvm.cpp.terms import SELF, Term
from irdlvm.cpp.translating import Value, getter
from irdlvm.ir import I64, Attribute, IntegerType
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import Rule
from irdlvm.irdl.named import copies
from irdlvm.ods.conditions import uses_shape
from irdlvm.ods.defaults import number_type
from irdlvm.ods.positions import Position
from irdlvm.ods.scope import DialectScope

_RESERVED = ("self", "ods", "DYNAMIC", "DYNAMIC_STRIDE")
_Demands = list[tuple[Position, c.Constraint]]


def in_rules(name: str) -> str:
    """How a rule names a position."""
    is_plain = name.isidentifier() and not keyword.iskeyword(name) and name not in _RESERVED
    return name if is_plain and name.rstrip("_") != "item" else f"own({name!r})"


class Relations:
    def __init__(self, positions: Sequence[Position], scope: DialectScope) -> None:
        self.scope = scope
        self.positions = positions
        self.operands = [x for x in positions if x.role == "operand"]
        self.results = [x for x in positions if x.role == "result"]
        self.rules: list[Rule] = []
        self._by_variable = {ast.unparse(x.variable): x for x in positions}
        self._conditions = {x: [x.condition] for x in positions}
        self._shared: dict[Position, list[c.Constraint]] = defaultdict(list)
        self._equals = {x: [x] for x in positions}  # Those that have one type share a list.
        self._uniform: set[Position] = set()  # Groups whose own values all have one type.
        self._equal_lists: set[Position] = set()  # Variadic groups whose types are equal in pairs.
        self._tie_messages: dict[Position, str] = {}
        self._parts: dict[str, c.Constraint] = {}  # The value for each part that is compared.

    def kinds(self, position: Position) -> frozenset[str] | None:
        return kinds_of(self.scope.constraint(position.condition))

    def has_own_shapes(self, positions: Iterable[Position]) -> bool:
        """Whether a dialect's `ShapedType` is expected, whose shape only C++ knows."""
        return any(self.scope.classes.shaped & (self.kinds(x) or set()) for x in positions)

    def are_equal(self, positions: Sequence[Position]) -> bool:
        return self._uniform.issuperset(positions) and set(positions) <= {
            *self._equals[positions[0]]
        }

    def one_of_each_type(self, positions: Sequence[Position]) -> list[Position]:
        return list({self._equals[x][0]: x for x in reversed(positions)}.values())[::-1]

    def tie(self, positions: Sequence[Position], message: str | None) -> None:
        """All their values have one type."""
        merged = list(dict.fromkeys(x for each in positions for x in self._equals[each]))
        if self._equal_lists.intersection(merged):
            raise Untranslatable
        self._equals |= dict.fromkeys(merged, merged)
        self._uniform.update(merged)
        if message:
            self._tie_messages.setdefault(positions[0], message)

    def tie_elements(self, positions: Sequence[Position], message: str) -> None:
        """One of them must be single, since a list alone binds nothing outside itself."""
        element = c.Any()
        element.name, element.message = "%element_type", message
        for equals in {tuple(self._equals[position]): None for position in positions}:
            self._shared[equals[0]].append(c.Projection("element", element))

    def demand(self, position: Position, constraint: c.Constraint) -> None:
        self._shared[position].append(constraint)

    def rule(self, text: str, message: str | None = None) -> None:
        self.rules.append(Rule(text, message and message.replace("{", "{{").replace("}", "}}")))

    def infer(self, position: Position, value: Term, is_checked: bool = False) -> None:
        self.rules.append(Rule(self.spell(value), infers=position.name, is_checked=is_checked))

    def spell(self, term: Term) -> str:
        names = {name: terms.read(in_rules(x.name)) for name, x in self._by_variable.items()}
        return terms.spell(terms.substitute(self._with_typed_parameters(term), names))

    def _with_typed_parameters(self, term: Term) -> Term:
        """A rule would make an `i64` of each number that it builds a type from."""
        term = terms.map_children(term, self._with_typed_parameters)
        match term:
            case ast.Call(
                func=ast.Name(id="build"), args=[ast.Constant(value=str() as kind) as name, *given]
            ) if not kind[1:].startswith("builtin."):
                definition = self.scope.types.get(kind) or self.scope.writable(kind)
                if definition is None or len(definition.parameters) != len(given):
                    raise Untranslatable
                return ast.Call(term.func, [name, *map(_typed, given, definition.roots)], [])
        return term

    def names(self) -> dict[str, Value]:
        """All that the C++ of a trait may call a position."""
        names = {}
        for position in self.positions:
            value = names[f"${position.name}"] = self._value(position)
            if position.role != "attribute":
                names[f"{getter(position.name)}()"] = value
            elif position.variadicity == "single":
                names[f"{getter(position.name)}Attr()"] = value
                if position.record.text("returnType").endswith("_t"):
                    names[f"{getter(position.name)}()"] = Value(terms.fill("int(x)", x=value.term))
        for role, groups in (("Operand", self.operands), ("Result", self.results)):
            count = terms.read(f"len(self.{role.lower()}s)")
            for index, group in enumerate(groups):
                if group.variadicity != "single":
                    break
                names[f"get{role}({index})"] = self._value(group)
            else:
                count = ast.Constant(len(groups))
            names[f"getNum{role}s()"] = Value(count)
        return names

    def _value(self, position: Position) -> Value:
        if position.role != "attribute":
            return Value(position.variable, "ValueRange" if _is_list(position) else "Value")
        owner = self.scope.translator.class_of(position.record.text("storageType"))
        is_plain = owner == Kind("") or owner == "Attribute"
        return Value(position.variable, "TypedAttr" if is_plain else owner)

    def require(self, condition: Term, message: str | None, infers: str | None = None) -> None:
        """Raises `Untranslatable` for a condition that can be neither a constraint nor a rule."""
        if uses_shape(condition) and self.has_own_shapes(self._mentioned(condition)):
            raise Untranslatable
        left = [x for x in _without_mirrors(condition) if not self._constrain(x, message)]
        for shared in self._parts.values():  # Each one does nothing but tie.
            shared.message = shared.message or message
        if not left:
            return
        target = self._by_variable.get(f"${infers}")
        match self._unguarded(left[0]):
            case ast.Compare(left=value, ops=[ast.Eq()], comparators=[ast.Name() as name]) if (
                len(left) == 1 and target and target.role != "attribute"
            ):
                if self._by_variable.get(name.id) is target:
                    is_checked = all(x.variadicity != "optional" for x in self._mentioned(left[0]))
                    self.infer(target, value, is_checked)
                    if is_checked:
                        return
        self.rule(self.spell(terms.all_of(left)), message)

    def _mentioned(self, term: Term) -> list[Position]:
        names = terms.names_in(term)
        return [position for name, position in self._by_variable.items() if name in names]

    def _unguarded(self, term: Term) -> Term:
        """Without `x == None or`, where a constraint on an absent `x` imposes nothing anyway."""
        *guards, last = terms.disjuncts(term)
        for guard in guards:
            match guard:
                case ast.Compare(
                    left=ast.Name(id=name), ops=[ast.Eq()], comparators=[ast.Constant(value=None)]
                ) if name in self._by_variable and (
                    name in terms.names_in(last) or self._by_variable[name].variadicity == "single"
                ):
                    continue
            return term
        return last

    def _constrain(self, term: Term, message: str | None) -> bool:
        """State it with constraints, if they can."""
        if isinstance(term, ast.Constant) and term.value:
            return True
        term = self._unguarded(term)
        mentioned = self._mentioned(term)
        tests_absence = any(isinstance(x, ast.Constant) and x.value is None for x in ast.walk(term))
        if tests_absence or SELF.id in terms.names_in(term):
            return False
        if len(mentioned) == 1 and not _is_list(mentioned[0]):
            about = terms.substitute(term, {ast.unparse(mentioned[0].variable): SELF})
            self.scope.constraint(about)
            self._conditions[mentioned[0]].append(about)
            return True
        match term:
            case ast.Compare(left=left, ops=[ast.Eq()], comparators=[right]):
                return self._equate(left, right, mentioned, message)
        return False

    def _equate(
        self, left: Term, right: Term, mentioned: Sequence[Position], message: str | None
    ) -> bool:
        are_groups = isinstance(left, ast.Name) and isinstance(right, ast.Name)
        if are_groups and all(map(_is_list, mentioned)):
            return self._tie_lists(mentioned)
        if any(map(_is_list, mentioned)):
            return False
        if are_groups and all(x.role != "attribute" for x in mentioned):
            self.tie(mentioned, message)
            return True
        for made, part in ((left, right), (right, left)):
            demands: _Demands = []
            parts = dict(self._parts)
            if (path := path_of(part)) and (pattern := self._pattern(made, demands, parts)):
                self._parts = parts
                for position, demand in (
                    *demands,
                    (self._by_variable[path.root], path.wrap(pattern)),
                ):
                    self._shared[position].append(demand)
                if pattern in parts.values():
                    self._parts.setdefault(terms.key(part), pattern)
                return True
        return False

    def _tie_lists(self, groups: Sequence[Position]) -> bool:
        if any(len(self._equals[x]) > 1 and x not in self._equal_lists for x in groups):
            return False
        merged = list(dict.fromkeys(x for each in groups for x in self._equals[each]))
        self._equals |= dict.fromkeys(merged, merged)
        self._equal_lists.update(merged)
        return True

    def _pattern(
        self, term: Term, demands: _Demands, parts: dict[str, c.Constraint]
    ) -> c.Constraint | None:
        """A constraint that only the value of the term meets, once the demands are made too."""
        if (value := constant(term)) is not None:
            return c.Is(value)
        if path := path_of(term):
            key = terms.key(term)
            if key not in parts:
                parts[key] = c.Any()
                parts[key].name = "%same"
                demands.append((self._by_variable[path.root], path.wrap(parts[key])))
            return parts[key]
        match term:
            case ast.Call(
                func=ast.Name(id="build"), args=[ast.Constant(value=str() as kind), *rest]
            ):
                inputs = [self._pattern(each, demands, parts) for each in rest]
                return c.Parametric(kind, filter(None, inputs)) if all(inputs) else None
            case ast.Call(func=ast.Name(id="with_element"), args=[shaped, element]):
                path, inner = path_of(shaped), self._pattern(element, demands, parts)
                if path and inner:
                    shape = c.Any()
                    shape.name = "%same_shape"
                    position = self._by_variable[path.root]
                    demands.append((position, path.wrap(c.Projection("shape", shape))))
                    return c.AllOf([c.Projection("shape", shape), c.Projection("element", inner)])
        return None

    def constraints(self) -> dict[str, c.Constraint]:
        """The constraint of each position, once all is stated."""
        made: dict[str, c.Constraint] = {}
        for position in self.positions:
            if position.name not in made:
                equals = self._equals[position]
                made |= dict.fromkeys((x.name for x in equals), self._constraint(equals))
        # A constant ties nothing, so one line will do for all its uses.
        first: dict[Attribute, c.Constraint] = {}
        constants = [x for x in c.reachable(made.values()) if isinstance(x, c.Is) and not x.use]
        merged = copies(made.values(), {x: first.setdefault(x.value, x) for x in constants})
        return {x.name: merged[made[x.name]] for x in self.positions}

    def _constraint(self, equals: Sequence[Position]) -> c.Constraint:
        plain = self.scope.constraint(terms.all_of(x for p in equals for x in self._conditions[p]))
        shared = [demand for position in equals for demand in self._shared[position]]
        parts = shared if shared and isinstance(plain, c.Any) else [plain, *shared]
        one = parts[0] if len(parts) == 1 else c.AllOf(parts)
        if not isinstance(one, c.Is):
            messages = (text for x, text in self._tie_messages.items() if x in equals)
            one.tie_message = next(messages, None)
        if equals[0] in self._equal_lists:
            return c.Sequence(one)
        is_uniform = equals[0] in self._uniform or self.is_one_type(one)
        return c.Each(one) if _is_list(equals[0]) and not is_uniform else one

    def is_one_type(self, constraint: c.Constraint) -> bool:
        if isinstance(constraint, c.Base):
            return self.scope.conditions.kinds.get(constraint.kind) == Kind(constraint.kind)
        return isinstance(constraint, c.Is)


def _without_mirrors(condition: Term) -> list[Term]:
    """Its conjuncts. ODS says that two things match as `a == b && b == a`."""
    kept: dict[frozenset[str], Term] = {}
    for term in terms.conjuncts(condition):
        sides = [term]
        if isinstance(term, ast.Compare) and isinstance(term.ops[0], ast.Eq):
            sides = [term.left, *term.comparators]
        kept.setdefault(frozenset(map(terms.key, sides)), term)
    return list(kept.values())


def _is_list(position: Position) -> bool:
    return position.variadicity == "variadic"


def _typed(value: Term, constraint: c.Constraint) -> Term:
    type_ = number_type(constraint)
    if not isinstance(type_, IntegerType) or type_ is I64 or isinstance(value, terms.Parameter):
        return value
    return terms.fill(f"integer_attribute(x, T('{type_}'))", x=value)
