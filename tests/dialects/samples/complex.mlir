func.func @parts(%x: f32, %n: i64) {
  %0 = complex.constant [1.0 : f32, -2.0 : f32] : complex<f32>
  %1 = complex.constant [1 : i8, 2 : i8] {number = #complex.number<:f64 1.5, -2.0>} : complex<i8>
  %2 = complex.re %0 : complex<f32>
  %3 = complex.im %0 fastmath<fast> : complex<f32>
  %4 = complex.create %x, %3 : complex<f32>
  %5 = complex.abs %4 : complex<f32>
  %6 = complex.angle %4 : complex<f32>
  %7 = complex.bitcast %n : i64 to complex<f32>
  %8 = complex.bitcast %1 : complex<i8> to f16
  %9 = complex.bitcast %x : f32 to f32
  return
}

// -----

func.func @binary(%a: complex<f32>, %b: complex<f64>, %n: i32) {
  %0 = complex.add %a, %a : complex<f32>
  %1 = complex.sub %b, %b : complex<f64>
  %2 = complex.mul %a, %a fastmath<nsz> : complex<f32>
  %3 = complex.div %b, %b : complex<f64>
  %4 = complex.pow %a, %a : complex<f32>
  %5 = complex.atan2 %b, %b : complex<f64>
  %6 = complex.eq %a, %a : complex<f32>
  %7 = complex.neq %b, %b : complex<f64>
  %8 = complex.powi %a, %n : complex<f32>, i32
  %9 = complex.powi %b, %n fastmath<none> : complex<f64>, i32
  return
}

// -----

func.func @unary(%a: complex<f32>, %b: complex<f64>) {
  %0 = complex.neg %a : complex<f32>
  %1 = complex.conj %b : complex<f64>
  %2 = complex.sign %a : complex<f32>
  %3 = complex.sqrt %b fastmath<afn> : complex<f64>
  %4 = complex.rsqrt %a : complex<f32>
  %5 = complex.exp %b : complex<f64>
  %6 = complex.expm1 %a : complex<f32>
  %7 = complex.log %b fastmath<afn> : complex<f64>
  %8 = complex.log1p %a : complex<f32>
  %9 = complex.sin %b : complex<f64>
  %10 = complex.cos %a : complex<f32>
  %11 = complex.tan %b fastmath<afn> : complex<f64>
  %12 = complex.tanh %a : complex<f32>
  return
}
