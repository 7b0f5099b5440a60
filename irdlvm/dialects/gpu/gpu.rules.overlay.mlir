// The rules that gpu's operations leave to C++.
irdl.dialect @gpu attributes {irdlvm.extends} {
  // Kernels
  irdlvm.define [
    "def check_attributions(op, arguments, first):",
    "    count = workgroup_count(op.attributes)",
    "    for i, argument in enumerate(arguments[first:]):",
    "        assert isa(argument.type, '!builtin.memref'), f\"expected memref type in attribution, but got '{argument.type}'\"",
    "        space = argument.type.memory_space",
    "        if isa(space, '#gpu.address_space'):",
    "            if i < count:",
    "                assert space == T('#gpu.address_space<workgroup>'), 'expected memory space workgroup in attribution'",
    "            else:",
    "                assert space == T('#gpu.address_space<private>'), 'expected memory space private in attribution'",
    "    return first + count"]

  irdl.operation @func attributes {irdlvm.supplies = ["interface FunctionOpInterface"]} {
    irdlvm.rule [
      "inputs = list(function_type.inputs)",
      "assert not (is_kernel(self) and function_type.results), 'expected void return type for kernel function'",
      "assert body.blocks, 'expected body with at least one block'",
      "arguments = body.blocks[0].arguments",
      "needed = check_attributions(self, arguments, len(inputs))",
      "assert len(arguments) >= needed, f'expected at least {needed} arguments to body region'",
      "for i, t in enumerate(inputs):",
      "    assert arguments[i].type == t, f\"expected body region argument #{i} to be of type '{t}', got '{arguments[i].type}'\"",
      "more = types(arguments[len(inputs):])",
      "padded = None if arg_attrs == None else list(arg_attrs) + [T('{}')] * len(more)",
      "ods.function_of(self, inputs + more, function_type.results, padded, res_attrs)"]
  }

  irdl.operation @return attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "wanted = self.parent.attributes['function_type'].results",
      "assert len(operands) == len(wanted), (None, f'expected {len(wanted)} result operands', self.parent, 'return type declared here')",
      "for i, t in enumerate(operands):",
      "    assert t == wanted[i], f\"unexpected type `'{t}'' for operand #{i}: expected '{wanted[i]}'\""]
  }

  // The dialect dlti checks its data layout.
  irdl.operation @module attributes {irdlvm.supplies = ["verifier", "interface DataLayoutOpInterface"]} {
    irdlvm.rule [
      "if any(isa(target, '#nvvm.target') for target in targets or []):",
      "    undecided('whether the target has the features that the operations need')"]
  }

  irdl.operation @launch attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "(clusterSizeX == None) == (clusterSizeY == None) == (clusterSizeZ == None)"
        {message = "cluster size must be all present"}
    irdlvm.rule [
      "arguments = body.blocks[0].arguments if body.blocks else []",
      "needed = check_attributions(self, arguments, 12 if clusterSizeX == None else 18)",
      "assert len(arguments) >= needed, f'unexpected number of region arguments: expected at least {needed}, but got {len(arguments)}'",
      "for block in body.blocks:",
      "    for last in block.operations[-1:]:",
      "        assert last.successors or isa(last, 'gpu.terminator'), (last, \"expected 'gpu.terminator' or a terminator with successors\", self, \"in 'gpu.launch' body region\")"]
  }

  irdlvm.define [
    "def is_kernel(op):",
    "    return op.attributes['gpu.kernel'] == T('unit')",

    "def check_kernel(module, kernel, passed):",
    "    name = kernel.path[0]",
    "    function = lookup(module, kernel) if len(kernel.path) > 1 else None",
    "    if function == None:",
    "        named = [op for op in module.regions[0].blocks[0].operations if op.attributes['sym_name'] == name]",
    "        assert named, f\"kernel container '{name}' is undefined\"",
    "        if isa(named[0], 'gpu.binary'):",
    "            return True",
    "        assert isa(named[0], 'gpu.module'), f\"kernel module '{name}' is undefined\"",
    "    assert function != None, f\"kernel function '{kernel}' is undefined\"",
    "    container = function",
    "    while container.parent != module:",
    "        container = container.parent",
    "    assert isa(container, 'gpu.module'), f\"kernel module '{name}' is undefined\"",
    "    assert has_trait(function, 'function_like'), f\"referenced kernel '{kernel}' is not a function\"",
    "    assert is_kernel(function), \"kernel function is missing the 'gpu.kernel' attribute\"",
    "    if isa(function, 'gpu.func'):",
    "        wanted = function.attributes['function_type'].inputs",
    "        assert len(passed) == len(wanted), f'got {len(passed)} kernel operands but expected {len(wanted)}'",
    "        for i, t in enumerate(passed):",
    "            assert t == wanted[i], f\"type of function argument {i} does not match: expected '{wanted[i]}', but got '{t}'\""]

  // MLIR looks for the kernel only if the launch stands directly in a function.
  irdl.operation @launch_func attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "module = self.parent",
      "while module != None and not isa(module, 'builtin.module'):",
      "    module = module.parent",
      "assert module != None, 'expected to belong to a module'",
      "assert module.attributes['gpu.container_module'] == T('unit'), \"expected the closest surrounding module to have the 'gpu.container_module' attribute\"",
      "if None not in [clusterSizeX, clusterSizeY, clusterSizeZ]:",
      "    assert clusterSizeX == clusterSizeY == clusterSizeZ, 'expects types of the cluster dimensions must be the same'",
      "outer = self.parent.parent",
      "if outer != None and outer.attributes['gpu.container_module'] == T('unit'):",
      "    check_kernel(outer, kernel, kernelOperands)"]
  }

  // Memory
  irdl.operation @alloc attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "memref.check_allocation(own('memref'), len(dynamicSizes), len(symbolOperands))"
  }

  irdl.operation @memcpy attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "src.element == dst.element" {message = "arguments have incompatible element type: '{dst}' and '{src}'"}
    irdlvm.rule "compatible(src, dst)" {message = "arguments have incompatible shape: '{dst}' and '{src}'"}
  }

  irdl.operation @dynamic_shared_memory attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "resultMemref.memory_space == T('#gpu.address_space<workgroup>')"
        {message = "address space must be address_space<workgroup>"}
    irdlvm.rule "resultMemref.shape[0] == DYNAMIC"
        {message = "result memref type must be memref<?xi8, #gpu.address_space<workgroup>>"}
    irdlvm.rule [
      "table = self.parent",
      "while table != None and not has_trait(table, 'symbol_table'):",
      "    table = table.parent",
      "assert table != None, 'must be inside an op with symbol table'"]
  }

  // Work that threads share
  irdlvm.define [
    "def check_reduction(op, t):",
    "    word = ['add', 'mul', 'minui', 'minsi', 'minnumf', 'maxui', 'maxsi', 'maxnumf', 'and', 'or', 'xor', 'minimumf', 'maximumf'][op.value]",
    "    fits = word in ['add', 'mul'] or isa(t.element, 'float') == (word[-1:] == 'f')",
    "    assert fits, f\"`{word}` reduction operation is not compatible with type '{t}'\""]

  irdl.operation @all_reduce attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert bool(body.blocks) == (op == None), 'expected either an op attribute or a non-empty body'",
      "if op != None:",
      "    check_reduction(op, result)",
      "else:",
      "    assert len(body.blocks[0].arguments) == 2, 'expected two region arguments'",
      "    assert types(body.blocks[0].arguments) == [result, result], f\"incorrect region argument type: expected '{result}'\"",
      "    yields = [last for block in body.blocks for last in block.operations[-1:] if isa(last, 'gpu.yield')]",
      "    for last in yields:",
      "        assert len(last.operands) == 1, 'expected one gpu.yield operand'",
      "        assert last.operands[0].type == result, f\"incorrect gpu.yield type: expected '{result}'\"",
      "    assert yields, 'expected gpu.yield op in region'"]
  }

  irdl.operation @subgroup_reduce attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert not (isa(result, '!builtin.vector') and any(result.scalable)), 'is not compatible with scalable vector types'",
      "check_reduction(op, result)",
      "if cluster_size == None:",
      "    assert cluster_stride == 1, 'cluster stride can only be specified if cluster size is specified'",
      "else:",
      "    assert ods.is_power_of_two(cluster_size % 4294967296), f'cluster size {int(cluster_size)} is not a power of two'",
      "assert ods.is_power_of_two(cluster_stride % 4294967296), f'cluster stride {int(cluster_stride)} is not a power of two'"]
  }

  irdl.operation @subgroup_broadcast attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "if broadcast_type == T('#gpu<broadcast specific_lane>'):",
      "    assert lane != None, 'lane must be specified for `specific_lane` broadcast'",
      "else:",
      "    assert lane == None, 'lane can only be specified for `specific_lane` broadcast'"]
  }

  irdl.operation @rotate attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "offset < width" {message = "offset must be in the range [0, {int(width)})"}
  }

  irdlvm.define [
    "def check_distributed(whole, part, lanes):",
    "    if whole != part:",
    "        assert isa(whole, '!builtin.vector') and isa(part, '!builtin.vector'), 'expected vector type for distributed operands.'",
    "        assert whole.rank == part.rank and whole.element == part.element, 'expected distributed vectors to have same rank and element type.'",
    "        for i, (a, b) in enumerate(zip(whole.shape, part.shape)):",
    "            assert a % b == 0, f'expected expanded vector dimension #{i} ({a}) to be a multipler of the distributed vector dimension ({b})'",
    "        assert prod(whole.shape) // prod(part.shape) == lanes, f\"incompatible distribution dimensions from '{whole}' to '{part}' with warp size = {int(lanes)}\""]

  irdl.operation @warp_execute_on_lane_0 attributes {
      irdlvm.supplies = ["verifier", "interface RegionBranchOpInterface"]} {
    irdlvm.rule [
      "block = warpRegion.blocks[0]",
      "assert len(args) == len(block.arguments), 'expected same number op arguments and block arguments.'",
      "assert len(results) == len(block.terminator.operands), 'expected same number of yield operands and return values.'",
      "for whole, part in zip(types(block.arguments) + types(block.terminator.operands), list(args) + list(results)):",
      "    check_distributed(whole, part, warp_size)"]
  }

  // Matrices
  irdlvm.define [
    "def check_unit_stride(role, t):",
    "    layout = ods.strides_of(t)",
    "    assert layout != None and all(n == 1 for n in layout[0][-1:]), f'expected {role} memref most minor dim must have unit stride'"]

  irdl.operation @subgroup_mma_load_matrix attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "check_unit_stride('source', srcMemref)"
  }

  irdl.operation @subgroup_mma_store_matrix attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "check_unit_stride('destination', dstMemref)"
    irdlvm.rule "src.operand == 'COp'"
        {message = "expected the operand matrix being stored to have 'COp' operand type"}
  }

  irdl.operation @subgroup_mma_compute attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert [opA.operand, opB.operand, opC.operand] == ['AOp', 'BOp', 'COp'], 'operands must be in the order AOp, BOp, COp'",
      "a, b, c = opA.parameters[0], opB.parameters[0], opC.parameters[0]",
      "assert a[1] == b[0] and a[0] == c[0] and b[1] == c[1], 'operand shapes do not satisfy matmul constraints'"]
  }
}
