// --skip-native-checks
// expect: valid
func.func @f(%a0: !ptr.ptr<#ptr.generic_space>, %a1: vector<4xi64>, %i: index, %n: i32) {
  %0 = ptr.ptr_add inbounds %a0, %i : !ptr.ptr<#ptr.generic_space>, index
  %1 = ptr.ptr_add %0, %a1 : !ptr.ptr<#ptr.generic_space>, vector<4xi64>
  %2 = ptr.ptr_add nuw %1, %n : vector<4x!ptr.ptr<#ptr.generic_space>>, i32
  %3 = ptr.ptr_add %2, %a1 : vector<4x!ptr.ptr<#ptr.generic_space>>, vector<4xi64>
  %4 = ptr.load volatile %0 alignment = 4 : !ptr.ptr<#ptr.generic_space> -> f32
  ptr.store %4, %0 atomic syncscope("a") monotonic alignment = 4 : f32, !ptr.ptr<#ptr.generic_space>
  return
}

// -----
// expect: invalid
func.func @f(%a0: vector<2x!ptr.ptr<#ptr.generic_space>>, %a1: vector<4xi64>) {
  ptr.ptr_add %a0, %a1 : vector<2x!ptr.ptr<#ptr.generic_space>>, vector<4xi64>
  return
}

// -----
// expect: invalid
func.func @f(%a0: tensor<4x!ptr.ptr<#ptr.generic_space>>, %a1: vector<4xi64>) {
  ptr.ptr_add %a0, %a1 : tensor<4x!ptr.ptr<#ptr.generic_space>>, vector<4xi64>
  return
}

// -----
// expect: valid
module attributes {a.b = #ptr.spec<size = 32, abi = 32, preferred = 64, index = 16>, a.c = #ptr.spec<size = 32, abi = 32, preferred = 32>} {}

// -----
// expect: invalid
module attributes {a.b = #ptr.spec<size = 33, abi = 32, preferred = 64>} {}

// -----
// expect: invalid
module attributes {a.b = #ptr.spec<size = 32, abi = 64, preferred = 32>} {}
