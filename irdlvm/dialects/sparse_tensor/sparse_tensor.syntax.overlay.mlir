// The custom syntax that MLIR writes in C++. That of an encoding and of `coiterate` is in Python.

irdl.dialect @sparse_tensor attributes {
    irdlvm.extends,
    irdlvm.formats = {
      SparseTensorDimSliceAttr = [
        "($offset, $size, $stride) `(` custom<Extent>($offset) `,` custom<Extent>($size) `,` custom<Extent>($stride) `)`"],
      Extent = "($number) either(`?` set($number, '-1') | $number check<written_extent>($number))",
      LevelRange = [
        "($low, $high) untyped($low, 'index') either(",
        "  set($high, rule('integer_attribute($low + 1, $low.type)')) | `to` untyped($high, 'index'))",
        "check<level_range>($low, $high)"],
      // The levels that a region has an argument for, as 0 and 1.
      Used = "($flags, $type) list(either(`_` set($flags, '0') | argument($type) set($flags, '1')))",
      Coordinates = [
        "($flags) (`at` `(` custom<Used>($flags, 'index')^ `)`)? set($crdUsedLvls, call<as_bits>($flags))"],
      Carried = "() (`iter_args` `` custom<Assignments>($initArgs, ref(type($results)))^)?"}} {
  irdlvm.define [
    "def written_extent(number):",
    "    assert number >= 0, 'expect positive value or ? for slice offset/size/stride'",

    "def level_range(low, high):",
    "    assert 0 <= low < high, 'expect larger level upper bound than lower bound'",

    "def as_bits(flags):",
    "    return sum(flag << level for level, flag in enumerate(flags or []))",

    "def as_flags(bits, count):",
    "    return [bits >> level & 1 for level in range(count)] if bits else None",

    "def levels_in(space):",
    "    return space.hiLvl - space.loLvl",

    "def iterator_of(space):",
    "    assert isa(space, '!sparse_tensor.iter_space'), 'expected sparse_tensor.iter_space type for iteration space operands'",
    "    return build('!sparse_tensor.iterator', space.encoding, space.loLvl, space.hiLvl)",

    // A block has the carried values, then the coordinates, then the iterators.
    "def block_order(carried, coordinates):",
    "    return range(carried, carried + coordinates) + range(carried)"]

  // MLIR also keeps the inverse of the map, which it never prints.
  irdl.attribute @encoding attributes {
      irdlvm.replaces,
      irdlvm.alias = "sparse",
      irdlvm.native_checks = ["verifier", "interface VerifiableTensorEncoding"],
      irdlvm.interfaces = ["OpAsmAttrInterface", "VerifiableTensorEncoding"]} {
    %string = irdl.base "#builtin.string"
    %level_types = irdlvm.each(%string)
    %map = irdl.base "#builtin.affine_map"
    %position_width = irdl.base "#builtin.integer"
    %coordinate_width = irdl.base "#builtin.integer"
    %explicit = irdl.any
    %implicit = irdl.any
    %slice = irdl.base @sparse_tensor::@slice
    %slices = irdlvm.each(%slice)
    irdl.parameters(lvlTypes: %level_types, dimToLvl: %map, posWidth: %position_width, crdWidth: %coordinate_width,
        explicitVal: %explicit, implicitVal: %implicit, dimSlices: %slices)
  }

  irdl.attribute @slice attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "offset >= DYNAMIC" {message = "expect non-negative value or ? for slice offset"}
    irdlvm.rule "size > 0 or size == DYNAMIC" {message = "expect positive value or ? for slice size"}
    irdlvm.rule "stride > 0 or stride == DYNAMIC" {message = "expect positive value or ? for slice stride"}
  }

  irdlvm.constraint @getSparseTensorEncoding_isSlice_b8ed03a8 {
    %sliced = irdlvm.holds "isa(self.encoding, '#sparse_tensor.encoding') and self.encoding.dimSlices"
    irdlvm.yield %sliced
  }

  irdl.operation @iterate attributes {
      irdlvm.format = "custom<Iterate>()",
      irdlvm.formats = {
        Iterate = [
          "() let($iterator = call<iterator_of>(type($iterSpace)),",
          "    $flags? = rule('as_flags($crdUsedLvls, levels_in(type($iterSpace)))'))(",
          "  argument($iterator) `in` $iterSpace custom<Coordinates>($flags) custom<Carried>()",
          "  `:` qualified(type($iterSpace)) set($iterator, call<iterator_of>(type($iterSpace)))",
          "  custom<ArrowTypes>(type($results)) set(type($initArgs), items(type($results)))",
          "  region($region, rule('[count($initArgs) + sum($flags or [])] + block_order(count($initArgs), sum($flags or []))')))",
          "attr-dict"]}}
}
