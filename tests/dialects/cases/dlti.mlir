// expect: valid
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32, i8 = dense<[8, 16]> : vector<2xi64>, f32 = dense<32> : vector<1xi64>, #dlti.dl_entry<"dlti.endianness", "big">, "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>, "other.key" = 1>} {}

// -----
// expect: valid
module attributes {dlti.map = #dlti.map<i32 = #dlti.map<>, "a" = [1]>, dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cores" = 4 : i32>>} {}

// -----
// expect: invalid
// mlir-opt: 'dlti.dl_spec' is expected to be a #dlti.dl_spec attribute
module attributes {dlti.dl_spec = 1} {}

// -----
// expect: invalid
// mlir-opt: 'dlti.target_system_spec' is expected to be a #dlti.target_system_spec attribute
module attributes {dlti.target_system_spec = 1} {}

// -----
// expect: invalid
// mlir-opt: 'dlti.map' is expected to be a #dlti.map attribute
module attributes {dlti.map = 1} {}

// -----
// expect: invalid
// mlir-opt: attribute 'dlti.other' not supported by dialect
module attributes {dlti.other} {}

// -----
// expect: invalid
module attributes {a.b = #dlti.dl_entry<1, 2>} {}

// -----
// expect: invalid
module attributes {a.b = #dlti.map<#dlti.map<>>} {}

// -----
// expect: invalid
// mlir-opt: empty string as DLTI key is not allowed
module attributes {a.b = #dlti.map<"" = 1>} {}

// -----
// expect: invalid
// mlir-opt: repeated DLTI key: "a"
module attributes {a.b = #dlti.map<"a" = 1, "a" = 2>} {}

// -----
// expect: invalid
// mlir-opt: repeated DLTI key: i8
module attributes {a.b = #dlti.dl_spec<i8 = 1, i8 = 2>} {}

// -----
// expect: invalid
// mlir-opt: no DLTI entries provided
module attributes {a.b = #dlti.target_device_spec<>} {}

// -----
// expect: invalid
// mlir-opt: type as DLTI key is not allowed
module attributes {a.b = #dlti.target_device_spec<#dlti.dl_entry<i8, 1>>} {}

// -----
// expect: invalid
// mlir-opt: no DLTI entries provided
module attributes {a.b = #dlti.target_system_spec<>} {}

// -----
// expect: invalid
// mlir-opt: non-string key of DLTI system spec
module attributes {a.b = #dlti.target_system_spec<#dlti.dl_entry<i8, 1>>} {}

// -----
// expect: invalid
// mlir-opt: value associated with key "CPU" is not a DLTI device spec
module attributes {a.b = #dlti.target_system_spec<"CPU" = 1>} {}

// -----
// expect: invalid
// mlir-opt: repeated device ID in dlti.target_system_spec: "CPU"
#d = #dlti.target_device_spec<"a" = 1>
module attributes {a.b = #dlti.target_system_spec<"CPU" = #d, "CPU" = #d>} {}

// -----
// expect: invalid
// mlir-opt: expected integer attribute in the data layout entry for 'index'
module attributes {dlti.dl_spec = #dlti.dl_spec<index = "wide">} {}

// -----
// expect: invalid
// mlir-opt: expected a dense i64 elements attribute in the data layout entry #dlti.dl_entry<i8, 8 : i64>
module attributes {dlti.dl_spec = #dlti.dl_spec<i8 = 8>} {}

// -----
// expect: invalid
// mlir-opt: expected 1 or 2 elements in the data layout entry #dlti.dl_entry<i8, dense<8> : vector<3xi64>>
module attributes {dlti.dl_spec = #dlti.dl_spec<i8 = dense<8> : vector<3xi64>>} {}

// -----
// expect: invalid
// mlir-opt: preferred alignment is expected to be greater than or equal to the abi alignment in data layout entry #dlti.dl_entry<f16, dense<[16, 8]> : vector<2xi64>>
module attributes {dlti.dl_spec = #dlti.dl_spec<f16 = dense<[16, 8]> : vector<2xi64>>} {}

// -----
// expect: invalid
// mlir-opt: unexpected data layout for a built-in type
module attributes {dlti.dl_spec = #dlti.dl_spec<vector<2xi8> = 8>} {}

// -----
// expect: invalid
// mlir-opt: data layout specified for a type that does not support it
module attributes {dlti.dl_spec = #dlti.dl_spec<!pdl.type = 8>} {}

// -----
// expect: invalid
// mlir-opt: 'dlti.endianness' data layout entry is expected to be either 'big' or 'little'
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {}

// -----
// expect: invalid
// mlir-opt: unknown data layout entry name: dlti.other
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.other" = 1>} {}

// -----
// expect: invalid
// mlir-opt: the 'builtin' dialect does not support identifier data layout entries
module attributes {dlti.dl_spec = #dlti.dl_spec<"builtin.other" = 1>} {}

// -----
// expect: valid
func.func private @f() attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.other" = 1>}

// -----
// expect: invalid
// mlir-opt: data layout does not combine with layouts of enclosing ops
module attributes {dlti.dl_spec = #dlti.dl_spec<"a" = 1>} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<"a" = 2>} {}
}

// -----
// expect: valid
module attributes {dlti.dl_spec = #dlti.dl_spec<"a" = 1>} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<"a" = 1, "b" = 2>} {}
}

// -----
// expect: invalid
// mlir-opt: expected layout attribute for '!llvm.ptr' to be a dense integer elements attribute with 3 or 4 elements
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<64> : vector<2xi64>>} {}

// -----
// expect: invalid
// mlir-opt: unexpected layout attribute for struct '!llvm.struct<(i8)>'
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.struct<(i8)> = dense<64> : vector<2xi64>>} {}

// -----
// expect: invalid
// mlir-opt: expected layout attribute for '!ptr.ptr<#ptr.generic_space>' to be a #ptr.spec attribute
module attributes {dlti.dl_spec = #dlti.dl_spec<!ptr.ptr<#ptr.generic_space> = 64>} {}

// -----
// expect: invalid
// mlir-opt: data layout does not combine with layouts of enclosing ops
module attributes {dlti.dl_spec = #dlti.dl_spec<!ptr.ptr<#ptr.generic_space> = #ptr.spec<size = 64, abi = 32, preferred = 64>>} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<!ptr.ptr<#ptr.generic_space> = #ptr.spec<size = 64, abi = 64, preferred = 64>>} {}
}

// -----
// expect: invalid
// mlir-opt: data layout does not combine with layouts of enclosing ops
module attributes {dlti.dl_spec = #dlti.dl_spec<!ptr.ptr<#ptr.generic_space> = #ptr.spec<size = 64, abi = 64, preferred = 64>>} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<!ptr.ptr<#ptr.generic_space> = #ptr.spec<size = 64, abi = 32, preferred = 64>>} {}
}
