# The constants of MLIR's bytecode format, and the state of its reader and writer.

# Each version of the format is named for what it added.
cpdef enum Version:
    DIALECT_VERSIONS = 1
    LAZY_REGIONS, USE_LIST_ORDERS, OPTIONAL_ARGUMENT_LOCATIONS, NATIVE_PROPERTIES, SPARSE_SEGMENTS
    LATEST_VERSION = 6

cdef enum:
    STRING_SECTION, DIALECT_SECTION, ENTRY_SECTION, ENTRY_SIZE_SECTION, IR_SECTION
    RESOURCE_SECTION, RESOURCE_SIZE_SECTION, DIALECT_VERSION_SECTION, PROPERTY_SECTION
    SECTION_COUNT
    IS_ALIGNED = 0x80
    PADDING_BYTE = 0xCB

# The parts that an operation has.
cdef enum:
    WITH_ATTRIBUTES = 0x1
    WITH_RESULTS = 0x2
    WITH_OPERANDS = 0x4
    WITH_SUCCESSORS = 0x8
    WITH_REGIONS = 0x10
    WITH_USE_LIST_ORDERS = 0x20
    WITH_PROPERTIES = 0x40

cdef enum:
    BLOB_RESOURCE, BOOL_RESOURCE, STRING_RESOURCE

# The numbers that lead the builtin dialect's attributes, and its types.
cdef enum:
    CODE_array, CODE_dictionary, CODE_string, CODE_typed_string, CODE_flat_symbol_ref
    CODE_symbol_ref, CODE_type, CODE_unit, CODE_integer, CODE_float, CODE_call_site_loc
    CODE_file_line_column, CODE_fused_loc, CODE_fused_loc_with_metadata, CODE_name_loc
    CODE_unknown_loc, CODE_dense_resource, CODE_dense_array, CODE_dense_numbers, CODE_dense_strings
    CODE_sparse_elements, CODE_distinct, CODE_file_line_range

cdef enum:
    CODE_integer_type, CODE_index, CODE_function, CODE_bf16, CODE_f16, CODE_f32, CODE_f64, CODE_f80
    CODE_f128, CODE_complex, CODE_memref, CODE_memref_with_space, CODE_none, CODE_tensor
    CODE_tensor_with_encoding, CODE_tuple, CODE_unranked_memref, CODE_unranked_memref_with_space
    CODE_unranked_tensor, CODE_vector, CODE_scalable_vector

# How a field of a definition is stored. docs/bytecode.md says what each means.
cpdef enum Wire:
    WIRE_attribute = 1
    WIRE_type, WIRE_varint, WIRE_signed, WIRE_bool, WIRE_unit, WIRE_string, WIRE_double
    WIRE_native
    WIRE_list, WIRE_one, WIRE_optional, WIRE_guarded, WIRE_nonzero  # Each leads another.
    WIRE_old_segments, WIRE_segments, WIRE_call

cpdef enum:
    WIRE_BITS = 5

# Each version of a definition's `encoding` has this header, and then its fields. Constants are
# given as 1 + their index, or as 0 for none.
cdef struct Encoding:
    u32 code
    u32 field_count
    u32 defaults  # An array with a value for each parameter.
    bint is_written

cdef struct WireField:
    u32 wires  # The first is in the lowest bits.
    u32 name
    u32 detail  # The type of its numbers, its segment sizes if all are 0, or its rule.
    u32 absent  # The value that is stored by leaving it out.
    u32 filled  # The value to write for an operation that lacks it.
    u32 parameter  # 1 + its place.

cdef struct Span:
    Text p
    Text end

cdef struct StoredString:
    u32 start
    u32 size
    Id node

cdef struct StoredName:
    u32 dialect
    u32 string
    bint was_registered
    u32 definition

# A type or an attribute, which is read when it is first used. It ends where the next one starts.
cdef struct StoredEntry:
    Id node
    u32 start
    u32 origin  # Its dialect's index, above the bits below.

cdef enum:
    IS_BINARY = 1
    IS_BEING_READ = 2
    IS_FILE_LOCATION = 4  # And well formed, though it may have no node yet.
    ORIGIN_BITS = 3

# What the number of a value stands for.
cdef struct StoredValue:
    u32 value
    u32 waiting  # 1 + the latest operand that used it too early. That holds the one before.

# The types, or the attributes, that are being written.
cdef struct EntryTable:
    Vector nodes
    Vector sizes  # Pairs of a dialect's index and a size with its flag.
    Vector data

cdef struct Writing:
    u32 version
    Map numbers  # 1 + the index of a node in one of the lists below.
    Vector strings
    Vector dialects
    Vector names  # Pairs of a dialect's index and a string's index with its flag.
    Vector handles
    Vector resources
    EntryTable attributes
    EntryTable types
    Vector properties
    Vector values  # For each value, 1 + its place among those of the open regions, or 0.
    Vector blocks  # For each block, its place in its region.
    u32 scope  # The place of the first value of the nearest isolated region.
    u32 value_count
    Vector ir
    Vector part
    Vector resource_data
    Vector file

cdef struct Bytecode:
    Text start  # NULL unless the input is bytecode.
    u32 size
    u32 version
    Span sections[<int>SECTION_COUNT]
    Vector strings
    Vector dialects  # Their names.
    Vector names
    Vector entries  # The attributes, then the types, and one more for its start.
    u32 attribute_count
    u32 type_count
    Vector properties  # Pairs of a start and a size.
    Vector handles  # Pairs of a dialect and a key.
    Vector values  # Those of the open regions.
    u32 scope  # Where those of the nearest isolated region start.
    i64 unclaimed  # How many more blocks and values the IR section has room for.
    i64 allowance  # Of work, which shared entries could otherwise square.
    u32 text_entry  # 1 + the start of the entry that the text parser is in.
    u32 distinct_count
    Map distinct_numbers
    Id builtin
    Writing writing
