// How MLIR's bytecode holds the quantized types. The lowest bit of the flags is set for a signed type.
// Overlays apply in the order of their names, and this must follow those that replace a definition.
irdl.dialect @quant attributes {irdlvm.extends} {
  irdlvm.define [
    "def flagged_storage(flags, stored):",
    "    return stored if flags & 1 else integer(stored.width, 'unsigned')"]

  irdl.type @any attributes {irdlvm.bytecode = [
      "code 1", "flags: varint i64", "stored: type", "storageMin: signed i64", "storageMax: signed i64",
      "storageType = flagged_storage(flags, stored)",

      "code 2", "flags: varint i64", "stored: type", "expressedType: type",
      "storageMin: signed i64", "storageMax: signed i64", "storageType = flagged_storage(flags, stored)"]} {}

  irdl.type @calibrated attributes {
      irdlvm.bytecode = ["code 3", "expressedType: type", "min: double", "max: double"]} {}

  // Code 6, for a type with blocks, keeps its scales as dense elements, which rules cannot convert.
  irdl.type @uniform attributes {irdlvm.bytecode = [
      "code 4", "flags: varint i64", "stored: type", "expressedType: type", "scales: double",
      "zeroPoints: signed i64", "storageMin: signed i64", "storageMax: signed i64",
      "storageType = flagged_storage(flags, stored)",

      "code 5", "flags: varint i64", "stored: type", "expressedType: type", "axis: varint i32",
      "storageMin: signed i64", "storageMax: signed i64", "scales: list double",
      "zeroPoints: list signed i64", "storageType = flagged_storage(flags, stored)"]} {}
}
