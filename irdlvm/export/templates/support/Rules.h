//===- Rules.h - The values that rules compute with -------------*- C++ -*-===//
//
// A rule is dynamically typed. One that asks for what a value lacks, or whose
// numbers outgrow 64 bits, is refused: it runs on with nulls, and then fails.
//
//===----------------------------------------------------------------------===//

#ifndef @GUARD@_RULES_H
#define @GUARD@_RULES_H

#include "@CLASS@/Support/Constraints.h"

#include <variant>

namespace mlir::@SUPPORT@ {

/// Nothing, a number, a type or attribute, a list, or a piece of IR.
class Term {
public:
  using List = std::vector<Term>;

  Term() = default;
  template <typename T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
  Term(T number) : held(static_cast<int64_t>(number)) {}
  Term(Attribute value) { hold(value); }
  Term(Type type) { hold(wrap(type)); }
  Term(Value value) { hold(value); }
  Term(Operation *op) { hold(op); }
  Term(Block *block) { hold(block); }
  Term(Block &block) { hold(&block); }
  Term(Region &region) { hold(&region); }
  Term(Operation &op) { hold(&op); }

  static Term list(List items);
  template <typename Range> static Term of(Range &&range) {
    List items;
    for (auto &&item : range)
      items.emplace_back(item);
    return list(std::move(items));
  }
  static Term range(Term start, Term end);
  static Term build(MLIRContext *context, StringRef kind, List parameters);

  explicit operator bool() const;
  bool isList() const;
  bool isa(ArrayRef<StringRef> names) const;
  bool isDistinct() const;
  bool startsWith(Term prefix) const;
  int64_t number() const;
  int64_t size() const;
  int64_t indexOf(Term item) const;
  bool contains(Term item) const { return indexOf(item) >= 0; }
  List items() const;
  List unpack(size_t count) const;
  Term operator[](Term key) const;
  Term slice(Term start, Term end) const;
  Term only() const { return size() ? (*this)[0] : Term(); }
  Term unlessUnit() const { return isa_and_nonnull<UnitAttr>(as<Attribute>()) ? Term() : *this; }
  Term sorted() const;
  Term sizes(MLIRContext *context) const;
  Term types() const;
  Term withElement(Term element) const;
  Term lookUp(Term reference) const;
  Term field(StringRef name) const;

  /// A parameter of one of the dialect's own kinds, and otherwise a field.
  Term field(StringRef name, ArrayRef<std::pair<StringRef, size_t>> parameters) const;

  /// Nothing is `unit`.
  Attribute attribute(MLIRContext *context) const;
  std::string text() const;

  friend bool operator==(Term left, Term right);
  friend Term operator+(Term left, Term right);

private:
  template <typename T> void hold(T value) {
    if (value)
      held = value;
  }
  template <typename T> T as() const {
    const T *value = std::get_if<T>(&held);
    return value ? *value : T();
  }
  bool isNumber() const;
  StringAttr string() const { return dyn_cast_or_null<StringAttr>(as<Attribute>()); }

  std::variant<std::monostate, int64_t, Attribute, std::shared_ptr<const List>, Value,
               Operation *, Block *, Region *>
      held;
};

bool operator==(Term left, Term right);
inline bool operator!=(Term x, Term y) { return !(x == y); }
inline bool operator<(Term x, Term y) { return x.number() < y.number(); }
inline bool operator<=(Term x, Term y) { return x.number() <= y.number(); }
inline bool operator>(Term x, Term y) { return y < x; }
inline bool operator>=(Term x, Term y) { return y <= x; }
inline Term operator&(Term x, Term y) { return x.number() & y.number(); }
inline Term operator|(Term x, Term y) { return x.number() | y.number(); }
inline Term operator^(Term x, Term y) { return x.number() ^ y.number(); }
Term operator+(Term left, Term right);
Term operator-(Term left, Term right);
Term operator*(Term left, Term right);
Term operator/(Term left, Term right); // These two round down.
Term operator%(Term left, Term right);
Term operator<<(Term left, Term right);
Term operator>>(Term left, Term right);

/// Makes the current rule fail, unless it has already.
Term refuseRule(const Twine &message);
bool isRefused();

/// The value of a rule. It is nothing if the rule is refused.
Term evaluateRule(function_ref<Term()> rule, std::string *refusal = nullptr);
LogicalResult verifyRule(EmitError emitError, function_ref<Term()> rule);
Constraint meetsRule(std::string text, std::function<Term(Term)> rule);

} // namespace mlir::@SUPPORT@

#endif // @GUARD@_RULES_H
