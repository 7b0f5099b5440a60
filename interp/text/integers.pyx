# Number tokens, and integers of any width.

cdef struct Number:
    Text start  # At its sign, if it has one.
    Text digits
    Text end
    u64 small  # The magnitude, when it is below 2^63.
    bint is_small
    bint negative
    bint is_hex
    bint is_float


cdef inline bint at_number(State* s) noexcept nogil:
    return CHARACTERS[s.p[0]] & DIGIT or (s.p[0] == c'-' and s.p[1] != c'>')


cdef inline void scan_number(State* s, Number* number) noexcept nogil:
    cdef u64 value = 0
    number.start = s.p
    number.negative = accept(s, c'-')
    p = s.p
    if not CHARACTERS[p[0]] & DIGIT:
        expected(s, "expected constant integer or floating point value")
    number.is_hex = has_prefix(p, "0x") and CHARACTERS[p[2]] & HEX_DIGIT
    number.is_float = False
    if number.is_hex:
        p += 2
        number.digits = p
        while CHARACTERS[p[0]] & HEX_DIGIT:
            value = value << 4 | HEX_VALUES[p[0]]
            p += 1
        number.is_small = p - number.digits <= 15
    else:
        number.digits = p
        while CHARACTERS[p[0]] & DIGIT:
            value = value * 10 + (p[0] - c'0')
            p += 1
        number.is_small = p - number.digits <= 18
        if p[0] == c'.':
            number.is_float = True
            p = fraction_end(p + 1)
    number.small = value
    number.end = p
    advance(s, p)


cdef inline Id accept_plain_integer(State* s) noexcept nogil:
    """A short decimal without a sign or a type that ends an item of a list, or else 0."""
    cdef u64 value = 0
    p = s.p
    while CHARACTERS[p[0]] & DIGIT:
        value = value * 10 + (p[0] - c'0')
        p += 1
    if p - s.p > 18 or not (p[0] == c',' or p[0] == c'>' or p[0] == c']' or p[0] == c'}'):
        return 0
    s.p = s.token_end = p
    return make_integer(s, s.i64, value)


cdef inline Text fraction_end(Text p) noexcept nogil:
    p = skip_class(p, DIGIT)
    if p[0] | 32 == c'e':
        exponent = p + (2 if p[1] == c'-' or p[1] == c'+' else 1)
        if CHARACTERS[exponent[0]] & DIGIT:
            return skip_class(exponent, DIGIT)
    return p


cdef u64 read_magnitude(State* s, Number* number) noexcept nogil:
    """Put the magnitude in `limbs`, with room for a sign, and return its length in bits."""
    cdef u64 carry, scale
    cdef u64 radix = 16 if number.is_hex else 10
    if number.end - number.digits > MAX_DIGITS:
        s.p = number.start
        past_limit_of(s, "an integer has more digits than the limit of {m}", MAX_DIGITS)
    s.limbs.size = 0
    p = number.digits
    while p < number.end:
        carry = 0
        scale = 1
        while p < number.end and scale < 1 << 28:
            carry = carry * radix + HEX_VALUES[p[0]]
            scale *= radix
            p += 1
        for i in range(s.limbs.size):
            carry += s.limbs.data[i] * scale
            s.limbs.data[i] = <u32>carry
            carry >>= 32
        if carry:
            append(s, &s.limbs, <u32>carry)
    cdef u64 bits = 0
    if s.limbs.size:
        bits = 32 * <u64>s.limbs.size + 32 - leading_zeros(s.limbs.data[s.limbs.size - 1])
    while s.limbs.size < 4 or s.limbs.size % 2 or 32 * <u64>s.limbs.size <= bits:
        append(s, &s.limbs, 0)
    return bits


cdef void out_of_range(State* s, Number* number, Id type_) noexcept nogil:
    fail_with(s, number.start, "integer constant out of range for attribute type '{a}'", type_, 0)


cdef void not_a_float_type(State* s, Number* number, Id type_) noexcept nogil:
    fail_with(s, number.start, "floating point value not valid for specified type '{a}'", type_, 0)


