"""What MLIR's C++ classes, methods and functions mean, in the rule language.

In a meaning, `x` is the object and `a`, `b`, `c` are the arguments. A meaning may be followed by
the class of its result. `native(x)` leaves to the C++ itself the cases that the rest does not
decide.
"""

from __future__ import annotations

from irdlvm.cpp.classes import Kind
from irdlvm.ir.builtin_types import FLOAT_WIDTHS

Meaning = str | tuple[str, str]

_VECTOR = "isa(x, '!builtin.vector')"
_DENSE = "isa(x, '#builtin.dense_int_or_fp_elements')"
_RANKED = "isa(x, '!builtin.vector', '!builtin.tensor', '!builtin.memref')"
_ARRAY_ELEMENTS = {
    "Bool": "i1",
    **{x: x.lower() for x in ("I8", "I16", "I32", "I64", "F32", "F64")},
}
_FLOATS = {
    **{f"Float{name[1:]}": name for name in FLOAT_WIDTHS if name[0] == "f"},
    "BFloat16": "bf16",
    "FloatTF32": "tf32",
}


def _isa(*kinds: str) -> str:
    return f"isa(x, {', '.join(map(repr, kinds))})"


def _types(dialect: str, names: str) -> list[str]:
    return [f"!{dialect}.{name}" for name in names.split()]


# What `isa<Class>(x)` means for the classes in the namespace `mlir`.
BUILTIN_CLASSES = {
    "Type": "isa(x, 'type')",
    "IntegerType": "isa(x, '!builtin.integer')",
    "IndexType": "isa(x, '!builtin.index')",
    "NoneType": "isa(x, '!builtin.none')",
    "FloatType": "isa(x, 'float')",
    **{f"{name}Type": _isa(f"!builtin.{short}") for name, short in _FLOATS.items()},
    "ComplexType": "isa(x, '!builtin.complex')",
    "FunctionType": "isa(x, '!builtin.function')",
    "GraphType": "isa(x, '!builtin.graph')",
    "TupleType": "isa(x, '!builtin.tuple')",
    "ShapedType": "isa(x, 'shaped')",
    "VectorType": _VECTOR,
    "FixedVectorType": f"{_VECTOR} and isa(x, 'static_shape')",
    "ScalableVectorType": f"{_VECTOR} and not isa(x, 'static_shape')",
    "TensorType": "isa(x, '!builtin.tensor', '!builtin.unranked_tensor')",
    "RankedTensorType": "isa(x, '!builtin.tensor')",
    "UnrankedTensorType": "isa(x, '!builtin.unranked_tensor')",
    "BaseMemRefType": "isa(x, '!builtin.memref', '!builtin.unranked_memref')",
    "MemRefType": "isa(x, '!builtin.memref')",
    "UnrankedMemRefType": "isa(x, '!builtin.unranked_memref')",
    "Attribute": "True",
    "TypeAttr": "isa(x, 'type')",
    "UnitAttr": "isa(x, '#builtin.unit')",
    "BoolAttr": "isa(x, '#builtin.integer') and x.type == integer(1)",
    "IntegerAttr": "isa(x, '#builtin.integer')",
    "FloatAttr": "isa(x, '#builtin.float')",
    "StringAttr": "isa(x, '#builtin.string')",
    "ArrayAttr": "isa(x, '#builtin.array')",
    "DictionaryAttr": "isa(x, '#builtin.dictionary')",
    "SymbolRefAttr": "isa(x, '#builtin.symbol_ref')",
    "FlatSymbolRefAttr": "isa(x, 'flat_symbol_ref')",
    "AffineMapAttr": "isa(x, '#builtin.affine_map')",
    "IntegerSetAttr": "isa(x, '#builtin.integer_set')",
    "StridedLayoutAttr": "isa(x, '#builtin.strided_layout')",
    "MemRefLayoutAttrInterface": "isa(x, '#builtin.affine_map', '#builtin.strided_layout')",
    "DistinctAttr": "isa(x, '#builtin.distinct')",
    "LocationAttr": "isa(x, 'location')",
    "FusedLoc": "isa(x, '#builtin.fused_loc')",
    "ElementsAttr": "isa(x, 'elements')",
    "DenseElementsAttr": f"{_DENSE} or isa(x, '#builtin.dense_string_elements')",
    "DenseIntOrFPElementsAttr": _DENSE,
    "DenseIntElementsAttr": (
        f"{_DENSE} and isa(x.type.element, '!builtin.integer', '!builtin.index')"
    ),
    "DenseFPElementsAttr": f"{_DENSE} and isa(x.type.element, 'float')",
    "DenseStringElementsAttr": "isa(x, '#builtin.dense_string_elements')",
    "DenseResourceElementsAttr": "isa(x, '#builtin.dense_resource_elements')",
    "SparseElementsAttr": "isa(x, '#builtin.sparse_elements')",
    "DenseArrayAttr": "isa(x, '#builtin.dense_array')",
    **{
        f"Dense{name}ArrayAttr": f"parameter(x, '#builtin.dense_array', 0) == T('{element}')"
        for name, element in _ARRAY_ELEMENTS.items()
    },
    "TypedAttr": (
        "isa(x, '#builtin.integer', '#builtin.float', '#builtin.string', 'elements')"
        " or has_trait(x, 'TypedAttr')"
    ),
}

