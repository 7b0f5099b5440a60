"""Names and strings in C++ and TableGen."""

from __future__ import annotations

import re
from collections.abc import Iterable

from irdlvm.diagnostics import printable

_KEYWORDS = """alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char
    char8_t char16_t char32_t class compl concept const consteval constexpr constinit const_cast
    continue co_await co_return co_yield decltype default delete do double dynamic_cast else enum
    errno explicit export extern false float for friend goto if inline int linux long mutable
    namespace new noexcept not not_eq nullptr operator or or_eq private protected public register
    reinterpret_cast requires return short signed sizeof static static_assert static_cast stderr
    stdin stdout struct switch template this thread_local throw true try typedef typeid typename
    typeof union unix unsigned using virtual void volatile wchar_t while xor xor_eq"""
KEYWORDS = frozenset(_KEYWORDS.split())


class Untranslatable(Exception):
    """Its text says what C++ or ODS has no counterpart for."""


def is_identifier(name: str) -> bool:
    """Whether it is one in C++. A name in capitals may be a macro."""
    is_macro = len(name) > 2 and name.isupper()
    return bool(re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII)) and not (name in KEYWORDS or is_macro)


def identifier(name: str) -> str:
    plain = "_".join(re.findall(r"[A-Za-z0-9]+", name))
    if not plain[:1].isalpha():
        plain = f"v{plain}"
    return plain if is_identifier(plain) else f"{plain.lower()}_"


def camel(name: str) -> str:
    """As ODS makes the name of a getter."""
    return re.sub(r"(?:^|_)([a-z])", lambda found: found[1].upper(), name)


def class_name(name: str) -> str:
    return camel(identifier(name).rstrip("_"))


class Names:
    """Hands out names that differ from each other and from the reserved ones."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self.taken = set(reserved)

    def fresh(self, stem: str, suffix: str = "") -> str:
        name, number = stem + suffix, 1
        while name in self.taken:
            number += 1
            name = f"{stem}{number}{suffix}"
        self.taken.add(name)
        return name


def cpp_string(text: str) -> str:
    def spelled(byte: int) -> str:
        if chr(byte) in '"\\':
            return "\\" + chr(byte)
        return chr(byte) if 32 <= byte < 127 else f"\\{byte:03o}"

    data = text.encode("utf-8", "surrogateescape")
    body = "".join(map(spelled, data))
    literal = '"' + re.sub(r"(?<=\?)\?", r"\\?", body) + '"'
    return f"std::string({literal}, {len(data)})" if "\0" in text else literal


def mentions(lines: Iterable[str], pattern: str) -> bool:
    """Whether C++ has a word that starts so, outside its strings and comments."""
    code = re.sub(r'"(?:[^"\\]|\\.)*"|//.*', "", "\n".join(lines))
    return bool(re.search(rf"\b{pattern}", code))


def td_string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def one_line(text: str) -> str:
    """For a comment or a summary. A backslash at its end would take in the next line of C++."""
    return re.sub(r"(\\|\?\?/)$", r"\1.", printable(" ".join(text.split())))


def td_summary(text: str) -> str:
    """mlir-tblgen takes `{{...}}` in a summary for C++, and `$name` for a placeholder."""
    return td_string(re.sub(r"(?<=\{)(?=\{)|(?<=\$)(?=[\w$])", " ", one_line(text)))


def cpp_number(number: int) -> str:
    return {-(2**63): "INT64_MIN", 2**63 - 1: "INT64_MAX"}.get(number, str(number))
