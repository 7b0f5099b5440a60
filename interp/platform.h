/* The few things that Cython cannot say. */
#include <setjmp.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "irdlvm needs a little-endian machine"
#endif

/* Runs body, and returns 0 if it left through unwind(). Calls may nest. */
static int protect(void **escape, void (*body)(void *), void *argument) {
  jmp_buf here;
  void *outer = *escape;
  *escape = &here;
  if (_setjmp(here)) {
    *escape = outer;
    return 0;
  }
  body(argument);
  *escape = outer;
  return 1;
}

static __attribute__((noreturn, cold)) void unwind(void *escape) {
  _longjmp(*(jmp_buf *)escape, 1);
}

/* For large hash tables, where it spares misses of the TLB. Not for vectors: a virtual machine may
   have given its free huge pages back to the host, and then they cost more than they save. */
static void prefer_huge_pages(void *start, size_t size) {
#ifdef MADV_HUGEPAGE
  uintptr_t slack = (uintptr_t)start & 4095;
  madvise((char *)start - slack, size + slack, MADV_HUGEPAGE);
#endif
}

/* For memory that is about to be written: one call costs less than a fault for each page. */
static void prepare_pages(void *start, size_t size) {
#ifdef MADV_POPULATE_WRITE
  uintptr_t slack = (uintptr_t)start & 4095;
  madvise((char *)start - slack, size + slack, MADV_POPULATE_WRITE);
#endif
}

static inline uint64_t load64(const void *from) {
  uint64_t word;
  memcpy(&word, from, 8);
  return word;
}

static inline uint64_t mix(uint64_t x) {
  __uint128_t product = (__uint128_t)x * 0x9E3779B97F4A7C15u;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* These fold to a constant comparison, because the length of a literal is known. */
#define has_prefix(text, literal) (memcmp(text, literal, sizeof(literal) - 1) == 0)
#define equals(text, size, literal) ((size) == sizeof(literal) - 1 && has_prefix(text, literal))

/* How deep the calls of the core are that this thread is already in, through users' Python. */
static _Thread_local uint32_t outer_depth;
