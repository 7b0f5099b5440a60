# The values that rules compute with, and the state of the rule machine.

cdef enum:
    MAX_RULE_CELLS = 16777216  # In the lists that one run builds.
    MAX_RULE_CALLS = 100000  # Open at once.
    MAX_LIST_DEPTH = 64
    MAX_TWINS = 16384  # With more, looking one up would wait for memory.
    FURTHER_CHECKS = HAS_RULES | HAS_NATIVE_CHECKS | HAS_VERIFIER

# From CELL_LIST on, a cell is `size` items that start at `bits`, in the place that its tag names.
cdef enum:
    CELL_NONE
    CELL_NUMBER, CELL_NODE, CELL_VALUE, CELL_OPERATION, CELL_BLOCK, CELL_REGION
    CELL_ATTRIBUTES  # Those of the operation in `bits`.
    CELL_LIST  # In `Rules.lists`.
    CELL_KEPT  # In `Rules.kept`.
    CELL_RANGE
    CELL_WORDS  # Numbers of 64 bits in the store, such as a shape.
    CELL_OPERANDS, CELL_OPERAND_TYPES, CELL_VALUES, CELL_VALUE_TYPES
    CELL_REGIONS, CELL_SUCCESSORS

cdef struct Cell:
    u32 tag
    u32 size
    i64 bits

cdef struct Rules:
    Vector stack  # Of cells: each open call's variables, then what it is computing.
    Vector calls  # Pairs of a return address and a frame.
    Vector building  # The items of the lists that are not finished.
    Vector lists
    Vector order
    Vector first_uses  # By value, 1 + an index into `uses`. Made when a rule first asks.
    Vector uses  # Pairs of an operation and the next use.
    Map traits  # 1 + the answer, by definition and name.
    Map seen
    Map tallies  # 1 + the finding that counts what was left undecided for one reason.
    Vector kept  # Of cells that outlive a run.
    Map kept_places  # 1 + an index into those, by a key.
    Map passed  # Operations that met their rules, by a hash of their types and attributes.
    bint left_undecided
    u32 definition  # Whose checks are running. 0 in a constraint, an inference or a format.
    u32 position
    u32 op
    Id subject
    Cell result

    # Why a run stopped.
    u32 outcome  # ACCEPTED for as long as it goes on.
    const char* fault  # NULL if an assertion failed.
    Id about  # The pieces of the assertion's message, or the field of `fault`.
    u32 blamed
    u32 address
