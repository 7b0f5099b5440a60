// expect: valid
func.func @f(%a: vector<2x[4]xi1>) {
  %0 = arm_sve.convert_to_svbool %a : vector<2x[4]xi1>
  %1 = arm_sve.convert_from_svbool %0 : vector<2x[8]xi1>
  return
}

// -----
// expect: invalid
// mlir-opt: 'arm_sve.convert_to_svbool' op failed to verify that expected corresponding svbool type widened to [16]xi1
func.func @f(%a: vector<2x[4]xi1>) {
  %0 = "arm_sve.convert_to_svbool"(%a) : (vector<2x[4]xi1>) -> vector<[16]xi1>
  return
}
