// Between them, the functions of these files use every operation of their dialect that has a
// meaning. A line `wrong: A => B` states a variant of the function below it that must be refuted.

// wrong: d0 floordiv 3 => d0 ceildiv 3
// wrong: (d0 - 2) mod 4 => (d0 - 2) mod 8
// wrong: affine.min => affine.max
func.func @expressions(%a: index, %b: index) -> (index, index, index, index) {
  %n = affine.apply affine_map<(d0)[s0] -> (d0 * 5 - s0 * 7)>(%a)[%b]
  %q = affine.apply affine_map<(d0) -> (d0 floordiv 3 + (d0 ceildiv 4) * 10 + ((d0 - 2) mod 4) * 100)>(%n)
  %s = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0 + (d0 ceildiv s0) * 10 + (d0 mod s0) * 100)>(%n)[%b]
  %l = affine.min affine_map<(d0, d1) -> (d0, d1 - 2, 1)>(%n, %a)
  %m = affine.max affine_map<(d0, d1) -> (d0, d1 ceildiv 5, -3)>(%l, %n)
  return %q, %s, %l, %m : index, index, index, index
}

// wrong: by (3, 5) => by (3, 4)
func.func @bases(%a: index, %b: index) -> (index, index, index, index, index) {
  %n = affine.apply affine_map<(d0)[s0] -> (d0 * 13 - s0 * 9)>(%a)[%b]
  %i:3 = affine.delinearize_index %n into (%b, 4) : index, index, index
  %l = affine.linearize_index [%a, %n, %b] by (3, 5) : index
  %d = affine.linearize_index disjoint [%b, %a] by (4, 3) : index
  return %i#0, %i#1, %i#2, %l, %d : index, index, index, index, index
}

// wrong: step 2 => step 1
// wrong: d0 - 1 >= 0 => d0 >= 0
// wrong: %m[%i + 1] => %m[%i]
func.func @loops(%m: memref<6xi32>, %a: index, %b: index) -> i32 {
  %one = arith.constant 1 : i32
  %r = affine.for %i = max affine_map<()[s0] -> (s0 - 2, 0)>()[%a] to min affine_map<()[s0] -> (s0 + 2, 5)>()[%b] step 2 iter_args(%s = %one) -> i32 {
    affine.prefetch %m[%i + 9], read, locality<3>, data : memref<6xi32>
    %x = affine.load %m[%i + 1] : memref<6xi32>
    %y = affine.if affine_set<(d0)[s0] : (d0 - 1 >= 0, (d0 + s0) mod 2 == 0)>(%i)[%a] -> i32 {
      %p = arith.muli %s, %x : i32
      affine.yield %p : i32
    } else {
      %p = arith.subi %s, %x : i32
      affine.yield %p : i32
    }
    affine.store %y, %m[%i] : memref<6xi32>
    affine.yield %y : i32
  }
  return %r : i32
}

// wrong: "ori" => "addi"
// wrong: %m[%j, %i] => %m[%j, %i + 1]
func.func @in_parallel(%m: memref<3x4xi32>, %a: index) -> (i32, i32, i32, i32) {
  %r:4 = affine.parallel (%i, %j) = (0, max(symbol(%a) - 1, 0)) to (min(symbol(%a) + 1, 3), 3) step (2, 1) reduce ("addi", "ori", "muli", "andi") -> (i32, i32, i32, i32) {
    %x = affine.load %m[%j, %i] : memref<3x4xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %m[%j, 3 - %i] : memref<3x4xi32>
    affine.yield %x, %x, %x, %x : i32, i32, i32, i32
  }
  return %r#0, %r#1, %r#2, %r#3 : i32, i32, i32, i32
}

// wrong: %m[0, 1] => %m[0, 0]
func.func @vectors(%m: memref<3x4xi32>, %a: index) -> vector<2xi32> {
  %v = affine.vector_load %m[symbol(%a) mod 3, symbol(%a) floordiv 2] : memref<3x4xi32>, vector<2xi32>
  affine.vector_store %v, %m[0, 1] : memref<3x4xi32>, vector<2xi32>
  return %v : vector<2xi32>
}
