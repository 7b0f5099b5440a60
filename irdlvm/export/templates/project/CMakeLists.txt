cmake_minimum_required(VERSION 3.20)
project(@TOOL@ LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  # Against an installed MLIR.
  find_package(MLIR REQUIRED CONFIG)
  list(APPEND CMAKE_MODULE_PATH "${MLIR_CMAKE_DIR}" "${LLVM_CMAKE_DIR}")
  include(TableGen)
  include(AddLLVM)
  include(AddMLIR)
  if(TARGET MLIR AND LLVM_LINK_LLVM_DYLIB)
    set(MLIR_LINK_MLIR_DYLIB ON CACHE BOOL "Link the shared libMLIR")
  endif()
else()
  # Inside an LLVM build, through LLVM_EXTERNAL_PROJECTS.
  set(MLIR_INCLUDE_DIRS "${LLVM_MAIN_SRC_DIR}/../mlir/include"
                        "${LLVM_BINARY_DIR}/tools/mlir/include")
  set(generated_headers mlir-headers)
  set(test_tools FileCheck not)
endif()

include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
include_directories("${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/include")
add_subdirectory(include/@CLASS@)

add_library(@CLASS@Dialect STATIC
@SOURCES@)
add_dependencies(@CLASS@Dialect @CLASS@IncGen ${generated_headers})
# Most of the time goes into MLIR's headers, so read them once.
set_target_properties(@CLASS@Dialect PROPERTIES UNITY_BUILD ON)

add_executable(@TOOL@ tools/@TOOL@.cpp)
set_target_properties(@TOOL@ PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
target_link_libraries(@TOOL@ PRIVATE @CLASS@Dialect)

if(MLIR_LINK_MLIR_DYLIB)
  target_link_libraries(@CLASS@Dialect PUBLIC MLIR LLVM)
else()
  target_link_libraries(@CLASS@Dialect PUBLIC
    MLIRAsmParser MLIRControlFlowInterfaces MLIRFunctionInterfaces MLIRIR
    MLIRSideEffectInterfaces)
  target_link_libraries(@TOOL@ PRIVATE
    MLIROptLib MLIRRegisterAllDialects MLIRRegisterAllExtensions MLIRRegisterAllPasses)
endif()
llvm_update_compile_flags(@CLASS@Dialect)
llvm_update_compile_flags(@TOOL@)

find_program(LIT NAMES lit llvm-lit lit.py
  HINTS "${LLVM_TOOLS_BINARY_DIR}" "${LLVM_MAIN_SRC_DIR}/utils/lit")
add_custom_target(check-@PLAIN@
  COMMAND "${LIT}" -sv "${PROJECT_SOURCE_DIR}/test"
          "-Dbuild=${PROJECT_BINARY_DIR}" "-Dtools=$<TARGET_FILE_DIR:@TOOL@>"
          "-Dllvm_tools=${LLVM_TOOLS_BINARY_DIR}"
  DEPENDS @TOOL@ ${test_tools}
  USES_TERMINAL VERBATIM)
