"""The instruction sets of the verifier and of the rule machine, written once.

The assembler, disassembler, validator, `irdl_interp` dialect, docs and the core's enums derive
from these tables. `setup.py` runs this file on its own, so it imports nothing from the package.

A row is a name, its operands as `role:kind`, and what it does. The kinds of operand:

    value     a register that holds an attribute, or nothing
    counter   a register that holds a loop's index
    mark      a register that names a negation under way
    constant  an attribute in the program's pool;  constants: a run of them
    kind      the name of a type or attribute in the pool;  kinds: a run of them
    number    an unsigned number
    label     a later instruction;  loop: an earlier one
    else      where to go on failure: a later instruction, or 0 to backtrack
    others    a member of the enumeration of that name
"""

from __future__ import annotations

from typing import NamedTuple
from zlib import crc32

ENUMERATIONS = {
    "list": ("operands", "results", "regions", "successors", "parameters"),
    "related": ("operation", "operands", "results", "attributes", "arguments"),
    "part": (
        *("element", "elementwise", "shape", "rank", "width", "length", "type_of", "value"),
        *("sizes", "signedness", "members", "encoding", "opaque_name"),
    ),
    "class": (
        *("type", "float", "signless_integer", "signed_integer", "unsigned_integer"),
        *("shaped", "static_shape", "elements", "location", "flat_symbol_ref"),
    ),
    "relation": ("eq", "ne", "lt", "le", "gt", "ge"),
    "operator": (
        *("add", "subtract", "multiply", "divide", "modulo"),
        *("and", "or", "xor", "shift_left", "shift_right"),
    ),
    "field": (
        *("nothing", "kind", "parameters", "element", "width", "signedness", "rank", "shape"),
        *("scalable", "encoding", "layout", "memory_space", "inputs", "results", "members", "type"),
        *("is_splat", "strides", "offset", "keys", "path", "owner", "block", "number", "name"),
        *("operands", "attributes", "regions", "successors", "parent", "order", "blocks"),
        *("arguments", "operations", "terminator", "region"),
        *("dimensions", "symbols", "equalities", "position", "value", "left", "right", "users"),
        *("location", "locations", "metadata"),
    ),
    "function": (
        *("len", "int", "is_list", "types", "distinct", "sorted", "sizes", "is_zero", "undecided"),
        *("_key", "_recall"),
        *(
            "index",
            "range",
            "has_trait",
            "lookup",
            "starts_with",
            "with_element",
            "first",
            "_cache",
        ),
    ),
    "hook": ("operation", "argument", "result"),
}

