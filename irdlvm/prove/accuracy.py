"""How far a counterexample may trust the host's math library. Another may round otherwise."""

from __future__ import annotations

from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import Term, constant, make, resize, variable
from irdlvm.terms.primitives import Sort

_ERROR = Sort(3)  # From -4 to 3 units in the last place.


def near(call: Term, host: Term, number: int) -> Term:
    """A term for every value that the function may have where the host gives that constant."""
    sort, bits, name = host.sort, host.value or 0, f"host{number}"
    form, reach = sort.format, 1 << (_ERROR.width - 1)
    if not form.is_finite(bits):
        # Libraries do not agree on which complex results overflow.
        return (
            variable(sort, name)
            if call.function and call.function.operation.startswith("complex.")
            else host
        )
    size = min(max(form.magnitude(bits), reach), form.infinity - reach)
    middle = constant(Sort(sort.width), size | bits & form.sign)
    return make(
        Kind.FROM_BITS, sort, middle + resize(variable(_ERROR, name), sort.width, signed=True)
    )
