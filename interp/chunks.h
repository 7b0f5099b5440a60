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

enum { WORDS_AT_ONCE = 24 };

/* The same for WORDS_AT_ONCE words. */
static CYTHON_INLINE uint32_t where_word(const uint32_t *words, uint32_t word) {
#ifdef __SSE2__
  __m128i wanted = _mm_set1_epi32(word), eights[3];
  for (int i = 0; i < 3; i++)
    eights[i] = _mm_packs_epi32(_mm_cmpeq_epi32((__m128i)bytes_at(words + 8 * i), wanted),
                                _mm_cmpeq_epi32((__m128i)bytes_at(words + 8 * i + 4), wanted));
  return _mm_movemask_epi8(_mm_packs_epi16(eights[0], eights[1])) |
         _mm_movemask_epi8(_mm_packs_epi16(eights[2], _mm_setzero_si128())) << 16;
#else
  uint32_t bits = 0;
  for (int i = 0; i < WORDS_AT_ONCE; i++)
    bits |= (uint32_t)(words[i] == word) << i;
  return bits;
#endif
}
