"""JSON-RPC 2.0 over a pair of streams, one message a line."""

from __future__ import annotations

import json
import math
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, NoReturn

if TYPE_CHECKING:
    from concurrent.futures import Future

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
CANCELLED = -32800

MAX_HELD_BYTES = 8 << 20  # Of the replies to one batch.

Json = dict[str, object]
Method = Callable[[Json], object]


class Request(NamedTuple):
    method: str
    parameters: Json


class RequestError(Exception):
    """A request gets an error reply."""

    def __init__(self, code: int, message: str, data: object = None) -> None:
        super().__init__(code, message, data)  # So that it can be pickled.
        self.body: Json = {"code": code, "message": message}
        if data is not None:
            self.body["data"] = data


def cancelled() -> RequestError:
    return RequestError(CANCELLED, "the request was cancelled")


class Later(NamedTuple):
    """What a method returns if its result takes time. Other requests are answered meanwhile."""

    result: Future[object]
    cancel: Callable[[], None]


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


_decode = json.JSONDecoder(parse_constant=_refuse_constant).decode
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def serve(methods: Mapping[str, Method], requests: BinaryIO, replies: BinaryIO, limit: int) -> None:
    """Answer each line, until the input ends. A line may have `limit` bytes."""
    session = _Session(methods, replies)
    try:
        for line in _lines(requests, limit):
            if line is None:
                message = f"the request is longer than the limit of {limit} bytes"
                session.send(_failure(None, RequestError(INVALID_REQUEST, message)))
            else:
                session.answer(line)
        session.finish()
    finally:
        session.abandon()


def _lines(stream: BinaryIO, limit: int) -> Iterator[bytes | None]:
    """The lines that are not blank. One that is too long is never held whole, and gives None."""
    while line := stream.readline(limit + len(b"\r\n")):
        if len(line) > limit and len(line.removesuffix(b"\n").removesuffix(b"\r")) > limit:
            while line and not line.endswith(b"\n"):
                line = stream.readline(1 << 20)
            yield None
        elif not line.isspace():
            yield line


class _Pending(NamedTuple):
    """A request whose reply is not there yet."""

    request: Json
    later: Later


class _Session:
    def __init__(self, methods: Mapping[str, Method], replies: BinaryIO) -> None:
        self._methods = {**methods, "cancel": self._cancel}
        self._replies = replies
        self._lock = threading.Condition()
        self._owed: dict[object, list[_Pending]] = {}  # For each line that waits for some.

    def send(self, reply: object) -> None:
        if reply:
            with self._lock:
                self._replies.write(_encode(reply).encode("ascii") + b"\n")
                self._replies.flush()

    def answer(self, line: bytes) -> None:
        """Reply to a request or a batch of them, now or later. Notifications have no reply."""
        try:
            message = _decode(line.decode("utf-8").removeprefix("\ufeff"))
        except (ValueError, RecursionError, MemoryError) as problem:
            self.send(_failure(None, RequestError(PARSE_ERROR, f"the line is not JSON: {problem}")))
            return
        if isinstance(message, list) and message:
            self._answer_batch(message)
        elif isinstance(reply := _answer_one(self._methods, message), _Pending):
            self._when_done([reply], lambda: self.send(_settled(reply)))
        else:
            self.send(reply)

    def _answer_batch(self, requests: list[object]) -> None:
        """Replies may be far longer than their requests, so many of them wait on disk."""
        from shutil import copyfileobj
        from tempfile import SpooledTemporaryFile

        replies = SpooledTemporaryFile(MAX_HELD_BYTES)  # noqa: SIM115
        pending: list[_Pending] = []

        def add(reply: Json | None) -> None:
            if reply:
                replies.write((b"," if replies.tell() else b"[") + _encode(reply).encode("ascii"))

        def send() -> None:
            with replies:
                for each in pending:
                    add(_settled(each))
                if replies.tell():
                    replies.write(b"]\n")
                    replies.seek(0)
                    copyfileobj(replies, self._replies)
                    self._replies.flush()

        for request in requests:
            if isinstance(answer := _answer_one(self._methods, request), _Pending):
                pending.append(answer)
            else:
                add(answer)
        self._when_done(pending, send)

    def _when_done(self, pending: list[_Pending], send: Callable[[], None]) -> None:
        key, left = object(), len(pending) + 1

        def count(_: object) -> None:
            nonlocal left
            with self._lock:
                left -= 1
                if left:
                    return
                with suppress(OSError):  # Nobody is listening any more.
                    send()
                del self._owed[key]
                self._lock.notify_all()

        with self._lock:
            self._owed[key] = pending
        for answer in pending:
            answer.later.result.add_done_callback(count)
        count(None)

    def _unanswered(self) -> list[_Pending]:
        with self._lock:
            return [a for line in self._owed.values() for a in line if not a.later.result.done()]

    def _cancel(self, parameters: Json) -> Json:
        if parameters.keys() != {"id"}:
            raise RequestError(INVALID_PARAMS, "'cancel' takes the 'id' of a request, and no more")
        identity = parameters["id"]
        found = [a for a in self._unanswered() if "id" in a.request and a.request["id"] == identity]
        for answer in found:
            answer.later.cancel()
        return {"ok": bool(found)}

    def finish(self) -> None:
        with self._lock:
            self._lock.wait_for(lambda: not self._owed)

    def abandon(self) -> None:
        for answer in reversed(self._unanswered()):
            answer.later.cancel()


def _answer_one(methods: Mapping[str, Method], request: object) -> Json | _Pending | None:
    if not isinstance(request, dict):
        return _failure(None, RequestError(INVALID_REQUEST, "a request must be an object"))
    identity, name = request.get("id"), request.get("method")
    if not _is_identity(identity):
        return _failure(None, RequestError(INVALID_REQUEST, "'id' must be a string or a number"))
    if request.get("jsonrpc") != "2.0" or not isinstance(name, str):
        message = 'a request must have "jsonrpc": "2.0" and a string \'method\''
        return _failure(identity, RequestError(INVALID_REQUEST, message))
    try:
        result = _call(methods, name, request)
    except Exception as problem:  # Whatever one request does, the others are still answered.
        return _reply(request, None, problem)
    return _Pending(request, result) if isinstance(result, Later) else _reply(request, result)


def _settled(answer: _Pending) -> Json | None:
    future = answer.later.result
    problem = cancelled() if future.cancelled() else future.exception()
    return _reply(answer.request, None if problem else future.result(), problem)


def _reply(request: Json, result: object, problem: BaseException | None = None) -> Json | None:
    if "id" not in request:
        return None
    if problem is None:
        return {"jsonrpc": "2.0", "id": request["id"], "result": result}
    if not isinstance(problem, RequestError):
        problem = RequestError(INTERNAL_ERROR, f"{type(problem).__name__}: {problem}")
    return _failure(request["id"], problem)


def _call(methods: Mapping[str, Method], name: str, request: Json) -> object:
    if name not in methods:
        message = f"there is no method '{name[:100]}'; there are {', '.join(methods)}"
        raise RequestError(METHOD_NOT_FOUND, message)
    parameters = request.get("params", {})
    if not isinstance(parameters, dict):
        raise RequestError(INVALID_PARAMS, "'params' must be an object")
    return methods[name](parameters)


def _is_identity(value: object) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    return value is None or type(value) in (int, str)


def _failure(identity: object, problem: RequestError) -> Json:
    return {"jsonrpc": "2.0", "id": identity, "error": problem.body}
