"""How many of a dialect's operations are generated, how fast, and whether mlir-opt accepts them."""

import argparse
import re
import shutil
import subprocess
import time

import irdlvm
from irdlvm.generate import Generator

DIALECTS = ["arith", "scf", "memref", "tensor", "vector"]
OPT = "mlir-opt-22"


def refused_by_mlir(text: str) -> str:
    if not shutil.which(OPT):
        return "not run"
    done = subprocess.run([OPT, "-o", "/dev/null"], input=text, capture_output=True, text=True)
    return str(len(re.findall(": error: ", done.stderr)) or done.returncode)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dialects", nargs="*", default=DIALECTS)
    parser.add_argument("--ops", type=int, default=100_000)
    arguments = parser.parse_args()
    print(
        "| Dialect | Operations used | Search, s | Operations a second | With the search ", end=""
    )
    print("| Errors of mlir-opt |\n|---|--:|--:|--:|--:|--:|")
    for name in arguments.dialects:
        start = time.process_time()
        generator = Generator(irdlvm.Context(), [name])
        searched = time.process_time()
        program = generator.program(ops=arguments.ops)
        text = program.text()
        end = time.process_time()
        used = sum(f'"{each}"(' in program.generic for each in generator.operations)
        cells = [
            name,
            f"{used} of {len(generator.operations) + len(generator.missing)}",
            f"{searched - start:.1f}",
            f"{round(program.operations / (end - searched), -3):,.0f}",
            f"{round(program.operations / (end - start), -3):,.0f}",
            refused_by_mlir(text),
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
