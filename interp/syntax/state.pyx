# The state of the formats and of the printer.

# Where the parameters of a type or attribute stand.
cdef enum Body:
    NO_BODY  # `!d.t`, or the syntax of an operation.
    PRETTY_BODY  # `!d.t<...>`
    LONG_BODY  # `!d<t ...>`, whose `>` is yet to be read.
    STRIPPED_BODY  # Without the name.
    PAST_BODY

# What a text shows of the MLIR that wrote it.
cdef enum:
    SEEN_NEWER = 1  # Something that MLIR 22 does not read.
    SEEN_PACKED  # Booleans in hex, eight to a byte.
    SEEN_PROPERTIES  # Plus the definition of an operation that had them in `<...>`.

cdef struct Syntax:
    Map seen
    Map spellings  # The first text of each type or attribute that is printed as it was read.
    Map as_read  # The properties of each operation that is printed as it was read.
    Text typed_end  # Of the latest attribute that read its own `: type`.
    Map results  # Of the rules that formats ran, by rule and inputs.
    Map keys  # Scratch.
    Vector enclosing  # The names of the recursive types that are being read.
    Vector long_types  # Where each was last written, by a hash of that text.
    u32 enclosures  # Grows whenever those decide what a text means.

    # What is being printed, and how.
    Vector out
    u64 limit  # Printing stops once the text is longer.
    bint is_generic
    bint has_locations
    bint is_local  # Maps, sets and locations get no aliases.
    bint is_program  # Distinct attributes are numbered afresh.
    bint is_rehearsal  # The text is thrown away; only the aliases that it mentions count.
    bint is_cautious  # Any operation may turn out to print in generic form.
    bint was_hasty  # One did, after an operation whose syntax would read on into it.
    bint forbids_quote  # The operation before this one would.
    bint may_cache

    # Types and attributes.
    Vector notes
    Vector note_index  # By node. An entry counts only if its note names the node.
    Vector texts
    Vector mentions
    Vector aliased
    Vector kept_aliases  # Pairs of a name and an attribute.
    Vector raw_texts  # Text that only its dialect can read, and that may mention aliases.
    Map distinct_numbers
    u32 name_end  # Where the latest type or attribute ended, if a `<` there would extend it.
    bint took_type  # The latest dialect's attribute wrote its own `: type`.

    # Values, blocks and places.
    Vector value_names
    Vector block_names
    Vector edges
    Vector numberings  # Of the regions that are yet to be named.
    Vector hints  # The names in scope, outermost first.
    u32 outer_values
    u32 outer_blocks
    Vector lines  # Where each starts in the text. Without a text, the location of each position.
    Vector places  # The locations made from those: by operation, and then by value.
    Id file
    u32 first_line
    u32 first_column

    # The formats that are running.
    Vector cursors
    Vector items
    Vector choices
    Vector foresights
    Vector gaps
    Vector tails
