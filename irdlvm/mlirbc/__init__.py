"""MLIR's bytecode: how definitions lay their values out in it, and the places that it records."""
