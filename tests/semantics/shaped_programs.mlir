// Each function takes indices and tensors or buffers of i32. Between them they use every operation
// of tensor, memref, bufferization and scf that has a meaning.

func.func @slices(%t: tensor<?x?xi32>, %a: index, %n: index, %s: index) -> (tensor<?xi32>, tensor<?x?xi32>) {
  %row = tensor.extract_slice %t[%a, 0] [1, %n] [1, %s] : tensor<?x?xi32> to tensor<?xi32>
  %r = tensor.insert_slice %row into %t[0, %a] [%n, 1] [%s, 1] : tensor<?xi32> into tensor<?x?xi32>
  return %row, %r : tensor<?xi32>, tensor<?x?xi32>
}

func.func @elements(%t: tensor<?x3xi32>, %i: index, %j: index) -> (tensor<?x3xi32>, tensor<2x2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = tensor.extract %t[%i, %j] : tensor<?x3xi32>
  %y = arith.muli %x, %x : i32
  %u = tensor.insert %y into %t[%c0, %c1] : tensor<?x3xi32>
  %v = tensor.insert %x into %u[%j, %i] : tensor<?x3xi32>
  %d = tensor.dim %t, %j : tensor<?x3xi32>
  %k = tensor.rank %t : tensor<?x3xi32>
  %e = arith.index_cast %d : index to i32
  %f = arith.index_cast %k : index to i32
  %l = tensor.from_elements %x, %y, %e, %f : tensor<2x2xi32>
  return %v, %l : tensor<?x3xi32>, tensor<2x2xi32>
}

func.func @padding(%t: tensor<?x?xi32>, %a: index, %b: index) -> tensor<?x?xi32> {
  %r = tensor.pad %t low[%a, 1] high[0, %b] {
  ^bb0(%i: index, %j: index):
    %k = arith.subi %i, %j : index
    %x = arith.index_cast %k : index to i32
    tensor.yield %x : i32
  } : tensor<?x?xi32> to tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

func.func @generating(%t: tensor<?xi32>, %n: index) -> tensor<?x2xi32> {
  %g = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    %k = arith.addi %i, %j : index
    %x = tensor.extract %t[%k] : tensor<?xi32>
    tensor.yield %x : i32
  } : tensor<?x2xi32>
  %seven = arith.constant 7 : i32
  %s = tensor.splat %seven[%n] : tensor<?x2xi32>
  %r = arith.divsi %s, %g : tensor<?x2xi32>
  return %r : tensor<?x2xi32>
}

