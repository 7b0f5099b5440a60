// Upstream IRDL cannot declare a terminator, so tests written for mlir-opt borrow this one. The
// rest of the llvm dialect counts as unregistered.
irdl.dialect @llvm attributes {irdlvm.partial, irdlvm.summary = "Only llvm.unreachable"} {
  irdl.operation @unreachable attributes {
      irdlvm.summary = "Ends a block that is never left",
      irdlvm.traits = ["terminator"],
      irdlvm.format = "attr-dict"}
}
