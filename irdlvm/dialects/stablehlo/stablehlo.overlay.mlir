// The syntax that StableHLO leaves to C++.
irdl.dialect @stablehlo attributes {
    irdlvm.extends, irdlvm.external, irdlvm.partial,
    irdlvm.formats = {
      // The types of an operation: one for all, or a function type.
      OneResult = "($result) `->` either($result | `(` $result `)`)",
      SameOperandsAndResultType = [
        "($a, $result)",
        "  either($result set($a, $result) |",
        "    `(` $a `)` custom<OneResult>($result));",
        "($a, $b, $result)",
        "  either($result set($a, $result) set($b, $result) |",
        "    `(` $a `,` $b `)` custom<OneResult>($result));",
        "($a, $b, $c, $result)",
        "  either($result set($a, $result) set($b, $result) set($c, $result) |",
        "    `(` $a `,` $b `,` $c `)` custom<OneResult>($result))"],
      VariadicSameOperandsAndResultType = [
        "($operands, $types, $result)",
        "  either($result set($types, rule('[$result] * count($operands)')) |",
        "    functional-type($types, $result))"],
      ComplexOpType = [
        "($a, $b, $result)",
        "  either($result set($a, call<real_type>($result)) set($b, $a) |",
        "    `(` $a `,` $b `)` custom<OneResult>($result))"],
      SelectOpType = [
        "($pred, $a, $b, $result)",
        "  either($pred `,` $result set($a, $result) set($b, $result) |",
        "    `(` $pred `,` $a `,` $b `)` custom<OneResult>($result))"],
      TupleOpType = "($operands, $result) $result set($operands, call<members>($result))",
      PairwiseOpType = "($operands, $results) $operands set($results, items($operands))",

      // Operands and attributes.
      VariadicOperandWithAttribute = "($operands) list($operands `,`, ``)",
      CustomCallTarget = "($name) symbol($name)",
      ExponentMantissa = "($exponent, $mantissa) custom<stablehlo.Bits>($exponent, $mantissa)",
      SliceRanges = [
        "($start, $limit, $stride)",
        "  `[` list($start `` `:` `` $limit either(set($stride, '1') | `` `:` `` $stride)) `]`"],
      Size = "($size) either(`?` set($size, '-9223372036854775808') | $size)",
      DimSizes = "($sizes) `[` list(custom<Size>($sizes)) `]`",
      StableHLO_Dims = "($sizes) custom<DimSizes>($sizes)",

      // Products and convolutions.
      Precisions = "($config) `[` list(parts<#stablehlo.precision>($config, $value)($value)) `]`",
      PrecisionConfig = "($config) (`,` `precision` `=` custom<Precisions>($config)^)?",
      PrecisionConfigAndAlgorithm = [
        "($config, $algorithm) either(",
        "  set($config, rule('None')) set($algorithm, rule('None')) |",
        "  set($config, rule('None')) `,` `algorithm` `=` $algorithm |",
        "  `,` `precision` `=` custom<Precisions>($config) (`,` `algorithm` `=` $algorithm^)?)"],
      DotDimensionNumbers = [
        "($numbers)",
        "  parts<#stablehlo.dot>($numbers, $lhs_batch, $rhs_batch, $lhs, $rhs)(",
        "    either(set($lhs_batch, '[]') set($rhs_batch, '[]') |",
        "      `batching_dims` `=` $lhs_batch `x` ` ` $rhs_batch `,`)",
        "    `contracting_dims` `=` $lhs `x` ` ` $rhs)"],
      Layout = [
        "($p, $q, $spatial, $p_label, $q_label)",
        "  let($labels = call<labels>($p, $q, $spatial, $p_label, $q_label))(",
        "    `[` list<some>(either(keyword($labels, `b`, `f`, `i`, `o`) | untyped($labels, 'i64'))) `]`",
        "    check<is_layout>($labels, $p_label, $q_label)",
        "    set($p, call<index>($labels, $p_label)) set($q, call<index>($labels, $q_label))",
        "    set($spatial, rule('[index($labels, i) for i in range(len($labels) - 2)]')))"],
      Layouts = [
        "($in_b, $in_f, $in, $kernel_i, $kernel_o, $kernel, $out_b, $out_f, $out)",
        "  custom<Layout>($in_b, $in_f, $in, '\"b\"', '\"f\"') `` `x` ``",
        "  custom<Layout>($kernel_i, $kernel_o, $kernel, '\"i\"', '\"o\"') `` `->` ``",
        "  custom<Layout>($out_b, $out_f, $out, '\"b\"', '\"f\"')"],
      ConvolutionDimensions = [
        "($numbers)",
        "  parts<#stablehlo.conv>($numbers, $a, $b, $c, $d, $e, $f, $g, $h, $i)(",
        "    custom<Layouts>($a, $b, $c, $d, $e, $f, $g, $h, $i))"],
      WindowAttributes = [
        "($stride, $padding, $lhs, $rhs, $reversal)",
        "  let($pairs? = call<pairs>($padding), $flags? = call<flags>($reversal))(",
        "    oilist<commas>(",
        "      `stride` `=` $stride | `pad` `=` $pairs | `lhs_dilate` `=` $lhs | `rhs_dilate` `=` $rhs |",
        "      `reverse` `=` $flags)",
        "    set($padding, call<from_pairs>($pairs)) set($reversal, call<from_flags>($flags)))"]}} {
  irdlvm.define [
    "def real_type(t):",
    "    assert isa(t, 'shaped') and isa(t.element, '!builtin.complex'), 'expected tensor with complex element type'",
    "    return with_element(t, t.element.parameters[0])",

    "def members(t):",
    "    assert isa(t, '!builtin.tuple'), 'expected tuple type'",
    "    return t.members",

    "def labels(p, q, spatial, p_label, q_label):",
    "    return [p_label if i == p else q_label if i == q else index(spatial, i) for i in range(len(spatial) + 2)]",

    "def is_layout(labels, p_label, q_label):",
    "    assert distinct(labels), f'Duplicate entries among the dimensions {labels}'",
    "    for label in [p_label, q_label]:",
    "        assert label in labels, f'Expected dimensions {label} not specified'",
    "    for i in range(len(labels) - 2):",
    "        assert i in labels, f'Expected spatial dimensions {i} not specified'",

    "def pairs(padding):",
    "    if padding == None:",
    "        return None",
    "    numbers = list(padding)",
    "    return [numbers[2 * i:2 * i + 2] for i in range(len(numbers) // 2)]",

    "def from_pairs(pairs):",
    "    if pairs == None:",
    "        return None",
    "    for pair in pairs:",
    "        assert len(pair) == 2, f'Expected array with 2 elements, got {len(pair)} elements instead'",
    "    return dense([n for pair in pairs for n in pair], tensor([len(pairs), 2], integer(64)))",

    "def flags(reversal):",
    "    return None if reversal == None else [T('true') if x else T('false') for x in reversal]",

    "def from_flags(flags):",
    "    return None if flags == None else dense_array([x != 0 for x in flags], integer(1))"]

  irdl.attribute @"#dot" attributes {
      irdlvm.format = "custom<Whole>()", irdlvm.formats = {Whole = [
        "() `<` oilist<commas>(",
        "  `lhs_batching_dimensions` `=` $lhsBatchingDimensions |",
        "  `rhs_batching_dimensions` `=` $rhsBatchingDimensions |",
        "  `lhs_contracting_dimensions` `=` $lhsContractingDimensions |",
        "  `rhs_contracting_dimensions` `=` $rhsContractingDimensions) `>`"]}} {
    %any0 = irdl.any
    %lhs_batching_dimensions = irdlvm.default(%any0) []
    %any1 = irdl.any
    %rhs_batching_dimensions = irdlvm.default(%any1) []
    %any2 = irdl.any
    %lhs_contracting_dimensions = irdlvm.default(%any2) []
    %any3 = irdl.any
    %rhs_contracting_dimensions = irdlvm.default(%any3) []
    irdl.parameters(
        lhsBatchingDimensions: %lhs_batching_dimensions,
        rhsBatchingDimensions: %rhs_batching_dimensions,
        lhsContractingDimensions: %lhs_contracting_dimensions,
        rhsContractingDimensions: %rhs_contracting_dimensions)
  }

  irdl.attribute @"#gather" attributes {
      irdlvm.format = "custom<Whole>()", irdlvm.formats = {Whole = [
        "() `<` oilist<commas>(",
        "  `offset_dims` `=` $offsetDims |",
        "  `collapsed_slice_dims` `=` $collapsedSliceDims |",
        "  `operand_batching_dims` `=` $operandBatchingDims |",
        "  `start_indices_batching_dims` `=` $startIndicesBatchingDims |",
        "  `start_index_map` `=` $startIndexMap |",
        "  `index_vector_dim` `=` $indexVectorDim) `>`"]}} {
    %any0 = irdl.any
    %offset_dims = irdlvm.default(%any0) []
    %any1 = irdl.any
    %collapsed_slice_dims = irdlvm.default(%any1) []
    %any2 = irdl.any
    %operand_batching_dims = irdlvm.default(%any2) []
    %any3 = irdl.any
    %start_indices_batching_dims = irdlvm.default(%any3) []
    %any4 = irdl.any
    %start_index_map = irdlvm.default(%any4) []
    %any5 = irdl.any
    %index_vector_dim = irdlvm.default(%any5) 0
    irdl.parameters(
        offsetDims: %offset_dims,
        collapsedSliceDims: %collapsed_slice_dims,
        operandBatchingDims: %operand_batching_dims,
        startIndicesBatchingDims: %start_indices_batching_dims,
        startIndexMap: %start_index_map,
        indexVectorDim: %index_vector_dim)
  }

  irdl.attribute @"#scatter" attributes {
      irdlvm.format = "custom<Whole>()", irdlvm.formats = {Whole = [
        "() `<` oilist<commas>(",
        "  `update_window_dims` `=` $updateWindowDims |",
        "  `inserted_window_dims` `=` $insertedWindowDims |",
        "  `input_batching_dims` `=` $inputBatchingDims |",
        "  `scatter_indices_batching_dims` `=` $scatterIndicesBatchingDims |",
        "  `scatter_dims_to_operand_dims` `=` $scatterDimsToOperandDims |",
        "  `index_vector_dim` `=` $indexVectorDim) `>`"]}} {
    %any0 = irdl.any
    %update_window_dims = irdlvm.default(%any0) []
    %any1 = irdl.any
    %inserted_window_dims = irdlvm.default(%any1) []
    %any2 = irdl.any
    %input_batching_dims = irdlvm.default(%any2) []
    %any3 = irdl.any
    %scatter_indices_batching_dims = irdlvm.default(%any3) []
    %any4 = irdl.any
    %scatter_dims_to_operand_dims = irdlvm.default(%any4) []
    %any5 = irdl.any
    %index_vector_dim = irdlvm.default(%any5) 0
    irdl.parameters(
        updateWindowDims: %update_window_dims,
        insertedWindowDims: %inserted_window_dims,
        inputBatchingDims: %input_batching_dims,
        scatterIndicesBatchingDims: %scatter_indices_batching_dims,
        scatterDimsToOperandDims: %scatter_dims_to_operand_dims,
        indexVectorDim: %index_vector_dim)
  }

  irdl.attribute @conv attributes {
      irdlvm.format = "custom<Whole>()", irdlvm.formats = {Whole = [
        "() `<` either(",
        "  custom<Layouts>(",
        "    $inputBatchDimension, $inputFeatureDimension, $inputSpatialDimensions,",
        "    $kernelInputFeatureDimension, $kernelOutputFeatureDimension, $kernelSpatialDimensions,",
        "    $outputBatchDimension, $outputFeatureDimension, $outputSpatialDimensions) |",
        "  `raw` oilist<commas>(",
        "    `input_batch_dimension` `=` $inputBatchDimension |",
        "    `input_feature_dimension` `=` $inputFeatureDimension |",
        "    `input_spatial_dimensions` `=` $inputSpatialDimensions |",
        "    `kernel_input_feature_dimension` `=` $kernelInputFeatureDimension |",
        "    `kernel_output_feature_dimension` `=` $kernelOutputFeatureDimension |",
        "    `kernel_spatial_dimensions` `=` $kernelSpatialDimensions |",
        "    `output_batch_dimension` `=` $outputBatchDimension |",
        "    `output_feature_dimension` `=` $outputFeatureDimension |",
        "    `output_spatial_dimensions` `=` $outputSpatialDimensions)) `>`"]}}

  irdl.attribute @result_accuracy attributes {
      irdlvm.format = "custom<Whole>()", irdlvm.formats = {Whole = [
        "() `<` either(set($atol, '0.0') | `atol` `=` $atol `,`)",
        "either(set($rtol, '0.0') | `rtol` `=` $rtol `,`)",
        "either(set($ulps, '0') | `ulps` `=` $ulps `,`)",
        "`mode` `=` qualified($mode) `>`"]}}

  // The usual spelling of #stablehlo.type_extensions.
  irdl.attribute @bounds attributes {
      irdlvm.format = "`<` list(custom<Size>($bounds)) `>`",
      irdlvm.native_checks = ["interface VerifiableTensorEncoding"],
      irdlvm.interfaces = ["VerifiableTensorEncoding", "hlo::BoundedAttrInterface"]} {
    %bound = irdlvm.use @I64Attr
    %bounds = irdlvm.each(%bound)
    irdl.parameters(bounds: %bounds)
  }

  irdl.operation @constant attributes {
      irdlvm.format = "custom<Whole>()", irdlvm.formats = {Whole = [
        "() either(",
        "  attr-dict $value set(type($output), type_of($value)) |",
        "  `` `(` `)` either(`<` `{` struct($value) `}` `>` attr-dict | `{` struct($value, attr-dict) `}`)",
        "  `:` `(` `)` `->` type($output))"]}}

  irdl.operation @with_accuracy attributes {
      irdlvm.amends = [
        "cbrt", "cosine", "exponential", "exponential_minus_one", "log", "log_plus_one", "logistic",
        "rsqrt", "sine", "sqrt", "tan", "tanh"]} {
    %any = irdl.any
    %accuracy = irdlvm.default(%any)
        #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<DEFAULT>>
    irdl.attributes {"result_accuracy" = optional %accuracy}
  }

  irdlvm.define [
    "def applied_body(name, inputs):",
    "    assert inputs, 'input types missing in reduce-op function type'",
    "    is_commutative = name in ['stablehlo.add', 'stablehlo.and', 'stablehlo.maximum', 'stablehlo.minimum', 'stablehlo.multiply', 'stablehlo.or', 'stablehlo.xor']",
    "    assert is_commutative, 'expected the inner-op to be a commutative binary-op from the stablehlo dialect, with zero region, producing single result'",
    "    t = tensor([], inputs[0].element)",
    "    return [t, t, [name, [0, 1], [t], T('{}')], ['stablehlo.return', [2], [], T('{}')]]",

    "def applied_name(body):",
    "    return body[2][0] if body != None and len(body) == 4 and is_list(body[2]) else None",

    "def paired(pairs):",
    "    return [i // 2 + i % 2 * pairs for i in range(2 * pairs)]"]

  irdl.operation @reduce attributes {
      irdlvm.formats = {
        Across = "() `across` `dimensions` `=` $dimensions attr-dict `:` functional-type(operands, results)",
        Typed = "($type) argument(one($type)) `` `:` as-type($type) argument-location",
      Whole = [
        "() `` list(`(` $inputs `init` `` `:` $init_values `)`)",
        "either(",
        "  `applies` let($name = call<applied_name>($body))(keyword($name) custom<Across>()",
        "    set($body, call<applied_body>($name, type(operands)))) |",
        "  custom<Across>() `\\n` ` ` `reducer` ``",
        "    let(",
        "        $left = rule('arguments($body)[:len(arguments($body)) // 2]'),",
        "        $right = rule('arguments($body)[len(arguments($body)) // 2:]'))(",
        "      list(`(` custom<Typed>($left) `,` custom<Typed>($right) `)` ` `, ``)",
        "      ` ` region($body, call<paired>(length($left)))))"]},
      irdlvm.format = "custom<Whole>()"}

  irdl.operation @while attributes {
      irdlvm.format = "custom<Whole>()", irdlvm.formats = {Whole = [
        "() `` `(` list(argument(one(type($operand))) `=` $operand) `)` (`:` type($operand)^)?",
        "set(type($result), items(type($operand))) attr-dict-with-keyword",
        "`\\n` `cond` region<shared>($cond) `do` region<shown>($body)"]}}
}
