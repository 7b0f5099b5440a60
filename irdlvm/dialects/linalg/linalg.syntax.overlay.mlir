// The custom syntax that MLIR writes in C++.

irdl.dialect @linalg attributes {
    irdlvm.extends,
    irdlvm.formats = {
      // MLIR reads attributes in more places than it prints them.
      Properties = "() either( | `<` attr-dict `>`)",
      UnprintedAttributes = "() either( | attr-dict)",
      Operands = "($keyword, $values) ($keyword `(` $values^ `:` type($values) `)`)?",
      Named = [
        "() custom<Properties>() attr-dict",
        "custom<Operands>('ins', $inputs) custom<Operands>('outs', $outputs)",
        "attr-dict custom<ArrowTypes>(type($result_tensors))"],
      NamedBody = [
        "($region) set($region,",
        "  call<named_body>(op-name, rule(\"type($inputs) + type($outputs)\"), rule(\"attr-dict['cast']\")))"],
      Destinations = [
        "($inputs, $inits) custom<Properties>() custom<UnprintedAttributes>()",
        "custom<Operands>('ins', $inputs) `outs` `(` $inits `:` type($inits) `)`",
        "set(type($result), call<tensors_among>(items(type($inits))))"],
      Copying = [
        "($keyword, $list) custom<Properties>() custom<UnprintedAttributes>()",
        "`ins` `(` $input `:` type($input) `)` `outs` `(` $init `:` type($init) `)`",
        "$keyword `=` $list attr-dict",
        "set(type($result), call<tensors_among>(items(type($init))))",
        "set($region, call<copying_body>(type($input), type($init)))"],
      Payload = "($name, $attributes) ` ` `{` ` ` verbatim($name) custom<AttributesOrNone>($attributes) ` ` `}`",
      LongBody = [
        "($region, $inputs, $inits)",
        "let($types = call<elements_of>(items(type($inputs)), items(type($inits))))(",
        "  `\\n` ` ` ` ` `(` list(argument(one($types)) `` `:` custom<Input>($types, _)) `)`)",
        "region<explicit>($region)"],
      MapOperands = "() custom<Destinations>($inputs, $init) attr-dict",
      ReduceOperands = "() custom<Destinations>($inputs, $inits) `dimensions` `=` $dimensions attr-dict"}} {
  irdlvm.define [
    "def tensors_among(operand_types):",
    "    return [t for t in operand_types if isa(t, '!builtin.tensor')]",

    "def elements_of(inputs, inits):",
    "    return [t.element for t in inputs + inits]",

    "def payload_of(body):",
    "    return [each for each in body if is_list(each)][0]",

    // The dictionary after `linalg.generic` has its iterator types as strings.
    "def read_traits(traits):",
    "    assert isa(traits, '#builtin.dictionary'), f'invalid kind of attribute specified: expected a dictionary, but got {traits}'",
    "    words = traits['iterator_types']",
    "    assert isa(words, '#builtin.array'), 'expected \"iterator_types\" array attribute'",
    "    for word in words:",
    "        assert word in ('parallel', 'reduction'), f'unexpected iterator_type ({word})'",
    "    iterators = [T('#linalg.iterator_type<parallel>') if word == 'parallel' else T('#linalg.iterator_type<reduction>') for word in words]",
    "    return dictionary([(key, iterators if key == 'iterator_types' else traits[key]) for key in traits.keys])",

    "def written_traits(attributes):",
    "    words = iterator_words(attributes['iterator_types'])",
    "    return dictionary([('iterator_types', words)] + [(key, attributes[key]) for key in ('doc', 'indexing_maps', 'library_call')])",

    "def identity_maps(operand_types):",
    "    assert operand_types and isa(operand_types[-1], 'shaped'), 'return type needs to be shaped type'",
    "    return [identity(len(shape_of(operand_types[-1])))] * len(operand_types)"]

  irdl.operation @named attributes {
      irdlvm.amends = ["linalg::LinalgOp"],
      irdlvm.format = "custom<Named>() custom<NamedBody>($region)"}

  irdl.operation @named_with_fixed_maps attributes {
      irdlvm.amends = [
        "linalg::ConvolutionOpInterface", "dot", "*matvec", "*vecmat", "*mmt4d", "fill_rng_2d", "quantized_*"],
      irdlvm.format = "custom<Named>() custom<NamedBody>($region) cached(`linalg.memoized_indexing_maps`, rule(\"fixed_maps(op-name, attr-dict['strides'], attr-dict['dilations'])\"))"}

  irdl.operation @named_matmuls attributes {
      irdlvm.amends = ["matmul", "batch_matmul", "batch_reduce_matmul"],
      irdlvm.format = "either(set($indexing_maps, call<matmul_maps>(op-name)) | `indexing_maps` `=` $indexing_maps) custom<Named>() custom<NamedBody>($region)"}

  irdl.operation @contract attributes {
      irdlvm.format = "`indexing_maps` `=` $indexing_maps custom<Named>() custom<NamedBody>($combiner)"}

  irdl.operation @elementwise attributes {
      irdlvm.format = "custom<Elementwise>()",
      irdlvm.formats = {
        Elementwise = [
          "() ` ` `kind` `` `=` `` qualified($kind) either(",
          "  custom<Named>() set($indexing_maps, rule(\"identity_maps(type($inputs) + type($outputs))\")) |",
          "  `indexing_maps` `=` $indexing_maps custom<Named>())",
          "set($region, rule(\"elementwise_body($kind, type($inputs) + type($outputs))\"))"]}}

  irdl.operation @generic attributes {
      irdlvm.format = "custom<Generic>()",
      irdlvm.formats = {
        Generic = [
          "() ` ` let($traits = call<written_traits>(attr-dict))($traits set(attr-dict, call<read_traits>($traits)))",
          "custom<Properties>() custom<UnprintedAttributes>()",
          "custom<Operands>('ins', $inputs) custom<Operands>('outs', $outputs) (`attrs` `=` attr-dict^)?",
          "region<explicit>($region) custom<ArrowTypes>(type($result_tensors))"]}}

  irdl.operation @map attributes {
      irdlvm.result_names = ["mapped"],
      irdlvm.format = "custom<Map>()",
      irdlvm.formats = {
        Map = [
          "() either(",
          "  let($name = rule(\"payload_of($mapper)[0]\"), $attributes = rule(\"payload_of($mapper)[3]\"))(",
          "    custom<Payload>($name, $attributes) custom<MapOperands>()",
          "    set($mapper, rule(\"payload_body($name, $attributes, type($inputs) + [type($init)], range(count($inputs)))\"))) |",
          "  custom<MapOperands>() custom<LongBody>($mapper, $inputs, $init))"]}}

  irdl.operation @reduce attributes {
      irdlvm.result_names = ["reduced"],
      irdlvm.format = "custom<Reduce>()",
      irdlvm.formats = {
        Reduce = [
          "() either(",
          "  let($name = rule(\"payload_of($combiner)[0]\"), $attributes = rule(\"payload_of($combiner)[3]\"))(",
          "    custom<Payload>($name, $attributes) custom<ReduceOperands>()",
          "    set($combiner, rule(\"reducing_body($name, $attributes, type($inputs) + type($inits))\"))) |",
          "  custom<ReduceOperands>() custom<LongBody>($combiner, $inputs, $inits))"]}}

  irdl.operation @transpose attributes {
      irdlvm.result_names = ["transposed"], irdlvm.format = "custom<Copying>('permutation', $permutation)"}

  irdl.operation @broadcast attributes {
      irdlvm.result_names = ["broadcasted"], irdlvm.format = "custom<Copying>('dimensions', $dimensions)"}

  irdl.operation @yield attributes {irdlvm.format = "$values attr-dict (ref($values)^ `:` type($values))?"}
  irdl.operation @pack attributes {irdlvm.result_names = ["pack"]}
  irdl.operation @unpack attributes {irdlvm.result_names = ["unpack"]}
}
