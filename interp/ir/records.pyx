# The limits, and the records of the flat IR.
#
# A position is a number that only the caller can turn into a place: an offset into the input,
# which is text or bytecode, or an index into its own list of origins.

cpdef enum:
    MAX_NESTING = 512  # Regions, types and attributes together; sized for a 512 KB stack.
    MAX_DIGITS = 20000  # Converting a literal is quadratic in its length.
    MAX_SEARCH_STEPS = 50000000  # For a whole program, with a further allowance per subject.
    STEPS_PER_SUBJECT = 10000
    MAX_AFFINE_DEPTH = 1000  # With the map around it, this stays within twice MAX_NESTING.
    MAX_AFFINE_OPERATORS = 1000000
    MAX_AFFINE_IDENTIFIERS = 65536
    MAX_AFFINE_STEPS = 300000  # For a whole program, with a further allowance per operator.
    AFFINE_STEPS_PER_OPERATOR = 100
    PADDING = 32  # Zero bytes after the text, so that the lexer reads ahead without checks.

MAX_INPUT_BYTES = 2**32 - 1 - 2 * PADDING

cdef enum:
    MAX_INTEGER_WIDTH = 16777215
    MAX_STORE_WORDS = 0x3FFFFFFF
    DEFERRED = 0x40000000  # Marks a location that is the index of an alias's `Name`.
    BLOCK_NAME = 0x40000000  # Marks the entries of blocks in `State.scope`.
    DYNAMIC = -1
    UNSORTED_ATTRIBUTES = 16  # An operation with more has them sorted, to find a repeated one.

# A member's name gives its IRDL name: TYPE_index is "!builtin.index". The kinds of dialects follow
# these, as further indices into `State.definitions`.
cpdef enum Kind:
    NOTHING
    TYPE_integer, TYPE_index
    TYPE_f16, TYPE_bf16, TYPE_tf32, TYPE_f32, TYPE_f64, TYPE_f80, TYPE_f128
    TYPE_f4E2M1FN, TYPE_f6E2M3FN, TYPE_f6E3M2FN, TYPE_f8E3M4, TYPE_f8E4M3, TYPE_f8E4M3FN
    TYPE_f8E4M3FNUZ, TYPE_f8E4M3B11FNUZ, TYPE_f8E5M2, TYPE_f8E5M2FNUZ, TYPE_f8E8M0FNU
    TYPE_f8E5M3FNU
    TYPE_token, TYPE_none, TYPE_complex, TYPE_function, TYPE_graph, TYPE_tuple, TYPE_opaque
    TYPE_vector, TYPE_tensor, TYPE_unranked_tensor, TYPE_memref, TYPE_unranked_memref
    ATTR_integer, ATTR_float, ATTR_string, ATTR_symbol_ref, ATTR_unit, ATTR_array
    ATTR_dictionary, ATTR_dense_array, ATTR_affine_map, ATTR_integer_set, ATTR_strided_layout
    ATTR_opaque, ATTR_distinct
    ATTR_dense_int_or_fp_elements, ATTR_dense_string_elements, ATTR_dense_resource_elements
    ATTR_sparse_elements
    ATTR_unknown_loc, ATTR_name_loc, ATTR_file_line_range, ATTR_call_site_loc, ATTR_fused_loc
    ATTR_opaque_loc
    ATTR_affine_dim, ATTR_affine_symbol, ATTR_affine_constant
    ATTR_affine_add, ATTR_affine_mul, ATTR_affine_mod, ATTR_affine_floordiv, ATTR_affine_ceildiv
    OPERATION_NAME, KIND_NAME
    FIRST_DIALECT_KIND

cdef const char* KIND_NAMES[<int>FIRST_DIALECT_KIND]

cdef enum:
    SIGNLESS, SIGNED, UNSIGNED

# What is known of an operation, type or attribute by its name.
cpdef enum Flag:
    DESCRIBED = 0x1
    DEFINED = 0x2
    DIALECT_KNOWN = 0x4
    IS_TYPE = 0x8
    KEPT_OPAQUE = 0x10  # Accepted as it is: a view describes it, or its dialect is open.
    HAS_SYNTAX = 0x20
    HAS_VERIFIER = 0x40
    HAS_REGION = 0x80
    TERMINATOR = 0x100
    NO_TERMINATOR = 0x200
    SINGLE_BLOCK = 0x400
    GRAPH_REGION = 0x800
    ISOLATED_FROM_ABOVE = 0x1000
    SYMBOL = 0x2000
    OPTIONAL_SYMBOL = 0x4000
    SYMBOL_TABLE = 0x8000
    VECTOR_ELEMENT = 0x10000
    MEMREF_ELEMENT = 0x20000
    PREFIXED_ATTRIBUTES = 0x40000
    EXTERNAL = 0x100000  # The tool that wrote it may not have known it.
    NO_PROPERTIES = 0x400000
    SEGMENTS_PROPERTY = 0x800000  # Its operand segment sizes are a property, as ODS makes them.
    PUBLIC_DECLARATIONS = 0x20000000
    FUNCTION_LIKE = 0x1000000
    HAS_RULES = 0x2000000
    HAS_NATIVE_CHECKS = 0x4000000
    SKIPS_NATIVE_CHECKS = 0x8000000  # And unknown predicates.
    IS_STOCK = 0x10000000  # It skips them under ALLOW_UNREGISTERED.

cpdef enum Option:
    ALLOW_UNREGISTERED = 1
    VERIFY = 2
    ONE_ATTRIBUTE = 4  # The text is a type or an attribute instead of a program.

