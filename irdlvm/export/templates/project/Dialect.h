//===- @CLASS@.h - The @PLAIN@ dialect -*- C++ -*-===//

#ifndef @GUARD@_H
#define @GUARD@_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "@CLASS@/@CLASS@Dialect.h.inc"
#include "@CLASS@/@CLASS@Enums.h.inc"

#define GET_TYPEDEF_CLASSES
#include "@CLASS@/@CLASS@Types.h.inc"

#define GET_ATTRDEF_CLASSES
#include "@CLASS@/@CLASS@Attrs.h.inc"

#define GET_OP_CLASSES
#include "@CLASS@/@CLASS@Ops.h.inc"

#endif // @GUARD@_H
