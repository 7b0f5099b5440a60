"""The syntax of `sparse_tensor` that a format cannot state."""

from irdlvm.dialects.sparse_tensor.coiterate import parse_coiterate, print_coiterate
from irdlvm.dialects.sparse_tensor.encoding import parse_encoding, print_encoding

SYNTAX = {
    "#sparse_tensor.encoding": (parse_encoding, print_encoding),
    "sparse_tensor.coiterate": (parse_coiterate, print_coiterate),
}
