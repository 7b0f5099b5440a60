# The fields that rules read of types, attributes and IR. docs/rules.md lists them.

cdef Cell field_of(State* s, Cell x, u32 field) noexcept nogil:
    if x.tag == CELL_NODE:
        return node_field(s, x.bits, field)
    if x.tag == CELL_VALUE:
        return value_field(s, x.bits, field)
    if x.tag == CELL_OPERATION:
        return operation_field(s, x.bits, field)
    if x.tag == CELL_BLOCK:
        return block_field(s, x.bits, field)
    if x.tag == CELL_REGION:
        return region_field(s, x.bits, field)
    if x.tag == CELL_ATTRIBUTES and field == FIELD_keys:
        op = op_at(s, x.bits)
        return keys_of(s, <Pair*>s.attributes.data + op.attributes, op.attribute_count)
    return lacking(s)


cdef Cell lacking(State* s) noexcept nogil:
    return rule_fault(s, "it reads a field that is not there")


cdef Cell node_field(State* s, Id node, u32 field) noexcept nogil:
    cdef u32 kind = kind_of(s, node)
    cdef u32 words = size_of(s, node) // 8
    cdef Id part = 0
    if field == FIELD_rank and is_ranked_kind(kind):
        return number_cell(words)
    elif field == FIELD_shape and is_ranked_kind(kind):
        return vector_sizes(s, node, False) if kind == TYPE_vector else words_of(s, node, 0)
    elif field == FIELD_scalable and is_ranked_kind(kind):
        return vector_sizes(s, node, True)
    elif field == FIELD_element:
        part = part_of(s, node, PART_element)
    elif field == FIELD_width and is_scalar_kind(kind) and kind != TYPE_index:
        return number_cell(width_of(s, node))
    elif field == FIELD_signedness:
        part = part_of(s, node, PART_signedness)
    elif field == FIELD_type:
        part = part_of(s, node, PART_type_of)
    elif field == FIELD_kind:
        return text_of(s, definition_at(s, kind).name)
    elif field == FIELD_encoding and is_shaped_kind(kind):
        return unless_unit(s, part_of(s, node, PART_encoding))
    elif field == FIELD_layout and is_shaped_kind(kind):
        return unless_unit(s, child_of(s, node, 1) if kind == TYPE_memref else 0)
    elif field == FIELD_memory_space and is_shaped_kind(kind):
        last = child_of(s, node, count_of(s, node) - 1)
        return unless_unit(s, last if kind >= TYPE_memref else 0)
    elif (field == FIELD_inputs or field == FIELD_results) and kind == TYPE_function:
        part = child_of(s, node, field == FIELD_results)
    elif field == FIELD_is_splat and kind == ATTR_dense_int_or_fp_elements:
        element = child_of(s, child_of(s, node, 0), 0)
        return number_cell(size_of(s, node) == element_bytes(s, element))
    elif field == FIELD_strides and kind == ATTR_strided_layout:
        return words_of(s, node, 1)
    elif field == FIELD_offset and kind == ATTR_strided_layout:
        return number_cell(number_in(s, node, 0))
    elif field == FIELD_keys and kind == ATTR_dictionary:
        return keys_of(s, <Pair*>children_of(s, node), count_of(s, node) // 2)
    elif ATTR_unknown_loc <= kind <= ATTR_opaque_loc:
        return location_field(s, node, kind, field)
    elif kind == ATTR_affine_map or kind == ATTR_integer_set or is_affine_kind(kind):
        part = affine_field(s, node, kind, field)
    elif (
        field == FIELD_members and kind == TYPE_tuple
        or field == FIELD_path and kind == ATTR_symbol_ref
        or field == FIELD_parameters and (
            kind >= FIRST_DIALECT_KIND or kind == TYPE_complex or kind == ATTR_dense_array
        )
    ):
        part = make_slice(s, ATTR_array, node, 0, count_of(s, node))
    if part:
        return cell(CELL_NODE, part)
    return is_only_text(s) if kind == TYPE_opaque or kind == ATTR_opaque else lacking(s)


cdef Id affine_field(State* s, Id node, u32 kind, u32 field) noexcept nogil:
    if is_affine_operator(kind):
        if field == FIELD_left:
            return left_of(s, node)
        return right_of(s, node) if field == FIELD_right else 0
    if is_affine_kind(kind):
        if kind == ATTR_affine_constant:
            return child_of(s, node, 0) if field == FIELD_value else 0
        return child_of(s, node, 0) if field == FIELD_position else 0
    if field == FIELD_dimensions or field == FIELD_symbols:
        return child_of(s, node, field == FIELD_symbols)
    if field == FIELD_equalities and kind == ATTR_integer_set:
        return child_of(s, node, 3)
    return expressions_of(s, node) if field == FIELD_results else 0


cdef Cell location_field(State* s, Id node, u32 kind, u32 field) noexcept nogil:
    cdef u32 count = count_of(s, node)
    if field == FIELD_metadata:
        count = count if kind == ATTR_fused_loc else 0
        return cell_or_none(CELL_NODE, child_of(s, node, 1) if count == 2 else 0)
    if field != FIELD_locations:
        return lacking(s)
    if kind == ATTR_fused_loc:
        return cell(CELL_NODE, child_of(s, node, 0))
    cdef u32 first = 0 if kind == ATTR_call_site_loc else min(count, 1)
    return cell(CELL_NODE, make_slice(s, ATTR_array, node, first, count - first))


cdef Cell is_only_text(State* s) noexcept nogil:
    return stop_rule(s, RULE_LIMIT, "it looks into a type or attribute whose dialect is not loaded")


cdef inline Cell words_of(State* s, Id node, u32 skip) noexcept nogil:
    start = <u32*>data_of(s, node) - s.pool.data
    return Cell(CELL_WORDS, size_of(s, node) // 8 - skip, start + 2 * skip)


cdef Cell vector_sizes(State* s, Id node, bint as_flags) noexcept nogil:
    """The store holds a scalable size negated."""
    cdef bint is_vector = kind_of(s, node) == TYPE_vector
    if not as_flags and has_static_shape(s, node):
        return words_of(s, node, 0)
    base = s.rules.building.size
    for i in range(size_of(s, node) // 8):
        size = number_in(s, node, i)
        append_cell(s, number_cell(is_vector and size < 0 if as_flags else max(size, -size)))
    return finished_list(s, base)


cdef Cell keys_of(State* s, Pair* pairs, u32 count) noexcept nogil:
    base = s.rules.building.size
    for i in range(count):
        append_cell(s, cell(CELL_NODE, pairs[i].key))
    return finished_list(s, base)


cdef Cell value_field(State* s, u32 index, u32 field) noexcept nogil:
    value = value_at(s, index)
    if field == FIELD_type:
        return cell_or_none(CELL_NODE, value.type)
    if field == FIELD_owner:
        return cell_or_none(CELL_OPERATION, value.op)
    if field == FIELD_block:
        return cell_or_none(CELL_BLOCK, value.block)
    if field == FIELD_number:
        first = op_at(s, value.op).results if value.op else block_at(s, value.block).arguments
        return number_cell(index - first)
    return users_of(s, index) if field == FIELD_users else lacking(s)


cdef Cell users_of(State* s, u32 value) noexcept nogil:
    cdef u32 use
    if s.rules.first_uses.size != s.values.size:
        link_uses(s)
    base = s.rules.building.size
    use = s.rules.first_uses.data[value]
    while use and has_room(s, 1):
        append_cell(s, cell(CELL_OPERATION, (<Pair*>s.rules.uses.data)[use - 1].key))
        use = (<Pair*>s.rules.uses.data)[use - 1].value
    return finished_list(s, base)


cdef void link_uses(State* s) noexcept nogil:
    cdef u32 index
    s.rules.first_uses.size = s.rules.uses.size = 0
    firsts = <u32*>extend(s, &s.rules.first_uses, s.values.size, 4)
    memset(firsts, 0, 4 * <size_t>s.values.size)
    for index in reversed(range(s.ops.size)):
        op = op_at(s, index)
        for i in range(op.operand_count):
            value = s.operands.data[op.operands + i]
            append_pair(s, &s.rules.uses, index, firsts[value])
            firsts[value] = s.rules.uses.size


cdef inline Cell list_of(State* s, u32 index, u32 which, bint as_types) noexcept nogil:
    op = op_at(s, index)
    if which == LIST_operands:
        tag = CELL_OPERAND_TYPES if as_types else CELL_OPERANDS
        return Cell(tag, op.operand_count, op.operands)
    if which == LIST_results:
        return Cell(CELL_VALUE_TYPES if as_types else CELL_VALUES, op.result_count, op.results)
    links = links_of(s, op)
    if which == LIST_regions:
        return Cell(CELL_REGIONS, links.region_count, regions_of(links) - s.links.data)
    return Cell(CELL_SUCCESSORS, links.successor_count, successors_of(links) - s.links.data)


cdef Cell operation_field(State* s, u32 index, u32 field) noexcept nogil:
    if field == FIELD_operands:
        return list_of(s, index, LIST_operands, False)
    elif field == FIELD_results:
        return list_of(s, index, LIST_results, False)
    elif field == FIELD_regions:
        return list_of(s, index, LIST_regions, False)
    elif field == FIELD_successors:
        return list_of(s, index, LIST_successors, False)
    elif field == FIELD_attributes:
        return cell(CELL_ATTRIBUTES, index)
    elif field == FIELD_name:
        return text_of(s, definition_at(s, op_at(s, index).definition).name)
    elif field == FIELD_block:
        return cell_or_none(CELL_BLOCK, op_at(s, index).block if index else 0)
    elif field == FIELD_parent:
        return cell(CELL_OPERATION, parent_of(s, index)) if index else cell(CELL_NONE, 0)
    elif field == FIELD_location:
        return cell_or_none(CELL_NODE, location_of(s, index))
    elif field == FIELD_order:
        return number_cell(index)
    return lacking(s)


cdef Cell block_field(State* s, u32 index, u32 field) noexcept nogil:
    block = block_at(s, index)
    if field == FIELD_arguments:
        return Cell(CELL_VALUES, block.argument_count, block.arguments)
    if field == FIELD_terminator:
        return cell_or_none(CELL_OPERATION, block.last_op)
    if field == FIELD_region:
        return cell(CELL_REGION, block.region)
    if field == FIELD_parent:
        return cell(CELL_OPERATION, region_at(s, block.region).op)
    if field != FIELD_operations:
        return lacking(s)
    base = s.rules.building.size
    cdef u32 op = block.first_op
    while op:
        append_cell(s, cell(CELL_OPERATION, op))
        op = 0 if op == block.last_op else op_at(s, op).end
    return finished_list(s, base)


cdef Cell region_field(State* s, u32 index, u32 field) noexcept nogil:
    if field == FIELD_parent:
        return cell(CELL_OPERATION, region_at(s, index).op)
    if field != FIELD_blocks:
        return lacking(s)
    base = s.rules.building.size
    cdef u32 block = region_at(s, index).first_block
    while block:
        append_cell(s, cell(CELL_BLOCK, block))
        block = block_at(s, block).next
    return finished_list(s, base)
