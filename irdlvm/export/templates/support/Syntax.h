//===- Syntax.h - Pieces of custom syntax -----------------------*- C++ -*-===//

#ifndef @GUARD@_SYNTAX_H
#define @GUARD@_SYNTAX_H

#include "@CLASS@/Support/Constraints.h"

#include "mlir/IR/OpImplementation.h"

namespace mlir::@SUPPORT@ {

using Operands = SmallVector<OpAsmParser::UnresolvedOperand>;
using Arguments = SmallVector<OpAsmParser::Argument>;
using Cases = ArrayRef<std::pair<StringRef, uint64_t>>;

/// custom<Keyword>: a string as a keyword, quoted if it needs that.
ParseResult parseKeywordString(AsmParser &parser, Attribute &value);
void printKeywordString(AsmPrinter &printer, Attribute value);
inline ParseResult parseKeyword(OpAsmParser &parser, StringAttr &value) {
  Attribute parsed;
  ParseResult result = parseKeywordString(parser, parsed);
  value = cast_if_present<StringAttr>(parsed);
  return result;
}
inline void printKeyword(OpAsmPrinter &printer, Operation *, StringAttr value) {
  printKeywordString(printer, value);
}

/// One of the cases, or for flags any number of them, as an integer.
ParseResult parseCases(AsmParser &parser, Attribute &value, Type type,
                       Cases cases, bool areFlags = false);
void printCase(AsmPrinter &printer, Attribute value, Cases cases);
void printFlags(AsmPrinter &printer, Attribute value, Cases cases, StringRef separator);

ParseResult parseSymbol(AsmParser &parser, Attribute &value);
void printSymbol(AsmPrinter &printer, Attribute value);
ParseResult parseText(AsmParser &parser, Attribute &value);
ParseResult parseTypeValue(AsmParser &parser, Attribute &value);
ParseResult parseUntyped(AsmParser &parser, Attribute &value, Type type);

/// A dialect's type or attribute, with or without its name.
template <typename T> ParseResult parseStrippedType(AsmParser &parser, Attribute &value) {
  T type;
  ParseResult result = parser.parseCustomTypeWithFallback(type);
  value = wrap(type);
  return result;
}
template <typename T> ParseResult parseStrippedType(AsmParser &parser, SmallVector<Type> &types) {
  Attribute value;
  ParseResult result = parseStrippedType<T>(parser, value);
  types.push_back(typeIn(value));
  return result;
}
template <typename T> ParseResult parseStripped(AsmParser &parser, Attribute &value) {
  T attribute;
  ParseResult result = parser.parseCustomAttributeWithFallback(attribute, Type());
  value = attribute;
  return result;
}

// Each of these reads as many as there are, which may be none.
ParseResult parseOptional(OpAsmParser &parser, Operands &operands);
ParseResult parseOptional(AsmParser &parser, SmallVector<Type> &types);
ParseResult parseOptional(AsmParser &parser, Attribute &value, Type type = {});
ParseResult parseList(AsmParser &parser, SmallVector<Type> &types);
ParseResult parseList(OpAsmParser &parser, SmallVector<Block *> &successors);

ParseResult parseFunctionalType(AsmParser &parser, SmallVector<Type> &inputs,
                                SmallVector<Type> &results);

/// Adds to a region what its text may leave out.
using Completion = std::function<void(Region &, Location)>;
void impliedBlock(Region &region, Location);
Completion impliedTerminator(StringRef name);

/// Gives the arguments that have no type yet the next of `types`, and uses them up.
ParseResult parseBody(OpAsmParser &parser, Region &region, Arguments &arguments,
                      ArrayRef<ArrayRef<Type>> types, Completion complete = {});
ParseResult parseOptionalBody(OpAsmParser &parser, Region &region, Arguments &arguments,
                              ArrayRef<ArrayRef<Type>> types, Completion complete = {});
bool endsPlainly(Region &region, StringRef terminator);

enum class Size { Single, Optional, Variadic };
template <typename T> struct Group {
  SmallVector<T> *items;
  Size size;
};

/// Hands the items out to the groups, of which at most one is not single.
template <typename T>
ParseResult divide(AsmParser &parser, const SmallVector<T> &items,
                   std::vector<Group<typename SmallVector<T>::value_type>> groups) {
  auto count = [&](Size size) -> size_t {
    return llvm::count_if(groups, [&](auto &group) { return group.size == size; });
  };
  size_t least = count(Size::Single), most = least + count(Size::Optional);
  if (items.size() < least || (items.size() > most && !count(Size::Variadic)))
    return parser.emitError(parser.getNameLoc(), "has too ")
           << (items.size() < least ? "few" : "many") << " operands, types or successors";
  const T *next = items.begin();
  for (auto &group : groups) {
    size_t share = group.size == Size::Single ? 1 : items.size() - least;
    group.items->assign(next, next + share);
    next += share;
  }
  return success();
}

/// Properties would drop an attribute of the wrong class without a word.
ParseResult checkAttributes(OpAsmParser &parser, OperationState &result);

inline ParseResult addOperands(OpAsmParser &parser, OperationState &result,
                               Operands &operands, ArrayRef<Type> types) {
  return parser.resolveOperands(operands, types, parser.getNameLoc(), result.operands);
}

/// `types` is one type for all, or a list.
ParseResult inferTypes(AsmParser &parser, Attribute types, size_t count,
                       SmallVector<Type> &inferred);

/// One of the dialect's own types or attributes. It is null after an error.
Attribute buildParsed(AsmParser &parser, StringRef kind, ArrayRef<Attribute> parameters);

/// custom<Visibility>: `public`, `private`, `nested` or nothing.
ParseResult parseVisibility(AsmParser &parser, Attribute &visibility);

/// custom<Signature>: `(%a: i32 {x.y}) -> f32`.
ParseResult parseSignature(OpAsmParser &parser, Arguments &arguments,
                           Attribute &type, Attribute *argumentAttributes = nullptr,
                           Attribute *resultAttributes = nullptr);
void printSignature(OpAsmPrinter &printer, Region *body, Attribute type,
                    Attribute argumentAttributes = {}, Attribute resultAttributes = {});

/// custom<Assignments>: `(%a = %x, %b = %y)` or nothing.
ParseResult parseAssignments(OpAsmParser &parser, Arguments &arguments, Operands &operands);
void printAssignments(OpAsmPrinter &printer, ValueRange arguments, ValueRange operands);

} // namespace mlir::@SUPPORT@

#endif // @GUARD@_SYNTAX_H
