"""What a definition means, by exhaustive search. It shares no code with the compiler.

A value is ("i", width), ("f", width), ("int", n), ("box", x), ("pair", x, y), ("vec", size, x),
("none",) or ("list", ...). A node is (sort, detail, inputs), with the indices of earlier nodes.
"""

import operator

LISTS = ("each", "sequence")


def project(function, value):
    is_type = value[0] not in ("int", "list")
    if function == "width" and value[0] in "if":
        return ("int", value[1])
    if function == "elementwise" and is_type:
        return value[2] if value[0] == "vec" else value
    if function == "shape" and is_type:
        return ("vec", value[1], ("none",)) if value[0] == "vec" else ("none",)
    if function == "length" and value[0] == "list":
        return ("int", len(value) - 1)
    return None


class Oracle:
    """A scope is a function from a node to the key under which it is bound."""

    def __init__(self, nodes, roots, predicate):
        self.nodes = nodes
        self.roots = roots
        self.predicate = predicate

    def reach(self, starts, avoiding=None, through=()):
        found = set()
        for node in starts:
            if node != avoiding:
                sort, _, inputs = self.nodes[node]
                enters = sort not in (*LISTS, "not") or sort in through
                found |= {node} | (self.reach(inputs, avoiding, through) if enters else set())
        return found

    def is_list(self, node):
        sort, _, inputs = self.nodes[node]
        return sort in LISTS or (sort in ("any_of", "all_of") and any(map(self.is_list, inputs)))

    def valid(self, groups):
        """`groups` has the values at each root."""
        goals = []
        for root, values in zip(self.roots, groups, strict=True):
            subjects = [("list", *values)] if self.is_list(root) else values
            goals += [(root, value, lambda node: [node]) for value in subjects]
        return self.solve(goals, {}, [], False)

    def solve(self, goals, bound, late, negated):
        """`keys(node)` lists where the node may be bound; it is bound under the last."""
        if not goals:
            return all(self.holds_late(*goal, bound, negated) for goal in late)
        (node, value, keys), *rest = goals
        sort, detail, inputs = self.nodes[node]
        if sort not in ("each", "is"):
            for key in keys(node):
                if key in bound:
                    return bound[key] == value and self.solve(rest, bound, late, negated)
            bound = {**bound, keys(node)[-1]: value}
        if sort in ("not", "compare"):
            return self.solve(rest, bound, [*late, (node, value, keys)], negated)
        ways = self.ways(sort, detail, inputs, value, keys, negated)
        return any(self.solve(way + rest, bound, late, negated) for way in ways)

    def ways(self, sort, detail, inputs, value, keys, negated):
        if sort == "any_of":
            return [[(branch, value, keys)] for branch in inputs]
        if sort == "all_of":
            return [[(part, value, keys) for part in inputs]]
        if sort == "parametric" and value[0] == detail:
            return [[(p, v, keys) for p, v in zip(inputs, value[1:], strict=True)]]
        if sort == "project" and (part := project(detail, value)):
            return [[(inputs[0], part, keys)]]
        if sort in LISTS and value[0] == "list":
            return [[(inputs[0], element, self.fresh(inputs[0])) for element in value[1:]]]
        holds = {
            "any": lambda: True,
            "is": lambda: value == detail,
            "base": lambda: value[0] == detail,
            "range": lambda: value[0] == "int" and detail[0] <= value[1] <= detail[1],
            "c_pred": lambda: self.predicate(value, negated),
        }
        return [[]] if sort in holds and holds[sort]() else []

    def fresh(self, inner):
        own = self.reach([inner]) - self.reach(self.roots, avoiding=inner)
        turn = object()
        return lambda node: [(turn, node) if node in own else node]

    def holds_late(self, node, value, keys, bound, negated):
        sort, detail, inputs = self.nodes[node]
        # What is shared with the operation is checked in the operation's own scope.
        if keys(node) == [node]:
            keys = lambda other: [other]  # noqa: E731
        if sort == "not":
            turn = object()
            goal = (inputs[0], value, lambda other: [*keys(other), (turn, other)])
            return not self.solve([goal], bound, [], not negated)
        relation, other = detail
        known = [bound[key] for key in keys(other) if key in bound]
        if self.nodes[other][0] == "is":
            known = [self.nodes[other][1]]
        compare = getattr(operator, relation)
        return not known or (value[0] == known[0][0] == "int" and compare(value[1], known[0][1]))