# The class whose methods each class has too. All others have those of "Type".
BASES = {
    **{
        f"{name}Type": "ShapedType"
        for name in ("Vector", "Tensor", "RankedTensor", "UnrankedTensor", "BaseMemRef", "MemRef")
    },
    "FixedVectorType": "VectorType",
    "ScalableVectorType": "VectorType",
    "UnrankedMemRefType": "BaseMemRefType",
    "quant::UniformQuantizedType": "quant::QuantizedType",
    "quant::UniformQuantizedPerAxisType": "quant::QuantizedType",
    "BoolAttr": "IntegerAttr",
    **dict.fromkeys(("IntegerAttr", "FloatAttr", "StringAttr"), "TypedAttr"),
    **{f"Dense{name}ElementsAttr": "ElementsAttr" for name in ("", "Int", "FP", "IntOrFP")},
    **{f"Dense{name}ArrayAttr": "DenseArrayAttr" for name in _ARRAY_ELEMENTS},
    **dict.fromkeys(("DenseArrayAttr", "ArrayAttr", "ValueRange"), "ArrayRef"),
}

_INTEGER = "isa(x, '!builtin.integer')"
_SIGNLESS = "isa(x, 'signless_integer')"
_INDEX = "isa(x, '!builtin.index')"
_FLOAT = "isa(x, 'float')"

