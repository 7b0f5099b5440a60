"""The protocol's rules for what comes before `initialize` and after `shutdown`."""

from __future__ import annotations

from typing import Any

from lsprotocol import types
from pygls.protocol import LanguageServerProtocol


class StrictProtocol(LanguageServerProtocol):
    """pygls would serve such a request, or never answer it."""

    is_initialised = False
    is_shut_down = False

    def handle_message(self, message: Any) -> None:
        method, is_request = getattr(message, "method", None), hasattr(message, "id")
        refusal = None if method in (None, types.EXIT) else self._refusal(method)
        if refusal is None:
            self.is_initialised |= method == types.INITIALIZE
            self.is_shut_down |= method == types.SHUTDOWN
            super().handle_message(message)
        elif is_request:
            self._send_response(message.id, error=refusal)

    def _refusal(self, method: object) -> types.ResponseError | None:
        codes = types.ErrorCodes
        if self.is_shut_down:
            return types.ResponseError(codes.InvalidRequest, "the server is shut down")
        if method == types.INITIALIZE and self.is_initialised:
            return types.ResponseError(codes.InvalidRequest, "the server is initialised already")
        if method != types.INITIALIZE and not self.is_initialised:
            return types.ResponseError(codes.ServerNotInitialized, "send 'initialize' first")
        return None
