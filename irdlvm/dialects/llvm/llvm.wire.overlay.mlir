// The attributes that have a binary encoding in MLIR's bytecode.
// Overlays apply in the order of their names, and this must follow those that replace a definition.
irdl.dialect @llvm attributes {irdlvm.extends} {
  irdl.attribute @di_basic_type attributes {irdlvm.bytecode = [
      "code 0", "tag: varint ui32", "name: string", "sizeInBits: varint ui64",
      "encoding: nonzero varint ui32"]} {}

  irdl.attribute @di_compile_unit attributes {irdlvm.bytecode = [
      "code 1", "id", "sourceLanguage: varint ui32", "file", "producer", "isOptimized: bool",
      "emissionKind: varint i64", "nameTableKind: varint i64"]} {}

  irdl.attribute @di_composite_type attributes {irdlvm.bytecode = [
      "code 2", "recId", "isRecSelf: bool", "tag: varint ui32", "name", "file",
      "line: varint ui32", "scope", "baseType", "flags: varint i32", "sizeInBits: varint ui64",
      "alignInBits: varint ui64", "dataLocation", "rank", "allocated", "associated",
      "elements: guarded list optional attribute"]} {}

  irdl.attribute @di_derived_type attributes {irdlvm.bytecode = [
      "code 3", "tag: varint ui32", "name", "baseType", "sizeInBits: varint ui64",
      "alignInBits: varint ui32", "offsetInBits: varint ui64",
      "dwarfAddressSpace: optional varint ui32", "extraData"]} {}

  irdl.attribute @di_expression_elem attributes {irdlvm.bytecode = [
      "code 4", "opcode: varint ui32", "arguments: guarded list varint ui64"]} {}

  irdl.attribute @di_expression attributes {irdlvm.bytecode = [
      "code 5", "operations: guarded list optional attribute"]} {}

  irdl.attribute @di_file attributes {irdlvm.bytecode = [
      "code 6", "name: string", "directory: string"]} {}

  irdl.attribute @di_global_variable attributes {irdlvm.bytecode = [
      "code 7", "scope", "name", "linkageName", "file", "line: varint ui32", "type",
      "isLocalToUnit: bool", "isDefined: bool", "alignInBits: varint ui32"]} {}

  irdl.attribute @di_global_variable_expression attributes {irdlvm.bytecode = [
      "code 8", "var", "expr"]} {}

  irdl.attribute @di_imported_entity attributes {irdlvm.bytecode = [
      "code 9", "tag: varint ui32", "scope", "entity", "file", "line: varint ui32", "name",
      "elements: guarded list optional attribute"]} {}

  irdl.attribute @di_label attributes {irdlvm.bytecode = [
      "code 10", "scope", "name", "file", "line: varint ui32"]} {}

  irdl.attribute @di_lexical_block attributes {irdlvm.bytecode = [
      "code 11", "scope", "file", "line: varint ui32", "column: varint ui32"]} {}

  irdl.attribute @di_lexical_block_file attributes {irdlvm.bytecode = [
      "code 12", "scope", "file", "discriminator: varint ui32"]} {}

  irdl.attribute @di_local_variable attributes {irdlvm.bytecode = [
      "code 13", "scope", "name", "file", "line: varint ui32", "arg: varint ui32",
      "alignInBits: varint ui32", "type", "flags: varint i32"]} {}

  irdl.attribute @di_namespace attributes {irdlvm.bytecode = [
      "code 14", "name", "scope", "exportSymbols: bool"]} {}

  irdl.attribute @di_subprogram attributes {irdlvm.bytecode = [
      "code 15", "recId", "isRecSelf: bool", "id", "compileUnit", "scope", "name",
      "linkageName", "file", "line: varint ui32", "scopeLine: varint ui32",
      "subprogramFlags: varint i32", "type", "retainedNodes: guarded list optional attribute",
      "annotations: guarded list optional attribute"]} {}

  irdl.attribute @di_subrange attributes {irdlvm.bytecode = [
      "code 16", "count", "lowerBound", "upperBound", "stride"]} {}

  irdl.attribute @di_subroutine_type attributes {irdlvm.bytecode = [
      "code 17", "callingConvention: nonzero varint ui32",
      "types: guarded list optional attribute"]} {}

  irdl.attribute @loop_annotation attributes {irdlvm.bytecode = [
      "code 18", "disableNonforced", "vectorize", "interleave", "unroll", "unrollAndJam",
      "licm", "distribute", "pipeline", "peeled", "unswitch", "mustProgress", "isVectorized",
      "startLoc", "endLoc", "parallelAccesses: guarded list optional attribute"]} {}
}
