"""Diagnostics and the results of proofs as SARIF 2.1.0, which code-scanning services read."""

from __future__ import annotations

from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote_from_bytes

from irdlvm.diagnostics import EXIT_CANNOT_RUN, EXIT_OK, Diagnostic, Location
from irdlvm.ir.attributes import encode

if TYPE_CHECKING:
    from irdlvm.rewrite.verdict import Verdict

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_RULES = {
    "error": ("invalid", "error", "The IR or its definition is wrong."),
    "undecided": ("undecided", "error", "irdlvm could not decide whether this is right."),
    "warning": ("warning", "warning", "This is allowed, but probably not meant."),
    "remark": ("remark", "note", "Further information."),
}


def to_sarif(diagnostics: Iterable[Diagnostic], ran: bool = True) -> dict[str, object]:
    """A log of one run. `ran` is false when some input could not be checked at all."""
    return _log(_RULES.values(), [_result(diagnostic) for diagnostic in diagnostics], ran)


def proofs_to_sarif(verdict: Verdict) -> dict[str, object]:
    """A cause is a rule. What is proved is no result, since viewers show each as an alert."""
    from irdlvm.rewrite.proving import PatternResult
    from irdlvm.rewrite.verdict import WORDS, cause_of

    rules, results, proved = {}, [], []
    for result in verdict.results:
        if result.exit_status == EXIT_OK:
            proved.append(result.to_json())
            continue
        if isinstance(result, PatternResult):
            text = "\n".join([result.summary(), *(d.headline() for d in result.diagnostics)])
            places = [d.location for d in result.diagnostics] + [
                o.location for o in result.outcomes
            ]
            place = next(filter(None, places), None)
        else:
            text, place = str(result), getattr(result, "place", None)
        cause, word = cause_of(result), WORDS[result.exit_status]
        rule = f"{word}/{cause.label}"
        rules[rule] = (rule, "error", f"{word.capitalize()}: {cause.value}.")
        own = _result(Diagnostic("error", text, place))
        results.append({**own, "ruleId": rule, "properties": result.to_json()})
    properties = {"verdict": verdict.word, "summary": verdict.summary_json(), "proved": proved}
    return _log(
        rules.values(), results, verdict.exit_status != EXIT_CANNOT_RUN, properties=properties
    )


def _log(
    rules: Iterable[tuple[str, str, str]],
    results: list[dict[str, object]],
    ran: bool,
    **more: object,
) -> dict[str, object]:
    listed = [
        {"id": rule, "shortDescription": {"text": text}, "defaultConfiguration": {"level": level}}
        for rule, level, text in rules
    ]
    run = {
        "tool": {"driver": {"name": "irdlvm", "version": version("irdlvm"), "rules": listed}},
        "invocations": [{"executionSuccessful": ran}],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run | more]}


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
