"""The syntax trees of rules. Python's parser makes them, and nothing runs them."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from irdlvm.diagnostics import Diagnostic, LoadError, error, note
from irdlvm.irdl.model import Rule

MAX_RULE_BYTES = 1_000_000


class Function(NamedTuple):
    tree: ast.FunctionDef
    rule: Rule  # The text that holds it.
    dialect: str


def line_notes(rule: Rule, line: int) -> list[Diagnostic]:
    if isinstance(rule.text, str) or not 0 < line <= len(rule.text):
        return []
    return [note(f"in line {line}: {rule.text[line - 1].strip()[:200]}", rule.origin)]


def refusal(rule: Rule, message: str, line: int = 0) -> LoadError:
    return LoadError(error(f"the rule is refused: {message}", rule.origin, *line_notes(rule, line)))


def parse(rule: Rule, text: str, mode: str) -> ast.AST:
    if len(text) > MAX_RULE_BYTES:
        raise refusal(rule, f"it is longer than the limit of {MAX_RULE_BYTES} characters")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text, "<rule>", mode)
    except SyntaxError as fault:
        raise refusal(rule, fault.msg, fault.lineno or 0) from None
    except (ValueError, RecursionError, MemoryError):
        raise refusal(rule, "it nests too deeply, or is not text") from None


def expression_of(rule: Rule, text: str) -> ast.expr:
    tree = parse(rule, text.strip(), "eval")
    assert isinstance(tree, ast.Expression)
    return tree.body


def statements_of(rule: Rule) -> list[ast.stmt]:
    tree = parse(rule, "\n".join(rule.text), "exec")
    assert isinstance(tree, ast.Module)
    return tree.body


def message_of(rule: Rule) -> ast.expr | None:
    """Its `message`, in which `{...}` holds an expression."""
    if rule.message is None:
        return None
    if "{" not in rule.message and "}" not in rule.message:
        return ast.Constant(rule.message)
    return expression_of(rule, f"f'''{rule.message.replace(chr(92), 2 * chr(92))} '''")


@lru_cache(maxsize=128)  # Each check of a default has a rulebook of its own.
def functions_of(texts: tuple[Rule, ...], dialect: str) -> Mapping[str, Function]:
    functions: dict[str, Function] = {}
    for rule in texts:
        for tree in statements_of(rule):
            if not isinstance(tree, ast.FunctionDef):
                raise refusal(rule, "'irdlvm.define' holds only 'def's", tree.lineno)
            if tree.name in functions:
                raise refusal(rule, f"the function '{tree.name}' is defined twice", tree.lineno)
            given = tree.args
            is_odd = given.vararg or given.kwarg or given.kwonlyargs or given.posonlyargs
            if is_odd:
                raise refusal(rule, "a function takes plain parameters only", tree.lineno)
            if list(map(ast.unparse, tree.decorator_list)) not in ([], ["cache"]):
                raise refusal(rule, "the only decorator is '@cache'", tree.lineno)
            functions[tree.name] = Function(tree, rule, dialect)
    return functions


def names_in(trees: Iterable[ast.AST]) -> list[str]:
    """Every name that the trees may read or write, with those given to `own`."""
    names = []
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.Name(id=name) | ast.Call(ast.Name("own"), [ast.Constant(str() as name)]):
                names.append(name)
    return list(dict.fromkeys(names))
