"""The core of irdlvm: MLIR's parser, the bytecode machines and the structural verifier.

Everything outside python/ and edit/ runs without the GIL. All its memory belongs to the `State`, so
a fatal error simply unwinds to the entry point and leaks nothing.
"""

cimport cython
from cpython.dict cimport PyDictProxy_New
from cpython.exc cimport PyErr_CheckSignals, PyErr_Occurred
from cpython.type cimport PyType_IsSubtype
from cpython.weakref cimport PyWeakref_NewRef
from libc.stdint cimport INT64_MAX, INT64_MIN, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdio cimport snprintf
from libc.stdlib cimport calloc, free, qsort, realloc, strtod
from libc.string cimport memchr, memcmp, memcpy, memset, strlen

ctypedef uint8_t u8
ctypedef uint32_t u32
ctypedef uint64_t u64
ctypedef int64_t i64
ctypedef u8* Text
ctypedef u32 Id  # An interned type or attribute. 0 is nothing.

cdef extern from "platform.h" nogil:
    bint protect(void** escape, void (*body)(void*) noexcept nogil, void* argument)
    void unwind(void* escape)
    void prefer_huge_pages(void* start, size_t size)
    void prepare_pages(void* start, size_t size)
    u32 outer_depth
    u64 load64(const void* source)
    u64 mix(u64 x)
    bint has_prefix(const void* text, const char* literal)
    bint equals(const void* text, size_t size, const char* literal)
    int leading_zeros "__builtin_clzll"(u64 x)
    int trailing_zeros "__builtin_ctzll"(u64 x)
    void prefetch "__builtin_prefetch"(const void* address)
    bint likely(bint condition)
    bint unlikely(bint condition)

cdef extern from "mappings.h" nogil:
    int map_file_over(void* start, size_t size, int file)
    bint mapping_has_shrunk(int slot)
    void release_mapping(int slot)

cdef extern from "chunks.h" nogil:
    u32 where_is(const void* text, u8 byte)
    u32 where_within(const void* text, u8 low, u8 high)
    u32 where_same(const void* left, const void* right)
    u32 where_suffix(const void* text)
    u32 where_word(const u32* words, u32 word)
    enum:
        WORDS_AT_ONCE

include "opcodes.pxi"
include "ir/records.pyx"
include "syntax/state.pyx"
include "rules/state.pyx"
include "mlirbc/state.pyx"
include "ir/state.pyx"
include "ir/memory.pyx"
include "ir/findings.pyx"
include "ir/store.pyx"
include "ir/definitions.pyx"
include "ir/parts.pyx"
include "ir/dictionaries.pyx"
include "ir/rules.pyx"
include "ir/layouts.pyx"
include "ir/validity.pyx"
include "ir/references.pyx"
include "ir/builder.pyx"

include "text/lexer.pyx"
include "text/phrases.pyx"
include "text/integers.pyx"
include "text/floats.pyx"
include "text/types.pyx"
include "text/attributes.pyx"
include "text/elements.pyx"
include "text/locations.pyx"
include "text/dialect_symbols.pyx"
include "text/names.pyx"
include "text/signatures.pyx"
include "text/operations.pyx"
include "text/regions.pyx"
include "text/file.pyx"

include "affine/expressions.pyx"
include "affine/simplifying.pyx"
include "affine/checking.pyx"
include "affine/parsing.pyx"
include "affine/printing.pyx"

include "syntax/lookahead.pyx"
include "syntax/expressions.pyx"
include "syntax/formats.pyx"
include "syntax/assembly.pyx"
include "syntax/styles.pyx"
include "syntax/affine.pyx"
include "syntax/properties.pyx"
include "syntax/bodies.pyx"

include "print/literals.pyx"
include "print/floats.pyx"
include "print/aliases.pyx"
include "print/attributes.pyx"
include "print/dialect_symbols.pyx"
include "print/names.pyx"
include "print/operations.pyx"
include "print/formats.pyx"
include "print/writing.pyx"
include "print/gaps.pyx"
include "print/entries.pyx"

include "mlirbc/spans.pyx"
include "mlirbc/tables.pyx"
include "mlirbc/entries.pyx"
include "mlirbc/builtin.pyx"
include "mlirbc/fields.pyx"
include "mlirbc/operations.pyx"
include "mlirbc/places.pyx"
include "mlirbc/emitting.pyx"
include "mlirbc/writing_entries.pyx"
include "mlirbc/writing_operations.pyx"
include "mlirbc/writing_sections.pyx"

include "verify/vm.pyx"
include "verify/positions.pyx"
include "verify/related.pyx"
include "verify/search.pyx"
include "verify/dominance.pyx"
include "verify/structure.pyx"

include "rules/cells.pyx"
include "rules/strings.pyx"
include "rules/memory.pyx"
include "rules/fields.pyx"
include "rules/functions.pyx"
include "rules/building.pyx"
include "rules/machine.pyx"
include "rules/checks.pyx"

include "python/host.pyx"
include "python/records.pyx"
include "python/views.pyx"
include "python/session.pyx"
include "python/building.pyx"
include "python/weak.pyx"
include "python/handles.pyx"
include "print/session.pyx"
include "mlirbc/session.pyx"
include "syntax/plugins.pyx"

include "edit/nodes.pyx"
include "edit/thawing.pyx"
include "edit/matching.pyx"
include "edit/recipes.pyx"
include "edit/rewriter.pyx"
