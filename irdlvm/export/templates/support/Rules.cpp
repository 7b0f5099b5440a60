//===- Rules.cpp - The values that rules compute with ---------------------===//

#include "@CLASS@/Support/Rules.h"

namespace mlir::@SUPPORT@ {

static thread_local std::optional<std::string> currentRefusal;
static constexpr int64_t maxListSize = 1 << 24;

Term refuseRule(const Twine &message) {
  if (!currentRefusal)
    currentRefusal = message.str();
  return {};
}

bool isRefused() { return currentRefusal.has_value(); }

static Term tooLarge() { return refuseRule("a rule's number or list is too large"); }

Term evaluateRule(function_ref<Term()> rule, std::string *refusal) {
  std::optional<std::string> outer = std::exchange(currentRefusal, std::nullopt);
  Term value = rule();
  std::optional<std::string> own = std::exchange(currentRefusal, outer);
  if (own && refusal)
    *refusal = *own;
  return own ? Term() : value;
}

LogicalResult verifyRule(EmitError emitError, function_ref<Term()> rule) {
  std::string refusal;
  if (evaluateRule(rule, &refusal))
    return success();
  return emitError() << refusal;
}

Constraint meetsRule(std::string text, std::function<Term(Term)> rule) {
  return satisfies("something for which " + text, [=](Attribute value) {
    return bool(evaluateRule([&] { return rule(value); }));
  });
}

Term Term::list(List items) {
  Term made;
  made.held = std::make_shared<const List>(std::move(items));
  return made;
}

Term Term::range(Term start, Term end) {
  if (end > start && end - start > maxListSize)
    return tooLarge();
  List items;
  for (int64_t i = start.number(); i < end.number() && !isRefused(); ++i)
    items.push_back(i);
  return list(items);
}

Term Term::build(MLIRContext *context, StringRef kind, List parameters) {
  // An invalid type only refuses the rule, so its own error is dropped.
  auto emitNothing = [] { return InFlightDiagnostic(); };
  auto values = llvm::map_to_vector(parameters, [&](Term x) { return x.attribute(context); });
  Attribute built = buildKind(context, emitNothing, kind, values);
  return built ? Term(built) : refuseRule("a rule builds an invalid " + kind);
}

bool Term::isNumber() const {
  return std::holds_alternative<int64_t>(held) || isa_and_nonnull<IntegerAttr>(as<Attribute>());
}

int64_t Term::number() const {
  if (const int64_t *own = std::get_if<int64_t>(&held))
    return *own;
  std::optional<int64_t> stored = numberIn(as<Attribute>());
  if (!stored)
    refuseRule("a rule computes with what is no 64-bit number");
  return stored.value_or(0);
}

bool Term::isList() const {
  return as<std::shared_ptr<const List>>() ||
         isa_and_nonnull<ArrayAttr, DenseArrayAttr, DenseIntOrFPElementsAttr>(as<Attribute>());
}

int64_t Term::size() const {
  if (auto own = as<std::shared_ptr<const List>>())
    return own->size();
  if (auto dense = dyn_cast_or_null<DenseIntOrFPElementsAttr>(as<Attribute>()))
    return dense.getNumElements();
  if (isList() || string())
    return Term(partOf(as<Attribute>(), "length")).number();
  return refuseRule("a rule takes apart what is no list").number();
}

Term Term::operator[](Term key) const {
  Attribute value = as<Attribute>();
  if (auto entries = dyn_cast_or_null<DictionaryAttr>(value))
    return key.string() ? entries.get(key.string()) : Attribute();
  int64_t index = key.number(), count = size();
  if (index < -count || index >= count)
    return refuseRule("a rule reads past the end of a list");
  index += index < 0 ? count : 0;
  if (auto own = as<std::shared_ptr<const List>>())
    return (*own)[index];
  if (auto array = dyn_cast<ArrayAttr>(value))
    return array[index];
  if (auto dense = dyn_cast<DenseIntElementsAttr>(value))
    return Term(dense.getValues<Attribute>()[index]).number();
  auto array = dyn_cast<DenseArrayAttr>(value);
  if (!array || !array.getElementType().isInteger())
    return refuseRule("a rule reads elements that are not integers");
  unsigned bytes = array.getRawData().size() / count;
  APInt bits(8 * bytes, 0);
  auto *data = reinterpret_cast<const uint8_t *>(array.getRawData().data());
  llvm::LoadIntFromMemory(bits, data + index * bytes, bytes);
  Type element = array.getElementType();
  return Term(IntegerAttr::get(element, bits.trunc(element.getIntOrFloatBitWidth()))).number();
}

Term::List Term::items() const {
  if (size() > maxListSize)
    tooLarge();
  List found;
  for (int64_t i = 0; i < size() && !isRefused(); ++i)
    found.push_back((*this)[i]);
  return found;
}

Term::List Term::unpack(size_t count) const {
  List found = items();
  if (found.size() != count)
    refuseRule("a rule unpacks a list of another length");
  found.resize(count);
  return found;
}

Term::operator bool() const {
  if (auto integer = dyn_cast_or_null<IntegerAttr>(as<Attribute>()))
    return !integer.getValue().isZero();
  if (isList() || string())
    return size() != 0;
  return isNumber() ? number() != 0 : held.index() != 0;
}

bool Term::isa(ArrayRef<StringRef> names) const {
  if (Operation *op = as<Operation *>())
    return llvm::is_contained(names, op->getName().getStringRef());
  Attribute value = as<Attribute>();
  return llvm::any_of(names, [&](StringRef name) {
    return isInClass(value, name) || hasKind(value, name);
  });
}

bool Term::isDistinct() const {
  List all = items();
  for (size_t i = 0; i < all.size(); ++i)
    if (llvm::is_contained(ArrayRef(all).take_front(i), all[i]))
      return false;
  return true;
}

bool Term::startsWith(Term prefix) const {
  if (!string() || !prefix.string())
    return bool(refuseRule("a rule takes what is no string for one"));
  return string().getValue().starts_with(prefix.string());
}

int64_t Term::indexOf(Term item) const {
  if (string() && item.string())
    return static_cast<int64_t>(string().getValue().find(item.string().getValue()));
  List all = items();
  auto found = llvm::find(all, item);
  return found == all.end() ? -1 : found - all.begin();
}

Term Term::slice(Term start, Term end) const {
  int64_t count = size();
  auto place = [&](int64_t i) { return std::clamp<int64_t>(i < 0 ? i + count : i, 0, count); };
  int64_t first = place(start.number()), last = std::max(first, place(end.number()));
  if (StringAttr whole = string())
    return StringAttr::get(whole.getContext(), whole.getValue().slice(first, last));
  List all = items();
  return isRefused() ? Term() : list({all.begin() + first, all.begin() + last});
}

static SmallVector<int64_t> numbersOf(const Term &list) {
  return llvm::map_to_vector(list.items(), [](const Term &x) { return x.number(); });
}

Term Term::sorted() const {
  SmallVector<int64_t> numbers = numbersOf(*this);
  llvm::sort(numbers);
  return of(numbers);
}

Term Term::sizes(MLIRContext *context) const {
  return DenseI64ArrayAttr::get(context, numbersOf(*this));
}

Term Term::types() const {
  return of(llvm::map_to_vector(items(), [](const Term &x) { return x.field("type"); }));
}

Term Term::withElement(Term element) const {
  Attribute built = @SUPPORT@::withElement(as<Attribute>(), element.as<Attribute>());
  return built ? Term(built) : refuseRule("a rule builds an invalid type");
}

Term Term::lookUp(Term reference) const {
  Operation *from = as<Operation *>();
  auto symbol = dyn_cast_or_null<SymbolRefAttr>(reference.as<Attribute>());
  if (!from || !reference.as<Attribute>())
    return refuseRule("a rule looks up what is no symbol");
  SymbolTableCollection tables;
  return symbol ? findSymbol(tables, from, symbol) : nullptr;
}

static Term unlessUnit(Attribute value) {
  return isa_and_nonnull<UnitAttr>(value) ? Attribute() : value;
}

static std::optional<Term> fieldOfType(Type type, StringRef name) {
  Attribute value = wrap(type);
  auto vector = dyn_cast<VectorType>(type);
  if (isInClass(value, "ranked") && name == "shape")
    return vector ? Term::of(vector.getShape()) : Term(partOf(value, "sizes"));
  if (isInClass(value, "ranked") && name == "scalable")
    return vector ? Term::of(vector.getScalableDims())
                  : Term::of(SmallVector<bool>(cast<ShapedType>(type).getRank()));
  if (isInClass(value, "shaped") && name == "encoding")
    return unlessUnit(partOf(value, name));
  if (isInClass(value, "shaped") && name == "layout")
    return unlessUnit(isa<MemRefType>(type) ? parameterOf(value, 1) : Attribute());
  if (isInClass(value, "shaped") && name == "memory_space")
    return unlessUnit(parameterOf(value, isa<MemRefType>(type) ? 2 : 1));
  if (isa<FunctionType>(type) && (name == "inputs" || name == "results"))
    return Term(parameterOf(value, name == "results"));
  if (llvm::is_contained({"element", "width", "signedness", "rank", "members"}, name))
    if (Attribute part = partOf(value, name))
      return Term(part);
  return std::nullopt;
}

static std::optional<Term> fieldOfAttribute(Attribute value, StringRef name) {
  Builder b(value.getContext());
  if (name == "kind")
    return Term(b.getStringAttr(kindOf(value)));
  if (name == "parameters") {
    Term::List found;
    while (Attribute next = parameterOf(value, found.size()))
      found.push_back(next);
    if (StringRef(kindOf(value)).drop_front().starts_with("builtin.") &&
        !isa<DenseArrayAttr>(value) && !typeAs<ComplexType>(value))
      return std::nullopt;
    return Term::list(found);
  }
  if (Type type = typeIn(value))
    return fieldOfType(type, name);
  if (Attribute type = partOf(value, "type_of"); type && name == "type")
    return Term(type);
  if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(value); dense && name == "is_splat")
    return Term(dense.isSplat());
  if (auto layout = dyn_cast<StridedLayoutAttr>(value); layout && name == "strides")
    return Term::of(layout.getStrides());
  if (auto layout = dyn_cast<StridedLayoutAttr>(value); layout && name == "offset")
    return Term(layout.getOffset());
  if (auto entries = dyn_cast<DictionaryAttr>(value); entries && name == "keys")
    return Term::of(llvm::map_to_vector(entries, [](NamedAttribute x) { return x.getName(); }));
  if (auto symbol = dyn_cast<SymbolRefAttr>(value); symbol && name == "path") {
    Term::List path = {symbol.getRootReference()};
    for (FlatSymbolRefAttr step : symbol.getNestedReferences())
      path.push_back(step.getAttr());
    return Term::list(path);
  }
  return std::nullopt;
}

