// expect: valid
func.func @f(%a: vector<8xi8>) {
  %0 = arm_neon.intr.smull %a, %a : vector<8xi8> to vector<8xi16>
  return
}

// -----
// expect: invalid
// mlir-opt: 'arm_neon.intr.smull' op failed to verify that res has same vector shape and element bitwidth scaled by 2 as a
func.func @f(%a: vector<8xi8>) {
  %0 = arm_neon.intr.smull %a, %a : vector<8xi8> to vector<8xi32>
  return
}
