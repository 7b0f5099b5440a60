//===- Constraints.cpp - Constraints that ODS cannot state ----------------===//

#include "@CLASS@/Support/Constraints.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StringExtras.h"

#include <deque>

namespace mlir::@SUPPORT@ {

struct ConstraintNode {
  enum Sort { Test, Part, All, Any, Message, Variable, Each, Not, BoundOr, Compare };
  Sort sort;
  Constraints children = {};
  Constraints fresh = {};
  std::string text = {};
  std::function<bool(Attribute)> test = {};
  std::function<Attribute(Attribute)> part = {};
  Attribute constant = {};
  Relation relation = Relation::eq;
};
using Node = ConstraintNode;

static Constraint make(Node node) {
  return std::make_shared<const Node>(std::move(node));
}

static Constraint through(std::function<Attribute(Attribute)> part,
                          Constraint inner, std::string description) {
  return make({Node::Part, {inner}, {}, description, {}, part});
}

static APSInt wideNumber(IntegerAttr integer) {
  Type type = integer.getType();
  return APSInt(integer.getValue(),
                type.isUnsignedInteger() || type.isSignlessInteger(1));
}

static std::string quoted(Attribute value) {
  std::string text;
  llvm::raw_string_ostream(text) << "'" << value << "'";
  return text;
}

Constraint anything() { return allOf({}); }
Constraint allOf(Constraints parts) { return make({Node::All, parts}); }
Constraint anyOf(Constraints branches) { return make({Node::Any, branches}); }
Constraint variable(Constraint inner) { return make({Node::Variable, {inner}}); }

Constraint satisfies(std::string description, std::function<bool(Attribute)> test) {
  return make({Node::Test, {}, {}, description, test});
}

Constraint exactly(Attribute value) {
  auto test = [=](Attribute found) { return found == value; };
  return make({Node::Test, {}, {}, "", test, {}, value});
}

Constraint spelled(std::string text) {
  return satisfies("'" + text + "'", [=](Attribute value) {
    // Parsing verifies the parts of the constant, which may come here again. No
    // part equals the whole.
    static thread_local std::vector<std::string> beingParsed;
    if (llvm::is_contained(beingParsed, text))
      return false;
    beingParsed.push_back(text);
    Attribute constant = parseConstant(value.getContext(), text);
    beingParsed.pop_back();
    return value == constant;
  });
}

Constraint oneOfStrings(std::vector<std::string> strings) {
  return satisfies("one of " + llvm::join(strings, ", "), [=](Attribute value) {
    auto text = dyn_cast<StringAttr>(value);
    return text && isa<NoneType>(text.getType()) &&
           llvm::is_contained(strings, text.getValue());
  });
}

Constraint ofKind(std::string kind) {
  return satisfies("a " + kind, [=](Attribute value) { return hasKind(value, kind); });
}

Constraint ofClass(std::string name) {
  return satisfies("a " + name, [=](Attribute value) { return isInClass(value, name); });
}

Constraint inRange(int64_t low, int64_t high) {
  std::string description = "an integer";
  if (low != INT64_MIN)
    description += " from " + std::to_string(low);
  if (high != INT64_MAX)
    description += " up to " + std::to_string(high);
  return satisfies(description, [=](Attribute value) {
    auto integer = dyn_cast<IntegerAttr>(value);
    if (!integer)
      return false;
    int64_t nearest = wideNumber(integer).isNegative() ? INT64_MIN : INT64_MAX;
    int64_t number = numberIn(value).value_or(nearest);
    return low <= number && number <= high;
  });
}

Constraint withinMask(Attribute mask) {
  auto all = cast<IntegerAttr>(mask);
  return satisfies("a set of the known flags", [=](Attribute value) {
    auto bits = dyn_cast<IntegerAttr>(value);
    return bits && bits.getType() == all.getType() &&
           bits.getValue().isSubsetOf(all.getValue());
  });
}

Constraint ofLength(size_t least, size_t most) {
  return satisfies("a list of another length", [=](Attribute value) {
    auto list = dyn_cast<ArrayAttr>(value);
    return list && least <= list.size() && list.size() <= most;
  });
}

Constraint withPart(std::string name, Constraint part) {
  return through([=](Attribute value) { return partOf(value, name); }, part,
                 "something that has a part '" + name + "'");
}

Constraint withParameter(size_t index, Constraint parameter) {
  return through([=](Attribute value) { return parameterOf(value, index); },
                 parameter, "more items");
}

Constraint parametric(std::string kind, Constraints parameters) {
  Constraints parts = {ofKind(kind)};
  for (auto [index, parameter] : llvm::enumerate(parameters))
    parts.push_back(withParameter(index, parameter));
  return allOf(parts);
}

Constraint withItemFromEnd(size_t index, Constraint item) {
  auto part = [=](Attribute list) {
    return parameterOf(list, cast<ArrayAttr>(list).size() - 1 - index);
  };
  return allOf({ofLength(index + 1), through(part, item, "more items")});
}

Constraint withSlice(size_t skip, size_t drop, Constraint slice) {
  auto part = [=](Attribute list) -> Attribute {
    ArrayRef<Attribute> items = cast<ArrayAttr>(list).getValue();
    return ArrayAttr::get(list.getContext(), items.drop_front(skip).drop_back(drop));
  };
  return allOf({ofLength(skip + drop), through(part, slice, "more items")});
}

Constraint withMessage(std::string message, Constraint inner) {
  return make({Node::Message, {inner}, {}, message});
}

Constraint eachItem(Constraint item, Constraints fresh) {
  return make({Node::Each, {item}, fresh});
}

Constraint noneOf(Constraint inner, Constraints fresh) {
  return make({Node::Not, {inner}, fresh});
}

Constraint boundOr(Constraint variable, Constraint otherwise) {
  return make({Node::BoundOr, {variable, otherwise}});
}

Constraint compares(Relation relation, Constraint other) {
  return make({Node::Compare, {other}, {}, "", {}, {}, {}, relation});
}

namespace {
/// One turn of a list, or one negation. Frames are numbered from the outermost.
struct Frame {
  const Node *owner;
  size_t parent;
};

/// Where the search stood, so that it can go back there.
struct Mark {
  size_t choices, trail, postponed, frames;
};

/// Goals form lists that share their tails. One without a node ends a branch.
struct Goal {
  const Node *node;
  Attribute value;
  size_t frame, position;
  const Node *message;
  const Goal *next = nullptr;
  Mark start = {};
};

class Search {
public:
  bool solve(const Goal *goals);
  const Goal *push(Goal goal, const Goal *next) {
    goal.next = next;
    return &arena.emplace_back(goal);
  }

