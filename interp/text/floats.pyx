# Float literals. As in MLIR, a decimal is rounded to a double first, and then to its type.

cdef enum Specials:
    IEEE  # Infinities and NaNs take the top exponent.
    NAN_ALL_ONES
    NAN_NEGATIVE_ZERO
    ALL_FINITE

cdef struct FloatFormat:
    int width
    int mantissa
    int bias
    Specials specials
    bint has_sign

# In the order of `Kind`.
cdef FloatFormat[19] FLOAT_FORMATS = [
    FloatFormat(16, 10, 15, IEEE, True),
    FloatFormat(16, 7, 127, IEEE, True),
    FloatFormat(19, 10, 127, IEEE, True),
    FloatFormat(32, 23, 127, IEEE, True),
    FloatFormat(64, 52, 1023, IEEE, True),
    FloatFormat(80, 63, 16383, IEEE, True),
    FloatFormat(128, 112, 16383, IEEE, True),
    FloatFormat(4, 1, 1, ALL_FINITE, True),
    FloatFormat(6, 3, 1, ALL_FINITE, True),
    FloatFormat(6, 2, 3, ALL_FINITE, True),
    FloatFormat(8, 4, 3, IEEE, True),
    FloatFormat(8, 3, 7, IEEE, True),
    FloatFormat(8, 3, 7, NAN_ALL_ONES, True),
    FloatFormat(8, 3, 8, NAN_NEGATIVE_ZERO, True),
    FloatFormat(8, 3, 11, NAN_NEGATIVE_ZERO, True),
    FloatFormat(8, 2, 15, IEEE, True),
    FloatFormat(8, 2, 16, NAN_NEGATIVE_ZERO, True),
    FloatFormat(8, 0, 127, NAN_ALL_ONES, False),
    FloatFormat(8, 3, 15, NAN_ALL_ONES, False),
]

cdef double[23] POWERS_OF_TEN = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
]

cdef u64 DOUBLE_INFINITY = 0x7FF0000000000000


cdef inline FloatFormat* float_format(u32 kind) noexcept nogil:
    return &FLOAT_FORMATS[kind - TYPE_f16]


cdef double decimal_magnitude(State* s, Number* number) noexcept nogil:
    cdef u64 digits = 0
    cdef i64 exponent = 0
    point = skip_class(number.digits, DIGIT)
    end = skip_class(point + 1, DIGIT)
    if end < number.end:
        p = end + 1 + (not CHARACTERS[end[1]] & DIGIT)
        while p < number.end:
            exponent = min(exponent * 10 + (p[0] - c'0'), 1LL << 40)
            p += 1
        if end[1] == c'-':
            exponent = -exponent
    exponent -= end - point - 1
    if end - number.digits <= 16 and -22 <= exponent <= 22:
        # Both factors are exact, so the one rounding is right.
        p = number.digits
        while p < end:
            if p != point:
                digits = digits * 10 + (p[0] - c'0')
            p += 1
        if exponent < 0:
            return <double>digits / POWERS_OF_TEN[-exponent]
        return <double>digits * POWERS_OF_TEN[exponent]
    # Without a decimal point, the host's locale cannot change what strtod reads.
    s.bytes.size = 0
    append_bytes(s, &s.bytes, number.digits, point - number.digits)
    append_bytes(s, &s.bytes, point + 1, end - point - 1)
    snprintf(<char*>reserve(s, &s.bytes, 32, 1), 32, "e%lld", <long long>exponent)
    return strtod(<char*>s.bytes.data, NULL)


cdef inline int normalise(u64 bits, u64* significand) noexcept nogil:
    """Split a double that is not zero into 53 bits with the top one set, and its exponent."""
    cdef int exponent = bits >> 52
    significand[0] = bits & ((1ULL << 52) - 1)
    if exponent:
        significand[0] |= 1ULL << 52
        return exponent - 1023
    cdef int shift = leading_zeros(significand[0]) - 11
    significand[0] <<= shift
    return -1022 - shift


cdef u64 narrowed(u64 bits, bint negative, FloatFormat* form) noexcept nogil:
    cdef u64 significand, rest, half
    cdef u64 magnitude = 0
    cdef bint lacks_zero = form.mantissa == 0
    cdef u64 sign = <u64>form.has_sign << (form.width - 1)
    cdef u64 ones = (1ULL << form.width) - 1 - sign
    cdef int exponent, shift
    if bits:
        exponent = normalise(bits, &significand) + form.bias + lacks_zero
        shift = min(52 - form.mantissa + max(1 - exponent, 0), 60)
        rest = significand & ((1ULL << shift) - 1)
        half = 1ULL << (shift - 1)
        significand >>= shift
        if rest > half or (rest == half and significand & 1):
            significand += 1
        magnitude = (<u64>max(exponent - 1, 0) << form.mantissa) + significand
        if lacks_zero and magnitude:
            magnitude -= 1
    if form.specials == IEEE:
        magnitude = min(magnitude, ones >> form.mantissa << form.mantissa)
    elif form.specials != NAN_NEGATIVE_ZERO:
        magnitude = min(magnitude, ones)
    elif magnitude == 0 or magnitude > ones:
        return sign if magnitude else 0
    return magnitude | (sign if negative else 0)


cdef void widened(u64 bits, bint negative, FloatFormat* form, u64* out) noexcept nogil:
    cdef u64 significand = 0
    cdef u64 exponent = 0
    if bits:
        exponent = normalise(bits, &significand) + form.bias
    if bits == DOUBLE_INFINITY:
        exponent = 0x7FFF
    exponent |= <u64>negative << 15
    if form.width == 80:
        out[0] = significand << 11
        out[1] = exponent
    else:
        out[0] = significand << 60
        out[1] = exponent << 48 | (significand >> 4 & ((1ULL << 48) - 1))


cdef void convert_float(State* s, Number* number, Id type_) noexcept nogil:
    """Put the float's bits in `limbs`."""
    cdef u64[2] out = [0, 0]
    cdef double magnitude
    form = float_format(kind_of(s, type_))
    if not number.is_float:
        if not number.is_hex:
            fail_at(s, number.start, "unexpected decimal integer literal for a floating point "
                                     "value; add a trailing dot to make the literal a float")
        if number.negative:
            fail_at(s, number.start, "hexadecimal float literal should not have a leading minus")
        if read_magnitude(s, number) > <u64>form.width:
            fail_at(s, number.start, "hexadecimal float constant out of range for type")
        return
    if number.negative and not form.has_sign:
        fail_with(s, number.start, "type '{a}' has no negative values", type_, 0)
    magnitude = decimal_magnitude(s, number)
    bits = load64(&magnitude)
    if form.width == 64:
        out[0] = bits | <u64>number.negative << 63
    elif form.width > 64:
        widened(bits, number.negative, form, out)
    else:
        out[0] = narrowed(bits, number.negative, form)
    s.limbs.size = 0
    memcpy(extend(s, &s.limbs, 4, 4), out, 16)
