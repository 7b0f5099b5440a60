"""Walking any graph without recursion."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

_Node = TypeVar("_Node", bound=Hashable)


def post_order(
    roots: Iterable[_Node], children: Callable[[_Node], Iterable[_Node]]
) -> Iterator[_Node]:
    """Each node that the roots reach, once, after its children. An edge back is not followed.

    `children` is asked once for each node, so it may return nothing for one that is done with.
    """
    seen: set[_Node] = set()
    path: list[_Node] = []
    waiting = [iter(roots)]
    while waiting:
        for node in waiting[-1]:
            if node not in seen:
                seen.add(node)
                inside = children(node)
                if not inside:
                    yield node
                    continue
                path.append(node)
                waiting.append(iter(inside))
                break
        else:
            waiting.pop()
            if path:
                yield path.pop()