_VERIFIER = (
    ("accept", "", "Stop: the subject is valid."),
    ("fail", "else:else", "Fail."),
    ("jump", "to:label", "Go on at the label."),
    ("jump_if_unbound", "x:value to:label", "Jump if the register holds nothing."),
    ("check_counts", "operands:number results:number regions:number successors:number",
     "The operation has so many of each. The largest number stands for any."),
    ("check_parameter_count", "count:number", "The type or attribute has so many parameters."),
    ("match_operands", "x:value first:number last:number",
     "Match the types of these operands: bind the register if it is empty, and compare."),
    ("match_result", "x:value index:number", "Match the type of a result."),
    ("match_region", "x:value index:number", "Match `[block count, [argument types]]`."),
    ("match_successor", "x:value index:number", "Match the array of a successor's argument types."),
    ("match_parameter", "x:value index:number", "Match a parameter."),
    ("open", "list:list fixed:number shares:number",
     "The groups that follow are the list: `fixed` have one item, and `shares` share the rest."),
    ("open_segments", "list:list sizes:constant groups:number",
     "The groups that follow are the list, and have their sizes in the named attribute."),
    ("match_group", "x:value least:number most:number",
     "The next group has a size in the range. Match each of its items."),
    ("take_list", "into:value least:number most:number", "The same, but get it as an array."),
    ("require_attribute", "into:value name:constant", "Get the operation's attribute, or fail."),
    ("get_attribute", "into:value name:constant", "Get the operation's attribute, if it has it."),
    ("get_attribute_or", "into:value name:constant default:constant",
     "Get the operation's attribute, or the default."),
    ("select_self", "", "Select the operation itself."),
    ("select_parent", "", "Select the operation's parent."),
    ("select_symbol", "reference:value", "Select the operation that a symbol reference names."),
    ("select_terminators", "skip:number keep:number drop:number",
     "Select the exits of regions: skip some, drop some from the end, keep the last `keep`."),
    ("select_terminators_at", "region:number", "Select the exits of one region."),
    ("open_related", "part:related name:constant region:number",
     "After a `select`: the group that follows is a part of each selected operation."),
    ("get_constant", "into:value value:constant", "Get a constant."),
    ("get_parameter", "into:value x:value index:number else:else", "Get a child of an attribute."),
    ("get_from_end", "into:value x:value index:number else:else", "The same, from the end."),
    ("get_slice", "into:value x:value skip:number drop:number else:else",
     "Get an array without some elements at each end."),
    ("get_part", "into:value x:value part:part else:else", "Get a part of a builtin."),
    ("call_view", "into:value x:value name:constant else:else",
     "Get the array of parameters from a Python view."),
    ("check_is", "x:value value:constant else:else", "The register holds the constant."),
    ("check_in", "x:value values:constants else:else", "It is one of the constants."),
    ("check_kind", "x:value kind:kind else:else", "It is of the kind."),
    ("check_kind_in", "x:value kinds:kinds else:else", "It is of one of the kinds."),
    ("check_class", "x:value class:class else:else", "It is in the class."),
    ("check_equal", "x:value y:value else:else", "Two registers hold the same."),
    ("check_relation", "x:value relation:relation y:value else:else",
     "Both are integers, in that relation."),
    ("check_flags", "x:value all:constant else:else",
     "It is an integer of the constant's type, with no other bits."),
    ("check_length", "x:value least:number most:number else:else",
     "It is an array with a length in the range."),
    ("call_predicate", "x:value name:constant negated:number else:else",
     "A Python predicate holds. An unknown one is tried both ways."),
    ("check_rule", "x:value rule:kind else:else", "The expression of an `irdlvm.holds` is true."),
    ("unify", "variable:value x:value", "Bind the variable, or compare it if it is bound."),
    ("clear", "variable:value", "Unbind a variable that is no longer needed."),
    ("choice", "other:label", "Go on, and on a later failure undo all and try the label."),
    ("loop_start", "index:counter", "Start a loop."),
    ("loop_next", "into:value index:counter x:value done:label",
     "Get the array's next element, or leave the loop."),
    ("loop_back", "to:loop", "Go round again."),
    ("negate", "mark:mark holds:label", "Start a negation, which holds if what follows fails."),
    ("refute", "mark:mark", "What was negated holds: drop its choices and fail."),
)  # fmt: skip

