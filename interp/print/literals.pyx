# The text of strings, names and integers.

cdef enum:
    MAX_DECIMAL_BYTES = 8192  # Decimal takes quadratic time, so a longer integer is written in hex.
    BILLION = 1000000000

cdef const char* HEX_DIGITS = "0123456789ABCDEF"


cdef inline Text text_at(State* s, u32 position) noexcept nogil:
    return <Text>s.syntax.out.data + position


cdef inline void put(State* s, u8 byte) noexcept nogil:
    (<Text>extend(s, &s.syntax.out, 1, 1))[0] = byte


cdef inline void put_text(State* s, const char* text) noexcept nogil:
    append_bytes(s, &s.syntax.out, text, strlen(text))


cdef inline void put_either(State* s, bint which, const char* a, const char* b) noexcept nogil:
    if which:
        put_text(s, a)
    else:
        put_text(s, b)


cdef inline void put_data(State* s, Id node) noexcept nogil:
    append_bytes(s, &s.syntax.out, data_of(s, node), within_limit(s, size_of(s, node)))


cdef inline u64 within_limit(State* s, u64 count) noexcept nogil:
    """As many things as can show, given that each takes a character or more."""
    return min(count, s.syntax.limit + 1)


cdef inline void check_limit(State* s) noexcept nogil:
    if unlikely(s.syntax.out.size > s.syntax.limit):
        unwind(s.escape)


cdef inline void put_repeated(State* s, u8 byte, u32 count) noexcept nogil:
    memset(extend(s, &s.syntax.out, count, 1), byte, count)


cdef void put_unsigned(State* s, u64 number) noexcept nogil:
    cdef u32 size = 1
    cdef u64 rest = number
    while rest >= 10:
        rest //= 10
        size += 1
    room = <Text>extend(s, &s.syntax.out, size, 1)
    while size:
        size -= 1
        room[size] = c'0' + number % 10
        number //= 10


cdef inline void put_signed(State* s, i64 number) noexcept nogil:
    if number < 0:
        put(s, c'-')
    put_unsigned(s, 0 - <u64>number if number < 0 else <u64>number)


cdef void put_hex(State* s, Text data, u64 size) noexcept nogil:
    size = within_limit(s, size)
    room = <Text>extend(s, &s.syntax.out, 2 * size, 1)
    for i in range(size):
        room[2 * i] = HEX_DIGITS[data[i] >> 4]
        room[2 * i + 1] = HEX_DIGITS[data[i] & 15]


cdef void put_quoted(State* s, Id string) noexcept nogil:
    cdef u64 size = within_limit(s, size_of(s, string))
    data = data_of(s, string)
    start = p = <Text>reserve(s, &s.syntax.out, 3 * size + 2, 1)
    p[0] = c'"'
    for i in range(size):
        byte = data[i]
        p += 1
        p[0] = byte
        if byte == c'\\':
            p += 1
            p[0] = byte
        elif byte == c'"' or not 32 <= byte < 127:
            p[0] = c'\\'
            p[1] = HEX_DIGITS[byte >> 4]
            p[2] = HEX_DIGITS[byte & 15]
            p += 2
    p[1] = c'"'
    s.syntax.out.size += p + 2 - start


cdef bint is_bare(Text text, u32 size) noexcept nogil:
    for i in range(size):
        if not CHARACTERS[text[i]] & WORD:
            return False
    return size and CHARACTERS[text[0]] & WORD_START


cdef void put_name(State* s, Id string) noexcept nogil:
    """A string where a bare keyword will do."""
    if is_bare(data_of(s, string), size_of(s, string)):
        put_data(s, string)
    else:
        put_quoted(s, string)


cdef inline void trim_limbs(State* s) noexcept nogil:
    while s.limbs.size and not s.limbs.data[s.limbs.size - 1]:
        s.limbs.size -= 1


cdef u32 divide_limbs(State* s, u32 divisor) noexcept nogil:
    """Returns the remainder."""
    cdef u64 rest = 0
    cdef u64 i
    for i in reversed(range(s.limbs.size)):
        rest = rest << 32 | s.limbs.data[i]
        s.limbs.data[i] = rest // divisor
        rest %= divisor
    trim_limbs(s)
    return rest


cdef void put_decimal_limbs(State* s) noexcept nogil:
    """Leaves them empty."""
    base = s.stack.size
    push(s, divide_limbs(s, BILLION))
    while s.limbs.size:
        push(s, divide_limbs(s, BILLION))
    put_unsigned(s, pop(s))
    while s.stack.size > base:
        # A leading one holds the place of the zeros, and then gives way.
        before = text_at(s, s.syntax.out.size - 1)[0]
        s.syntax.out.size -= 1
        put_unsigned(s, BILLION + <u64>pop(s))
        text_at(s, s.syntax.out.size - 10)[0] = before


cdef void put_hex_limbs(State* s) noexcept nogil:
    trim_limbs(s)
    put_text(s, "0x")
    cdef bint has_started = False
    cdef u64 place = 8 * <u64>s.limbs.size
    while place and s.syntax.out.size <= s.syntax.limit:
        place -= 1
        digit = s.limbs.data[place // 8] >> (place % 8 * 4) & 15
        has_started |= digit != 0
        if has_started:
            put(s, HEX_DIGITS[digit])
    if not has_started:
        put(s, c'0')


cdef void put_integer(State* s, Text data, u32 size, u32 width, bint is_signed) noexcept nogil:
    """A little-endian integer, whose sign is the top one of `width` bits."""
    cdef u64 carry = 1
    cdef u64 small = 0
    if size <= 8:
        memcpy(&small, data, size)
        if is_signed and width:
            put_signed(s, <i64>(small << (64 - width)) >> (64 - width))
        else:
            put_unsigned(s, small)
        return
    load_limbs(s, data, size, width, is_signed)
    if <int32_t>s.limbs.data[s.limbs.size - 1] < 0:
        put(s, c'-')
        for i in range(s.limbs.size):
            carry += <u32>~s.limbs.data[i]
            s.limbs.data[i] = <u32>carry
            carry >>= 32
    if size > MAX_DECIMAL_BYTES:
        put_hex_limbs(s)
    else:
        put_decimal_limbs(s)


cdef void put_element(State* s, Id type_, Text data) noexcept nogil:
    """A number as dense attributes store it."""
    if is_float_kind(kind_of(s, type_)):
        put_float(s, kind_of(s, type_), data)
    elif width_of(s, type_) == 1:
        put_either(s, data[0] & 1, "true", "false")
    else:
        put_integer(
            s, data, bytes_of(s, type_), width_of(s, type_), signedness_of(s, type_) != UNSIGNED
        )


cdef void put_number(State* s, Id number) noexcept nogil:
    """An integer or a float without its type."""
    type_ = child_of(s, number, 0)
    if kind_of(s, number) == ATTR_float or type_ == s.i1:
        put_element(s, type_, data_of(s, number))
    else:
        put_integer(s, data_of(s, number), size_of(s, number), 8 * size_of(s, number), True)
