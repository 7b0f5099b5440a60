"""Graphs of a definition's constraints and of what dialects need, and their DOT and Mermaid text.

Nodes have a `label` and a `shape` ("box" or "round"), and edges may have a `label`.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

import networkx as nx

from irdlvm.analysis.signature import Spell
from irdlvm.analysis.survey import positions
from irdlvm.diagnostics import printable
from irdlvm.irdl import constraints as c
from irdlvm.irdl.constraints import in_definition_order, operands_of
from irdlvm.irdl.model import Definition, Dialect, OperationDefinition
from irdlvm.irdl.writer import value_names, write_constraint


def constraint_graph(definition: Definition, spell: Spell = str) -> nx.MultiDiGraph[object]:
    """From the definition to its positions, and on to the constraints that they reach."""
    graph: nx.MultiDiGraph[object] = nx.MultiDiGraph(name=definition.name)
    graph.add_node(definition.name, label=definition.name, shape="box")
    names = value_names(in_definition_order(definition.roots))
    for number, position in enumerate(positions(definition)):
        graph.add_node(number, label=position.label, shape="box")
        graph.add_edge(definition.name, number)
        graph.add_edge(number, position.constraint)
    for each, name in names.items():
        text = write_constraint(each, names, spell, reference=str)
        graph.add_node(each, label=f"{name} = {text}", shape="round")
        for number, operand in enumerate(operands_of(each)):
            is_ordered = isinstance(each, c.Parametric) and len(each.inputs) > 1
            graph.add_edge(each, operand, label=str(number) if is_ordered else "")
    return graph


def dependency_graph(
    dialects: Iterable[Dialect], find: Callable[[str], Dialect | None]
) -> nx.MultiDiGraph[object]:
    """The dialects and all that they need, directly or not. An edge says for what."""
    graph: nx.MultiDiGraph[object] = nx.MultiDiGraph(name="dialects")
    pending = list(dialects)
    graph.add_nodes_from((d.name, {"label": d.name, "shape": "box"}) for d in pending)
    for dialect in pending:
        used = defaultdict(set)
        for name in _names_used(dialect):
            used[name.lstrip("!#").partition(".")[0]].add(name)
        for other in sorted(used.keys() - {dialect.name}):
            if other not in graph:
                graph.add_node(other, label=other, shape="round")
                pending += filter(None, [find(other)])
            names = sorted(used[other])
            more = f" and {len(names) - 3} more" if len(names) > 3 else ""
            graph.add_edge(dialect.name, other, label=", ".join(names[:3]) + more)
    return graph


def _names_used(dialect: Dialect) -> Iterator[str]:
    slots = [slot for interface in dialect.interfaces.values() for slot in interface.values]
    roots = [slot.constraint for slot in slots]
    for definition in dialect.definitions.values():
        roots += definition.roots
        if isinstance(definition, OperationDefinition):
            yield from filter(None, (*definition.parents, definition.implicit_terminator))
            slots += definition.attributes
    values = [slot.default for slot in slots if slot.default is not None]
    for each in in_definition_order(roots):
        if isinstance(each, c.Base | c.Parametric):
            yield each.kind
        elif isinstance(each, c.Implements):
            yield each.interface
        elif isinstance(each, c.Is):
            values.append(each.value)
    for part in (part for value in values for part in value.walk()):
        yield part.data.decode(errors="replace") if part.kind == "#irdlvm.operation" else part.kind


def _numbered(
    graph: nx.MultiDiGraph[object],
) -> tuple[list[dict[str, str]], list[tuple[int, int, str]]]:
    numbers = {node: number for number, node in enumerate(graph)}
    edges = [
        (numbers[a], numbers[b], data.get("label", "")) for a, b, data in graph.edges(data=True)
    ]
    return [graph.nodes[node] for node in graph], edges


def to_dot(graph: nx.MultiDiGraph[object]) -> str:
    def quoted(text: str) -> str:
        return '"' + re.sub(r'["\\]', r"\\\g<0>", printable(text)).replace("&", "&amp;") + '"'

    nodes, edges = _numbered(graph)
    lines = [f"digraph {quoted(graph.name)} {{", "  rankdir=LR;"]
    for node, data in enumerate(nodes):
        style = ", style=rounded" if data["shape"] == "round" else ""
        lines.append(f"  n{node} [label={quoted(data['label'])}, shape=box{style}];")
    for tail, head, label in edges:
        lines.append(f"  n{tail} -> n{head}" + (f" [label={quoted(label)}];" if label else ";"))
    return "\n".join([*lines, "}\n"])


def to_mermaid(graph: nx.MultiDiGraph[object]) -> str:
    def quoted(text: str) -> str:
        special = r"[\"#&<>`|\\$*]|%(?=%)|(?<=fa):"  # `%%` starts a comment and `fa:` an icon.
        return '"' + re.sub(special, lambda m: f"#{ord(m[0])};", printable(text)) + '"'

    nodes, edges = _numbered(graph)
    lines = ["flowchart LR"]
    for node, data in enumerate(nodes):
        opening, closing = "()" if data["shape"] == "round" else "[]"
        lines.append(f"  n{node}{opening}{quoted(data['label'])}{closing}")
    for tail, head, label in edges:
        lines.append(f"  n{tail} -->{f'|{quoted(label)}|' if label else ''} n{head}")
    return "\n".join([*lines, ""])
