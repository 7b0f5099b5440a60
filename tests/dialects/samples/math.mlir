func.func @rounding(%a: f32, %b: vector<4xf16>, %c: tensor<?xf64>) {
  %0 = math.absf %a : f32
  %1 = math.ceil %b : vector<4xf16>
  %2 = math.floor %c : tensor<?xf64>
  %3 = math.trunc %a fastmath<afn> : f32
  %4 = math.round %b : vector<4xf16>
  %5 = math.roundeven %c : tensor<?xf64>
  %6 = math.sqrt %a : f32
  %7 = math.rsqrt %b fastmath<afn> : vector<4xf16>
  %8 = math.cbrt %c : tensor<?xf64>
  return
}

// -----

func.func @growth(%a: f32, %b: vector<4xf16>, %c: tensor<?xf64>) {
  %0 = math.exp %a : f32
  %1 = math.exp2 %b : vector<4xf16>
  %2 = math.expm1 %c : tensor<?xf64>
  %3 = math.log %a fastmath<afn> : f32
  %4 = math.log2 %b : vector<4xf16>
  %5 = math.log10 %c : tensor<?xf64>
  %6 = math.log1p %a : f32
  %7 = math.erf %b fastmath<afn> : vector<4xf16>
  %8 = math.erfc %c : tensor<?xf64>
  return
}

// -----

func.func @angles(%a: f32, %b: vector<4xf16>, %c: tensor<?xf64>) {
  %0 = math.sin %a : f32
  %1 = math.cos %b : vector<4xf16>
  %2 = math.tan %c : tensor<?xf64>
  %3 = math.asin %a fastmath<afn> : f32
  %4 = math.acos %b : vector<4xf16>
  %5 = math.atan %c : tensor<?xf64>
  %6 = math.sinh %a : f32
  %7 = math.cosh %b fastmath<afn> : vector<4xf16>
  %8 = math.tanh %c : tensor<?xf64>
  %9 = math.asinh %a : f32
  %10 = math.acosh %b : vector<4xf16>
  %11 = math.atanh %c fastmath<afn> : tensor<?xf64>
  return
}

// -----

func.func @several(%a: f32, %b: vector<4xf16>, %n: i32, %m: vector<4xindex>) {
  %0:2 = math.sincos %b fastmath<fast> : vector<4xf16>
  %1 = math.atan2 %a, %a : f32
  %2 = math.copysign %b, %0#1 : vector<4xf16>
  %3 = math.powf %a, %1 fastmath<nnan> : f32
  %4 = math.fpowi %a, %n : f32, i32
  %5 = math.fpowi %b, %m : vector<4xf16>, vector<4xindex>
  %6 = math.fma %a, %1, %3 : f32
  %7 = math.clampf %a to [%1, %3] fastmath<ninf> : f32
  return
}

// -----

func.func @kinds(%a: f32, %b: vector<4xf16>, %c: tensor<?xf64>) {
  %0 = math.isnan %a : f32
  %1 = math.isinf %b : vector<4xf16>
  %2 = math.isfinite %c : tensor<?xf64>
  %3 = math.isnormal %a : f32
  return
}

// -----

func.func @integers(%a: i32, %b: vector<4xi8>, %c: index) {
  %0 = math.absi %a : i32
  %1 = math.ctlz %b : vector<4xi8>
  %2 = math.cttz %c : index
  %3 = math.ctpop %0 : i32
  %4 = math.ipowi %b, %1 : vector<4xi8>
  return
}
