"""What the tests of the embedding API, the servers and the authors' tools share."""

from support import EXAMPLES

CMATH = EXAMPLES / "cmath" / "cmath.irdl.mlir"
VALID = (EXAMPLES / "cmath" / "conorm.mlir").read_text()
INVALID = """\
func.func @f(%p: !cmath.complex<f32>) {
  %n = "cmath.norm"(%p) : (!cmath.complex<f32>) -> f64
  return
}
"""
PREDICATED = """\
irdl.dialect @even {
  irdl.operation @op {
    %p = irdl.c_pred "is_even"
    irdl.attributes {"n" = %p}
  }
}
"""


def maker(dialect, result="i32"):
    """A dialect whose one operation, `make`, has one result of the type."""
    body = f"%t = irdl.is {result}\n irdl.results(out: %t)"
    return f"irdl.dialect @{dialect} {{\n irdl.operation @make {{\n {body}\n }}\n}}\n"


def making(dialect, result="i32"):
    return f'%0 = "{dialect}.make"() : () -> {result}\n'


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
