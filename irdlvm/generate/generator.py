"""Whole programs, each confirmed by the verifier."""

from __future__ import annotations

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import islice
from random import Random
from typing import NamedTuple

from irdlvm.context import Context
from irdlvm.diagnostics import DiagnosticError, suggestion
from irdlvm.generate.breaking import Rule, rules_of, witnesses
from irdlvm.generate.catalogue import Catalogue
from irdlvm.generate.filling import Filler, Step, Stock
from irdlvm.generate.sketches import Sketch
from irdlvm.generate.values import Draw, pick
from irdlvm.generate.writing import Writer
from irdlvm.ir import Attribute
from irdlvm.ir.attributes import decode
from irdlvm.irdl.model import Dialect
from irdlvm.printer import Options, printed

OPERATIONS = 20  # In a program, unless told otherwise.
PER_FUNCTION = 20
ANY_RULE = "*"
_ATTEMPTS = 3  # At one function, before it is divided.
_ATTEMPTS_WITH_FILTER = 20


class Program(NamedTuple):
    context: Context
    generic: str  # As it was verified.
    operations: int  # All that it holds.
    breaks: str | None = None  # The name of the one rule that it breaks.

    def text(
        self, generic: bool = False, debug_info: bool = False, local_scope: bool = False
    ) -> str:
        """A broken program is always in generic form, since custom syntax can hide its fault."""
        module = self.context.parse(self.generic, "<generated>", verify=False)
        options = Options(generic or bool(self.breaks), debug_info, local_scope)
        text = self.generic
        if module.is_whole:
            root = module.tree.root_index
            text = decode(printed(module.session, root, module.source, options, ending=b"\n"))
        return f"// Breaks {self.breaks}\n{text}" if self.breaks else text

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Program\n{self}>"


