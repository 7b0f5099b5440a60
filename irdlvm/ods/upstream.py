"""Makes the stock dialects from the ODS of MLIR, StableHLO and Shardy."""

from __future__ import annotations

import argparse
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from irdlvm import dialects
from irdlvm.diagnostics import LoadError, error
from irdlvm.ods.importing import Imported, import_dialect
from irdlvm.ods.records import read_records

COMMAND = "python -m irdlvm.ods.upstream"
INCLUDE = Path("/usr/lib/llvm-22/include")

# The files under mlir/Dialect that make each dialect whole.
FILES = {
    "acc": ["OpenACC/OpenACCOps.td"],
    "affine": ["Affine/IR/AffineOps.td"],
    "amdgpu": ["AMDGPU/IR/AMDGPU.td"],
    "amx": ["AMX/AMX.td"],
    "arith": ["Arith/IR/ArithOps.td"],
    "arm_neon": ["ArmNeon/ArmNeon.td"],
    "arm_sme": ["ArmSME/IR/ArmSMEOps.td", "ArmSME/IR/ArmSMEIntrinsicOps.td"],
    "arm_sve": ["ArmSVE/IR/ArmSVE.td"],
    "async": ["Async/IR/AsyncOps.td"],
    "bufferization": ["Bufferization/IR/BufferizationOps.td"],
    "cf": ["ControlFlow/IR/ControlFlowOps.td"],
    "complex": ["Complex/IR/ComplexOps.td", "Complex/IR/ComplexAttributes.td"],
    "dlti": ["DLTI/DLTIAttrs.td"],
    "emitc": ["EmitC/IR/EmitC.td"],
    "func": ["Func/IR/FuncOps.td"],
    "gpu": ["GPU/IR/GPUOps.td"],
    "index": ["Index/IR/IndexOps.td"],
    "irdl": ["IRDL/IR/IRDLOps.td"],
    "linalg": [
        "Linalg/IR/LinalgOps.td",
        "Linalg/IR/LinalgStructuredOps.td",
        "Linalg/IR/LinalgRelayoutOps.td",
    ],
    "llvm": ["LLVMIR/LLVMOps.td", "LLVMIR/LLVMIntrinsicOps.td", "LLVMIR/LLVMTypes.td"],
    "math": ["Math/IR/MathOps.td"],
    "memref": ["MemRef/IR/MemRefOps.td"],
    "ml_program": ["MLProgram/IR/MLProgramOps.td", "MLProgram/IR/MLProgramAttributes.td"],
    "mpi": ["MPI/IR/MPIOps.td"],
    "nvgpu": ["NVGPU/IR/NVGPUOps.td"],
    "nvvm": ["LLVMIR/NVVMOps.td"],
    "omp": ["OpenMP/OpenMPOps.td"],
    "pdl": ["PDL/IR/PDLOps.td"],
    "pdl_interp": ["PDLInterp/IR/PDLInterpOps.td"],
    "ptr": ["Ptr/IR/PtrOps.td"],
    "quant": ["Quant/IR/QuantOps.td"],
    "rocdl": ["LLVMIR/ROCDLOps.td"],
    "scf": ["SCF/IR/SCFOps.td"],
    "shape": ["Shape/IR/ShapeOps.td"],
    "shard": ["Shard/IR/ShardOps.td"],
    "smt": ["SMT/IR/SMT.td"],
    "sparse_tensor": ["SparseTensor/IR/SparseTensorOps.td"],
    "spirv": ["SPIRV/IR/SPIRVOps.td", "SPIRV/IR/SPIRVAttributes.td"],
    "tensor": ["Tensor/IR/TensorOps.td"],
    "tosa": ["Tosa/IR/TosaOps.td"],
    "transform": [
        "Transform/IR/TransformOps.td",
        "Transform/IR/TransformTypes.td",
        "Transform/*Extension/*.td",
        "*/TransformOps/*Ops.td",
    ],
    "ub": ["UB/IR/UBOps.td"],
    "vcix": ["LLVMIR/VCIXOps.td"],
    "vector": ["Vector/IR/VectorOps.td"],
    "wasmssa": ["WasmSSA/IR/WasmSSAOps.td"],
    "x86vector": ["X86Vector/X86Vector.td"],
    "xegpu": ["XeGPU/IR/XeGPU.td"],
    "xevm": ["LLVMIR/XeVMOps.td"],
}
WRITTEN_BY_HAND = {"arith", "cf", "complex", "func", "index", "irdl", "math", "pdl", "scf", "ub"}
GENERATED = sorted(FILES.keys() - WRITTEN_BY_HAND)


class Foreign(NamedTuple):
    """A dialect of one of the projects at github.com/openxla."""

    projects: tuple[str, ...]  # The one that defines it, and then those whose files it includes.
    file: str


FOREIGN = {
    "chlo": Foreign(("stablehlo",), "stablehlo/dialect/ChloOps.td"),
    "sdy": Foreign(("shardy", "stablehlo"), "shardy/dialect/sdy/ir/ops.td"),
    "stablehlo": Foreign(("stablehlo",), "stablehlo/dialect/StablehloOps.td"),
}


def import_upstream(name: str, include: Path = INCLUDE) -> Imported:
    folder = include / "mlir" / "Dialect"
    paths = [path for pattern in FILES[name] for path in sorted(folder.glob(pattern))]
    if not paths:
        raise LoadError(error(f"'{folder}' does not have the .td files of '{name}'"))
    return _import(name, paths, [include], f"{COMMAND} {name}")


def import_foreign(name: str, checkouts: Mapping[str, Path], include: Path = INCLUDE) -> Imported:
    projects, file = FOREIGN[name]
    folders = [checkouts[project] for project in projects]
    options = " ".join(f"--{project} CHECKOUT" for project in projects)
    return _import(name, [folders[0] / file], [*folders, include], f"{COMMAND} {options} {name}")


def _import(name: str, paths: list[Path], includes: list[Path], command: str) -> Imported:
    sources = [read_records(str(path), list(map(str, includes))) for path in paths]
    return import_dialect(sources, name, facts_only=True, command=command)


def stock_path(name: str) -> Path:
    return Path(dialects.__file__).parent / name / f"{name}.irdl.mlir"


def main() -> None:
    parser = argparse.ArgumentParser(COMMAND, description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="by default, all")
    parser.add_argument("--include", type=Path, default=INCLUDE, help="MLIR's include folder")
    for project in ("stablehlo", "shardy"):
        parser.add_argument(f"--{project}", type=Path, metavar="CHECKOUT", help="its source folder")
    arguments = parser.parse_args()
    given = vars(arguments)
    known = [*GENERATED, *(x for x in FOREIGN if all(map(given.get, FOREIGN[x].projects)))]
    if unknown := [name for name in arguments.names if name not in known]:
        parser.error(f"cannot make {', '.join(unknown)}; choose from {', '.join(known)}")
    for name in arguments.names or known:
        try:
            if name in FOREIGN:
                imported = import_foreign(name, given, arguments.include)
            else:
                imported = import_upstream(name, arguments.include)
        except (LoadError, OSError) as failure:
            parser.exit(2, f"{failure}\n")
        stock_path(name).parent.mkdir(exist_ok=True)
        stock_path(name).write_text(imported.text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