cdef inline void convert_integer(State* s, Number* number, Id type_) noexcept nogil:
    """Put the value in `limbs`, in two's complement and as few 64-bit words as hold it."""
    cdef u32 width = width_of(s, type_)
    cdef i64 value = <i64>(0 - number.small if number.negative else number.small)
    if number.is_float:
        not_a_float_type(s, number, type_)
    if number.negative and signedness_of(s, type_) == UNSIGNED:
        fail_at(s, number.start, "negative integer literal not valid for unsigned integer type")
    if number.is_small and width > 1 and number.small >> min(<u64>width - 1, 63ULL) == 0 and (
        value or not number.negative
    ):
        s.limbs.size = 0
        memcpy(extend(s, &s.limbs, 2, 4), &value, 8)
    else:
        convert_near_limits(s, number, type_, width)


cdef void convert_near_limits(State* s, Number* number, Id type_, u32 width) noexcept nogil:
    cdef u64 carry = 1
    bits = read_magnitude(s, number)
    limbs = s.limbs.data
    if bits > width or (number.negative and bits == 0):
        out_of_range(s, number, type_)
    if number.negative:
        for i in range(s.limbs.size):
            carry += <u32>~limbs[i]
            limbs[i] = <u32>carry
            carry >>= 32
        if bits == width and not limbs[(width - 1) // 32] >> (width - 1) % 32 & 1:
            out_of_range(s, number, type_)
    elif bits == width and width:
        if signedness_of(s, type_) == SIGNED:
            out_of_range(s, number, type_)
        if signedness_of(s, type_) == SIGNLESS:
            limbs[width // 32] |= 0xFFFFFFFFu << width % 32
            for i in range(width // 32 + 1, s.limbs.size):
                limbs[i] = 0xFFFFFFFFu
    if type_ == s.i1:
        memset(limbs, 0, 4 * s.limbs.size)
        limbs[0] = bits
    while s.limbs.size > 2:
        top = limbs + s.limbs.size - 2
        if <i64>load64(top) != <int32_t>top[-1] >> 31:
            break
        s.limbs.size -= 2


cdef void append_integer(State* s, Vector* out, Id type_) noexcept nogil:
    """Append the value in `limbs` as an element of a dense attribute."""
    cdef u32 size = bytes_of(s, type_)
    cdef u32 known = min(size, 4 * s.limbs.size)
    room = <Text>extend(s, out, size, 1)
    memcpy(room, s.limbs.data, known)
    if size > known:
        memset(room + known, <int32_t>s.limbs.data[s.limbs.size - 1] >> 31, size - known)
    room[size - 1] &= top_byte_mask(width_of(s, type_))


cdef inline u8 top_byte_mask(u32 width) noexcept nogil:
    return (1 << width % 8) - 1 if width % 8 or width == 0 else 0xFF


cdef i64 parse_int64(State* s) noexcept nogil:
    cdef Number number
    scan_number(s, &number)
    convert_integer(s, &number, simple(s, TYPE_index))
    return <i64>load64(s.limbs.data)


cdef u32 parse_u32(State* s, const char* missing) noexcept nogil:
    cdef Number number
    if not CHARACTERS[s.p[0]] & DIGIT:
        expected(s, missing)
    scan_number(s, &number)
    if number.is_float or not number.is_small or number.small >> 32:
        fail_at(s, number.start, missing)
    return number.small


cdef int compare_integers(State* s, Id left, Id right) noexcept nogil:
    """The sign of the difference of two integer attributes."""
    cdef u32 words = size_of(s, left) // 8
    cdef u32 other_words = size_of(s, right) // 8
    cdef bint negative = number_in(s, left, words - 1) < 0
    if negative != (number_in(s, right, other_words - 1) < 0):
        return -1 if negative else 1
    if words != other_words:
        return 1 if (words > other_words) != negative else -1
    for i in reversed(range(words)):
        if number_in(s, left, i) != number_in(s, right, i):
            return 1 if <u64>number_in(s, left, i) > <u64>number_in(s, right, i) else -1
    return 0
