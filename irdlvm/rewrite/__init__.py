"""PDL patterns: reading, type-checking, proving and applying them. See `docs/lowering.md`."""
