func.func @constants() {
  %0 = arith.constant 1 : i32
  %1 = arith.constant true
  %2 = arith.constant {note} -7 : index
  %3 = arith.constant 2.5 : f16
  %4 = arith.constant dense<[1, 2]> : vector<2xi8>
  %5 = arith.constant dense<0.5> : vector<[4]xf32>
  %6 = arith.constant sparse<[[0]], [1]> : tensor<4xui8>
  return
}

// -----

func.func @flags(%a: i32, %b: vector<4xi8>, %c: tensor<?xindex>) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.subi %b, %b overflow<nsw> : vector<4xi8>
  %2 = arith.muli %c, %c overflow<nuw, nsw> {note} : tensor<?xindex>
  %3 = arith.shli %a, %0 overflow<none> : i32
  %4 = arith.shrsi %a, %0 exact : i32
  %5 = arith.shrui %b, %1 : vector<4xi8>
  %6 = arith.divsi %c, %2 : tensor<?xindex>
  %7 = arith.divui %a, %0 exact : i32
  return
}

// -----

func.func @integers(%a: i64, %b: index, %c: tensor<2x3xi1>) {
  %0 = arith.ceildivsi %a, %a : i64
  %1 = arith.ceildivui %b, %b : index
  %2 = arith.floordivsi %a, %0 : i64
  %3 = arith.remsi %b, %1 : index
  %4 = arith.remui %a, %2 : i64
  %5 = arith.andi %c, %c : tensor<2x3xi1>
  %6 = arith.ori %c, %5 : tensor<2x3xi1>
  %7 = arith.xori %a, %4 : i64
  %8 = arith.maxsi %a, %7 : i64
  %9 = arith.maxui %b, %3 : index
  %10 = arith.minsi %a, %8 : i64
  %11 = arith.minui %b, %9 : index
  return
}

// -----

func.func @extended(%a: i32, %b: vector<4xi8>) {
  %0:2 = arith.addui_extended %a, %a : i32, i1
  %1:2 = arith.addui_extended %b, %b : vector<4xi8>, vector<4xi1>
  %2:2 = arith.mulsi_extended %a, %0#0 : i32
  %3:2 = arith.mului_extended %b, %1#0 : vector<4xi8>
  return
}

// -----

func.func @floats(%a: f32, %b: vector<[2]xbf16>, %c: tensor<*xf64>) {
  %0 = arith.negf %a : f32
  %1 = arith.addf %a, %0 fastmath<fast> : f32
  %2 = arith.subf %b, %b fastmath<ninf, nnan> : vector<[2]xbf16>
  %3 = arith.mulf %c, %c fastmath<none> : tensor<*xf64>
  %4 = arith.divf %a, %1 fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn> : f32
  %5 = arith.remf %a, %4 : f32
  %6 = arith.maximumf %b, %2 : vector<[2]xbf16>
  %7 = arith.minimumf %c, %3 : tensor<*xf64>
  %8 = arith.maxnumf %a, %5 : f32
  %9 = arith.minnumf %a, %8 : f32
  return
}

// -----

func.func @comparisons(%a: i32, %b: vector<4xf32>, %c: tensor<?xindex, "code">, %m: memref<2xf32>) {
  %0 = arith.cmpi eq, %a, %a : i32
  %1 = arith.cmpi uge, %c, %c : tensor<?xindex, "code">
  %2 = arith.cmpf false, %b, %b : vector<4xf32>
  %3 = arith.cmpf uno, %b, %b fastmath<nsz> : vector<4xf32>
  %4 = arith.select %0, %a, %a : i32
  %5 = arith.select %0, %b, %b {note} : vector<4xf32>
  %6 = arith.select %2, %b, %5 : vector<4xi1>, vector<4xf32>
  %7 = arith.select %1, %c, %c : tensor<?xi1, "code">, tensor<?xindex, "code">
  %8 = arith.select %0, %m, %m : memref<2xf32>
  return
}

// -----

func.func @widths(%a: i16, %b: vector<4xi32>, %c: f32, %d: tensor<4xf16>) {
  %0 = arith.extsi %a : i16 to i32
  %1 = arith.extui %b : vector<4xi32> to vector<4xi64>
  %2 = arith.trunci %a : i16 to i1
  %3 = arith.trunci %b overflow<nuw> : vector<4xi32> to vector<4xi8>
  %4 = arith.extf %c : f32 to f64
  %5 = arith.extf %d fastmath<none> : tensor<4xf16> to tensor<4xf32>
  %6 = arith.truncf %c : f32 to bf16
  %7 = arith.truncf %c toward_zero fastmath<afn> : f32 to f16
  return
}

// -----

func.func @scaling(%a: vector<4xf16>, %b: f32, %s: f8E8M0FNU, %t: vector<4xf8E8M0FNU>) {
  %0 = arith.scaling_extf %a, %t : vector<4xf16>, vector<4xf8E8M0FNU> to vector<4xf32>
  %1 = arith.scaling_extf %a, %s fastmath<fast> : vector<4xf16>, f8E8M0FNU to vector<4xf64>
  %2 = arith.scaling_truncf %b, %s to_nearest_even : f32, f8E8M0FNU to f4E2M1FN
  return
}

// -----

func.func @conversions(%a: i32, %b: vector<4xf32>, %i: index, %m: memref<4xi32>) {
  %0 = arith.sitofp %a : i32 to f16
  %1 = arith.uitofp %a : i32 to f64
  %2 = arith.fptosi %b : vector<4xf32> to vector<4xi8>
  %3 = arith.fptoui %0 : f16 to i64
  %4 = arith.index_cast %a : i32 to index
  %5 = arith.index_cast %m : memref<4xi32> to memref<4xindex>
  %6 = arith.index_castui %i : index to i8
  %7 = arith.bitcast %b : vector<4xf32> to vector<4xi32>
  %8 = arith.bitcast %m : memref<4xi32> to memref<4xf32, 1>
  %9 = arith.bitcast %a : i32 to i32
  return
}