# By class, then by name and number of arguments.
METHODS: dict[str, dict[str, Meaning]] = {
    "Type": {
        "isIndex/0": _INDEX,
        "isFloat/0": _FLOAT,
        "isFloat/1": f"{_FLOAT} and x.width == a",
        **{f"is{name.upper()}/0": _isa(f"!builtin.{name}") for name in FLOAT_WIDTHS},
        "isInteger/0": _INTEGER,
        "isInteger/1": f"{_INTEGER} and x.width == a",
        "isSignlessInteger/0": _SIGNLESS,
        "isSignlessInteger/1": "x == integer(a)",
        "isSignedInteger/0": "isa(x, 'signed_integer')",
        "isSignedInteger/1": "x == integer(a, 'signed')",
        "isUnsignedInteger/0": "isa(x, 'unsigned_integer')",
        "isUnsignedInteger/1": "x == integer(a, 'unsigned')",
        "isSignlessIntOrIndex/0": f"{_SIGNLESS} or {_INDEX}",
        "isSignlessIntOrFloat/0": f"{_SIGNLESS} or {_FLOAT}",
        "isSignlessIntOrIndexOrFloat/0": f"{_SIGNLESS} or {_INDEX} or {_FLOAT}",
        "isIntOrIndex/0": f"{_INTEGER} or {_INDEX}",
        "isIntOrFloat/0": f"{_INTEGER} or {_FLOAT}",
        "isIntOrIndexOrFloat/0": f"{_INTEGER} or {_INDEX} or {_FLOAT}",
        "getIntOrFloatBitWidth/0": "x.width",
        "getTypeID/0": "x.kind",
        "getContext/0": ("None", "MLIRContext"),
    },
    "IntegerType": {
        "getWidth/0": "x.width",
        "isSignless/0": _SIGNLESS,
        "isSigned/0": "isa(x, 'signed_integer')",
        "isUnsigned/0": "isa(x, 'unsigned_integer')",
    },
    "FloatType": {"getWidth/0": "x.width"},
    "ComplexType": {"getElementType/0": "parameter(x, '!builtin.complex', 0)"},
    "FunctionType": {
        "getInputs/0": ("parameter(x, '!builtin.function', 0)", "ArrayRef"),
        "getResults/0": ("parameter(x, '!builtin.function', 1)", "ArrayRef"),
        "getNumInputs/0": "len(parameter(x, '!builtin.function', 0))",
        "getNumResults/0": "len(parameter(x, '!builtin.function', 1))",
    },
    "TupleType": {
        "getTypes/0": ("parameter(x, '!builtin.tuple', 0)", "ArrayRef"),
        "size/0": "len(x)",
    },
    "ShapedType": {
        "getElementType/0": "x.element",
        "getElementTypeBitWidth/0": "x.element.width",
        "hasRank/0": _RANKED,
        "getRank/0": "x.rank",
        "getShape/0": ("x.shape", "ArrayRef"),
        "getDimSize/1": "x.shape[a]",
        "isDynamicDim/1": "x.shape[a] == DYNAMIC",
        "getNumElements/0": "prod(x.shape)",
        "hasStaticShape/0": "isa(x, 'static_shape', '!builtin.vector')",
        "clone/1": ("with_element(x, a)", "ShapedType"),
    },
    "VectorType": {
        "isScalable/0": "not isa(x, 'static_shape')",
        "allDimsScalable/0": "all(x.scalable)",
        "getScalableDims/0": ("x.scalable", "ArrayRef"),
    },
    "RankedTensorType": {"getEncoding/0": ("x.encoding", "Attribute")},
    "MemRefType": {"isStrided/0": "ods.is_strided(x)"},
    "quant::QuantizedType": {
        "getStorageTypeIntegralWidth/0": (
            "0 if isa(x, '!quant.calibrated') else x.parameters[0].width"
        )
    },
    "TypeAttr": {"getValue/0": "x"},
    "TypedAttr": {"getType/0": "x.type"},
    "IntegerAttr": {
        **dict.fromkeys(("getInt/0", "getSInt/0", "getUInt/0"), "int(x)"),
        "getValue/0": ("int(x)", "APInt"),
    },
    "BoolAttr": {"getValue/0": "int(x) != 0"},
    "StringAttr": {"getValue/0": ("x", "StringRef"), "size/0": "len(x)", "empty/0": "len(x) == 0"},
    "ElementsAttr": {
        "getType/0": ("x.type", "ShapedType"),
        "getElementType/0": "x.type.element",
        "getNumElements/0": "prod(x.type.shape)",
        "size/0": "prod(x.type.shape)",
    },
    "DenseArrayAttr": {"asArrayRef/0": ("x", "ArrayRef")},
    "ArrayAttr": {"getValue/0": ("x", "ArrayRef")},
    "APInt": {
        "getSExtValue/0": "x",
        "isNegative/0": "x < 0",
        "isNonNegative/0": "x >= 0",
        "isStrictlyPositive/0": "x > 0",
        "isZero/0": "x == 0",
        "isPowerOf2/0": "ods.is_power_of_two(x)",
    },
    "StringRef": {
        "size/0": "len(x)",
        "empty/0": "len(x) == 0",
        "starts_with/1": "starts_with(x, a)",
    },
    "ArrayRef": {
        "size/0": "len(x)",
        "empty/0": "len(x) == 0",
        "front/0": "x[0]",
        "back/0": "x[-1]",
        "drop_front/0": ("x[1:]", "ArrayRef"),
        "drop_back/0": ("x[:-1]", "ArrayRef"),
    },
    # The name of an operand or result already stands for its type.
    "Value": {"getType/0": "x"},
    "ValueRange": dict.fromkeys(("getType/0", "getTypes/0"), ("x", "ArrayRef")),
    "Region": {"empty/0": "len(x.blocks) == 0", "hasOneBlock/0": "len(x.blocks) == 1"},
    "Builder": {
        "getContext/0": ("None", "MLIRContext"),
        "getIndexType/0": "T('index')",
        "getNoneType/0": "T('none')",
        "getIntegerType/1": "integer(a)",
        "getIntegerType/2": "integer(a, 'signed' if b else 'unsigned')",
        **{f"getI{width}Type/0": f"integer({width})" for width in (1, 2, 4, 8, 16, 32, 64)},
        **{f"get{name.upper()}Type/0": f"T('{name}')" for name in FLOAT_WIDTHS},
    },
}

