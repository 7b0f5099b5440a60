// The syntax that gpu leaves to C++, and the rules on its type and its discardable attributes.
irdl.dialect @gpu attributes {
    irdlvm.extends,
    irdlvm.formats = {
      AsyncDependencies = [
        "($token, $dependencies)",
        "(`async` set($token, '!gpu.async.token')^)? (` ` `[` $dependencies^ `]`)?"],
      AllReduceOperation = "($op) stripped($op)",
      LaunchDimType = [
        "($type, $cluster, $x, $y, $z) custom<TypeOr>(':', $type, 'index')",
        "($cluster^ set($x, $type) set($y, $type) set($z, $type))?"],
      LaunchFuncOperands = "($values, $types) (`args` `(` list($values `:` $types)^ `)`)?",
      OffloadingHandler = [
        "($handler) either(set($handler, '#gpu.select_object') | `<` $handler `>`)"],
      Object = "($format, $object) ($format^ `=`)? $object",
      MMAMatrixType = "($shape, $element, $operand) `<` dimensions<trailing>($shape) $element `,` $operand `>`",
      Sizes = [
        "($x, $y, $z)",
        "`(` argument('index') `,` argument('index') `,` argument('index') `)` `in` ` `",
        "`(` argument('index') `=` $x `,` argument('index') `=` $y `,` argument('index') `=` $z `)`"],
      Attributions = [
        "($keyword, $types, $attributes) filler($attributes, '{}')",
        "($keyword `(` list(",
        "  argument(one($types)) `:` as-type($types) custom<AttributesOrNone>($attributes) argument-location",
        ")^ `)`)?"],
      // The arguments of the body from number $first on: buffers of the workgroup, then private ones.
      Buffers = [
        "($first, $workgroup_attributes, $private_attributes)",
        "let($workgroup = call<buffers>(arguments($body), $first, attr-dict, `workgroup`),",
        "    $private = call<buffers>(arguments($body), $first, attr-dict, `private`))(",
        "  custom<Attributions>('workgroup', $workgroup, $workgroup_attributes)",
        "  custom<Attributions>('private', $private, $private_attributes)",
        "  set(attr-dict, call<buffer_count>($workgroup)))"]}} {
  irdlvm.define [
    "def workgroup_count(attributes):",
    "    count = attributes['workgroup_attributions']",
    "    return int(count) if isa(count, '#builtin.integer') else 0",

    "def buffers(arguments, first, attributes, which):",
    "    end = first + workgroup_count(attributes)",
    "    return arguments[first:end] if which == 'workgroup' else arguments[end:]",

    "def buffer_count(workgroup):",
    "    return dictionary([['workgroup_attributions', len(workgroup or [])]])",

    // The block has ids before sizes, and clusters last; the text has clusters first.
    "def launch_order(has_clusters):",
    "    return list(range(12, 18) if has_clusters else []) + [0, 1, 2, 6, 7, 8, 3, 4, 5, 9, 10, 11]"]

  irdl.operation @launch attributes {irdlvm.format = "custom<Launch>()", irdlvm.formats = {Launch = [
      "() custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)",
      "(`clusters` custom<Sizes>($clusterSizeX, $clusterSizeY, $clusterSizeZ)^)?",
      "`blocks` custom<Sizes>($gridSizeX, $gridSizeY, $gridSizeZ)",
      "`threads` custom<Sizes>($blockSizeX, $blockSizeY, $blockSizeZ)",
      "(`dynamic_shared_memory_size` $dynamicSharedMemorySize^)?",
      "(`module` `(` $module^ `)`)? (`function` `(` $function^ `)`)?",
      "let($first = rule('12 + 6 * count($clusterSizeX)'))(custom<Buffers>($first, _, _))",
      "region<plain>($body, call<launch_order>(count($clusterSizeX))) attr-dict"]}}

  irdl.operation @func attributes {irdlvm.format = "custom<Func>()", irdlvm.formats = {Func = [
      "() let($name = rule(\"attr-dict['sym_name']\"))(",
      "  symbol($name) set(attr-dict, rule(\"dictionary([['sym_name', $name]])\")))",
      "`` custom<Signature>($function_type, $arg_attrs, $res_attrs)",
      "let($first = rule('len($function_type.inputs)'))(",
      "  custom<Buffers>($first, $workgroup_attrib_attrs, $private_attrib_attrs))",
      "either(`kernel` set(attr-dict, '{gpu.kernel}') | ) attr-dict-with-keyword $body"]}}

  irdl.operation @warp_execute_on_lane_0 attributes {
      irdlvm.format = "`` `(` $laneid `)` `` `[` $warp_size `]` (`args` `(` $args^ `:` type($args) `)`)? custom<ArrowTypeList>(type($results)) $warpRegion attr-dict"}

  irdl.type @mma_matrix {
    %size = irdlvm.use @I64Attr
    %shape = irdlvm.each(%size)
    %element = irdlvm.class "type"
    %operand = irdl.base "#builtin.string"
    irdl.parameters(shape: %shape, elementType: %element, operand: %operand)
    irdlvm.rule [
      "assert all(size >= 0 for size in shape), 'expected static shape'",
      "assert operand in ['AOp', 'BOp', 'COp'], 'operand expected to be one of AOp, BOp or COp'",
      "assert len(shape) == 2, 'MMAMatrixType must have exactly two dimensions'",
      "is_integer = elementType in [T('si8'), T('ui8'), T('i32'), T('si32'), T('ui32')]",
      "assert is_integer or elementType in [T('f16'), T('f32'), T('f64')], 'MMAMatrixType elements must be SI8, UI8, I32, F16, F32, or F64'"]
  }

  irdlvm.define [
    "def verify_attribute(op, name, value):",
    "    if name in ['gpu.known_block_size', 'gpu.known_grid_size', 'gpu.known_cluster_size']:",
    "        assert isa(value, '#builtin.dense_array') and value.parameters[0] == T('i32'), f'{name} must be a dense i32 array'",
    "        assert len(value) == 3, f'{name} must contain exactly 3 elements'",
    "    elif name == 'gpu.container_module' and value == T('unit'):",
    "        assert isa(op, 'builtin.module'), \"expected 'gpu.container_module' attribute to be attached to 'builtin.module'\""]
}
