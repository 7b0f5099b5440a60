"""Builds the one extension, irdlvm.interp, and then compiles the stock dialects with it."""

import os
import runpy
import subprocess
import sys
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors
from setuptools import Extension, setup
from setuptools.command.build import build

GENERATED = Path("build/generated")
FLAGS = ["-O3", "-g0", "-fno-strict-aliasing"]
# The core's loops are too short to gain from vectors, and it says itself what to inline.
FLAGS += ["-fno-tree-vectorize", "-fno-inline-functions", "-fno-inline-functions-called-once"]
EXTRA_FLAGS = os.environ.get("IRDLVM_CFLAGS", "").split()


def write_opcodes() -> None:
    tables = ("irdlvm/vm/instructions.py", "irdlvm/syntax/instructions.py")
    text = "\n".join(runpy.run_path(table)["cython_declarations"]() for table in tables)
    target = GENERATED / "opcodes.pxi"
    GENERATED.mkdir(parents=True, exist_ok=True)
    if not target.exists() or target.read_text() != text:
        target.write_text(text)


def refuse_hint(position: object, message: str, *_: object) -> None:
    """A hint means that a hot function takes the GIL, which is 40 times slower."""
    raise Errors.CompileError(position, message)


class BuildWithPacks(build):
    def run(self) -> None:
        super().run()
        is_editable = getattr(self.get_finalized_command("build_ext"), "editable_mode", False)
        command = [sys.executable, "-B", "-m", "irdlvm.context.packing"]
        if not os.environ.get("IRDLVM_NO_PACKS"):  # A sanitized core does not load by itself.
            subprocess.run(command, cwd="." if is_editable else self.build_lib, check=True)


write_opcodes()
Errors.performance_hint = refuse_hint
extension = Extension(
    "irdlvm.interp",
    ["interp/interp.pyx"],
    include_dirs=["interp"],
    depends=["interp/platform.h", "interp/chunks.h", "interp/mappings.h"],
    # In a file this large, compilers soon stop inlining by themselves.
    define_macros=[("CYTHON_INLINE", "inline __attribute__((always_inline, unused))")],
    extra_compile_args=[*FLAGS, *EXTRA_FLAGS],
)
setup(
    cmdclass={"build": BuildWithPacks},
    ext_modules=cythonize(
        [extension],
        build_dir="build/cython",
        include_path=[str(GENERATED)],
        compiler_directives={
            "language_level": 3,
            "infer_types": True,
            "cdivision": True,
            "auto_pickle": False,
        },
    ),
)
