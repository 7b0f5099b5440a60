"""Diagnostics as SARIF 2.1.0, which code-scanning services read."""

from __future__ import annotations

from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote_from_bytes

from irdlvm.diagnostics import Diagnostic, Location
from irdlvm.ir.attributes import encode

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_RULES = {
    "error": ("invalid", "error", "The IR or its definition is wrong."),
    "undecided": ("undecided", "error", "irdlvm could not decide whether this is right."),
    "warning": ("warning", "warning", "This is allowed, but probably not meant."),
    "remark": ("remark", "note", "Further information."),
}


def to_sarif(diagnostics: Iterable[Diagnostic], ran: bool = True) -> dict[str, object]:
    """A log of one run. `ran` is false when some input could not be checked at all."""
    rules = [
        {"id": rule, "shortDescription": {"text": text}, "defaultConfiguration": {"level": level}}
        for rule, level, text in _RULES.values()
    ]
    run = {
        "tool": {"driver": {"name": "irdlvm", "version": version("irdlvm"), "rules": rules}},
        "invocations": [{"executionSuccessful": ran}],
        "columnKind": "unicodeCodePoints",
        "results": [_result(diagnostic) for diagnostic in diagnostics],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _result(diagnostic: Diagnostic) -> dict[str, object]:
    rule, level, _ = _RULES.get(diagnostic.severity, _RULES["remark"])
    result: dict[str, object] = {"ruleId": rule, "level": level, "message": _message(diagnostic)}
    if diagnostic.location:
        result["locations"] = [_location(diagnostic.location)]
    if diagnostic.notes:
        result["relatedLocations"] = [
            {"id": number, "message": _message(note), **_location(note.location)}
            for number, note in enumerate(diagnostic.notes)
        ]
    return result


def _message(diagnostic: Diagnostic) -> dict[str, str]:
    # SARIF reads `{0}` as a placeholder and `[text](target)` as a link.
    text = diagnostic.message.replace("{", "{{").replace("}", "}}")
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return {"text": text}


def _location(place: Location | None) -> dict[str, object]:
    if place is None:
        return {}
    path = Path(place.file)
    uri = path.as_uri() if path.is_absolute() else quote_from_bytes(encode(path.as_posix()))
    physical: dict[str, object] = {"artifactLocation": {"uri": uri}}
    if place.line:
        column = place.column - place.continuations
        physical["region"] = {"startLine": place.line, "startColumn": max(column, 1)}
    return {"physicalLocation": physical}
