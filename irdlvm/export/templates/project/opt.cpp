//===- @TOOL@.cpp - mlir-opt with the @PLAIN@ dialect -===//

#include "mlir/IR/Dialect.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

#include "@CLASS@/@CLASS@Dialect.h.inc"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  registry.insert<mlir::@NAMESPACE@::@CLASS@Dialect>();
@UPSTREAM@  mlir::registerAllPasses();
  return mlir::asMainReturnCode(mlir::MlirOptMain(argc, argv, "@TOOL@\n", registry));
}
