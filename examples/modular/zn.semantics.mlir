// 17 stands for every modulus.
func.func private @int(!zn.int<17>) -> i16
    attributes {irdlvm.represents, irdlvm.generic = [17 : i32]}

func.func @reduced(%x: i16, %q: i16 {irdlvm.parameter = "modulus"}) -> i1
    attributes {irdlvm.invariant = "!zn.int"} {
  %below = arith.cmpi ult, %x, %q : i16
  return %below : i1
}

// The definitions say what is meant, in the plainest way.
func.func @add(%x: i16, %y: i16, %q: i16 {irdlvm.parameter = "modulus"}) -> i16
    attributes {irdlvm.defines = "zn.add"} {
  %sum = arith.addi %x, %y overflow<nuw> : i16
  %r = arith.remui %sum, %q : i16
  return %r : i16
}

func.func @sub(%x: i16, %y: i16, %q: i16 {irdlvm.parameter = "modulus"}) -> i16
    attributes {irdlvm.defines = "zn.sub"} {
  %minus_y = arith.subi %q, %y overflow<nuw> : i16
  %sum = arith.addi %x, %minus_y overflow<nuw> : i16
  %r = arith.remui %sum, %q : i16
  return %r : i16
}

func.func @mul(%x: i16, %y: i16, %q: i32 {irdlvm.parameter = "modulus"}) -> i16
    attributes {irdlvm.defines = "zn.mul"} {
  %wide_x = arith.extui %x : i16 to i32
  %wide_y = arith.extui %y : i16 to i32
  %product = arith.muli %wide_x, %wide_y : i32
  %rest = arith.remui %product, %q : i32
  %r = arith.trunci %rest : i32 to i16
  return %r : i16
}

// What the patterns ask of a type. For a tensor or a vector, each is applied to the elements.
func.func @modulus(%type: i16, %q: i16 {irdlvm.parameter = "modulus"}) -> i16
    attributes {irdlvm.native = "Modulus"} {
  return %q : i16
}

func.func private @storage(i16) -> i16 attributes {irdlvm.native = "Storage"}