Term Term::field(StringRef name) const {
  if (Attribute value = as<Attribute>()) {
    if (std::optional<Term> found = fieldOfAttribute(value, name))
      return *found;
  } else if (Value value = as<Value>()) {
    auto argument = dyn_cast<BlockArgument>(value);
    if (name == "type")
      return value.getType();
    if (name == "owner")
      return value.getDefiningOp();
    if (name == "block")
      return value.getParentBlock();
    if (name == "number")
      return argument ? argument.getArgNumber() : cast<OpResult>(value).getResultNumber();
    if (name == "users")
      return of(value.getUsers());
  } else if (Operation *op = as<Operation *>()) {
    if (name == "name")
      return op->getName().getIdentifier();
    if (name == "operands")
      return of(op->getOperands());
    if (name == "results")
      return of(op->getResults());
    if (name == "attributes")
      return op->getAttrDictionary();
    if (name == "regions")
      return of(op->getRegions());
    if (name == "successors")
      return of(op->getSuccessors());
    if (name == "block")
      return op->getBlock();
    if (name == "parent")
      return op->getParentOp();
  } else if (Block *block = as<Block *>()) {
    if (name == "arguments")
      return of(block->getArguments());
    if (name == "operations")
      return of(*block);
    if (name == "terminator")
      return block->empty() ? nullptr : &block->back();
    if (name == "region")
      return *block->getParent();
    if (name == "parent")
      return block->getParentOp();
  } else if (Region *region = as<Region *>()) {
    if (name == "blocks")
      return of(*region);
    if (name == "parent")
      return region->getParentOp();
  }
  return refuseRule("a rule reads the field '" + name + "', which is not there");
}

