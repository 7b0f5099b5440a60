"""The methods of `irdlvm serve`. See `docs/service.md`."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from irdlvm.context import Context
from irdlvm.diagnostics import DiagnosticError, Report, suggestion
from irdlvm.irdl.model import OperationDefinition
from irdlvm.servers.jsonrpc import INVALID_PARAMS, Json, Later, Method, Request, RequestError

if TYPE_CHECKING:
    from irdlvm.semantics import Semantics
    from irdlvm.servers.provers import Provers

REFUSED = -32000  # The text of a request is wrong. The error's data has the diagnostics.


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _are_texts(values: Iterable[object]) -> bool:
    return all(map(_is_text, values))


_Check = tuple[str, Callable[[Any], bool]]
_TEXT: _Check = ("a string", _is_text)
_FLAG: _Check = ("true or false", lambda value: isinstance(value, bool))
_COUNT: _Check = ("a whole number, 1 or more", lambda value: type(value) is int and value > 0)
_TYPES: _Check = ("a list of strings", lambda v: isinstance(v, list) and _are_texts(v))
_PARAMETERS: dict[str, _Check] = {
    "text": _TEXT,
    "name": _TEXT,
    "after": _TEXT,
    "semantics": _TEXT,
    "split": ("a string that is not empty", lambda value: _is_text(value) and bool(value)),
    "allow_unregistered": _FLAG,
    "reals": _FLAG,
    "timeout": ("seconds above 0", lambda v: type(v) in (int, float) and 0 < v < math.inf),
    "max_memory": _COUNT,
    "max_width": _COUNT,
    "max_size": _COUNT,
    "types": _TYPES,
    "operands": _TYPES,
    "results": _TYPES,
    "attributes": (
        "an object of strings",
        lambda v: isinstance(v, dict) and _are_texts(v.values()),
    ),
}
_PROVE = [
    "text", "name", "after", "semantics",
    "timeout", "reals", "max_memory", "types", "max_width", "max_size",
]  # fmt: skip


class Service:
    """Each method takes the parameters of a request by name, and returns its result.

    `recipe` is a picklable function that makes the context. Proofs run in other processes, each of
    which makes its own and repeats what has been loaded since.
    """

    def __init__(self, recipe: Callable[[], Context], semantics_files: Iterable[str] = ()) -> None:
        self.context = recipe()
        if paths := list(semantics_files):
            self.semantics.load(*paths)
        self._copy = partial(_copy_methods, recipe, list(self.semantics.sources) if paths else [])
        self._loads: list[Request] = []

    @cached_property
    def _provers(self) -> Provers:
        from irdlvm.servers.provers import Provers

        return Provers(self._copy)

    @cached_property
    def semantics(self) -> Semantics:
        from irdlvm.semantics import Semantics

        return Semantics(self.context)

    @property
    def methods(self) -> dict[str, Method]:
        def start_proof(parameters: Json) -> Later:
            _check(_PROVE, parameters)
            return self._provers.start(self._loads, Request("prove", parameters))

        return {**self.local_methods, "prove": start_proof}

    @property
    def local_methods(self) -> dict[str, Method]:
        table: list[tuple[Callable[..., object], list[str]]] = [  # The first is required.
            (self.verify, ["text", "name", "allow_unregistered", "split"]),
            (self.load, ["text", "name"]),
            (self.load_semantics, ["text", "name"]),
            (self.prove, _PROVE),
            (self.check_operation, ["name", "operands", "results", "attributes"]),
            (self.infer_result_types, ["name", "operands", "attributes"]),
        ]
        return {method.__name__: partial(_call, method, names) for method, names in table}

    def verify(self, text: str, **options: Any) -> Json:
        return self.context.verify(text, **options).to_json()

    def load(self, text: str, name: str = "<text>") -> Json:
        dialects = self.context.load_text(text, name).dialects
        self._loads.append(Request("load", {"text": text, "name": name}))
        return {"ok": True, "diagnostics": [], "dialects": [dialect.name for dialect in dialects]}

    def load_semantics(self, text: str, name: str = "<text>") -> Json:
        self.semantics.load_text(text, name)
        self._loads.append(Request("load_semantics", {"text": text, "name": name}))
        return {"ok": True, "diagnostics": [], "operations": self.semantics.defined_operations}

    def check_operation(self, name: str, **parts: Any) -> Json:
        return self.context.check_operation(name, **parts).to_json()

    def infer_result_types(self, name: str, **parts: Any) -> Json:
        if not isinstance(self.context.definition(name), OperationDefinition):
            raise RequestError(INVALID_PARAMS, f"there is no operation '{name[:100]}'")
        types = self.context.infer_result_types(name, **parts)
        return {"types": None if types is None else [self.context.spell(t) for t in types]}

    def prove(
        self,
        text: str,
        name: str = "<text>",
        after: str | None = None,
        semantics: str | None = None,
        types: Iterable[str] = (),
        **choices: Any,
    ) -> Json:
        from irdlvm.prove import Options
        from irdlvm.rewrite.proving import prove_all

        known, options = self._semantics_with(semantics), Options(types=tuple(types), **choices)
        first = self.context.parse(text, name).checked()
        second = None if after is None else self.context.parse(after, "<after>").checked()
        verdict = prove_all(known, first, second, options)
        if not verdict.results:
            expected = "PDL patterns, the functions '@src' and '@tgt', or a second text in 'after'"
            raise RequestError(INVALID_PARAMS, f"nothing to prove: expected {expected}")
        return verdict.to_json()

    def _semantics_with(self, text: str | None) -> Semantics:
        """The loaded semantics, and for one request those of the text too."""
        if text is None:
            return self.semantics
        both = type(self.semantics)(self.context)
        both.load_sources([*self.semantics.sources, (text.encode(), "<semantics>")])
        return both


def _copy_methods(recipe: Callable[[], Context], semantics: list[Any]) -> dict[str, Method]:
    service = Service(recipe)
    service.semantics.load_sources(semantics)
    return service.local_methods


def _check(names: list[str], parameters: Json) -> None:
    for name, value in parameters.items():
        if name not in names:
            message = f"there is no parameter '{name[:100]}'{suggestion(name, names)}"
            raise RequestError(INVALID_PARAMS, message)
        expected, is_right = _PARAMETERS[name]
        if not is_right(value):
            raise RequestError(INVALID_PARAMS, f"'{name}' must be {expected}")
    if names[0] not in parameters:
        raise RequestError(INVALID_PARAMS, f"the parameter '{names[0]}' is missing")


def _call(method: Callable[..., object], names: list[str], parameters: Json) -> object:
    _check(names, parameters)
    try:
        return method(**parameters)
    except DiagnosticError as problem:
        data = {**Report(problem.diagnostics).to_json(), "ok": False}
        raise RequestError(REFUSED, problem.diagnostics[0].headline(), data) from None
