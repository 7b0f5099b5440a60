"""The Language Server Protocol over a `Workspace`."""

from __future__ import annotations

import asyncio
import re
from functools import partial
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from irdlvm.analysis.reference import definition_reference
from irdlvm.analysis.signature import Signature
from irdlvm.diagnostics import Diagnostic, Location
from irdlvm.ir.attributes import decode, encode
from irdlvm.irdl.model import Definition, OperationDefinition
from irdlvm.servers.lsp.lifecycle import StrictProtocol
from irdlvm.servers.lsp.names import Name, completions, name_at, resolve
from irdlvm.servers.lsp.workspace import Workspace

MAX_DIAGNOSTICS = 1000  # For one file. An editor is no help with more, and slows down.
SETTLING_SECONDS = 0.02  # An edit that another follows so soon is not checked.

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "undecided": types.DiagnosticSeverity.Warning,
    "warning": types.DiagnosticSeverity.Warning,
}
_WORD = re.compile(r'"[^"]*"|[\w$.%@^!#-]+|.?')
_LINE_END = re.compile(r"\r\n|\n|\r")
_START = types.Range(types.Position(0, 0), types.Position(0, 0))


class Server(LanguageServer):
    def __init__(self, files: Workspace) -> None:
        # With edits, pygls would count a form feed or U+2028 as a line end, and lose its place.
        sync = types.TextDocumentSyncKind.Full
        super().__init__(
            "irdlvm", version("irdlvm"), text_document_sync_kind=sync, protocol_cls=StrictProtocol
        )
        self.files = files
        self.uris: dict[str, str] = {}  # Of the open files, by name.
        self._lines: dict[str, list[str]] = {}
        self._stale: dict[str, None] = {}  # The files whose diagnostics are due, in order.
        self._timer: asyncio.TimerHandle | None = None
        triggers = types.CompletionOptions(trigger_characters=[".", '"', "!", "#"])
        for method, handler, options in (
            (types.INITIALIZED, self._initialised, None),
            (types.TEXT_DOCUMENT_DID_OPEN, self._edited, None),
            (types.TEXT_DOCUMENT_DID_CHANGE, self._edited, None),
            (types.TEXT_DOCUMENT_DID_CLOSE, self._closed, None),
            (types.TEXT_DOCUMENT_DID_SAVE, self._changed_on_disk, None),
            (types.WORKSPACE_DID_CHANGE_WATCHED_FILES, self._changed_on_disk, None),
            (types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, self._changed_on_disk, None),
            (types.TEXT_DOCUMENT_HOVER, self._hover, None),
            (types.TEXT_DOCUMENT_DEFINITION, self._definition, None),
            (types.TEXT_DOCUMENT_COMPLETION, self._completion, triggers),
        ):
            self.feature(method, options)(partial(handler))  # pygls sets attributes on it.

    @property
    def is_shut_down(self) -> bool:
        return isinstance(self.protocol, StrictProtocol) and self.protocol.is_shut_down

    def _initialised(self, params: types.InitializedParams) -> None:
        self._changed_on_disk(params)
        abilities = self.client_capabilities.workspace
        watching = abilities and abilities.did_change_watched_files
        if watching and watching.dynamic_registration:
            method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
            watchers = [types.FileSystemWatcher("**/*.{mlir,irdlbc}")]
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            registration = types.Registration("dialects", method, options)
            self.client_register_capability(types.RegistrationParams([registration]))

    def _edited(
        self, params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams
    ) -> None:
        uri = params.text_document.uri
        name = _file_name(uri)
        self.uris[name] = uri
        touches_others = self.files.edit(name, self.workspace.get_text_document(uri).source)
        self._check_soon([name, *(n for n in self.uris if touches_others and n != name)])

    def _closed(self, params: types.DidCloseTextDocumentParams) -> None:
        uri = params.text_document.uri
        self.uris.pop(_file_name(uri), None)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        if self.files.edit(_file_name(uri), None):
            self._check_soon(list(self.uris))

    def _changed_on_disk(self, params: object) -> None:
        uris = [*self.workspace.folders] or [self.workspace.root_uri]
        self.files.set_folders(filter(None, (to_fs_path(uri) for uri in uris if uri)))
        self._check_soon(list(self.uris))

    def _check_soon(self, names: list[str]) -> None:
        self._stale.update(dict.fromkeys(names))
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(SETTLING_SECONDS, self._publish)

    def _publish(self) -> None:
        self._lines.clear()
        names, self._stale = self._stale, {}
        for name in filter(self.uris.__contains__, names):
            found = [self._diagnostic(name, d) for d in self.files.check(name)[:MAX_DIAGNOSTICS]]
            uri = self.uris[name]
            number = self.workspace.get_text_document(uri).version
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(uri, found, version=number)
            )

    def _diagnostic(self, name: str, diagnostic: Diagnostic) -> types.Diagnostic:
        parts = (diagnostic, *diagnostic.notes)
        here = next((p.location for p in parts if p.location and p.location.file == name), None)
        message = diagnostic.message if here is diagnostic.location else diagnostic.headline()
        if diagnostic.severity == "undecided" and here is diagnostic.location:
            message = f"undecided: {message}"
        related = []
        for part in parts if here is not diagnostic.location else diagnostic.notes:
            if part.location and (place := self._location(part.location)):
                related.append(types.DiagnosticRelatedInformation(place, part.message))
            elif part is not diagnostic:
                message += f"\nnote: {part.message}"
        return types.Diagnostic(
            self._range(here) if here else _START,
            message,
            _SEVERITIES.get(diagnostic.severity, types.DiagnosticSeverity.Information),
            source="irdlvm",
            related_information=related or None,
        )

    def _hover(self, params: types.HoverParams) -> types.Hover | None:
        file, name, definition = self._find(params)
        if name is None or definition is None:
            return None
        text = definition_reference(definition, self.files.context(file).spell)
        abilities = self.client_capabilities.text_document
        formats = abilities and abilities.hover and abilities.hover.content_format
        content = types.MarkupContent(types.MarkupKind.Markdown, text)
        if types.MarkupKind.Markdown not in (formats or ()):
            lines = [str(Signature(definition, self.files.context(file).spell)), definition.summary]
            content = types.MarkupContent(
                types.MarkupKind.PlainText, "\n\n".join(filter(None, lines))
            )
        return types.Hover(content, self._span(file, params.position.line, name.start, name.end))

    def _definition(self, params: types.DefinitionParams) -> types.Location | None:
        definition = self._find(params)[2]
        if definition is None or definition.origin is None:
            return None
        return self._location(definition.origin.location)

    def _completion(self, params: types.CompletionParams) -> types.CompletionList:
        file, column, name = self._cursor(params.text_document.uri, params.position)
        if name is None:
            return types.CompletionList(is_incomplete=False, items=[])
        span = self._span(file, params.position.line, name.start, name.end)
        context = self.files.context(file)
        items = [
            types.CompletionItem(
                definition.name,
                kind=types.CompletionItemKind.Function
                if isinstance(definition, OperationDefinition)
                else types.CompletionItemKind.Class,
                detail=str(Signature(definition, context.spell)),
                documentation=definition.summary,
                text_edit=types.TextEdit(span, definition.name),
            )
            for definition in completions(name, column, context)
        ]
        return types.CompletionList(is_incomplete=False, items=items)

    def _find(
        self, params: types.HoverParams | types.DefinitionParams
    ) -> tuple[str, Name | None, Definition | None]:
        file, _, name = self._cursor(params.text_document.uri, params.position)
        if name is None:
            return file, None, None
        return file, name, resolve(name, self.files.text(file), self.files.context(file))

    def _cursor(self, uri: str, position: types.Position) -> tuple[str, int, Name | None]:
        self._publish()
        file = _file_name(uri)
        line = self._line(file, position.line)
        codec = self.workspace.position_codec
        on_line = types.Position(0, position.character)
        is_past_end = position.character >= codec.client_num_units(line)
        column = (
            len(line)
            if is_past_end
            else codec.position_from_client_units([line], on_line).character
        )
        return file, column, name_at(line, column)

    def _line(self, file: str, number: int) -> str:
        if file not in self._lines:
            self._lines[file] = _LINE_END.split(self.files.text(file))
        return self._lines[file][number] if number < len(self._lines[file]) else ""

    def _location(self, place: Location) -> types.Location | None:
        path = Path(place.file)
        uri = self.uris.get(place.file) or (path.absolute().as_uri() if path.is_file() else None)
        return types.Location(uri, self._range(place)) if uri else None

    def _range(self, place: Location) -> types.Range:
        """The word at a location, whose column counts bytes."""
        number = max(place.line - 1, 0)
        line = self._line(place.file, number)
        start = len(decode(encode(line)[: max(place.column - 1, 0)]))
        word = _WORD.match(line, start)
        return self._span(place.file, number, start, word.end() if word else start)

    def _span(self, file: str, number: int, start: int, end: int) -> types.Range:
        line, units = self._line(file, number), self.workspace.position_codec.client_num_units
        return types.Range(*(types.Position(number, units(line[:at])) for at in (start, end)))


def _file_name(uri: str) -> str:
    return to_fs_path(uri) or uri
