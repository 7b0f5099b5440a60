/* Questions about 16 bytes at once. Bit i of an answer is about byte i. */
#include <stdint.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef int8_t Chunk __attribute__((vector_size(16)));
typedef uint8_t Bytes __attribute__((vector_size(16)));

static CYTHON_INLINE Bytes bytes_at(const void *text) {
  Bytes bytes;
  memcpy(&bytes, text, sizeof bytes);
  return bytes;
}

static CYTHON_INLINE uint32_t bits_of(Chunk matches) {
#ifdef __SSE2__
  return _mm_movemask_epi8((__m128i)matches);
#else
  uint64_t halves[2], tops = 0x8080808080808080u, gather = 0x0002040810204081u;
  memcpy(halves, &matches, sizeof halves);
  return (halves[0] & tops) * gather >> 56 | (halves[1] & tops) * gather >> 56 << 8;
#endif
}

/* Shifts the range to the lowest signed bytes, because SSE2 compares only those. */
static CYTHON_INLINE Chunk within(Bytes bytes, uint8_t low, uint8_t high) {
  return (Chunk)(bytes + (uint8_t)(128 - low)) < (int8_t)(high - low - 127);
}

static CYTHON_INLINE uint32_t where_is(const void *text, uint8_t byte) {
  return bits_of(bytes_at(text) == byte);
}

static CYTHON_INLINE uint32_t where_within(const void *text, uint8_t low, uint8_t high) {
  return bits_of(within(bytes_at(text), low, high));
}

static CYTHON_INLINE uint32_t where_same(const void *left, const void *right) {
  return bits_of(bytes_at(left) == bytes_at(right));
}

/* The characters of the lexer's class SUFFIX. */
static CYTHON_INLINE uint32_t where_suffix(const void *text) {
  Bytes bytes = bytes_at(text);
  return bits_of(within(bytes | 32, 'a', 'z') | (within(bytes, '-', '9') & (bytes != '/')) |
                 (bytes == '_') | (bytes == '$'));
}

/* Reads whole steps, whose number is easier to predict than the count. So words must be padded. */
enum { WORDS_AT_ONCE = 24 };

static CYTHON_INLINE int is_among(uint32_t word, const uint32_t *words, uint32_t count) {
  typedef int32_t Words __attribute__((vector_size(16)));
  Words found = {0}, left = (Words){0, -1, -2, -3} + (int32_t)count;
  if (count <= 2)
    return count && (words[0] == word) | (words[count - 1] == word);
  for (const uint32_t *end = words + count; words < end; words += WORDS_AT_ONCE) {
    for (int i = 0; i < WORDS_AT_ONCE; i += 4)
      found |= ((Words)bytes_at(words + i) == (int32_t)word) & (left > i);
    left -= (int32_t)WORDS_AT_ONCE;
  }
  return bits_of((Chunk)found) != 0;
}