# A stack machine. A variable is a number, counted from the first argument of its function.
_RULES = (
    ("load", "variable:number", "Push a variable."),
    ("store", "variable:number", "Pop into a variable."),
    ("load_number", "low:number high:number", "Push a number, given in halves."),
    ("load_constant", "value:constant", "Push a constant."),
    ("load_list", "list:list as_types:number", "Push the operation's operands, or another list."),
    ("load_attribute", "name:constant", "Push the operation's attribute, or `None`."),
    ("cut_share", "singles:number shares:number all_singles:number all_shares:number open:number",
     "Narrow that list to a group, after so many single groups and so many equal open ones."),
    ("cut_segment", "index:number", "Pop segment sizes, and narrow the list to that group."),
    ("take_only", "", "Replace a group by its item, or by `None`."),
    ("go", "to:label", "Go on at the label."),
    ("go_if", "truth:number to:label", "Pop, and jump if that has the truth."),
    ("go_if_related", "relation:relation truth:number to:label", "`relate`, and then `go_if`."),
    ("go_if_none", "truth:number to:label", "Pop, and jump if its being `None` has the truth."),
    ("go_keeping_if", "truth:number to:label", "Jump if the top has the truth, and otherwise pop."),
    ("go_unless_dialects", "to:label", "Jump unless the top is a dialect's type or attribute."),
    ("load_field", "variable:number field:field", "`load`, and then `take_field`."),
    ("load_single", "list:list as_types:number index:number", "Push one item of such a list."),
    ("load_has_twin", "", "Push whether `note_checked` has run for an operation like this one."),
    ("take_at", "index:number", "Replace a list by its item."),
    ("go_back", "to:loop", "Go round again."),
    ("next_item", "list:number done:label",
     "Push the next item of the list in a variable, or jump. The next variable counts."),
    ("relate", "relation:relation", "Replace two values by whether they are in the relation."),
    ("calculate", "operator:operator", "Replace two values by their sum, or the like."),
    ("take_field", "field:field", "Replace the top by a field of it."),
    ("take_item", "", "Replace a list and an index, or a dictionary and a key, by the item."),
    ("call_unary", "function:function", "Replace the top by a function of it."),
    ("call_binary", "function:function", "Replace two values by a function of them."),
    ("call", "to:label", "Call the function that starts at the label."),
    ("enter", "arguments:number variables:number room:number", "Start a function."),
    ("leave", "", "Return the top."),
    ("load_none", "", "Push `None`."),
    ("load_self", "", "Push the operation, type or attribute."),
    ("note_checked", "", "Remember the operation's name, types and attributes."),
    ("repeat", "", "Push the top again."),
    ("discard", "", "Pop."),
    ("start_list", "", "Push a mark."),
    ("add_item", "", "Pop into the list that was started last."),
    ("finish_list", "", "Replace the mark by that list."),
    ("take_slice", "", "Replace a list, a start and an end by the slice."),
    ("unpack", "count:number", "Replace a list by its items, the first on top."),
    ("try_parameter", "kind:kind index:number found:label",
     "If the top is of the kind, replace it by its parameter and jump."),
    ("test_kinds", "kinds:kinds", "Replace the top by whether it is of one of the kinds."),
    ("test_class", "class:class", "Replace the top by whether it is in the class."),
    ("test_names", "names:constants", "Replace the top by whether it is one of those operations."),
    ("make_node", "kind:kind count:number", "Replace parameters by what they make."),
    ("refuse", "", "Stop with the operation to blame, or `None`, and the pieces of a message."),
)  # fmt: skip


class Opcode(NamedTuple):
    name: str
    number: int
    signature: str
    summary: str

    @property
    def roles(self) -> list[str]:
        return [operand.partition(":")[0] for operand in self.signature.split()]

    @property
    def kinds(self) -> list[str]:
        return [operand.partition(":")[2] for operand in self.signature.split()]

    @property
    def size(self) -> int:
        """In words. A run takes two: its start and its length."""
        return 1 + sum(2 if kind in ("constants", "kinds") else 1 for kind in self.kinds)


def _table(rows: tuple[tuple[str, str, str], ...]) -> dict[str, Opcode]:
    return {name: Opcode(name, i, *rest) for i, (name, *rest) in enumerate(rows)}


VERIFIER = _table(_VERIFIER)
RULES = _table(_RULES)

# Bytecode made for another fingerprint must be compiled again.
FINGERPRINT = crc32(repr((ENUMERATIONS, [row[:2] for row in _VERIFIER + _RULES])).encode())


def cython_declarations() -> str:
    """The enums that the core is built with: OP_x and its size SIZE_x, PART_x, and so on."""
    groups = [
        {f"{prefix}_{o.name}": getattr(o, field) for o in table.values()}
        for table in (VERIFIER, RULES)
        for prefix, field in (("OP", "number"), ("SIZE", "size"))
    ]
    for name, members in ENUMERATIONS.items():
        groups.append({f"{name.upper()}_{member}": i for i, member in enumerate(members)})
    enums = ("cdef enum:\n" + "".join(f"    {k} = {v}\n" for k, v in g.items()) for g in groups)
    return "\n".join([*enums, f"FINGERPRINT = {FINGERPRINT}\n"])
