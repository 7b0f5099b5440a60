"""A formula as linear arithmetic on the integers, in which every width is a variable.

A value of width w is an integer from 0 to below 2H, where H stands for 2^(w-1) but may be any
positive integer. What is not linear is an uninterpreted function, with some facts that hold at
every width. So "unsat" holds at every width, and "sat" means nothing.
"""

from __future__ import annotations

import math
from itertools import permutations

from irdlvm.prove.widths.unknown import (
    Width,
    greatest,
    least,
    least_gap,
    signed_number,
    unsigned_number,
)
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import TRUE, Term, in_order

MAX_EXPONENT = 256  # A bound of more bits is weakened or left out.
PRODUCTS = (Kind.MUL, Kind.UDIV, Kind.UREM, Kind.SDIV, Kind.SREM)
_CONNECTIVES = {Kind.NOT: "not", Kind.AND: "and", Kind.OR: "or", Kind.ITE: "ite"}


def script(formula: Term, with_products: bool = False) -> str:
    """SMT-LIB that is satisfiable if the formula is, at any widths.

    `with_products` also says what products and quotients are, which is no longer linear.
    """
    encoder = _Encoder()
    for term in in_order([formula]):
        encoder.define(term)
        if with_products and term.kind in PRODUCTS:
            encoder.multiply(term)
    encoder.relate_widths()
    return "\n".join([*encoder.lines, f"(assert {encoder.names[formula]})", ""])


def _sort(term: Term) -> str:
    return "Int" if term.sort.width else "Bool"


def _is_remainder(rest: str, dividend: str, divisor: str) -> str:
    """It is less than the divisor, and lies between zero and the dividend."""
    between = f"(or (<= 0 {rest} {dividend}) (<= {dividend} {rest} 0))"
    return f"(and (< (abs {rest}) (abs {divisor})) {between})"


