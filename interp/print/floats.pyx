# The text of a float, digit for digit as mlir-opt prints it: decimal if that reads back, else hex.

cdef enum:
    SHORT_DIGITS = 6
    MAX_PADDING = 3  # More zeros than this around the digits call for an exponent.

cdef struct Binary:
    u64 bits[2]
    u64 significand[2]
    int exponent
    bint negative

cdef struct Decimal:
    char digits[64]  # With room for an exponent after them.
    int count
    int power  # Of ten, for the last digit.
    bint is_exact


cdef void put_float(State* s, u32 kind, Text data) noexcept nogil:
    cdef Binary number
    cdef Decimal decimal
    form = float_format(kind)
    memset(&number, 0, sizeof(Binary))
    memcpy(number.bits, data, (form.width + 7) // 8)
    start = s.syntax.out.size
    if decode_float(&number, form):
        if number.negative:
            put(s, c'-')
        if not number.significand[0] and not number.significand[1]:
            put_text(s, "0.000000e+00")
            return
        to_decimal(s, &number, SHORT_DIGITS, &decimal)
        # What is wider than a double holds more than the digits give, unless they are exact.
        if (form.width <= 64 or decimal.is_exact) and reads_back(&decimal, &number, form):
            put_short(s, &decimal)
            return
        enough = 2 + (form.mantissa + 1) * 59 // 196
        to_decimal(s, &number, enough, &decimal)
        if reads_back(&decimal, &number, form) and put_natural(s, &decimal, enough):
            return
    s.syntax.out.size = start
    load_limbs(s, <Text>number.bits, 16, 0, False)
    put_hex_limbs(s)


cdef inline bint bit_of(u64* words, u32 index) noexcept nogil:
    return words[index // 64] >> index % 64 & 1


cdef bint decode_float(Binary* number, FloatFormat* form) noexcept nogil:
    """Returns whether it is finite."""
    cdef u64 low = number.bits[0]
    if form.mantissa == 0:  # It has neither a sign nor a zero.
        number.significand[0] = 1
        number.exponent = <int>low - form.bias
        return low != 0xFF
    cdef u32 stored = form.mantissa + (form.width == 80)  # f80 stores its leading one.
    cdef u64 top = (1ULL << (form.width - form.has_sign - stored)) - 1
    cdef u64 field = number.bits[stored // 64] >> stored % 64 & top
    number.negative = form.has_sign and bit_of(number.bits, form.width - 1)
    number.significand[0] = low
    number.significand[stored // 64] = number.bits[stored // 64] & ((1ULL << stored % 64) - 1)
    number.exponent = max(<int>field, 1) - form.bias - form.mantissa
    if form.specials == IEEE and field == top:
        return False
    if form.specials == NAN_ALL_ONES and field == top and number.significand[0] + 1 >> stored:
        return False
    if form.specials == NAN_NEGATIVE_ZERO and low == 1ULL << (form.width - 1):
        return False
    if form.width == 80:
        return (field != 0) == low >> 63
    if field:
        number.significand[stored // 64] |= 1ULL << stored % 64
    return True


cdef void multiply_limbs(State* s, u32 base, u32 power) noexcept nogil:
    cdef u64 factor, carry
    while power:
        factor = 1
        while power and factor * base < 1ULL << 32:
            factor *= base
            power -= 1
        carry = 0
        for i in range(s.limbs.size):
            carry += s.limbs.data[i] * factor
            s.limbs.data[i] = <u32>carry
            carry >>= 32
        if carry:
            append(s, &s.limbs, <u32>carry)


cdef void to_decimal(State* s, Binary* number, int count, Decimal* decimal) noexcept nogil:
    """LLVM truncates to about `count` digits before it rounds, which shows in the last digit."""
    cdef u64[2] odd = [number.significand[0], number.significand[1]]
    cdef int exponent = number.exponent
    cdef u32 divisor
    while not odd[0] & 1:
        odd[0] = odd[0] >> 1 | odd[1] << 63
        odd[1] >>= 1
        exponent += 1
    load_limbs(s, <Text>odd, 16, 0, False)
    trim_limbs(s)
    multiply_limbs(s, 2 if exponent >= 0 else 5, max(exponent, -exponent))
    cdef int bits = 32 * s.limbs.size + 32 - leading_zeros(s.limbs.data[s.limbs.size - 1])
    cdef int dropped = max(0, bits - (count * 196 + 58) // 59) * 59 // 196
    decimal.power = min(exponent, 0) + dropped
    decimal.is_exact = True
    while dropped:
        divisor = <u32>POWERS_OF_TEN[min(dropped, 9)]
        dropped -= min(dropped, 9)
        decimal.is_exact &= divide_limbs(s, divisor) == 0
    start = s.syntax.out.size
    put_decimal_limbs(s)
    decimal.count = s.syntax.out.size - start
    memcpy(decimal.digits, text_at(s, start), decimal.count)
    s.syntax.out.size = start
    round_decimal(decimal, count)


cdef void round_decimal(Decimal* decimal, int count) noexcept nogil:
    """Half up, and without zeros at the end."""
    cdef int kept = min(count, decimal.count)
    cdef bint goes_up = kept < decimal.count and decimal.digits[kept] >= c'5'
    for i in range(kept, decimal.count):
        decimal.is_exact &= decimal.digits[i] == c'0'
    while kept and decimal.digits[kept - 1] == (c'9' if goes_up else c'0'):
        kept -= 1
    decimal.power += decimal.count - kept
    decimal.count = max(kept, 1)
    if kept:
        decimal.digits[kept - 1] += goes_up
    else:
        decimal.digits[0] = c'1'


cdef bint reads_back(Decimal* decimal, Binary* number, FloatFormat* form) noexcept nogil:
    """By way of a double, as the parser reads it."""
    cdef u64[2] read = [0, 0]
    snprintf(decimal.digits + decimal.count, 16, "e%d", decimal.power)
    cdef double magnitude = strtod(decimal.digits, NULL)
    bits = load64(&magnitude)
    if bits == 0 or bits == DOUBLE_INFINITY:
        return False
    if form.width == 64:
        read[0] = bits | <u64>number.negative << 63
    elif form.width > 64:
        widened(bits, number.negative, form, read)
    else:
        read[0] = narrowed(bits, number.negative, form)
    return read[0] == number.bits[0] and read[1] == number.bits[1]


cdef void put_digits(State* s, Decimal* decimal, int start, int end) noexcept nogil:
    """With zeros on either side of those that it has."""
    cdef int i
    for i in range(start, end):
        put(s, decimal.digits[i] if 0 <= i < decimal.count else c'0')


cdef void put_scientific(State* s, Decimal* decimal, int count, u8 mark, bint pads) noexcept nogil:
    cdef int exponent = decimal.power + decimal.count - 1
    put_digits(s, decimal, 0, 1)
    put(s, c'.')
    put_digits(s, decimal, 1, count)
    put(s, mark)
    put(s, c'-' if exponent < 0 else c'+')
    if pads and -10 < exponent < 10:
        put(s, c'0')
    put_unsigned(s, max(exponent, -exponent))


cdef inline void put_short(State* s, Decimal* decimal) noexcept nogil:
    put_scientific(s, decimal, SHORT_DIGITS + 1, c'e', True)


cdef bint put_natural(State* s, Decimal* decimal, int count) noexcept nogil:
    """Returns False for a whole number, which would have no point."""
    cdef int point = decimal.power + decimal.count
    if decimal.power > MAX_PADDING or point > count or 1 - point > MAX_PADDING:
        put_scientific(s, decimal, max(decimal.count, 2), c'E', False)
        return True
    if decimal.power >= 0:
        return False
    put_digits(s, decimal, min(point - 1, 0), point)
    put(s, c'.')
    put_digits(s, decimal, point, decimal.count)
    return True