  /// The first failure at the last position that was reached.
  std::optional<Goal> failure;
  std::string expected;

private:
  using Key = std::pair<const Node *, size_t>;
  struct Choice {
    const Goal *goals;
    Mark mark;
  };

  bool step(const Goal &goal, const Goal *&rest);
  bool holdsAtLast(const Goal &goal);
  bool fail(const Goal &goal, const Twine &wanted);
  Key keyOf(const Node *variable, size_t frame) const;
  Mark mark() const {
    return {choices.size(), trail.size(), postponed.size(), frames.size()};
  }
  void undo(Mark mark);

  std::deque<Goal> arena;
  std::vector<Frame> frames = {{nullptr, 0}};
  DenseMap<Key, Attribute> bindings;
  std::vector<Key> trail;
  std::vector<Goal> postponed;
  std::vector<Choice> choices;
  unsigned negations = 0;
};
} // namespace

Search::Key Search::keyOf(const Node *variable, size_t frame) const {
  auto isIt = [&](const Constraint &fresh) { return fresh.get() == variable; };
  while (frame && llvm::none_of(frames[frame].owner->fresh, isIt))
    frame = frames[frame].parent;
  return {variable, frame};
}

void Search::undo(Mark mark) {
  for (; trail.size() > mark.trail; trail.pop_back())
    bindings.erase(trail.back());
  postponed.resize(mark.postponed);
  choices.resize(mark.choices);
}

bool Search::fail(const Goal &goal, const Twine &wanted) {
  if (!negations && (!failure || failure->position < goal.position)) {
    failure = goal;
    expected = wanted.str();
  }
  return false;
}

bool Search::step(const Goal &goal, const Goal *&rest) {
  if (!goal.node) {
    // A branch that left no trace outside itself is as good as any other.
    auto isInner = [&](Key key) { return key.second >= goal.start.frames; };
    if (postponed.size() == goal.start.postponed &&
        llvm::all_of(llvm::drop_begin(trail, goal.start.trail), isInner))
      choices.resize(std::min(choices.size(), goal.start.choices));
    return true;
  }
  const Node &node = *goal.node;
  auto inner = [&](const Constraint &child, Attribute value) {
    return Goal{child.get(), value, goal.frame, goal.position,
                node.sort == Node::Message ? &node : goal.message};
  };
  auto end = [&] { return Goal{nullptr, {}, 0, 0, nullptr, nullptr, mark()}; };
  switch (node.sort) {
  case Node::Test:
    return node.test(goal.value) ||
           fail(goal, node.constant ? quoted(node.constant) : node.text);
  case Node::Part: {
    Attribute part = node.part(goal.value);
    rest = push(inner(node.children[0], part), rest);
    return part || fail(goal, node.text);
  }
  case Node::Variable: {
    Key key = keyOf(&node, goal.frame);
    if (Attribute bound = bindings.lookup(key))
      return bound == goal.value || fail(goal, quoted(bound));
    bindings[key] = goal.value;
    trail.push_back(key);
    [[fallthrough]];
  }
  case Node::All:
  case Node::Message:
    for (const Constraint &child : llvm::reverse(node.children))
      rest = push(inner(child, goal.value), rest);
    return true;
  case Node::Any:
    rest = push(end(), rest);
    for (const Constraint &child : llvm::reverse(node.children))
      choices.push_back({push(inner(child, goal.value), rest), mark()});
    return false; // The search goes on with the latest choice.
  case Node::Each: {
    auto list = dyn_cast<ArrayAttr>(goal.value);
    if (!list)
      return fail(goal, "a list");
    rest = push(end(), rest);
    for (Attribute item : llvm::reverse(list)) {
      Goal turn = inner(node.children[0], item);
      turn.frame = frames.size();
      frames.push_back({&node, goal.frame});
      rest = push(turn, rest);
    }
    return true;
  }
  case Node::BoundOr:
    if (Attribute bound = bindings.lookup(keyOf(node.children[0].get(), goal.frame)))
      return bound == goal.value;
    rest = push(inner(node.children[1], goal.value), rest);
    return true;
  case Node::Not:
  case Node::Compare:
    postponed.push_back(goal); // They read what later positions may bind.
    return true;
  }
  llvm_unreachable("unknown constraint");
}

bool Search::holdsAtLast(const Goal &goal) {
  const Node *other = goal.node->children[0].get();
  if (goal.node->sort == Node::Not) {
    Mark start = mark();
    frames.push_back({goal.node, goal.frame});
    ++negations;
    bool matches = solve(push({other, goal.value, start.frames, 0, nullptr}, nullptr));
    --negations;
    undo(start);
    return !matches || fail(goal, "something else");
  }
  Attribute bound = other->constant ? other->constant
                                    : bindings.lookup(keyOf(other, goal.frame));
  if (!bound)
    return true;
  auto left = dyn_cast<IntegerAttr>(goal.value), right = dyn_cast<IntegerAttr>(bound);
  if (!left || !right)
    return fail(goal, "an integer");
  int order = APSInt::compareValues(wideNumber(left), wideNumber(right));
  bool holds[] = {order == 0, order != 0, order < 0, order <= 0, order > 0, order >= 0};
  const char *words[] = {"equal to", "other than", "below", "at most", "above", "at least"};
  auto relation = static_cast<size_t>(goal.node->relation);
  return holds[relation] ||
         fail(goal, Twine("a number that is ") + words[relation] + " " + quoted(bound));
}

bool Search::solve(const Goal *goals) {
  Mark start = mark();
  while (true) {
    bool holds = true;
    while (goals && holds) {
      const Goal &goal = *goals;
      goals = goal.next;
      holds = step(goal, goals);
    }
    for (size_t i = start.postponed; holds && i < postponed.size(); ++i)
      holds = holdsAtLast(Goal(postponed[i]));
    if (holds || choices.size() == start.choices)
      return holds;
    goals = choices.back().goals;
    undo(choices.back().mark);
  }
}

Checker::Checker(Operation *op) : op(op), context(op->getContext()) {}
Checker::Checker(MLIRContext *context, EmitError emitError)
    : context(context), emitError(emitError) {}

void Checker::refuse(const Twine &message) {
  if (refusal.empty())
    refusal = message.str();
}

void Checker::expect(StringRef what, Attribute value, Constraint constraint) {
  if (!value)
    return refuse("requires " + what);
  positions.push_back({what.str(), value, constraint});
}

void Checker::expect(StringRef what, Type type, Constraint constraint) {
  expect(what, wrap(type), constraint);
}

void Checker::expectIfPresent(StringRef what, Attribute value, Constraint constraint) {
  if (value)
    expect(what, value, constraint);
}

void Checker::expectEach(StringRef what, TypeRange types, Constraint constraint) {
  for (Type type : types)
    expect(what, type, constraint);
}

void Checker::expectList(StringRef what, TypeRange types, Constraint constraint) {
  expect(what, listOf(context, types), constraint);
}

static Attribute argumentsOf(Region &region) {
  return listOf(region.getContext(), ValueRange(region.getArguments()).getTypes());
}

/// A constraint sees a region as its number of blocks and its arguments.
static Attribute outlineOf(Region &region) {
  Builder b(region.getContext());
  return b.getArrayAttr(
      {b.getI64IntegerAttr(region.getBlocks().size()), argumentsOf(region)});
}

void Checker::expectRegion(StringRef what, MutableArrayRef<Region> one,
                           Constraint constraint) {
  expect(what, outlineOf(one.front()), constraint);
}

void Checker::expectRegionList(StringRef what, MutableArrayRef<Region> regions,
                               Constraint constraint) {
  expect(what, ArrayAttr::get(context, llvm::map_to_vector(regions, outlineOf)),
         constraint);
}

void Checker::expectSuccessor(StringRef what, ArrayRef<Block *> one,
                              Constraint constraint) {
  expectList(what, one.front()->getArgumentTypes(), constraint);
}

void Checker::expectSuccessorList(StringRef what, ArrayRef<Block *> blocks,
                                  Constraint constraint) {
  SmallVector<Attribute> items;
  for (Block *block : blocks)
    items.push_back(listOf(context, block->getArgumentTypes()));
  expect(what, ArrayAttr::get(context, items), constraint);
}

void Checker::expectCount(StringRef what, size_t count, size_t least, size_t most) {
  if (count < least || count > most)
    refuse("expects " + Twine(count < least ? "at least " : "at most ") +
           Twine(count < least ? least : most) + " of " + what + ", but got " +
           Twine(count));
}

void Checker::expectPrefixedAttributes() {
  for (NamedAttribute attribute : op->getAttrDictionary()) {
    StringRef name = attribute.getName();
    if (!name.contains('.') &&
        !llvm::is_contained({"sym_name", "sym_visibility", "dlti"}, name))
      refuse("can only contain attributes with dialect-prefixed names, found: '" +
             name + "'");
  }
}

void Checker::expectOf(StringRef what, Operation *other, StringRef part,
                       StringRef key, Constraint constraint) {
  if (!other)
    return;
  Attribute value;
  unsigned number = 0;
  if (part == "operation")
    value = other->getName().getIdentifier();
  else if (part == "operands")
    value = listOf(context, other->getOperandTypes());
  else if (part == "results")
    value = listOf(context, other->getResultTypes());
  else if (part == "attributes")
    value = other->getAttr(key);
  else if (!key.getAsInteger(10, number) && number < other->getNumRegions())
    value = argumentsOf(other->getRegion(number));
  expect(what, value, constraint);
}

void Checker::expectOfTerminators(StringRef what, MutableArrayRef<Region> regions,
                                  StringRef part, StringRef key,
                                  Constraint constraint) {
  for (Region &region : regions)
    for (Block &block : region)
      if (!block.empty() && block.back().getNumSuccessors() == 0)
        expectOf(what, &block.back(), part, key, constraint);
}

Operation *Checker::resolve(SymbolTableCollection &tables, Attribute reference) {
  if (!reference)
    return nullptr;
  auto symbol = dyn_cast<SymbolRefAttr>(reference);
  Operation *found = symbol ? findSymbol(tables, op, symbol) : nullptr;
  if (!found)
    refuse(quoted(reference) + " does not name a symbol");
  return found;
}

LogicalResult Checker::verify() {
  auto report = [&] { return op ? op->emitOpError() : emitError(); };
  if (!refusal.empty())
    return report() << refusal;
  Search search;
  const Goal *goals = nullptr;
  for (size_t i = positions.size(); i-- > 0;)
    goals = search.push(
        {positions[i].constraint.get(), positions[i].value, 0, i, nullptr}, goals);
  if (search.solve(goals))
    return success();
  if (!search.failure)
    return report() << "cannot meet its constraints";
  const Goal &failure = *search.failure;
  InFlightDiagnostic error = report();
  if (failure.message)
    error << failure.message->text << ": ";
  return error << positions[failure.position].what << ": expected "
               << search.expected << " but got " << quoted(failure.value);
}

static Operation *findIn(SymbolTableCollection &tables, Operation *table,
                         StringAttr name) {
  if (table->hasTrait<OpTrait::SymbolTable>()) {
    bool isSound = table->getNumRegions() == 1 && table->getRegion(0).hasOneBlock();
    return isSound ? tables.lookupSymbolIn(table, name) : nullptr;
  }
  if (!table->isRegistered() && table->getNumRegions() == 1)
    for (Operation &child : table->getRegion(0).getOps())
      if (child.getAttr(SymbolTable::getSymbolAttrName()) == name)
        return &child;
  return nullptr;
}

Operation *findSymbol(SymbolTableCollection &tables, Operation *from,
                      SymbolRefAttr symbol) {
  for (Operation *table = from; table; table = table->getParentOp()) {
    Operation *found = findIn(tables, table, symbol.getRootReference());
    for (FlatSymbolRefAttr step : symbol.getNestedReferences())
      found = found ? findIn(tables, found, step.getAttr()) : nullptr;
    if (found || table->hasTrait<OpTrait::SymbolTable>())
      return found;
  }
  return nullptr;
}

SmallVector<Block *> successorsOf(Operation *op, size_t start, size_t count) {
  return llvm::to_vector(op->getSuccessors().slice(start, count));
}

} // namespace mlir::@SUPPORT@
