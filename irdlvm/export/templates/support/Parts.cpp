//===- Parts.cpp - The classes and parts of types and attributes ----------===//

#include "@CLASS@/Support/Constraints.h"

#include "mlir/AsmParser/AsmParser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <mutex>

namespace mlir::@SUPPORT@ {

Attribute listOf(MLIRContext *context, TypeRange types) {
  return Builder(context).getTypeArrayAttr(types);
}

Type typeIn(Attribute value) {
  auto holder = dyn_cast_or_null<TypeAttr>(value);
  return holder ? holder.getValue() : Type();
}

std::optional<int64_t> numberIn(Attribute value) {
  auto integer = dyn_cast_or_null<IntegerAttr>(value);
  if (!integer)
    return std::nullopt;
  APInt bits = integer.getValue();
  Type type = integer.getType();
  if (!type.isUnsignedInteger() && !type.isSignlessInteger(1))
    return bits.trySExtValue();
  if (bits.getActiveBits() > 63)
    return std::nullopt;
  return bits.getZExtValue();
}

std::string kindOf(Attribute value) {
  if (Type type = typeIn(value))
    return ("!" + type.getAbstractType().getName()).str();
  return value ? ("#" + value.getAbstractAttribute().getName()).str() : "";
}

bool hasKind(Attribute value, StringRef kind) {
  auto isNamed = [&](const char *sigil, StringRef dialect, StringRef text) {
    StringRef name = text.take_while(
        [](char c) { return llvm::isAlnum(c) || StringRef("_$.").contains(c); });
    return kind == (sigil + dialect + "." + name).str();
  };
  if (auto type = typeAs<OpaqueType>(value))
    if (isNamed("!", type.getDialectNamespace(), type.getTypeData()))
      return true;
  if (auto attribute = dyn_cast_or_null<OpaqueAttr>(value))
    if (isNamed("#", attribute.getDialectNamespace(), attribute.getAttrData()))
      return true;
  return kindOf(value) == kind;
}

static ShapedType builtinShaped(Attribute value) {
  Type type = typeIn(value);
  if (type && isa<TensorType, VectorType, BaseMemRefType>(type))
    return cast<ShapedType>(type);
  return {};
}

/// A `?` is -1, and a scalable size is negated.
static SmallVector<int64_t> sizesOf(ShapedType type) {
  SmallVector<int64_t> sizes(type.getShape());
  auto vector = dyn_cast<VectorType>(type);
  for (auto [index, size] : llvm::enumerate(sizes)) {
    if (ShapedType::isDynamic(size))
      size = -1;
    else if (vector && vector.getScalableDims()[index])
      size = -size;
  }
  return sizes;
}

bool isInClass(Attribute value, StringRef name) {
  Type type = typeIn(value);
  if (!type) {
    return value && ((name == "elements" && isa<ElementsAttr>(value)) ||
                     (name == "location" && isa<LocationAttr>(value)) ||
                     (name == "flat_symbol_ref" && isa<FlatSymbolRefAttr>(value)));
  }
  ShapedType shaped = builtinShaped(value);
  bool isRanked = shaped && shaped.hasRank();
  if (name == "static_shape")
    return isRanked &&
           llvm::all_of(sizesOf(shaped), [](int64_t n) { return n >= 0; });
  return name == "type" || (name == "float" && isa<FloatType>(type)) ||
         (name == "signless_integer" && type.isSignlessInteger()) ||
         (name == "signed_integer" && type.isSignedInteger()) ||
         (name == "unsigned_integer" && type.isUnsignedInteger()) ||
         (name == "shaped" && shaped) || (name == "ranked" && isRanked) ||
         (name == "tensor" && isa<TensorType>(type)) ||
         (name == "memref" && isa<BaseMemRefType>(type));
}

static Attribute partOfShaped(ShapedType type, StringRef name) {
  Builder b(type.getContext());
  if (name == "element" || (name == "elementwise" && !isa<BaseMemRefType>(type)))
    return wrap(type.getElementType());
  if (name == "rank" && type.hasRank())
    return b.getI64IntegerAttr(type.getRank());
  if (name == "sizes" && type.hasRank())
    return b.getDenseI64ArrayAttr(sizesOf(type));
  if (auto tensor = dyn_cast<RankedTensorType>(type); tensor && name == "encoding")
    return tensor.getEncoding() ? tensor.getEncoding() : b.getUnitAttr();
  if (name != "shape")
    return {};
  // Not every container may hold `none`, so the rest of the type is listed.
  SmallVector<Attribute> rest = {b.getStringAttr(kindOf(wrap(type)))};
  for (Attribute part : {partOfShaped(type, "sizes"), partOfShaped(type, "encoding"),
                         parameterOf(wrap(type), 1), parameterOf(wrap(type), 2)})
    if (part)
      rest.push_back(part);
  return b.getArrayAttr(rest);
}

Attribute partOf(Attribute value, StringRef name) {
  if (!value)
    return {};
  if (ShapedType shaped = builtinShaped(value))
    return partOfShaped(shaped, name);
  Builder b(value.getContext());
  if (Type type = typeIn(value)) {
    if (name == "element" || name == "elementwise")
      return value;
    if (name == "shape")
      return wrap(b.getNoneType());
    if (name == "width" && type.isIntOrFloat())
      return b.getI64IntegerAttr(type.getIntOrFloatBitWidth());
    if (name == "signedness" && isa<IntegerType>(type))
      return b.getStringAttr(type.isSignlessInteger() ? "signless"
                             : type.isSignedInteger() ? "signed"
                                                      : "unsigned");
    if (auto tuple = dyn_cast<TupleType>(type); tuple && name == "length")
      return b.getI64IntegerAttr(tuple.size());
    if (auto tuple = dyn_cast<TupleType>(type); tuple && name == "members")
      return b.getTypeArrayAttr(tuple.getTypes());
    return {};
  }
  if (name == "length") {
    if (auto array = dyn_cast<ArrayAttr>(value))
      return b.getI64IntegerAttr(array.size());
    if (auto array = dyn_cast<DenseArrayAttr>(value))
      return b.getI64IntegerAttr(array.getSize());
    if (auto text = dyn_cast<StringAttr>(value))
      return b.getI64IntegerAttr(text.size());
  }
  if (name == "type_of" && isa<IntegerAttr, FloatAttr, StringAttr, OpaqueAttr, ElementsAttr>(value)) {
    Type type = cast<TypedAttr>(value).getType();
    bool isUntyped = isa<StringAttr, OpaqueAttr>(value) && isa<NoneType>(type);
    return isUntyped ? Attribute() : wrap(type);
  }
  if (auto integer = dyn_cast<IntegerAttr>(value); integer && name == "value") {
    if (std::optional<int64_t> number = numberIn(value))
      return b.getI64IntegerAttr(*number);
    APInt bits = integer.getValue();
    if (integer.getType().isUnsignedInteger())
      bits = bits.zext(bits.getBitWidth() + 1);
    bits = bits.trunc(bits.getSignificantBits());
    return b.getIntegerAttr(b.getIntegerType(bits.getBitWidth(), true), bits);
  }
  return {};
}

static SmallVector<Attribute> parametersOf(Attribute value) {
  Builder b(value.getContext());
  auto orUnit = [&](Attribute part) { return part ? part : b.getUnitAttr(); };
  if (auto memref = typeAs<MemRefType>(value)) {
    MemRefLayoutAttrInterface layout = memref.getLayout();
    bool isPlain = isa<AffineMapAttr>(layout) && layout.isIdentity();
    return {wrap(memref.getElementType()), orUnit(isPlain ? Attribute() : layout),
            orUnit(memref.getMemorySpace())};
  }
  if (auto memref = typeAs<UnrankedMemRefType>(value))
    return {wrap(memref.getElementType()), orUnit(memref.getMemorySpace())};
  if (ShapedType shaped = builtinShaped(value))
    return {wrap(shaped.getElementType())};
  if (auto complex = typeAs<ComplexType>(value))
    return {wrap(complex.getElementType())};
  if (auto function = typeAs<FunctionType>(value))
    return {b.getTypeArrayAttr(function.getInputs()),
            b.getTypeArrayAttr(function.getResults())};
  if (auto array = dyn_cast<DenseArrayAttr>(value))
    return {wrap(array.getElementType())};
  if (isa<IntegerAttr, FloatAttr, DenseElementsAttr>(value))
    return {wrap(cast<TypedAttr>(value).getType())};
  return ownParameters(value);
}

Attribute parameterOf(Attribute value, size_t index) {
  if (!value)
    return {};
  if (auto array = dyn_cast<ArrayAttr>(value))
    return index < array.size() ? array[index] : Attribute();
  SmallVector<Attribute> parameters = parametersOf(value);
  return index < parameters.size() ? parameters[index] : Attribute();
}

Attribute withElement(Attribute type, Attribute element) {
  Type inner = typeIn(element);
  if (!typeIn(type) || !inner)
    return {};
  ShapedType shaped = builtinShaped(type);
  if (!shaped)
    return element;
  bool fits = isa<VectorType>(shaped)   ? VectorType::isValidElementType(inner)
              : isa<TensorType>(shaped) ? TensorType::isValidElementType(inner)
                                        : BaseMemRefType::isValidElementType(inner);
  return fits ? wrap(shaped.clone(inner)) : Attribute();
}

Attribute buildKind(MLIRContext *context, EmitError emitError, StringRef kind,
                    ArrayRef<Attribute> parameters) {
  if (llvm::is_contained(parameters, Attribute()))
    return {};
  auto at = [&](size_t i) {
    bool isGiven = i < parameters.size() && !isa<UnitAttr>(parameters[i]);
    return isGiven ? parameters[i] : Attribute();
  };
  if (kind == "!builtin.integer") {
    std::optional<int64_t> width = numberIn(at(0));
    auto text = dyn_cast_or_null<StringAttr>(at(1));
    StringRef sign = text ? text.getValue() : "signless";
    if (!width || *width < 0 || *width > IntegerType::kMaxWidth ||
        !llvm::is_contained({"signless", "signed", "unsigned"}, sign))
      return {};
    return wrap(IntegerType::get(context, *width,
                                 sign == "signed"     ? IntegerType::Signed
                                 : sign == "unsigned" ? IntegerType::Unsigned
                                                      : IntegerType::Signless));
  }
  if (kind == "!builtin.complex" && typeIn(at(0)))
    return wrap(ComplexType::getChecked(emitError, typeIn(at(0))));
  auto sizes = dyn_cast_or_null<DenseI64ArrayAttr>(at(0));
  Type element = typeIn(at(1));
  if (!kind.starts_with("!builtin.") || !sizes || !element)
    return buildOwn(context, emitError, kind, parameters);
  SmallVector<int64_t> shape(sizes.asArrayRef());
  if (kind == "!builtin.vector") {
    SmallVector<bool> scalable;
    for (int64_t &size : shape) {
      scalable.push_back(size < 0);
      size = std::abs(size);
    }
    return wrap(VectorType::getChecked(emitError, shape, element, scalable));
  }
  llvm::replace(shape, int64_t(-1), int64_t(ShapedType::kDynamic));
  if (kind == "!builtin.tensor")
    return wrap(RankedTensorType::getChecked(emitError, shape, element, at(2)));
  auto layout = dyn_cast_or_null<MemRefLayoutAttrInterface>(at(2));
  if (kind != "!builtin.memref" || (at(2) && !layout))
    return {};
  return wrap(MemRefType::getChecked(emitError, shape, element, layout, at(3)));
}

Attribute parseConstant(MLIRContext *context, StringRef text) {
  return parseAttribute(text, context);
}

MLIRContext *contextOf(EmitError emitError) {
  InFlightDiagnostic unused = emitError();
  MLIRContext *context = unused.getUnderlyingDiagnostic()->getLocation().getContext();
  unused.abandon();
  return context;
}

void warnUnchecked(StringRef what) {
  static std::mutex lock;
  static llvm::StringSet<> reported;
  std::lock_guard<std::mutex> guard(lock);
  if (reported.insert(what).second)
    llvm::errs() << "warning: not checked: " << what << "\n";
}

} // namespace mlir::@SUPPORT@
