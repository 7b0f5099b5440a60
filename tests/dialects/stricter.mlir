// mlir-opt accepts each paragraph and we do not; docs/dialects.md says why.

// tensor<?xi8>
func.func @f(%a: tensor<2xi8>, %b: tensor<?xi8>) {
  %0 = "arith.addi"(%a, %b) : (tensor<2xi8>, tensor<?xi8>) -> tensor<2xi8>
  return
}

// 'scf.parallel' op
func.func @f(%n: index) {
  "scf.parallel"(%n, %n, %n, %n) <{operandSegmentSizes = array<i32: 2, 1, 1, 0>}> ({
^a(%i: index):
    scf.reduce
  }) : (index, index, index, index) -> ()
  return
}

// result 'results'
func.func @f(%n: index, %c: i1) {
  %0 = "scf.parallel"(%n, %n, %n, %c) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
^a(%i: index):
    scf.reduce(%n : index) { ^b(%x: index, %y: index): scf.reduce.return %x : index }
  }) : (index, index, index, i1) -> index
  return
}

// junk
"a.b"() {a = #index<cmp_predicate eq junk>} : () -> ()

// no_inline
func.func private @f() attributes {no_inline = 1}
