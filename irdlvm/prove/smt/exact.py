"""Terms as SMT-LIB text: the exact encoding, and the base of the others.

Every name in a script is made here, so none of a user's text is in one.
"""

from __future__ import annotations

import math
import time
from collections.abc import Sequence

from irdlvm.prove.smt.abstraction import is_hard, with_lemmas
from irdlvm.prove.smt.arrays import Reads, TooManyReads
from irdlvm.prove.smt.formats import as_bits, standardise
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import Term, in_order, variables_of
from irdlvm.terms.primitives import BOOL, Sort

_NAMES = {
    Kind.NOT: "not",
    Kind.AND: "and",
    Kind.OR: "or",
    Kind.ITE: "ite",
    Kind.EQ: "=",
    Kind.ADD: "bvadd",
    Kind.SUB: "bvsub",
    Kind.MUL: "bvmul",
    Kind.UDIV: "bvudiv",
    Kind.SDIV: "bvsdiv",
    Kind.UREM: "bvurem",
    Kind.SREM: "bvsrem",
    Kind.BITAND: "bvand",
    Kind.BITOR: "bvor",
    Kind.BITXOR: "bvxor",
    Kind.SHL: "bvshl",
    Kind.LSHR: "bvlshr",
    Kind.ASHR: "bvashr",
    Kind.ULT: "bvult",
    Kind.SLT: "bvslt",
    Kind.ZEXT: "(_ zero_extend {growth})",
    Kind.SEXT: "(_ sign_extend {growth})",
    Kind.TRUNC: "(_ extract {top} 0)",
    Kind.FADD: "fp.add RNE",
    Kind.FMUL: "fp.mul RNE",
    Kind.FDIV: "fp.div RNE",
    Kind.FSQRT: "fp.sqrt RNE",
    Kind.FMA: "fp.fma RNE",
    Kind.FNEG: "fp.neg",
    Kind.FABS: "fp.abs",
    Kind.FROUND: "fp.roundToIntegral {mode}",
    Kind.FCONVERT: "(_ to_fp {format}) {mode}",
    Kind.FROM_BITS: "(_ to_fp {format})",
    Kind.FROM_SIGNED: "(_ to_fp {format}) RNE",
    Kind.FROM_UNSIGNED: "(_ to_fp_unsigned {format}) RNE",
    Kind.TO_SIGNED: "(_ fp.to_sbv {width}) RTZ",
    Kind.TO_UNSIGNED: "(_ fp.to_ubv {width}) RTZ",
    Kind.SAME: "=",
    Kind.FLT: "fp.lt",
    Kind.FEQ: "fp.eq",
    Kind.IS_NAN: "fp.isNaN",
    Kind.IS_INFINITE: "fp.isInfinite",
    Kind.IS_ZERO: "fp.isZero",
    Kind.IS_NORMAL: "fp.isNormal",
    Kind.IS_NEGATIVE: "fp.isNegative",
}

# Z3's remainder takes a bit for each exponent that the format has.
_MAX_REMAINDER_EXPONENT = 11


class Inexpressible(Exception):
    """An encoding has no way to say a term, or no time to."""


def sort_text(sort: Sort) -> str:
    if sort.is_float:
        return f"(_ FloatingPoint {_format(sort)})"
    return f"(_ BitVec {sort.width})" if sort.width else "Bool"


def _format(sort: Sort) -> str:
    return f"{sort.format.exponent_width} {sort.format.precision}" if sort.is_float else ""


