"""The dialects and semantics that jobs share, in a form that can reach another machine."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from irdlvm.semantics import Semantics

if TYPE_CHECKING:
    from irdlvm.context import Context


class Workspace:
    """A context cannot be pickled, so `recipe` is a picklable function that makes an equal one.

    Only workers that are not forked from this process need it.
    """

    def __init__(self, semantics: Semantics, recipe: Callable[[], Context] | None = None) -> None:
        self.semantics = semantics
        self._recipe = recipe

    @classmethod
    def of(cls, given: Workspace | Semantics) -> Workspace:
        """A new object, for which a runner starts new workers: more may have been loaded."""
        if isinstance(given, _Arrived):
            return given
        return cls(given.semantics, given._recipe) if isinstance(given, Workspace) else cls(given)

    @property
    def context(self) -> Context:
        return self.semantics.context

    def __reduce__(self) -> tuple[Any, ...]:
        if self._recipe is None:
            raise TypeError("to leave this process, a Workspace needs a recipe for its context")
        return _Arrived, (pickle.dumps((self._recipe, self.semantics.sources)),)


class _Arrived(Workspace):
    """A scheduler may unpickle a job too, so nothing is loaded until a job asks for it."""

    def __init__(self, packed: bytes) -> None:
        self._packed = packed

    @cached_property
    def semantics(self) -> Semantics:  # type: ignore[override]
        return _unpack(self._packed)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Arrived, (self._packed,)


@lru_cache(maxsize=4)
def _unpack(packed: bytes) -> Semantics:
    recipe, sources = pickle.loads(packed)
    semantics = Semantics(recipe())
    semantics.load_sources(sources)
    return semantics
