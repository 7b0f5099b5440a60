"""The instructions that a format compiles to, once to parse and once to print.

`setup.py` runs this file on its own for the core's enums, so it imports nothing from the package.

An instruction is its number and OPERANDS words, which are zero where it needs fewer. A slot holds
the items of one variable; slot 0 stays empty, and constant 0 is nothing. A counter is a slot that
counts the turns of a list. Expressions pass through a stack, on which nothing spreads.
"""

OPERANDS = 4

ENUMERATIONS = {
    "arity": ("single", "optional", "variadic"),
    "role": ("operand", "result", "region", "successor"),
    "start": (
        *("attribute", "type", "number", "keyword", "string"),
        *("operand", "successor", "brace", "anything"),
    ),
    "style": (
        *("plain", "type", "number", "string", "keyword", "symbol", "unit", "enum", "flags"),
        *("stripped", "unqualified", "dense_array", "dictionary", "untyped", "wrapping"),
        *("verbatim", "quoted_enum", "quoted_flags", "string_flags", "constant_map", "bare_map"),
    ),
    "dictionary": ("plain", "keyword", "properties", "entries", "none"),
    "spacing": ("none", "space", "line", "times", "before_directive", "after_directive"),
    "region": (
        *("plain", "explicit", "shown", "inline", "shared", "shadowing", "labelled"),
        *("wrapped", "block", "absent"),
    ),
    "left": ("needed", "any", "blocks", "ever"),
    "hint": ("bool", "index", "integer", "type", "string"),
}

# A name, its operands, and what it does.
SHARED = (
    ("done", "", "Stop."),
    ("goto", "label", "Go on at the label."),
    ("clear", "slot", "Empty a slot or a counter."),
    ("call", "name arguments missing", "Hand these slots to a plugin's parser or printer."),
    ("need_body", "", "The next region must have a block."),
    ("push_item", "slot counter", "Push the slot's item of this turn."),
    ("push_items", "slot", "Push the slot's items as an array."),
    ("push_attribute", "name", "Push the operation's attribute."),
    ("push_attributes", "", "Push all its attributes as a dictionary."),
    ("push_count", "slot type", "Push the number of items."),
    ("push_arguments", "slot", "Push the types of the arguments of the slot's region."),
    ("push_yielded", "slot", "Push the types of the operands of its last operation."),
    ("push_body", "slot", "Push the description of the slot's region."),
    ("order_arguments", "", "Pop the place in its block of each argument that was written."),
    ("repeat_top", "slot as_list", "Replace the top by itself for each item of the slot."),
    ("run_rule", "rule count is_strict", "Replace inputs by the value of an expression."),
    ("infer_types", "count missing", "Replace inputs by the types that a plugin infers."),
    ("drop", "", "Drop the top."),
    ("keep_if_present", "label", "Jump if the top is something; otherwise drop it."),
    ("push_constant", "value", "Push a constant."),
    ("pick_parameter", "kind index", "Replace the top by its child."),
    ("pick_part", "part", "Replace the top by a part of it."),
    ("pick_kind", "kind", "Replace the top by nothing unless it is of the kind."),
    ("build", "kind count", "Replace parameters by what they make."),
    ("build_shaped", "", "Replace a shape and an element by the type."),
    ("convert", "form", "Give integers the form's type, or its kind of dense array."),
)

PARSING = (
    ("unless_char", "char label", "Jump unless the character is next."),
    ("unless_text", "text label", "Jump unless the token is next."),
    ("unless_ahead", "leads label initials initials", "Jump unless a sequence of tokens is next."),
    ("if_read", "slot default label", "Jump if something other than the default was read."),
    ("mark_clause", "slot", "Refuse a clause that was already written."),
    ("count_turn", "counter", "End a turn of a list, which must have read something."),
    ("expect_char", "char", "Read punctuation."),
    ("expect_text", "text", "Read a keyword or longer punctuation."),
    ("read_operands", "slot arity", "Read value names."),
    ("read_types", "slot arity operands", "Read types, as many as the operands if those are read."),
    ("read_function_type", "inputs results operands", "Read `(...) -> ...`."),
    ("read_regions", "slot arity form shadowed", "Read regions."),
    ("read_successors", "slot arity", "Read block names."),
    (
        "read_dictionary",
        "form may_have_properties",
        "Read the attributes without a place.",
    ),
    ("read_value", "slot style detail owns_comma", "Read a type or attribute in a style."),
    ("read_dimensions", "slot trailing", "Read `2x?x3`."),
    ("read_times", "", "Read the `x` after a size."),
    ("read_argument", "slot counter type", "Read an argument of the next region."),
    ("read_location", "", "Read the location of the latest argument, if it is there."),
    ("read_affine", "map operands closer groups", "Read affine expressions of values."),
    ("enter_name", "slot must_enclose message", "Check a name against those of enclosing types."),
    ("leave_name", "", "The latest name encloses no more."),
    ("read_self_type", "slot", "Read the `: type` after an attribute, if it is there."),
    ("collect", "from to", "Add the items of one slot to the pieces of another."),
    ("gather", "slot of_operands", "Make a slot's pieces its items."),
    ("split", "from to leave", "Move the first item, or all but `leave - 1`, to another slot."),
    ("pack", "slot items form filler", "Make one attribute of items, or none if all are filler."),
    ("push_size", "slot", "Push the number of items, as a word for `emit_segments`."),
    ("check_count", "slot", "Pop the number of items that the slot must have."),
    ("set_item", "slot is_type may_lack", "Pop into the slot."),
    ("set_types", "slot may_lack", "Pop an array into the slot."),
    ("type_operands", "slot", "Pop the type of all these operands, or an array of their types."),
    ("set_body", "slot", "Pop a description, and build the slot's region from it."),
    ("emit_entries", "", "Pop a dictionary, and add its entries."),
    ("give_types", "operands types may_lack", "Give operands the types that were written."),
    ("emit_attribute", "slot name", "Add an attribute, if it was read."),
    ("emit_parameter", "slot name default", "Add a parameter."),
    ("emit_segments", "name count", "Pop the sizes of groups into an attribute."),
    ("start_emitting", "", "All is read; what follows gives the operation its parts."),
    ("emit_operands", "slot types may_lack", "Give the values their types, and add them."),
    ("emit_results", "slot", "Add the slot's types as results."),
    ("emit_successors", "slot", "Add the slot's blocks as successors."),
    ("emit_regions", "slot arity", "Add the slot's regions; a single one may be empty."),
)