class _Encoder:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.names: dict[Term, str] = {}
        self._widths: dict[Width | int, int] = {}
        self._factors: list[tuple[str, str]] = []
        self._signs: dict[str, str] = {}
        self._functions: dict[tuple[object, ...], str] = {}

    def _assume(self, *facts: str) -> None:
        self.lines += [f"(assert {fact})" for fact in facts]

    def _half(self, term: Term) -> str:
        """2^(w-1), where w is the term's width. The variable for w has the same number."""
        width = term.sort.width
        if width not in self._widths:
            number = self._widths[width] = len(self._widths)
            half, own = f"h{number}", f"w{number}"
            self.lines += [f"(declare-const {half} Int)", f"(declare-const {own} Int)"]
            low, high = least(width), greatest(width)
            self._assume(f"(<= {1 << min(low - 1, MAX_EXPONENT)} {half})")
            self._assume(f"(<= {low} {own} {half})")
            if high <= MAX_EXPONENT:
                self._assume(f"(<= {half} {1 << int(high) - 1})", f"(<= {own} {high})")
        return f"h{self._widths[width]}"

    def _size(self, term: Term) -> str:
        return f"(* 2 {self._half(term)})"

    def relate_widths(self) -> None:
        for (below, i), (above, j) in permutations(self._widths.items(), 2):
            gap = least_gap(below, above)
            if gap >= 0 and math.isfinite(gap):
                is_exact = gap == -least_gap(above, below) and gap <= MAX_EXPONENT
                relation, steps = "=" if is_exact else ">=", min(int(gap), MAX_EXPONENT)
                self._assume(f"({relation} h{j} (* {1 << steps} h{i}))")
                self._assume(f"({relation} w{j} (+ {steps} w{i}))")

    def define(self, term: Term) -> None:
        name = self.names[term] = f"t{len(self.names)}"
        self.lines.append(f"(declare-const {name} {_sort(term)})")
        if (value := self._exact(term)) is None:
            value = self._call(term.kind, term, *(self.names[x] for x in term.operands))
            if not term.sort.is_float:
                self._assume(*self._facts(term))
        self._assume(f"(= {name} {value})")
        if term.sort.width and not term.sort.is_float:
            self._assume(f"(<= 0 {name})", f"(< {name} {self._size(term)})")

    def multiply(self, term: Term) -> None:
        """A product is exact unless it overflows, and a quotient leaves a small remainder."""
        first, last = term.operands
        a, b, half = self.names[first], self.names[last], self._half(term)
        x, y = self._signed(first), self._signed(last)
        if term.kind is Kind.MUL:
            plain, signed = f"(* {a} {b})", f"(* {x} {y})"
            for product, result, fits, extension in (
                (plain, self.names[term], f"(< {plain} (* 2 {half}))", Kind.ZEXT),
                (signed, self._signed(term), f"(<= (- {half}) {signed} (- {half} 1))", Kind.SEXT),
            ):
                has_room = all(
                    each.kind is extension
                    and least_gap(2 * each.operands[0].sort.width, term.sort.width) >= 0
                    for each in term.operands
                )
                self._assume(f"(=> {'true' if has_room else fits} (= {result} {product}))")
            self._factors += [(a, b), (x, y)]
            return
        is_signed = term.kind in (Kind.SDIV, Kind.SREM)
        kinds = (Kind.SDIV, Kind.SREM) if is_signed else (Kind.UDIV, Kind.UREM)
        whole, rest = (self._call(kind, term, a, b) for kind in kinds)
        is_defined = f"(> {b} 0)"
        if is_signed:
            is_defined = f"(and {is_defined} (not (and (= {a} {half}) (= {y} (- 1)))))"
            a, b, whole, rest = x, y, self._as_signed(whole, term), self._as_signed(rest, term)
        facts = [f"(= {a} (+ (* {whole} {b}) {rest}))", _is_remainder(rest, a, b)]
        # The solver is slow to see that dividing a product by one factor leaves the other.
        for p, q in self._factors:
            for one, other in ((p, q), (q, p)):
                is_factor = f"(and (= {a} (* {p} {q})) (= {b} {one}))"
                facts.append(f"(=> {is_factor} (and (= {whole} {other}) (= {rest} 0)))")
        self._assume(f"(=> {is_defined} (and {' '.join(facts)}))")

    def _call(self, kind: Kind, term: Term, *arguments: str) -> str:
        """The uninterpreted function for this kind, at the sorts that the term has."""
        if not arguments:
            return self.names[term]
        sorts = () if kind is Kind.FROM_SIGNED else (x.sort for x in term.operands)
        key = (kind, term.mode, term.function, term.sort, *sorts)
        if key not in self._functions:
            name = self._functions[key] = f"f{len(self._functions)}"
            inputs = " ".join(map(_sort, term.operands))
            self.lines.append(f"(declare-fun {name} ({inputs}) {_sort(term)})")
        return f"({self._functions[key]} {' '.join(arguments)})"

    def _signed(self, term: Term) -> str:
        return self._as_signed(self.names[term], term)

    def _as_signed(self, bits: str, like: Term) -> str:
        """It has a name of its own, so that a product of two is not split into cases."""
        if bits not in self._signs:
            name = self._signs[bits] = f"s{len(self._signs)}"
            value = f"(ite (< {bits} {self._half(like)}) {bits} (- {bits} {self._size(like)}))"
            self.lines.append(f"(declare-const {name} Int)")
            self._assume(f"(= {name} {value})")
        return self._signs[bits]

    def _leaf(self, term: Term) -> str | None:
        if not term.sort.width:
            return None if term.value is None else "true" if term is TRUE else "false"
        if term.kind is Kind.SIGN_BIT:
            return self._half(term)
        if term.kind is Kind.WIDTH:
            self._half(term)
            return f"w{self._widths[term.sort.width]}"
        if (value := unsigned_number(term)) is not None:
            return str(value)
        number = signed_number(term)
        if number is not None and number < 0 and (~number).bit_length() <= least(term.sort.width):
            return f"(- {self._size(term)} {-number})"
        return None

    def _exact(self, term: Term) -> str | None:
        if not term.operands:
            return self._leaf(term)
        names = [self.names[operand] for operand in term.operands]
        if term.kind in _CONNECTIVES:
            return f"({_CONNECTIVES[term.kind]} {' '.join(names)})"
        first, last, a, b = term.operands[0], term.operands[-1], names[0], names[-1]
        known = unsigned_number(last)
        match term.kind:
            case Kind.EQ:
                return f"(= {a} {b})"
            case Kind.SAME:
                return f"(or (= {a} {b}) {self._call(Kind.SAME, term, a, b)})"
            case Kind.ULT:
                return f"(< {a} {b})"
            case Kind.SLT:
                return f"(< {self._signed(first)} {self._signed(last)})"
            case Kind.ADD:
                size = self._size(term)
                return f"(- (+ {a} {b}) (ite (< (+ {a} {b}) {size}) 0 {size}))"
            case Kind.SUB:
                return f"(+ (- {a} {b}) (ite (< {a} {b}) {self._size(term)} 0))"
            case Kind.ZEXT:
                return a
            case Kind.SEXT:
                signed = self._signed(first)
                return f"(+ {signed} (ite (< {signed} 0) {self._size(term)} 0))"
            case Kind.FROM_SIGNED | Kind.FROM_UNSIGNED:  # One function of the number serves all.
                number = self._signed(first) if term.kind is Kind.FROM_SIGNED else a
                return self._call(Kind.FROM_SIGNED, term, number)
            case Kind.BITAND:
                return self._common_bits(term, a, b)
            case Kind.BITOR | Kind.BITXOR:
                times = 1 if term.kind is Kind.BITOR else 2
                return f"(- (+ {a} {b}) (* {times} {self._common_bits(term, a, b)}))"
            case Kind.UDIV | Kind.UREM if known:
                return f"({'div' if term.kind is Kind.UDIV else 'mod'} {a} {known})"
            case Kind.LSHR if known is not None and known <= MAX_EXPONENT:
                return f"(div {a} {1 << known})"
        return None

    def _common_bits(self, term: Term, a: str, b: str) -> str:
        both, half = self._call(Kind.BITAND, term, a, b), self._half(term)
        self._assume(
            f"(= {both} {self._call(Kind.BITAND, term, b, a)})",
            f"(and (<= 0 {both} {a}) (<= {both} {b}) (< (- (+ {a} {b}) {both}) (* 2 {half})))",
            f"(=> (= {a} {b}) (= {both} {a}))",
            f"(= (>= {both} {half}) (and (>= {a} {half}) (>= {b} {half})))",
        )
        return both

    def _facts(self, term: Term) -> list[str]:
        if not (term.operands and term.sort.width):
            return []
        first, size = term.operands[0], self._size(term)
        a, b, result = (self.names[each] for each in (first, term.operands[-1], term))
        cases: dict[str, str] = {}  # The result, under each of some conditions.
        facts = []
        once = f"(and (<= {b} {a}) (< {a} (* 2 {b})))"
        if term.kind in (Kind.SDIV, Kind.SREM):
            x, y = map(self._signed, term.operands)
            is_less = f"(< (abs {x}) (abs {y}))"
        match term.kind:
            case Kind.MUL:
                facts = [f"(= {result} {self._call(Kind.MUL, term, b, a)})"]
                for x, y in ((a, b), (b, a)):
                    cases |= {f"(= {y} 0)": "0", f"(= {y} 1)": x}
                    cases[f"(and (> {x} 0) (= {y} (- {size} 1)))"] = f"(- {size} {x})"
            case Kind.UDIV:
                facts = [f"(=> (> {b} 0) (<= {result} {a}))"]
                cases = {f"(= {b} 1)": a, f"(< {a} {b})": "0", once: "1"}
            case Kind.UREM:
                facts = [f"(=> (> {b} 0) (< {result} {b}))", f"(<= {result} {a})"]
                cases = {f"(< {a} {b})": a, once: f"(- {a} {b})"}
            case Kind.SDIV:
                cases = {f"(= {b} 1)": a, is_less: "0"}
            case Kind.SREM:
                facts = [f"(=> (> {b} 0) {_is_remainder(self._signed(term), x, y)})"]
                cases = {is_less: a}
            case Kind.SHL | Kind.LSHR | Kind.ASHR:
                facts = [f"(<= {result} {a})"] if term.kind is Kind.LSHR else []
                cases = {f"(= {b} 0)": a, f"(= {a} 0)": "0"}
            case Kind.TRUNC:
                top = f"(- {self._size(first)} {size})"
                cases = {
                    f"(< {a} {size})": a,
                    f"(and (<= {size} {a}) (< {a} (* 2 {size})))": f"(- {a} {size})",
                    f"(>= {a} {top})": f"(- {a} {top})",
                }
        return facts + [f"(=> {when} (= {result} {then}))" for when, then in cases.items()]