# What `Class::get(...)` gives, by the number of arguments other than the context.
CONSTRUCTORS: dict[str, dict[int, str]] = {
    "IntegerType": {1: "integer(a)"},
    "IndexType": {0: "T('index')"},
    "NoneType": {0: "T('none')"},
    **{f"{name}Type": {0: f"T('{short}')"} for name, short in _FLOATS.items()},
    "ComplexType": {1: "build('!builtin.complex', a)"},
    "VectorType": {2: "vector(a, b)", 3: "vector(a, b, c)"},
    "RankedTensorType": {2: "tensor(a, b)"},
    "BoolAttr": {1: "a"},
    "IntegerAttr": {2: "build('#builtin.integer', b, a)"},
    "StringAttr": {1: "a"},
}

_LLVM_FLOATS = _types("builtin", "bf16 f16 f32 f64 f80 f128")
_LLVM_OTHERS = _types("llvm", "array label metadata ppc_fp128 ptr token x86_amx")
_LLVM_POINTER = (
    "isa(x, '!ptr.ptr') and has_trait(x.parameters[0], 'LLVM::LLVMAddrSpaceAttrInterface')"
)
_LLVM_LOADABLE = (
    f"{_isa('signless_integer', *_LLVM_FLOATS, *_LLVM_OTHERS)}"
    f" or {_VECTOR} and x.rank == 1 or {_LLVM_POINTER}"
)
_SMT_VALUES = _types("smt", "bool bv array int sort")
_EMITC_INTEGER = f"{_INTEGER} and x.width in [1, 8, 16, 32, 64]"

# By name within the namespaces `mlir`, `llvm` and `std`, and number of arguments. `x` is the first
# argument, and `a` the second.
FUNCTIONS: dict[str, Meaning] = {
    "getElementTypeOrSelf/1": "x.element",
    "getI1SameShape/1": "with_element(x, integer(1))",
    "is_contained/2": "a in x",
    "is_sorted/1": "list(x) == sorted(x)",
    "all_equal/1": "all(item == x[0] for item in x)",
    "equal/2": "x == a",
    "max/2": "max(x, a)",
    "min/2": "min(x, a)",
    "isPowerOf2_32/1": "ods.is_power_of_two(x)",
    "isPowerOf2_64/1": "ods.is_power_of_two(x)",
    "Log2_64_Ceil/1": "ods.ceil_log2(x)",
    "hasNItems/2": "len(x.blocks) == a",
    "hasNItemsOrMore/2": "len(x.blocks) >= a",
    "hasNItemsOrLess/2": "len(x.blocks) <= a",
    "getFlattenedTypes/1": ("ods.flattened(x)", "ArrayRef"),
    "LLVM::isCompatibleOuterType/1": (
        f"{_isa(*_types('llvm', 'func struct target void'))} or {_LLVM_LOADABLE}"
    ),
    "LLVM::isLoadableType/1": (
        f"{_LLVM_LOADABLE} or isa(x, '!llvm.struct', '!llvm.target') and native(x)"
    ),
    "LLVM::isCompatibleFloatingPointType/1": _isa(*_LLVM_FLOATS, "!llvm.ppc_fp128"),
    "LLVM::isCompatibleVectorType/1": (
        f"{_VECTOR} and x.rank == 1 and ("
        f"isa(x.element, 'signless_integer', '!llvm.ptr', {', '.join(map(repr, _LLVM_FLOATS))})"
        f" or {_LLVM_POINTER.replace('(x', '(x.element')})"
    ),
    "LLVM::isScalableVectorType/1": f"{_VECTOR} and not isa(x, 'static_shape')",
    "LLVM::getVectorNumElements/1": "prod(x.shape)",
    "emitc::isSupportedEmitCType/1": "ods.is_emitc_type(x)",
    "emitc::isSupportedIntegerType/1": _EMITC_INTEGER,
    "emitc::isSupportedFloatType/1": _isa(*_types("builtin", "bf16 f16 f32 f64")),
    "emitc::isIntegerIndexOrOpaqueType/1": (
        f"{_isa('!builtin.index', *_types('emitc', 'opaque size_t ssize_t ptrdiff_t'))}"
        f" or {_EMITC_INTEGER}"
    ),
    "smt::isAnySMTValueType/1": _isa(*_SMT_VALUES, "!smt.func"),
    "smt::isAnyNonFuncSMTValueType/1": _isa(*_SMT_VALUES),
    "sparse_tensor::getSparseTensorEncoding/1": (
        "isa(parameter(x, '!builtin.tensor', 2), '#sparse_tensor.encoding')"
        " or isa(x, '!sparse_tensor.storage_specifier')"
    ),
    "spirv::getUnaryOpResultType/1": "with_element(x, integer(1))",
    "tosa::isa_tosa_shape_type/1": "isa(x, '!tosa.shape')",
}

