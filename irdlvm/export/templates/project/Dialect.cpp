//===- @CLASS@.cpp - The @PLAIN@ dialect -===//

#include "@CLASS@/@CLASS@.h"
@INCLUDES@
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
@USING@
#include "@CLASS@/@CLASS@Dialect.cpp.inc"
#include "@CLASS@/@CLASS@Enums.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "@CLASS@/@CLASS@Types.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "@CLASS@/@CLASS@Attrs.cpp.inc"

#define GET_OP_CLASSES
#include "@CLASS@/@CLASS@Ops.cpp.inc"

void @NAMESPACE@::@CLASS@Dialect::initialize() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "@CLASS@/@CLASS@Types.cpp.inc"
      >();
  addAttributes<
#define GET_ATTRDEF_LIST
#include "@CLASS@/@CLASS@Attrs.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "@CLASS@/@CLASS@Ops.cpp.inc"
      >();
@INITIALIZE@}
@DEFINITIONS@