func.func @joining(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = tensor.concat dim(1) %a, %b, %a : (tensor<?x?xi32>, tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

func.func @reshaping(%t: tensor<?x2x?xi32>, %n: index) -> (tensor<?xi32>, tensor<2x?xi32>, tensor<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %flat = tensor.collapse_shape %t [[0, 1, 2]] : tensor<?x2x?xi32> into tensor<?xi32>
  %all = tensor.dim %flat, %c0 : tensor<?xi32>
  %m = arith.divui %all, %n : index
  %c2 = arith.constant 2 : index
  %half = arith.divui %all, %c2 : index
  %wide = tensor.expand_shape %flat [[0, 1]] output_shape [2, %half] : tensor<?xi32> into tensor<2x?xi32>
  %shape = tensor.from_elements %m, %n : tensor<2xindex>
  %tall = tensor.reshape %wide(%shape) : (tensor<2x?xi32>, tensor<2xindex>) -> tensor<?x?xi32>
  return %flat, %wide, %tall : tensor<?xi32>, tensor<2x?xi32>, tensor<?x?xi32>
}

func.func @unlowered_casts(%t: tensor<?x?xi32>) -> tensor<2x?xi32> {
  %any = tensor.cast %t : tensor<?x?xi32> to tensor<*xi32>
  %r = tensor.cast %any : tensor<*xi32> to tensor<2x?xi32>
  return %r : tensor<2x?xi32>
}

func.func @unlowered_bits(%t: tensor<?xi32>) -> tensor<?xi32> {
  %f = tensor.bitcast %t : tensor<?xi32> to tensor<?xf32>
  %n = arith.negf %f : tensor<?xf32>
  %r = tensor.bitcast %n : tensor<?xf32> to tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @unlowered_gathering(%t: tensor<?x?xi32>, %i: index, %j: index) -> (tensor<2x?xi32>, tensor<?x?xi32>) {
  %from = tensor.from_elements %i, %j : tensor<2x1xindex>
  %to = tensor.from_elements %j, %i : tensor<2x1xindex>
  %rows = tensor.gather %t[%from] gather_dims([0]) : (tensor<?x?xi32>, tensor<2x1xindex>) -> tensor<2x?xi32>
  %r = tensor.scatter %rows into %t[%to] scatter_dims([0]) unique : (tensor<2x?xi32>, tensor<?x?xi32>, tensor<2x1xindex>) -> tensor<?x?xi32>
  return %rows, %r : tensor<2x?xi32>, tensor<?x?xi32>
}

func.func @tiles(%t: tensor<?x2xi32>, %k: index) -> tensor<?x2xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?x2xi32>
  %blank = tensor.empty(%n) : tensor<?x2xi32>
  %r = scf.forall (%i) in (%n) shared_outs(%out = %blank) -> tensor<?x2xi32> {
    %row = tensor.extract_slice %t[%i, 0] [1, 2] [1, 1] : tensor<?x2xi32> to tensor<2xi32>
    %twice = arith.addi %row, %row : tensor<2xi32>
    %moved = arith.muli %i, %k : index
    %place = arith.remui %moved, %n : index
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %twice into %out[%place, 0] [1, 2] [1, 1] : tensor<2xi32> into tensor<?x2xi32>
    }
  }
  return %r : tensor<?x2xi32>
}

func.func @views(%m: memref<?x?xi32>, %o: memref<?x?xi32>, %a: index, %n: index, %s: index) {
  %row = memref.subview %m[%a, 0] [1, %n] [1, %s] : memref<?x?xi32> to memref<?xi32, strided<[?], offset: ?>>
  %turned = memref.transpose %o (i, j) -> (j, i) : memref<?x?xi32> to memref<?x?xi32, strided<[1, ?]>>
  %column = memref.subview %turned[0, 0] [1, %n] [1, 1] : memref<?x?xi32, strided<[1, ?]>> to memref<?xi32, strided<[?]>>
  memref.copy %row, %column : memref<?xi32, strided<[?], offset: ?>> to memref<?xi32, strided<[?]>>
  %x = memref.load %m[%a, %a] : memref<?x?xi32>
  memref.store %x, %o[%n, %a] : memref<?x?xi32>
  return
}

func.func @layouts(%m: memref<?x?xi32, strided<[?, ?], offset: ?>>, %o: memref<2x2xi32>, %i: index, %j: index) -> i32 {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<?x?xi32, strided<[?, ?], offset: ?>> -> memref<i32>, index, index, index, index, index
  %turned = memref.reinterpret_cast %base to offset: [%offset], sizes: [%sizes#1, %sizes#0], strides: [%strides#1, %strides#0] : memref<i32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  %x = memref.load %turned[%i, %j] : memref<?x?xi32, strided<[?, ?], offset: ?>>
  memref.store %x, %o[%j, %i] : memref<2x2xi32>
  %y = memref.load %m[%i, %j] : memref<?x?xi32, strided<[?, ?], offset: ?>>
  return %y : i32
}

func.func @regridding(%m: memref<?x2xi32>, %o: memref<?xi32>, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = memref.dim %m, %c0 : memref<?x2xi32>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x2xi32> into memref<?xi32>
  %wide = memref.expand_shape %flat [[0, 1]] output_shape [2, %n] : memref<?xi32> into memref<2x?xi32>
  %half = memref.subview %wide[1, 0] [1, %n] [1, 1] : memref<2x?xi32> to memref<?xi32, strided<[1], offset: ?>>
  memref.copy %o, %half : memref<?xi32> to memref<?xi32, strided<[1], offset: ?>>
  %shape = memref.alloca() : memref<2xindex>
  memref.store %c2, %shape[%c0] : memref<2xindex>
  memref.store %n, %shape[%c1] : memref<2xindex>
  %again = memref.reshape %m(%shape) : (memref<?x2xi32>, memref<2xindex>) -> memref<?x?xi32>
  %x = memref.load %again[%c1, %i] : memref<?x?xi32>
  return %x : i32
}

func.func @bytes(%m: memref<?xi32>, %i: index) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  %raw = memref.alloc() : memref<16xi8>
  %words = memref.view %raw[%c4][%n] : memref<16xi8> to memref<?xi32>
  %halves = memref.view %raw[%c0][] : memref<16xi8> to memref<8xi16>
  memref.copy %m, %words : memref<?xi32> to memref<?xi32>
  %h = memref.load %halves[%i] : memref<8xi16>
  %x = arith.extsi %h : i16 to i32
  %y = memref.load %words[%c0] : memref<?xi32>
  memref.dealloc %raw : memref<16xi8>
  return %x, %y : i32, i32
}

func.func @vectors(%m: memref<?xi32>, %i: index, %j: index) -> i32 {
  %c0 = arith.constant 0 : index
  %small = memref.alloca() : memref<2xvector<2xi32>>
  %large = memref.alloc() : memref<2xvector<300xi32>>
  %a = arith.constant dense<[5, 6]> : vector<2xi32>
  %b = arith.constant dense<7> : vector<300xi32>
  memref.store %a, %small[%i] : memref<2xvector<2xi32>>
  memref.store %b, %large[%j] : memref<2xvector<300xi32>>
  %c = memref.load %small[%j] : memref<2xvector<2xi32>>
  %d = memref.load %large[%i] : memref<2xvector<300xi32>>
  %e = arith.divsi %a, %c : vector<2xi32>
  %f = arith.divsi %b, %d : vector<300xi32>
  %x = memref.load %m[%c0] : memref<?xi32>
  return %x : i32
}

memref.global "private" constant @table : memref<2x2xi32> = dense<[[3, 1], [4, 5]]>

func.func @lifetimes(%m: memref<?xi32>, %n: index, %i: index) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %size = memref.dim %m, %c0 : memref<?xi32>
  %old = memref.alloc(%size) {alignment = 16} : memref<?xi32>
  %aligned = memref.assume_alignment %old, 8 : memref<?xi32>
  memref.copy %m, %aligned : memref<?xi32> to memref<?xi32>
  %new = memref.realloc %old(%n) : memref<?xi32> to memref<?xi32>
  %is_same = arith.cmpi eq, %n, %i : index
  %either = arith.select %is_same, %old, %new : memref<?xi32>
  %x = memref.load %either[%c0] : memref<?xi32>
  %y = memref.alloca_scope -> i32 {
    %table = memref.get_global @table : memref<2x2xi32>
    %any = memref.cast %table : memref<2x2xi32> to memref<*xi32>
    %rank = memref.rank %any : memref<*xi32>
    %last = arith.subi %rank, %i : index
    %e = memref.load %table[%last, %c0] : memref<2x2xi32>
    memref.alloca_scope.return %e : i32
  }
  memref.dealloc %new : memref<?xi32>
  return %x, %y : i32, i32
}

