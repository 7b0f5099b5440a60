//===- Syntax.cpp - Pieces of custom syntax -------------------------------===//

#include "@CLASS@/Support/Syntax.h"

#include "mlir/Interfaces/FunctionImplementation.h"

namespace mlir::@SUPPORT@ {

ParseResult parseKeywordString(AsmParser &parser, Attribute &value) {
  std::string text;
  if (parser.parseKeywordOrString(&text))
    return failure();
  value = parser.getBuilder().getStringAttr(text);
  return success();
}

void printKeywordString(AsmPrinter &printer, Attribute value) {
  printer.printKeywordOrString(cast<StringAttr>(value).getValue());
}

ParseResult parseCases(AsmParser &parser, Attribute &value, Type type,
                       Cases cases, bool areFlags) {
  uint64_t bits = 0;
  do {
    SMLoc start = parser.getCurrentLocation();
    std::string keyword;
    if (parser.parseKeywordOrString(&keyword))
      return failure();
    auto found = llvm::find_if(cases, [&](auto &x) { return x.first == keyword; });
    if (found == cases.end())
      return parser.emitError(start, "unknown keyword '") << keyword << "'";
    bits |= found->second;
  } while (areFlags && (succeeded(parser.parseOptionalComma()) ||
                        succeeded(parser.parseOptionalVerticalBar())));
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  value = IntegerAttr::get(type, APInt(64, bits).zextOrTrunc(width));
  return success();
}

void printCase(AsmPrinter &printer, Attribute value, Cases cases) {
  APInt bits = cast<IntegerAttr>(value).getValue();
  for (auto [keyword, number] : cases)
    if (APInt(64, number).zextOrTrunc(bits.getBitWidth()) == bits)
      return printer.printKeywordOrString(keyword);
}

void printFlags(AsmPrinter &printer, Attribute value, Cases cases, StringRef separator) {
  uint64_t left = cast<IntegerAttr>(value).getValue().getLimitedValue();
  if (!left)
    return printCase(printer, value, cases);
  for (auto [keyword, bits] : cases) {
    if (!bits || (left & bits) != bits)
      continue;
    left &= ~bits;
    printer.printKeywordOrString(keyword);
    printer << (left ? separator : "");
  }
}

ParseResult parseSymbol(AsmParser &parser, Attribute &value) {
  StringAttr name;
  ParseResult result = parser.parseSymbolName(name);
  value = name;
  return result;
}

void printSymbol(AsmPrinter &printer, Attribute value) {
  printer.printSymbolName(cast<StringAttr>(value).getValue());
}

ParseResult parseText(AsmParser &parser, Attribute &value) {
  std::string text;
  ParseResult result = parser.parseString(&text);
  value = parser.getBuilder().getStringAttr(text);
  return result;
}

ParseResult parseTypeValue(AsmParser &parser, Attribute &value) {
  Type type;
  ParseResult result = parser.parseType(type);
  value = wrap(type);
  return result;
}

ParseResult parseUntyped(AsmParser &parser, Attribute &value, Type type) {
  return parser.parseAttribute(value, type);
}

ParseResult parseOptional(OpAsmParser &parser, Operands &operands) {
  OpAsmParser::UnresolvedOperand operand;
  OptionalParseResult result = parser.parseOptionalOperand(operand);
  if (result.has_value())
    operands.push_back(operand);
  return result.has_value() ? *result : ParseResult(success());
}

ParseResult parseOptional(AsmParser &parser, SmallVector<Type> &types) {
  Type type;
  OptionalParseResult result = parser.parseOptionalType(type);
  if (result.has_value())
    types.push_back(type);
  return result.has_value() ? *result : ParseResult(success());
}

ParseResult parseOptional(AsmParser &parser, Attribute &value, Type type) {
  OptionalParseResult result = parser.parseOptionalAttribute(value, type);
  return result.has_value() ? *result : ParseResult(success());
}

ParseResult parseList(AsmParser &parser, SmallVector<Type> &types) {
  if (parseOptional(parser, types))
    return failure();
  while (!types.empty() && succeeded(parser.parseOptionalComma()))
    if (parser.parseType(types.emplace_back()))
      return failure();
  return success();
}

ParseResult parseList(OpAsmParser &parser, SmallVector<Block *> &successors) {
  Block *first;
  OptionalParseResult result = parser.parseOptionalSuccessor(first);
  if (!result.has_value() || failed(*result))
    return failure(result.has_value());
  successors.push_back(first);
  while (succeeded(parser.parseOptionalComma()))
    if (parser.parseSuccessor(successors.emplace_back()))
      return failure();
  return success();
}

ParseResult parseFunctionalType(AsmParser &parser, SmallVector<Type> &inputs,
                                SmallVector<Type> &results) {
  FunctionType type;
  if (parser.parseType(type))
    return failure();
  llvm::append_range(inputs, type.getInputs());
  llvm::append_range(results, type.getResults());
  return success();
}

static ParseResult parseRegion(OpAsmParser &parser, Region &region,
                               Arguments &arguments, ArrayRef<ArrayRef<Type>> types,
                               Completion complete, bool isOptional) {
  SMLoc start = parser.getCurrentLocation();
  SmallVector<Type> given;
  for (ArrayRef<Type> group : types)
    llvm::append_range(given, group);
  size_t next = 0;
  for (OpAsmParser::Argument &argument : arguments)
    if (!argument.type && next++ < given.size())
      argument.type = given[next - 1];
  if (next != given.size())
    return parser.emitError(start, "expected as many types as region arguments");
  Arguments named = std::exchange(arguments, {});
  OptionalParseResult result = isOptional ? parser.parseOptionalRegion(region, named)
                                          : parser.parseRegion(region, named);
  if (!result.has_value())
    return success();
  if (complete && succeeded(*result))
    complete(region, parser.getEncodedSourceLoc(start));
  return *result;
}

ParseResult parseBody(OpAsmParser &parser, Region &region, Arguments &arguments,
                      ArrayRef<ArrayRef<Type>> types, Completion complete) {
  return parseRegion(parser, region, arguments, types, complete, /*isOptional=*/false);
}

ParseResult parseOptionalBody(OpAsmParser &parser, Region &region, Arguments &arguments,
                              ArrayRef<ArrayRef<Type>> types, Completion complete) {
  return parseRegion(parser, region, arguments, types, complete, /*isOptional=*/true);
}

void impliedBlock(Region &region, Location) {
  if (region.empty())
    region.emplaceBlock();
}

Completion impliedTerminator(StringRef name) {
  return [=](Region &region, Location location) {
    impliedBlock(region, location);
    Block &block = region.back();
    if (block.empty() || !block.back().hasTrait<OpTrait::IsTerminator>())
      block.push_back(Operation::create(OperationState(location, name)));
  };
}

bool endsPlainly(Region &region, StringRef terminator) {
  if (!region.hasOneBlock() || region.front().empty())
    return false;
  Operation &last = region.front().back();
  return last.getName().getStringRef() == terminator && !last.getNumOperands() &&
         !last.getNumResults() && last.getAttrDictionary().empty();
}

ParseResult checkAttributes(OpAsmParser &parser, OperationState &result) {
  return result.name.verifyInherentAttrs(result.attributes, [&] {
    return parser.emitError(parser.getNameLoc()) << "'" << result.name << "' op ";
  });
}

ParseResult inferTypes(AsmParser &parser, Attribute types, size_t count,
                       SmallVector<Type> &inferred) {
  if (auto list = dyn_cast_or_null<ArrayAttr>(types))
    inferred = llvm::map_to_vector(list, typeIn);
  else
    inferred.assign(count, typeIn(types));
  if (llvm::is_contained(inferred, Type()))
    return parser.emitError(parser.getNameLoc(), "cannot infer the types that are left out");
  return success();
}

Attribute buildParsed(AsmParser &parser, StringRef kind, ArrayRef<Attribute> parameters) {
  bool isReported = false;
  auto emitError = [&] {
    isReported = true;
    return parser.emitError(parser.getNameLoc());
  };
  Attribute built = buildKind(parser.getContext(), emitError, kind, parameters);
  if (!built && !isReported)
    emitError() << "a parameter of '" << kind << "' is missing or of the wrong sort";
  return built;
}

ParseResult parseVisibility(AsmParser &parser, Attribute &visibility) {
  StringRef keyword;
  if (succeeded(parser.parseOptionalKeyword(&keyword, {"public", "private", "nested"})))
    visibility = parser.getBuilder().getStringAttr(keyword);
  return success();
}

ParseResult parseSignature(OpAsmParser &parser, Arguments &arguments, Attribute &type,
                           Attribute *argumentAttributes, Attribute *resultAttributes) {
  SMLoc start = parser.getCurrentLocation();
  Builder &b = parser.getBuilder();
  bool isVariadic = false;
  SmallVector<Type> inputs, results;
  SmallVector<DictionaryAttr> ofArguments, ofResults;
  Arguments written;
  if (function_interface_impl::parseFunctionSignatureWithArguments(
          parser, /*allowVariadic=*/false, written, isVariadic, results, ofResults))
    return failure();
  for (OpAsmParser::Argument &argument : written) {
    inputs.push_back(argument.type);
    ofArguments.push_back(argument.attrs);
    if (!argument.ssaName.name.empty())
      arguments.push_back(argument);
  }
  type = wrap(b.getFunctionType(inputs, results));
  auto store = [&](ArrayRef<DictionaryAttr> found, Attribute *place) {
    if (llvm::all_of(found, [](DictionaryAttr x) { return !x || x.empty(); }))
      return true;
    if (place)
      *place = b.getArrayAttr(llvm::map_to_vector(found, [&](DictionaryAttr x) -> Attribute {
        return x ? x : b.getDictionaryAttr({});
      }));
    return place != nullptr;
  };
  if (!store(ofArguments, argumentAttributes) || !store(ofResults, resultAttributes))
    return parser.emitError(start, "this signature takes no attributes");
  return success();
}

void printSignature(OpAsmPrinter &printer, Region *body, Attribute type,
                    Attribute argumentAttributes, Attribute resultAttributes) {
  auto function = typeAs<FunctionType>(type);
  call_interface_impl::printFunctionSignature(
      printer, function.getInputs(), dyn_cast_or_null<ArrayAttr>(argumentAttributes),
      /*isVariadic=*/false, function.getResults(),
      dyn_cast_or_null<ArrayAttr>(resultAttributes), body, /*printEmptyResult=*/false);
}

ParseResult parseAssignments(OpAsmParser &parser, Arguments &arguments, Operands &operands) {
  OptionalParseResult result = parser.parseOptionalAssignmentList(arguments, operands);
  return result.has_value() ? *result : ParseResult(success());
}

void printAssignments(OpAsmPrinter &printer, ValueRange arguments, ValueRange operands) {
  if (operands.empty())
    return;
  printer << "(";
  llvm::interleaveComma(llvm::zip(arguments, operands), printer, [&](auto pair) {
    printer << std::get<0>(pair) << " = " << std::get<1>(pair);
  });
  printer << ")";
}

} // namespace mlir::@SUPPORT@
