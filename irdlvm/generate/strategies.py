"""Programs as a Hypothesis strategy. Hypothesis is imported only when one is made."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from irdlvm.generate.filling import Step
from irdlvm.generate.generator import OPERATIONS, PER_FUNCTION, Generator, Program
from irdlvm.generate.values import Draw

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

_CHOICES = 16  # For one operation. Any further choice is the simplest.


def _replay(choices: bytes) -> Draw:
    return partial(next, (choice / 256 for choice in choices), 0.0)


def programs(
    generator: Generator, min_ops: int = 1, max_ops: int = OPERATIONS, breaks: str | None = None
) -> SearchStrategy[Program]:
    """They shrink to fewer operations, and to simpler instances and constants."""
    from hypothesis import strategies as st

    def build(steps: Sequence[tuple[str, bytes]], rest: bytes) -> Program:
        replayed = [Step(name, _replay(choices)) for name, choices in steps]
        return generator.program_of(replayed, breaks, _replay(rest), PER_FUNCTION)

    choices = st.binary(min_size=_CHOICES, max_size=_CHOICES)
    step = st.tuples(st.sampled_from(generator.operations), choices)
    return st.builds(build, st.lists(step, min_size=min_ops, max_size=max_ops), choices)
