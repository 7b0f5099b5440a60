// Programs with properties that are not attributes, which need version 5 of the format.
"t.a"() <{a = 1, b}> {a = 2} : () -> ()
"t.a"() <[1]> : () -> ()
"t.a"() <{}> : () -> ()

// -----

func.func @f(%n: i32, %p: !llvm.ptr, %i: index, %q: !ptr.ptr<#ptr.generic_space>) {
  %sum = llvm.add %n, %n overflow<nsw, nuw> : i32
  %plain = llvm.mul %n, %n : i32
  %place = llvm.getelementptr inbounds %p[%n] : (!llvm.ptr, i32) -> !llvm.ptr, f32
  %a = affine.linearize_index disjoint [%i, %i] by (2, %i) : index
  %b = affine.linearize_index [%i, %i] by (2, 3) : index
  %x = ptr.load volatile %q atomic syncscope("s") acquire invariant alignment = 8 : !ptr.ptr<#ptr.generic_space> -> i32
  %y = ptr.load %q : !ptr.ptr<#ptr.generic_space> -> i32
  %r = ptr.ptr_add nuw %q, %i : !ptr.ptr<#ptr.generic_space>, index
  return
}