func.func @atomics(%m: memref<?xi32>, %o: memref<?xi32>, %i: index) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %three = arith.constant 3 : i32
  %a, %b = memref.distinct_objects %m, %o : memref<?xi32>, memref<?xi32>
  memref.prefetch %a[%i], read, locality<1>, data : memref<?xi32>
  %x = memref.atomic_rmw maxs %three, %a[%i] : (i32, memref<?xi32>) -> i32
  %far = memref.memory_space_cast %b : memref<?xi32> to memref<?xi32, 1>
  %near = memref.memory_space_cast %far : memref<?xi32, 1> to memref<?xi32>
  %y = memref.generic_atomic_rmw %near[%c0] : memref<?xi32> {
  ^bb0(%old: i32):
    %new = arith.subi %x, %old : i32
    memref.atomic_yield %new : i32
  }
  return %x, %y : i32, i32
}

func.func @in_parallel(%m: memref<?xi32>, %o: memref<?xi32>, %k: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %n = memref.dim %m, %c0 : memref<?xi32>
  %sum = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%zero) -> i32 {
    %x = memref.load %m[%i] : memref<?xi32>
    %j = arith.muli %i, %k : index
    memref.store %x, %o[%j] : memref<?xi32>
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      %c = arith.addi %a, %b : i32
      scf.reduce.return %c : i32
    }
  }
  return %sum : i32
}