Term Term::field(StringRef name, ArrayRef<std::pair<StringRef, size_t>> parameters) const {
  for (auto [kind, index] : parameters)
    if (kindOf(as<Attribute>()) == kind)
      return Term(parameterOf(as<Attribute>(), index)).unlessUnit();
  return field(name);
}

Attribute Term::attribute(MLIRContext *context) const {
  Builder b(context);
  if (Attribute value = as<Attribute>())
    return value;
  if (isNumber())
    return b.getI64IntegerAttr(number());
  if (!isList())
    return b.getUnitAttr();
  return b.getArrayAttr(
      llvm::map_to_vector(items(), [&](const Term &x) { return x.attribute(context); }));
}

std::string Term::text() const {
  std::string made;
  llvm::raw_string_ostream out(made);
  if (string()) {
    out << string().getValue();
  } else if (std::holds_alternative<int64_t>(held) || numberIn(as<Attribute>())) {
    out << number();
  } else if (Attribute value = as<Attribute>()) {
    out << value;
  } else if (isList()) {
    out << "[";
    llvm::interleaveComma(items(), out, [&](const Term &x) { out << x.text(); });
    out << "]";
  } else if (as<Operation *>() || as<Value>()) {
    out << field(as<Value>() ? "type" : "name").text();
  } else {
    out << "None";
  }
  return made;
}

