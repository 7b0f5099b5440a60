"""The llvm dialect, as LLVM's LangRef has it. Pointers and memory have no meaning."""

from irdlvm.semantics.dialects.llvm import (
    aggregates,
    constants,
    floats,
    flow,
    integers,
    undef,
    vectors,
)

__all__ = ["aggregates", "constants", "floats", "flow", "integers", "undef", "vectors"]