func.func @swapping(%m: memref<?xi32>, %o: memref<?xi32>, %n: index, %s: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last:2 = scf.for %i = %c0 to %n step %s iter_args(%from = %m, %to = %o) -> (memref<?xi32>, memref<?xi32>) {
    %x = memref.load %from[%i] : memref<?xi32>
    %y = memref.load %to[%c0] : memref<?xi32>
    %is_less = arith.cmpi slt, %x, %y : i32
    scf.if %is_less {
      memref.store %x, %to[%c0] : memref<?xi32>
    } else {
      memref.store %y, %from[%i] : memref<?xi32>
    }
    scf.yield %to, %from : memref<?xi32>, memref<?xi32>
  }
  %end = scf.while (%i = %c0) : (index) -> index {
    %goes_on = arith.cmpi ult, %i, %n : index
    scf.condition(%goes_on) %i : index
  } do {
  ^bb0(%i: index):
    %next = scf.execute_region -> index {
      %j = arith.addi %i, %c1 : index
      scf.yield %j : index
    }
    scf.yield %next : index
  }
  %r = scf.index_switch %end -> i32
  case 1 {
    %x = memref.load %last#0[%c0] : memref<?xi32>
    scf.yield %x : i32
  }
  default {
    %x = memref.load %last#1[%c0] : memref<?xi32>
    scf.yield %x : i32
  }
  return %r : i32
}

func.func @bufferizing(%t: tensor<?xi32>, %m: memref<?xi32>, %i: index) -> (tensor<?xi32>, i32) {
  %c0 = arith.constant 0 : index
  %own = bufferization.alloc_tensor() copy(%t) : tensor<?xi32>
  %twice = arith.addi %own, %own : tensor<?xi32>
  %old = bufferization.clone %m : memref<?xi32> to memref<?xi32>
  bufferization.materialize_in_destination %twice in writable %m : (tensor<?xi32>, memref<?xi32>) -> ()
  %view = bufferization.to_buffer %own read_only : tensor<?xi32> to memref<?xi32>
  %x = memref.load %view[%i] : memref<?xi32>
  %r = bufferization.to_tensor %old restrict : memref<?xi32> to tensor<?xi32>
  return %r, %x : tensor<?xi32>, i32
}

func.func @unlowered_owning(%t: tensor<?xi32>, %i: index, %j: index) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<1xi32>
  %b = memref.alloc() : memref<1xi32>
  %x = tensor.extract %t[%c0] : tensor<?xi32>
  memref.store %x, %a[%c0] : memref<1xi32>
  %first = arith.cmpi eq, %i, %c0 : index
  %second = arith.cmpi eq, %j, %c0 : index
  %kept = arith.select %second, %a, %b : memref<1xi32>
  %owns = bufferization.dealloc (%a, %b, %a : memref<1xi32>, memref<1xi32>, memref<1xi32>) if (%first, %second, %first) retain (%kept : memref<1xi32>)
  bufferization.dealloc_tensor %t : tensor<?xi32>
  %y = memref.load %a[%c0] : memref<1xi32>
  %z = arith.extui %owns : i1 to i32
  return %y, %z : i32, i32
}
