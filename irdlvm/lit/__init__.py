"""What lit tests written for mlir-opt rely on: `--verify-diagnostics`."""
