// The natives that canonicalisations of integers commonly call.

func.func @add(%a: i32, %b: i32) -> i32
    attributes {irdlvm.native = "Add", irdlvm.generic = [i32]} {
  %r = arith.addi %a, %b : i32
  return %r : i32
}

func.func @sub(%a: i32, %b: i32) -> i32
    attributes {irdlvm.native = "Sub", irdlvm.generic = [i32]} {
  %r = arith.subi %a, %b : i32
  return %r : i32
}

func.func @mul(%a: i32, %b: i32) -> i32
    attributes {irdlvm.native = "Mul", irdlvm.generic = [i32]} {
  %r = arith.muli %a, %b : i32
  return %r : i32
}

func.func @dec(%a: i32) -> i32
    attributes {irdlvm.native = "Dec", irdlvm.generic = [i32]} {
  %one = arith.constant 1 : i32
  %r = arith.subi %a, %one : i32
  return %r : i32
}

// It is called on powers of two.
func.func @log2(%a: i32) -> i32
    attributes {irdlvm.native = "Log2", irdlvm.generic = [i32]} {
  %r = math.cttz %a : i32
  return %r : i32
}

// The pattern passes a type, which is that of the result.
func.func @zero() -> i32
    attributes {irdlvm.native = "Zero", irdlvm.generic = [i32]} {
  %r = arith.constant 0 : i32
  return %r : i32
}

func.func @is_zero(%a: i32) -> i1
    attributes {irdlvm.native = "IsZero", irdlvm.generic = [i32]} {
  %zero = arith.constant 0 : i32
  %r = arith.cmpi eq, %a, %zero : i32
  return %r : i1
}

func.func @is_neg_one(%a: i32) -> i1
    attributes {irdlvm.native = "IsNegOne", irdlvm.generic = [i32]} {
  %ones = arith.constant -1 : i32
  %r = arith.cmpi eq, %a, %ones : i32
  return %r : i1
}

func.func @is_pow2(%a: i32) -> i1
    attributes {irdlvm.native = "IsPow2", irdlvm.generic = [i32]} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %less = arith.subi %a, %one : i32
  %common = arith.andi %a, %less : i32
  %at_most_one_bit = arith.cmpi eq, %common, %zero : i32
  %some_bit = arith.cmpi ne, %a, %zero : i32
  %r = arith.andi %at_most_one_bit, %some_bit : i1
  return %r : i1
}

func.func @lt(%a: i32, %b: i32) -> i1
    attributes {irdlvm.native = "Lt", irdlvm.generic = [i32]} {
  %r = arith.cmpi slt, %a, %b : i32
  return %r : i1
}

func.func @gt(%a: i32, %b: i32) -> i1
    attributes {irdlvm.native = "Gt", irdlvm.generic = [i32]} {
  %r = arith.cmpi sgt, %a, %b : i32
  return %r : i1
}

// The opposite predicate of arith.cmpi. From 0 they are: eq ne slt sle sgt sge ult ule ugt uge.
func.func @invert(%p: i64) -> i64
    attributes {irdlvm.native = "Invert"} {
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  %c6 = arith.constant 6 : i64
  %c7 = arith.constant 7 : i64
  %c15 = arith.constant 15 : i64
  %is_equality = arith.cmpi ult, %p, %c2 : i64
  %is_signed = arith.cmpi ult, %p, %c6 : i64
  %order_sum = arith.select %is_signed, %c7, %c15 : i64
  %sum = arith.select %is_equality, %c1, %order_sum : i64
  %r = arith.subi %sum, %p : i64
  return %r : i64
}

func.func private @has_one_use() attributes {irdlvm.native = "HasOneUse", irdlvm.uses = 1}
