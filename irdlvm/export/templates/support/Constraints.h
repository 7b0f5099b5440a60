//===- Constraints.h - Constraints that ODS cannot state --------*- C++ -*-===//
//
// A constraint describes an attribute; a type is held as a TypeAttr. A variable
// must stand for one attribute wherever it is used, and `anyOf` backtracks, so
// the order of branches and positions never changes the verdict.
//
//===----------------------------------------------------------------------===//

#ifndef @GUARD@_CONSTRAINTS_H
#define @GUARD@_CONSTRAINTS_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/SymbolTable.h"

#include <functional>
#include <memory>

namespace mlir::@SUPPORT@ {

using EmitError = function_ref<InFlightDiagnostic()>;

//===----------------------------------------------------------------------===//
// Taking attributes apart. Null goes in and comes out where there is no value.
//===----------------------------------------------------------------------===//

inline Attribute wrap(Attribute value) { return value; }
inline Attribute wrap(Type type) {
  return type ? TypeAttr::get(type) : Attribute();
}
Attribute listOf(MLIRContext *context, TypeRange types);
Type typeIn(Attribute value);
template <typename T> T typeAs(Attribute value) {
  return dyn_cast_or_null<T>(typeIn(value));
}

inline StringRef textIn(Attribute value) {
  auto text = dyn_cast_or_null<StringAttr>(value);
  return text ? text.getValue() : StringRef();
}

/// The number in an integer attribute, if it fits.
std::optional<int64_t> numberIn(Attribute value);

/// A name such as "!builtin.tensor".
std::string kindOf(Attribute value);

/// It also knows a type or attribute of an unregistered dialect, by its text.
bool hasKind(Attribute value, StringRef kind);

/// A class such as "float" or "shaped".
bool isInClass(Attribute value, StringRef name);

/// A part such as "element" or "width".
Attribute partOf(Attribute value, StringRef name);

/// A parameter of a type or attribute, or an item of an array.
Attribute parameterOf(Attribute value, size_t index);

/// The type with another element. For a scalar, that is the element itself.
Attribute withElement(Attribute type, Attribute element);

/// The type or attribute of a kind. It is null, with an error, if invalid.
Attribute buildKind(MLIRContext *context, EmitError emitError, StringRef kind,
                    ArrayRef<Attribute> parameters);

Attribute parseConstant(MLIRContext *context, StringRef text);

// The dialect defines these two for its own types and attributes.
SmallVector<Attribute> ownParameters(Attribute value);
Attribute buildOwn(MLIRContext *context, EmitError emitError, StringRef kind,
                   ArrayRef<Attribute> parameters);

/// For a verifier that has no type or attribute to ask.
MLIRContext *contextOf(EmitError emitError);

/// Says on standard error, once, that a check has yet to be written.
void warnUnchecked(StringRef what);

//===----------------------------------------------------------------------===//
// Constraints
//===----------------------------------------------------------------------===//

struct ConstraintNode;
using Constraint = std::shared_ptr<const ConstraintNode>;
using Constraints = std::vector<Constraint>;
enum class Relation { eq, ne, lt, le, gt, ge };

Constraint anything();
Constraint satisfies(std::string description, std::function<bool(Attribute)> test);
Constraint exactly(Attribute value);
inline Constraint exactly(Type type) { return exactly(wrap(type)); }
/// Like `exactly`, for a constant that is parsed only when it is needed.
Constraint spelled(std::string text);
Constraint oneOfStrings(std::vector<std::string> strings);
Constraint ofKind(std::string kind);
Constraint ofClass(std::string name);
/// An end at the limit of 64 bits is open, so a wider number may lie beyond it.
Constraint inRange(int64_t low, int64_t high);
Constraint withinMask(Attribute mask);
Constraint ofLength(size_t least, size_t most = SIZE_MAX);
Constraint allOf(Constraints parts);
Constraint anyOf(Constraints branches);
Constraint withPart(std::string name, Constraint part);
Constraint withParameter(size_t index, Constraint parameter);
Constraint parametric(std::string kind, Constraints parameters);
Constraint withItemFromEnd(size_t index, Constraint item);
Constraint withSlice(size_t skip, size_t drop, Constraint slice);
inline Constraint withBlockCount(Constraint count) { return withParameter(0, count); }
inline Constraint withArguments(Constraint types) { return withParameter(1, types); }
Constraint withMessage(std::string message, Constraint constraint);

/// Stands for one attribute, however often it is used.
Constraint variable(Constraint constraint = anything());

/// A list. The `fresh` variables start again for each item.
Constraint eachItem(Constraint item, Constraints fresh = {});

/// What cannot match, given all that is bound elsewhere.
Constraint noneOf(Constraint constraint, Constraints fresh = {});

/// The value of `variable` if that gets one, and else what `otherwise` allows.
Constraint boundOr(Constraint variable, Constraint otherwise);

/// An integer in a relation to `other`: a variable, if that gets a value, or
/// an `exactly`.
Constraint compares(Relation relation, Constraint other);

/// Collects what a verifier expects, and then looks for one way to meet it all.
class Checker {
public:
  explicit Checker(Operation *op);
  Checker(MLIRContext *context, EmitError emitError);

  /// A null value is reported as missing.
  void expect(StringRef what, Attribute value, Constraint constraint);
  void expect(StringRef what, Type type, Constraint constraint);
  void expectIfPresent(StringRef what, Attribute value, Constraint constraint);
  void expectEach(StringRef what, TypeRange types, Constraint constraint);
  void expectList(StringRef what, TypeRange types, Constraint constraint);
  void expectRegion(StringRef what, MutableArrayRef<Region> one, Constraint constraint);
  void expectRegionList(StringRef what, MutableArrayRef<Region> regions,
                        Constraint constraint);
  void expectSuccessor(StringRef what, ArrayRef<Block *> one, Constraint constraint);
  void expectSuccessorList(StringRef what, ArrayRef<Block *> blocks,
                           Constraint constraint);
  void expectCount(StringRef what, size_t count, size_t least, size_t most);
  void expectPrefixedAttributes();

  /// A part of an operation: "operation", "operands", "results", "attributes"
  /// or "arguments". Nothing is expected of a null operation.
  void expectOf(StringRef what, Operation *other, StringRef part, StringRef key,
                Constraint constraint);
  void expectOfTerminators(StringRef what, MutableArrayRef<Region> regions,
                           StringRef part, StringRef key, Constraint constraint);

  /// The operation that the attribute names. It is an error if there is none.
  Operation *resolve(SymbolTableCollection &tables, Attribute reference);

  LogicalResult verify();

  struct Position {
    std::string what;
    Attribute value;
    Constraint constraint;
  };

private:
  void refuse(const Twine &message);

  Operation *op = nullptr;
  MLIRContext *context;
  EmitError emitError;
  std::vector<Position> positions;
  std::string refusal;
};

/// Looks in the nearest symbol table, and on the way in each unregistered
/// operation, which may be one.
Operation *findSymbol(SymbolTableCollection &tables, Operation *from,
                      SymbolRefAttr symbol);

SmallVector<Block *> successorsOf(Operation *op, size_t start, size_t count);

inline Attribute attributeOr(Operation *op, StringRef name, Attribute absent) {
  Attribute value = op->getAttr(name);
  return value ? value : absent;
}

} // namespace mlir::@SUPPORT@

#endif // @GUARD@_CONSTRAINTS_H
