# Printing affine expressions, maps and sets as mlir-opt does, except where that text would read
# back as another expression.

# Appends the name of a dimension or a symbol.
ctypedef void (*PrintIdentifier)(
    State* s, Vector* out, bint is_symbol, u32 position, void* context
) noexcept nogil

cdef struct AffinePrinter:
    Vector* out
    PrintIdentifier print_identifier
    void* context


cdef void print_affine(State* s, Vector* out, Id node) noexcept nogil:
    """Append an expression, or what stands between the angle brackets of a map or a set."""
    cdef AffinePrinter printer = AffinePrinter(out, print_numbered, NULL)
    if is_affine_kind(kind_of(s, node)):
        print_expression(s, &printer, node)
        return
    print_declarations(s, out, False, dimension_count(s, node))
    if symbol_count(s, node):
        print_declarations(s, out, True, symbol_count(s, node))
    append_words(s, out, " -> (" if kind_of(s, node) == ATTR_affine_map else " : (")
    print_affine_results(s, out, node, print_numbered, NULL)
    append_words(s, out, ")")


cdef void print_affine_results(
    State* s, Vector* out, Id node, PrintIdentifier print_identifier, void* context
) noexcept nogil:
    """The results of a map or the constraints of a set, without brackets."""
    cdef AffinePrinter printer = AffinePrinter(out, print_identifier, context)
    expressions = expressions_of(s, node)
    for i in range(count_of(s, expressions)):
        if i:
            append_words(s, out, ", ")
        print_expression(s, &printer, child_of(s, expressions, i))
        if kind_of(s, node) == ATTR_integer_set:
            is_equality = number_in(s, child_of(s, child_of(s, node, 3), i), 0)
            append_words(s, out, " == 0" if is_equality else " >= 0")


cdef const char* operator_name(u32 kind) noexcept nogil:
    if kind == ATTR_affine_mul:
        return "*"
    if kind == ATTR_affine_mod:
        return "mod"
    return "floordiv" if kind == ATTR_affine_floordiv else "ceildiv"


cdef void append_words(State* s, Vector* out, const char* words) noexcept nogil:
    append_bytes(s, out, words, strlen(words))


cdef void append_decimal(State* s, Vector* out, i64 number) noexcept nogil:
    room = <char*>reserve(s, out, 24, 1)
    out.size += snprintf(room, 24, "%lld", <long long>number)


cdef void print_numbered(
    State* s, Vector* out, bint is_symbol, u32 position, void* unused
) noexcept nogil:
    append_words(s, out, "s" if is_symbol else "d")
    append_decimal(s, out, position)


cdef void print_declarations(State* s, Vector* out, bint are_symbols, u32 count) noexcept nogil:
    append_words(s, out, "[" if are_symbols else "(")
    for i in range(count):
        if i:
            append_words(s, out, ", ")
        print_numbered(s, out, are_symbols, i, NULL)
    append_words(s, out, "]" if are_symbols else ")")


cdef void print_expression(State* s, AffinePrinter* printer, Id node) noexcept nogil:
    cdef u32 kind = kind_of(s, node)
    cdef bint is_symbol = kind == ATTR_affine_symbol
    out = printer.out
    if kind == ATTR_affine_constant and leaf_value(s, node) == INT64_MIN:
        append_words(s, out, "(-9223372036854775807 - 1)")
    elif kind == ATTR_affine_constant:
        append_decimal(s, out, leaf_value(s, node))
    elif not is_affine_operator(kind):
        printer.print_identifier(s, out, is_symbol, leaf_value(s, node), printer.context)
    elif kind == ATTR_affine_add:
        print_expression(s, printer, left_of(s, node))
        print_added(s, printer, right_of(s, node))
    elif factor_of(s, node) == -1:
        append_words(s, out, "-")
        print_grouped(s, printer, left_of(s, node), ATTR_affine_ceildiv)
    else:
        print_grouped(s, printer, left_of(s, node), ATTR_affine_ceildiv)
        append_words(s, out, " ")
        append_words(s, out, operator_name(kind))
        append_words(s, out, " ")
        print_grouped(s, printer, right_of(s, node), ATTR_affine_ceildiv)


cdef void print_added(State* s, AffinePrinter* printer, Id term) noexcept nogil:
    out = printer.out
    factor = factor_of(s, term)
    if factor == -1:
        append_words(s, out, " - ")
        print_grouped(s, printer, left_of(s, term), ATTR_affine_add)
    elif INT64_MIN < factor < 0:
        append_words(s, out, " - ")
        print_grouped(s, printer, left_of(s, term), ATTR_affine_ceildiv)
        append_words(s, out, " * ")
        append_decimal(s, out, -factor)
    elif is_affine_constant(s, term) and INT64_MIN < leaf_value(s, term) < 0:
        append_words(s, out, " - ")
        append_decimal(s, out, -leaf_value(s, term))
    else:
        # mlir-opt drops the parentheses of `a + (b + c)`, although `a + b + c` is not equal to it.
        append_words(s, out, " + ")
        print_grouped(s, printer, term, ATTR_affine_add)


cdef inline void print_grouped(State* s, AffinePrinter* printer, Id node, u32 last) noexcept nogil:
    """In parentheses if it is an operator, up to the kind `last`."""
    cdef bint is_grouped = ATTR_affine_add <= kind_of(s, node) <= last
    append_words(s, printer.out, "(" if is_grouped else "")
    print_expression(s, printer, node)
    append_words(s, printer.out, ")" if is_grouped else "")