# The kinds of builtin types that have each trait.
TRAITS = {"mlir::ValueSemantics": _types("builtin", "vector tensor unranked_tensor")}


def _kinds(namespace: str, prefix: str, **classes: str) -> dict[str, Kind]:
    """Each class has its mnemonic, and then the names of its parameters."""
    words = {f"mlir::{namespace}::{name}": text.split() for name, text in classes.items()}
    return {name: Kind(prefix + own, tuple(rest)) for name, (own, *rest) in words.items()}


# Upstream's types and attributes that are written in C++ alone, and so are in no record.
HAND_WRITTEN: dict[str, Kind] = {
    **_kinds(
        "gpu",
        "!gpu.",
        AsyncTokenType="async.token",
        MMAMatrixType="mma_matrix shape elementType operand",
        SparseDnTensorHandleType="sparse.dntensor_handle",
        SparseSpMatHandleType="sparse.spmat_handle",
        SparseSpGEMMOpHandleType="sparse.spgemmop_handle",
    ),
    **_kinds(
        "LLVM",
        "!llvm.",
        LLVMVoidType="void",
        LLVMTokenType="token",
        LLVMLabelType="label",
        LLVMMetadataType="metadata",
    ),
    **_kinds(
        "spirv",
        "!spirv.",
        ArrayType="array numElements elementType arrayStride",
        CooperativeMatrixType="coopmatrix rows columns elementType scope use",
        ImageType=(
            "image elementType dim depthInfo arrayedInfo samplingInfo samplerUseInfo imageFormat"
        ),
        MatrixType="matrix numColumns columnType",
        PointerType="ptr pointeeType storageClass",
        RuntimeArrayType="rtarray elementType arrayStride",
        SampledImageType="sampled_image imageType",
        StructType="struct identifier members",
        TensorArmType="arm.tensor shape elementType",
    ),
    **_kinds(
        "spirv",
        "#spirv.",
        InterfaceVarABIAttr="interface_var_abi descriptorSet binding storageClass",
        TargetEnvAttr="target_env triple clientAPI vendorID deviceType deviceID resourceLimits",
        VerCapExtAttr="vce version capabilities extensions",
    ),
    **_kinds(
        "quant",
        "!quant.",
        AnyQuantizedType="any storageType storageRange expressedType",
        CalibratedQuantizedType="calibrated expressedType min max",
        UniformQuantizedType="uniform storageType storageRange expressedType axes scales",
    ),
}

# Upstream's types that other dialects name without including their records.
UPSTREAM: dict[str, Kind] = {
    **HAND_WRITTEN,
    **_kinds(
        "LLVM",
        "!llvm.",
        LLVMArrayType="array elementType numElements",
        LLVMFunctionType="func returnType params varArg",
        LLVMPointerType="ptr addressSpace",
        LLVMStructType="struct body",
    ),
}

# What `isa` means for upstream's classes that are not one kind.
FAMILIES = {
    "mlir::pdl::PDLType": _isa(*_types("pdl", "attribute operation range type value")),
    "mlir::quant::QuantizedType": _isa(*_types("quant", "any calibrated uniform")),
    "mlir::quant::UniformQuantizedType": "isa(x, '!quant.uniform') and native(x)",
    "mlir::quant::UniformQuantizedPerAxisType": "isa(x, '!quant.uniform') and native(x)",
}

# The kinds that upstream gives an interface in C++, where no record shows it.
_BUFFERS = _types("builtin", "memref unranked_memref")
EXTERNAL_MODELS = {
    "mlir::acc::PointerLikeType": ["!builtin.memref", "!llvm.ptr"],
    "mlir::omp::PointerLikeType": ["!builtin.memref", "!llvm.ptr"],
    "mlir::bufferization::TensorLikeType": _types("builtin", "tensor unranked_tensor"),
    "mlir::bufferization::BufferLikeType": _BUFFERS,
    "mlir::PtrLikeTypeInterface": _BUFFERS,
    "mlir::ShapedType": _types("spirv", "arm.tensor coopmatrix matrix"),
    "mlir::transform::TransformHandleTypeInterface": ["!pdl.operation"],
}

OPERATIONS = {"mlir::ModuleOp": "builtin.module", "mlir::func::FuncOp": "func.func"}