cpdef enum Category:
    SYNTAX_ERROR  # This and the next two end the parse.
    PAST_LIMIT
    UNKNOWN_SYNTAX
    NAME_ERROR  # A value or block name: the IR has a hole.
    UNKNOWN_NAME
    STRUCTURE_ERROR
    LATE_ERROR  # One that MLIR looks for only after every operation of the region has passed.
    REJECTED
    UNKNOWN_PREDICATE
    SEARCH_LIMIT
    BROKEN_RULE
    RULE_LIMIT
    NATIVE_CHECKS
    NEEDS_VERIFIER

cdef struct Vector:
    u32* data  # Every item is made of 32-bit words, or is a byte.
    u32 size
    u32 ready  # How many items it takes before `grow` must run.
    u32 capacity
    u32 kept  # What survives from one request to the next.

cdef struct Entry:
    u64 key  # 0 is an empty entry.
    u32 value

cdef struct Map:
    Entry* entries
    u32 size
    u32 capacity
    bint is_listed  # In `State.maps`.

# The header of an interned attribute. Its parameters follow it, then its data.
cdef struct Node:
    u32 kind
    u32 count
    u32 size  # Of the data, in bytes.
    u32 link  # For a name, its definition. Otherwise the latest node that hangs from this one.
    u32 sibling  # The node that was hung in the same place before it.
    unsigned short depth
    u8 checked
    u8 marked

cdef struct Code:
    const u32* words
    u32 constants  # Where its pool starts in `State.constants`.
    u32 registers  # Slots, for a format.
    u32 variables  # The first registers, which make up the state of a search.

cdef struct Definition:
    Id name
    u32 flags
    Id default_dialect
    u32 implicit_terminator
    Code program
    Code rules
    Code syntax
    Code printer
    Code encoding  # In bytecode.

# Operations are numbered in the order of the text. Number 0 is the implicit module, so 0 also
# means "none", as it does for values, blocks and regions.
cdef struct Op:
    u32 definition
    u32 position
    u32 block
    u32 end  # One past the last operation inside it.
    u32 operands  # Start in `State.operands`.
    u32 operand_count
    u32 results  # The first of consecutive values.
    u32 result_count
    u32 attributes  # Start in `State.attributes`.
    u32 attribute_count
    u32 links  # Start of its `Links` in `State.links`.
    u32 location  # Read it with `location_of`.

# Followed by the successors, then the regions.
cdef struct Links:
    u32 successor_count
    u32 region_count
    u32 properties  # For an unregistered operation, 1 + how many attributes are properties.

cdef struct Pair:
    Id key
    Id value

cdef struct Value:
    Id type
    u32 block
    u32 op  # 0 for a block argument.
    u32 position  # In a text, that of its name. UNNAMED if it has none.

cdef u32 UNNAMED = 0xFFFFFFFF

cdef struct Block:
    u32 region
    u32 next
    u32 first_op
    u32 last_op
    u32 arguments
    u32 argument_count
    u32 position
    u32 defined
    Id argument_types  # As an array, once that was needed.
    u32 enter  # Its interval in the dominator tree; 0 when unreachable.
    u32 leave

cdef struct Region:
    u32 op
    u32 first_block
    u32 last_block
    u32 block_count
    u32 start  # Its operations, nested ones included, are numbered from here up to `end`.
    u32 end
    u32 current_block  # The block that the verifier is in, or inside.
    u32 current_enter  # The `enter` of that block.
    u32 isolated_in  # The nearest operation that is isolated from above.

# An entry of the `{-# ... #-}` section.
cdef struct Resource:
    bint of_dialect
    Id group
    Id key
    Id value  # A string or a boolean. 0 for a blob.
    const u8* blob  # It stays in the input. If it `is_hex`, it starts with its alignment.
    u32 blob_size  # In bytes, each of which is two digits if it `is_hex`.
    bint is_hex
    u32 alignment  # Unless it `is_hex`.

# A type with the place of its text. Equal text is an equal type, so it need not be parsed twice.
cdef struct Spelled:
    Id type
    u32 start
    u32 size

# A reference that may be used before it is defined, such as `%x`, `^b`, `#a` or `!t`.
cdef struct Name:
    u32 target  # A value, a block or an attribute.
    u32 count  # Of the values in a result pack.
    u32 waiting  # 1 + the latest `ForwardUse` of a value.
    u32 first_deferred  # The position of an alias's first use as a trailing location.
    Spelled spelled

cdef struct Use:
    u32 name
    u32 index  # The N of `%x#N`, or of `%x:N` where results are named.
    u32 position
    Id type

cdef struct ForwardUse:
    Use use
    u32 operand
    u32 next

# An argument of a region that its operation's custom syntax has yet to reach.
cdef struct Argument:
    u32 name
    u32 position
    Spelled spelled
    u32 slot  # Without a type yet, where it will be found.
    u32 index
    u32 location

cdef struct Slot:
    u32 start
    u32 count
    u32 last_piece
    u32 piece_count

# An operation being built: where its share of each scratch vector starts.
cdef struct Frame:
    u32 op
    u32 definition
    u32 result_names
    u32 uses
    u32 types
    u32 pairs
    u32 slots
    u32 arguments
    u32 stack
    u32 successor_count
    u32 region_count
    u32 properties
    bint has_packs
    bint needs_body

# Where operations were going before a region was entered.
cdef struct Outside:
    u32 region
    u32 block

cdef struct Finding:
    const char* message  # {a} and {b} are attributes, {m} and {n} the same fields as numbers.
    const char* note
    u32 category
    u32 position
    u32 note_position
    u32 op
    u32 a
    u32 b
    Id definition  # The name of the one whose rule stopped, or that left it undecided.
    u32 number  # Where in the rule's code, or how often.
    bint note_is_mlirs

cdef struct ChoicePoint:
    u32 target
    u32 trail
    u32 mark
