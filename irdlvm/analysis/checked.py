"""What is checked of each stock dialect: `python -m irdlvm.analysis.checked` prints the table."""

from __future__ import annotations

from irdlvm.context import Context
from irdlvm.dialects import stock_files
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import Definition, Dialect

_HEAD = (
    "| Dialect | Operations | Verified whole | With custom syntax "
    "| Types and attributes | Verified whole |",
    "|---|--:|--:|--:|--:|--:|",
)
_OUR_OWN = ("irdlvm", "ods")


def _is_whole(definition: Definition) -> bool:
    """Whether nothing is left to C++. A predicate that is a branch is for other dialects' types."""
    constraints = c.reachable(definition.roots)
    branches = {x for each in constraints if isinstance(each, c.AnyOf) for x in each.inputs}
    predicates = {x for x in constraints if isinstance(x, c.Predicate)}
    return not definition.native_checks and predicates <= branches


def _row(dialect: Dialect) -> str:
    operations, others = dialect.operations, [*dialect.types, *dialect.attributes]
    with_syntax = sum(x.format is not None for x in operations)
    counts = [len(operations), sum(map(_is_whole, operations)), with_syntax]
    counts += [len(others), sum(map(_is_whole, others))]
    return f"| {dialect.name} | {' | '.join(map(str, counts))} |"


def table() -> str:
    names = sorted(stock_files().keys() - _OUR_OWN)
    return "\n".join([*_HEAD, *map(_row, filter(None, map(Context().dialect, names)))])


if __name__ == "__main__":
    print(table())
