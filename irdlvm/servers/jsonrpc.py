"""JSON-RPC 2.0 over a pair of streams, one message a line."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterator, Mapping
from typing import BinaryIO, NoReturn

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603

Json = dict[str, object]
Method = Callable[[Json], object]


class RequestError(Exception):
    """A request gets an error reply."""

    def __init__(self, code: int, message: str, data: object = None) -> None:
        super().__init__(message)
        self.body: Json = {"code": code, "message": message}
        if data is not None:
            self.body["data"] = data


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


_decode = json.JSONDecoder(parse_constant=_refuse_constant).decode
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def serve(methods: Mapping[str, Method], requests: BinaryIO, replies: BinaryIO, limit: int) -> None:
    """Answer each line in turn, until the input ends. A line may have `limit` bytes."""
    for line in _lines(requests, limit):
        if line is None:
            message = f"the request is longer than the limit of {limit} bytes"
            reply: object = _failure(None, RequestError(INVALID_REQUEST, message))
        else:
            reply = answer(methods, line)
        if reply:
            replies.write(_encode(reply).encode("ascii") + b"\n")
            replies.flush()


def _lines(stream: BinaryIO, limit: int) -> Iterator[bytes | None]:
    """The lines that are not blank. One that is too long is never held whole, and gives None."""
    while line := stream.readline(limit + len(b"\r\n")):
        if len(line) > limit and len(line.removesuffix(b"\n").removesuffix(b"\r")) > limit:
            while line and not line.endswith(b"\n"):
                line = stream.readline(1 << 20)
            yield None
        elif not line.isspace():
            yield line


def answer(methods: Mapping[str, Method], line: bytes) -> Json | list[Json] | None:
    """The reply to a request or a batch of them. Notifications have none."""
    try:
        message = _decode(line.decode("utf-8").removeprefix("\ufeff"))
    except (ValueError, RecursionError, MemoryError) as problem:
        return _failure(None, RequestError(PARSE_ERROR, f"the line is not JSON: {problem}"))
    if isinstance(message, list) and message:
        return [reply for request in message if (reply := _answer_one(methods, request))] or None
    return _answer_one(methods, message)


def _answer_one(methods: Mapping[str, Method], request: object) -> Json | None:
    if not isinstance(request, dict):
        return _failure(None, RequestError(INVALID_REQUEST, "a request must be an object"))
    identity, name = request.get("id"), request.get("method")
    if not _is_identity(identity):
        return _failure(None, RequestError(INVALID_REQUEST, "'id' must be a string or a number"))
    if request.get("jsonrpc") != "2.0" or not isinstance(name, str):
        message = 'a request must have "jsonrpc": "2.0" and a string \'method\''
        return _failure(identity, RequestError(INVALID_REQUEST, message))
    try:
        reply = {"jsonrpc": "2.0", "id": identity, "result": _call(methods, name, request)}
    except RequestError as problem:
        reply = _failure(identity, problem)
    except Exception as problem:  # Whatever one request does, the others are still answered.
        message = f"{type(problem).__name__}: {problem}"
        reply = _failure(identity, RequestError(INTERNAL_ERROR, message))
    return reply if "id" in request else None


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
