"""Deciding what is a dimension or a symbol takes time in proportion to the program."""

import pytest

import irdlvm

APPLY = "affine.apply affine_map<(i, j) -> (i + j)>(%v{0}, %v{0})"


@pytest.mark.parametrize(
    ("first", "step", "verdict"),
    [
        ("%n", "arith.addi %v{0}, %v{0} : index", "valid"),
        ("%i", APPLY, "valid"),
        ("%i", "arith.addi %v{0}, %v{0} : index", "invalid"),
    ],
)
def test_a_chain_that_doubles_its_paths_at_each_step(first, step, verdict):
    chain = "\n".join(
        f"%v{k + 1} = {step.format(k)}\n%x{k} = affine.load %m[%v{k + 1}] : memref<?xf32>"
        for k in range(3000)
    )
    report = irdlvm.Context().verify(f"""
        func.func @f(%m: memref<?xf32>, %n: index) {{
          affine.for %i = 0 to 4 {{
            %v0 = affine.apply affine_map<(i) -> (i)>({first})
            {chain}
          }}
          return
        }}""")
    assert report.verdict == verdict