bool operator==(Term left, Term right) {
  if (left.held == right.held)
    return true;
  if (left.isNumber() && right.isNumber())
    return left.number() == right.number();
  return left.isList() && right.isList() && left.size() == right.size() &&
         left.items() == right.items();
}

Term operator+(Term left, Term right) {
  if (StringAttr head = left.string(); head && right.string())
    return StringAttr::get(head.getContext(), head.getValue() + right.string().getValue());
  if (left.isList()) {
    Term::List items = left.items();
    llvm::append_range(items, right.items());
    return Term::list(items);
  }
  int64_t sum;
  return llvm::AddOverflow(left.number(), right.number(), sum) ? tooLarge() : sum;
}

Term operator-(Term left, Term right) {
  int64_t difference;
  return llvm::SubOverflow(left.number(), right.number(), difference) ? tooLarge() : difference;
}

Term operator*(Term left, Term right) {
  if (left.isList()) {
    if (Term(left.size()) * right > maxListSize)
      return tooLarge();
    Term::List once = left.items(), items;
    for (int64_t i = 0; !once.empty() && !isRefused() && i < right.number(); ++i)
      llvm::append_range(items, once);
    return Term::list(items);
  }
  int64_t product;
  return llvm::MulOverflow(left.number(), right.number(), product) ? tooLarge() : product;
}

Term operator/(Term left, Term right) {
  int64_t x = left.number(), y = right.number();
  if (y == 0 || y == -1)
    return y ? Term(0) - left : refuseRule("a rule divides by zero");
  return x / y - (x % y != 0 && (x < 0) != (y < 0));
}

Term operator%(Term left, Term right) {
  int64_t x = left.number(), y = right.number();
  if (y == 0 || y == -1)
    return y ? Term(0) : refuseRule("a rule divides by zero");
  return x % y + (x % y != 0 && (x < 0) != (y < 0) ? y : 0);
}

Term operator>>(Term left, Term right) {
  if (right.number() < 0)
    return refuseRule("a rule shifts by a negative number");
  return left.number() >> std::min<int64_t>(right.number(), 63);
}

Term operator<<(Term left, Term right) {
  int64_t x = left.number(), y = right.number();
  if (y < 0)
    return refuseRule("a rule shifts by a negative number");
  int64_t shifted = static_cast<uint64_t>(x) << std::min<int64_t>(y, 63);
  return x && (y > 63 || shifted >> y != x) ? tooLarge() : shifted;
}

} // namespace mlir::@SUPPORT@