# Writing takes items from their slots. An instruction that cannot do so fails: printing goes back
# to the latest choice, and without one the operation is printed in generic form.
PRINTING = (
    ("choose", "label", "Go on, and on a failure undo all and try the label."),
    ("commit", "label", "Drop the latest choice, and go on at the label."),
    ("end_turn", "counter must_take", "End a turn of a list, which may have to take something."),
    ("if_left", "slot label left", "Jump if the slot has an item, in the sense of `left`."),
    ("if_counted", "counter label", "Jump if a turn has ended."),
    ("foresee", "leads wanted", "Once the text is written, these must or must not start here."),
    (
        "open_groups",
        "role fixed sizes open",
        "The groups that follow share out the operation's list.",
    ),
    ("load_group", "slot types arity", "Fill slots with the next group and its types."),
    ("close_groups", "slot types", "Nothing is left of the list. Fill slots with all of it."),
    ("load_attribute", "slot name default is_whole", "Fill a slot with an attribute."),
    ("load_parameter", "slot index default", "Fill a slot with a parameter."),
    ("load_dictionary", "slot form hidden", "Fill a slot with keys and values in turn."),
    ("load_top", "slot", "Pop into a slot."),
    ("unpack", "slot items filler", "Fill `items` with the elements of an attribute."),
    ("slice", "from to", "Move as many items as the top says to another slot."),
    ("take", "slot may_lack", "Push the next item."),
    ("match_item", "slot may_lack", "Pop what the next item must be."),
    ("match_items", "slot may_lack", "Pop the array that the items must be."),
    ("match_body", "slot", "Pop the description that the next region must have."),
    ("match_types", "slot", "Pop what `type_operands` would give, and compare the types."),
    ("match_entries", "slot", "Pop a dictionary, and take its entries out of the slot."),
    ("match_default", "slot entries name may_lack", "Pop a value that needs no writing."),
    ("match_top", "", "Pop two that must be equal."),
    ("check_spent", "slot of_region", "No item is left that must be written."),
    ("check_counted", "counter", "A turn has ended."),
    ("check_packed", "slot items form filler", "The items are written, and make the attribute."),
    ("write_token", "text", "Write a keyword or punctuation."),
    ("write_spacing", "spacing", "Write a space or a new line, or decide on the next space."),
    ("write_operands", "slot arity", "Write value names."),
    ("write_types", "slot arity is_counted", "Write types."),
    ("write_function_type", "inputs results", "Write `(...) -> ...`."),
    ("write_regions", "slot arity form shadowed", "Leave room for regions."),
    ("write_successors", "slot arity", "Write block names."),
    ("write_dictionary", "form slot may_have_properties has_declared", "Write the entries left."),
    ("write_value", "slot style detail separator", "Write a type or attribute in a style."),
    ("write_dimensions", "slot trailing", "Write `2x?x3`."),
    ("write_argument", "regions is_ordered", "Pop any order, then a type, and name an argument."),
    ("write_location", "", "Write the location of the latest argument, if locations are printed."),
    ("write_affine", "map operands groups keyword", "Write affine expressions of values."),
    ("write_self_type", "is_needed", "Pop the type that follows an attribute."),
)

NUMBERS = {row[0]: number for number, row in enumerate(SHARED + PARSING + PRINTING)}


def member(enumeration: str, name: str) -> int:
    return ENUMERATIONS[enumeration].index(name)


def cython_declarations() -> str:
    """The enums that the core is built with: DO_x for an instruction, STYLE_x, and so on."""
    groups = [{"FORMAT_WORDS": 1 + OPERANDS}, {f"DO_{k}": v for k, v in NUMBERS.items()}]
    for name, members in ENUMERATIONS.items():
        groups.append({f"{name.upper()}_{each}": i for i, each in enumerate(members)})
    enums = ("cdef enum:\n" + "".join(f"    {k} = {v}\n" for k, v in g.items()) for g in groups)
    return "\n".join(enums)
