"""Verify a program with xDSL: xdsl_verify.py DIALECT PROGRAM. Exits 2 if it cannot load DIALECT."""

import re
import sys
from pathlib import Path

from xdsl.context import Context
from xdsl.dialects import get_all_dialects
from xdsl.dialects.irdl import DialectOp
from xdsl.interpreters.irdl import make_dialect
from xdsl.parser import Parser


def main(dialect: str, program: str) -> int:
    context = Context()
    for name in ("builtin", "func", "arith", "cf", "irdl"):
        context.register_dialect(name, get_all_dialects()[name])
    try:
        # It finds a definition only by a reference without the dialect.
        text = re.sub(r"@\w+::@", "@", Path(dialect).read_text())
        for operation in Parser(context, text).parse_module().ops:
            if isinstance(operation, DialectOp):
                context.load_dialect(make_dialect(operation))
    except Exception:
        return 2
    Parser(context, Path(program).read_text()).parse_module().verify()
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