class Encoding:
    """Bit-vectors and IEEE floats, exactly. `for_all` lists variables to quantify universally."""

    has_models = True  # Whether one is likely enough to be a counterexample to try it.

    def __init__(self, for_all: Sequence[Term] = ()) -> None:
        self.for_all = [as_bits(variable) for variable in for_all]
        self.declarations: list[str] = []
        self.facts: list[str] = []
        self.reads = Reads()
        self.names: dict[Term, str] = {}
        self._bindings: dict[str, str] = {}
        self._functions: dict[tuple[str, ...], str] = {}

    def script(self, formula: Term, deadline: float = math.inf) -> str:
        """A script that is satisfiable if the formula is."""
        if time.monotonic() > deadline:
            raise Inexpressible
        try:
            formula = self.prepare(self.reads.without(formula, deadline))
        except TooManyReads:
            raise Inexpressible from None
        # A cell whose index depends on a quantified variable would have to be a function of it.
        indices = (term for read in self.reads.reads for term in read.indices)
        if self.for_all and not set(self.for_all).isdisjoint(map(as_bits, variables_of(indices))):
            raise Inexpressible
        for term in in_order([formula]):
            if time.monotonic() > deadline:
                raise Inexpressible
            self.names[term] = self.bind(self.encode(term, [self.names[o] for o in term.operands]))
        # Nested lets keep the text linear in the size of the graph.
        lets = [f"(let (({name} {text}))" for text, name in self._bindings.items()]
        claim = f"(and true {' '.join(self.facts)} {self.names[formula]})"
        body = "\n".join([*lets, claim]) + ")" * len(lets)
        if self.for_all:
            bound = " ".join(f"({v.name} {sort_text(v.sort)})" for v in self.for_all)
            body = f"(forall ({bound})\n{body})"
        return "\n".join([*self.declarations, f"(assert\n{body})", ""])

    def prepare(self, formula: Term) -> Term:
        """The formula in the terms that `encode` takes."""
        return standardise(formula)

    def bind(self, text: str) -> str:
        if not text.startswith("("):
            return text
        return self._bindings.setdefault(text, f"t{len(self._bindings)}")

    def declare(self, sort: str, name: str = "") -> str:
        name = name or f"fresh{len(self.declarations)}"
        self.declarations.append(f"(declare-const {name} {sort})")
        return name

    def call(self, label: str, sort: str, operands: Sequence[tuple[str, str]]) -> str:
        """An uninterpreted function of (text, sort) operands."""
        sorts = [operand_sort for _, operand_sort in operands]
        key = (label, sort, *sorts)
        if key not in self._functions:
            name = self._functions[key] = f"f{len(self._functions)}"
            self.declarations.append(f"(declare-fun {name} ({' '.join(sorts)}) {sort}) ; {label}")
        return f"({self._functions[key]} {' '.join(text for text, _ in operands)})"

    def uninterpreted(self, term: Term, operands: Sequence[str]) -> str:
        sorts = (sort_text(operand.sort) for operand in term.operands)
        typed = list(zip(operands, sorts, strict=True))
        return self.call(str(term.function or term.kind), sort_text(term.sort), typed)

    def encode(self, term: Term, operands: Sequence[str]) -> str:
        kind, sort = term.kind, term.sort
        if kind is Kind.VARIABLE:
            free = term not in self.for_all
            return self.declare(sort_text(sort), term.name) if free else term.name
        if kind is Kind.CONSTANT:
            if sort == BOOL:
                return "true" if term.value else "false"
            bits = f"(_ bv{term.value} {sort.width})"
            return f"((_ to_fp {_format(sort)}) {bits})" if sort.is_float else bits
        if kind is Kind.APPLY:
            return self.uninterpreted(term, operands)
        if kind is Kind.IDEAL:
            return operands[0]
        if kind is Kind.TO_BITS:
            return self._bits(term, operands[0])
        if kind is Kind.FMOD:
            if sort.format.exponent_width > _MAX_REMAINDER_EXPONENT:
                return self.uninterpreted(term, operands)
            return self._modulo(*operands)
        name = _NAMES[kind].format(
            growth=sort.width - term.operands[0].sort.width,
            top=sort.width - 1,
            width=sort.width,
            mode=term.mode,
            format=_format(sort),
        )
        return f"({name} {' '.join(operands)})"

    def _bits(self, term: Term, operand: str) -> str:
        if self.for_all:  # The bits may depend on a bound variable, so only Z3's own function does.
            return f"(fp.to_ieee_bv {operand})"
        bits = self.declare(sort_text(term.sort))
        self.facts.append(f"(= ((_ to_fp {_format(term.operands[0].sort)}) {bits}) {operand})")
        return bits

    def _modulo(self, a: str, b: str) -> str:
        """SMT-LIB's remainder rounds the quotient to nearest, and C's towards zero."""
        near = self.bind(f"(fp.rem (fp.abs {a}) (fp.abs {b}))")
        size = f"(ite (fp.isNegative {near}) (fp.add RNE {near} (fp.abs {b})) {near})"
        size = self.bind(f"(fp.abs (ite (fp.isZero {near}) {near} {size}))")
        return f"(ite (fp.isNegative {a}) (fp.neg {size}) {size})"


class AbstractEncoding(Encoding):
    """The hard operations as uninterpreted functions."""

    def prepare(self, formula: Term) -> Term:
        return with_lemmas(super().prepare(formula))

    def encode(self, term: Term, operands: Sequence[str]) -> str:
        if is_hard(term):
            return self.uninterpreted(term, operands)
        return super().encode(term, operands)