class Generator:
    """Finds valid instances of the operations once, and then makes programs of them quickly."""

    def __init__(
        self,
        context: Context,
        dialects: Iterable[str],
        *,
        operations: Iterable[str] = (),
        without: Iterable[str] = (),
        types: Iterable[Attribute | str] = (),
        examples: Iterable[str | os.PathLike[str]] = (),
        seed: int = 0,
        portable: bool = True,
        keep: Callable[[str], bool] | None = None,
    ) -> None:
        """`operations` and `without` are names, in which `*` matches anything.

        What is `portable` leaves out all that mlir-opt 22 is known to refuse.
        `keep` sees the text of each valid function, and is to prefer some: see `runnable`.
        Raises ValueError for a name that means nothing, or if no operation has an instance.
        """
        for given in (dialects, operations, without, types, examples):
            if isinstance(given, str):
                raise TypeError(f"expected a list, but got the text {given!r}")
        self._context, self._seed, self._keep = context, seed, keep
        chosen = [_dialect(context, name) for name in dict.fromkeys(dialects)]
        paths = [os.fspath(path) for path in examples]
        self._catalogue = Catalogue(context, chosen, _types(context, types), paths, seed, portable)
        known = [each.name for dialect in chosen for each in dialect.operations]
        names = _Names(known, "operation")
        wanted = names.matching(operations) or known
        refused = {*names.matching(without), *self._catalogue.newer}
        self.operations = [x for x in wanted if x not in refused and self._catalogue.instances(x)]
        """The names of the operations that programs are made of."""
        self.missing = {
            x: self._catalogue.reasons[x] for x in wanted if x in self._catalogue.reasons
        }
        """The operations for which no instance was found, each with the reason."""
        self.newer = [x for x in wanted if x in self._catalogue.newer]
        """The operations that are left out because MLIR 22 lacks them."""
        if not self.operations:
            reasons = [f"\n  {name}: {reason}" for name, reason in self.missing.items()]
            reasons += [f"\n  {name}: MLIR 22 lacks it" for name in self.newer]
            raise ValueError(f"there is no operation to generate{''.join(reasons)}")
        self._stock = Stock(self._catalogue, self.operations)
        self._witnesses: dict[str, list[Sketch]] = {}

    def program(
        self,
        number: int = 0,
        ops: int = OPERATIONS,
        breaks: str | None = None,
        per_function: int = PER_FUNCTION,
    ) -> Program:
        """The same arguments give the same program. Each operation is used before any repeats.

        Constants, terminators and functions come on top of `ops`. `breaks` is one of `rules()`,
        or a pattern for some of them.
        """
        if ops < 0 or per_function < 1:
            raise ValueError("'ops' must not be negative, and 'per_function' must be positive")
        random = Random(f"{self._seed} program {number}")
        steps = [Step(name, random.random) for name in islice(self._shuffled(random), ops)]
        return self.program_of(steps, breaks, random.random, per_function)

    def _shuffled(self, random: Random) -> Iterator[str]:
        while True:
            yield from random.sample(self.operations, len(self.operations))

    def program_of(
        self, steps: Sequence[Step], breaks: str | None, draw: Draw, per_function: int
    ) -> Program:
        parts: list[Writer] = []
        for start in range(0, len(steps), per_function):
            self._add_functions(parts, steps[start : start + per_function])
        texts, count = [part.text for part in parts], sum(part.count for part in parts)
        # Each part is valid, but a rule may be about the whole program.
        if len(parts) > 1 and self._catalogue.judge.stop_of_text("".join(texts)):
            texts, count = self._compatible(parts)
        rule = None
        if breaks is not None:
            rule, sketch = self._broken(breaks, draw)
            broken = Writer(self._catalogue.spelling, _next_symbol(parts))
            broken.alone(sketch)
            texts.insert(int(draw() * (len(texts) + 1)), broken.text)
            count += broken.count
        text = "".join(texts)
        if rule and self._catalogue.judge.stop_of_text(text) is None:
            raise AssertionError(f"the program does not break '{rule}'")
        return Program(self._context, text, count, rule)

    def _compatible(self, parts: Sequence[Writer]) -> tuple[list[str], int]:
        texts: list[str] = []
        count = 0
        for part in parts:
            if not self._catalogue.judge.stop_of_text("".join([*texts, part.text])):
                texts.append(part.text)
                count += part.count
        return texts, count

    def _add_functions(self, parts: list[Writer], steps: Sequence[Step]) -> None:
        """Instances are valid alone, but a rule may ask more of their values or surroundings."""
        fallback: Writer | None = None
        for attempt in range(_ATTEMPTS_WITH_FILTER if self._keep else _ATTEMPTS):
            filler = Filler(self._stock, steps, _next_symbol(parts))
            filler.write_all()
            if self._catalogue.judge.stop_of_text(filler.text) is None:
                fallback = filler
                if self._keep is None or self._keep(filler.text):
                    break
            elif attempt >= _ATTEMPTS and not fallback:
                break
        if fallback:
            parts.append(fallback)
        elif len(steps) > 1:
            self._add_functions(parts, steps[: len(steps) // 2])
            self._add_functions(parts, steps[len(steps) // 2 :])
        else:
            plain = Writer(self._catalogue.spelling, _next_symbol(parts))
            plain.alone(pick(steps[0].draw, self._catalogue.instances(steps[0].name)))
            parts.append(plain)

    # Broken programs

    @cached_property
    def _rules(self) -> dict[str, Rule]:
        definitions = map(self._catalogue.definitions, self.operations)
        return {rule.name: rule for each in definitions for rule in rules_of(each)}

    @cached_property
    def _rule_names(self) -> _Names:
        return _Names(self._rules, "rule")

    def _witnesses_of(self, name: str) -> list[Sketch]:
        if name not in self._witnesses:
            random = Random(f"{self._seed} {name}")
            self._witnesses[name] = witnesses(self._catalogue, self._rules[name], random)
        return self._witnesses[name]

    def rules(self, pattern: str = ANY_RULE) -> list[str]:
        """The names of the rules for which a program is found that breaks no other."""
        return list(filter(self._witnesses_of, self._rule_names.matching([pattern])))

    def _broken(self, pattern: str, draw: Draw) -> tuple[str, Sketch]:
        names = self._rule_names.matching([pattern])
        while names:
            name = names.pop(int(draw() * len(names)))
            if found := self._witnesses_of(name):
                return name, pick(draw, found)
        raise ValueError(f"no program was found that breaks '{pattern}' and no other rule")


def _next_symbol(parts: Sequence[Writer]) -> int:
    return parts[-1].next_symbol if parts else 0


def _dialect(context: Context, name: str) -> Dialect:
    if (dialect := context.dialect(name)) is None:
        raise ValueError(f"there is no dialect '{name}'{suggestion(name, context.dialect_names)}")
    return dialect


def _types(context: Context, given: Iterable[Attribute | str]) -> list[Attribute]:
    types = []
    for each in given:
        try:
            types.append(context.attribute(each))
        except DiagnosticError as failure:
            raise ValueError(f"'{each}' is not a type: {failure.diagnostics[0].message}") from None
        if not types[-1].is_type:
            raise ValueError(f"'{each}' is an attribute, not a type")
    return list(dict.fromkeys(types))


class _Names:
    """Finds those that match a pattern without trying them all, if its start is plain text."""

    def __init__(self, names: Iterable[str], what: str) -> None:
        self._places = {name: place for place, name in enumerate(names)}
        self._sorted, self._what = sorted(self._places), what

    def matching(self, patterns: Iterable[str]) -> list[str]:
        found = set()
        for pattern in patterns:
            start = re.split(r"[*?[]", pattern)[0]
            first = bisect_left(self._sorted, start)
            end = bisect_right(self._sorted, start, key=lambda name: name[: len(start)])
            matches = [
                x for x in self._sorted[first:end] if x == pattern or fnmatchcase(x, pattern)
            ]
            if not matches:
                message = f"no {self._what} of the chosen dialects matches '{pattern}'"
                raise ValueError(message + suggestion(pattern, list(self._places)))
            found.update(matches)
        return sorted(found, key=self._places.__getitem__)
