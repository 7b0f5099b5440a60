"""Dominance in random control-flow graphs, against networkx."""

import networkx as nx
from hypothesis import given, settings
from hypothesis import strategies as st

from irdlvm import Context

CONTEXT = Context(allow_unregistered=True)


@settings(max_examples=400)
@given(st.randoms(use_true_random=True), st.integers(2, 14) | st.integers(31, 34), st.booleans())
def test_each_block_may_use_the_values_of_its_dominators(rng, count, is_orderly):
    graph = nx.DiGraph()
    lines, uses = ["func.func @f() {"], {}
    for block in range(count):
        successors = rng.choices(range(1, count), k=rng.randint(0 if block else 1, 3))
        if is_orderly:  # Mostly forward, as compilers write them.
            later = [x for x in successors if x > block or rng.random() < 2 / count]
            successors = [*later, block + 1] if block + 1 < count else later
        graph.add_edges_from((block, successor) for successor in successors)
        lines.append(f'^b{block}: %v{block} = "t.def"() : () -> i1')
        for source in range(count):
            lines.append(f'"t.use"(%v{source}) : (i1) -> ()')
            uses[len(lines)] = (source, block)
        targets = f"[{', '.join(f'^b{x}' for x in successors)}]" if successors else ""
        lines.append(f'"t.jump"(){targets} : () -> ()')
    tree = nx.DiGraph((up, down) for down, up in nx.immediate_dominators(graph, 0).items())
    expected = {
        (source, block)
        for source, block in uses.values()
        if block in tree and source != block and source not in nx.ancestors(tree, block)
    }
    report = CONTEXT.verify("\n".join([*lines, "}"]))
    assert {uses[found.location.line] for found in report.diagnostics} == expected
