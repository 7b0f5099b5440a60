// The types and attributes that spirv writes in C++, and the rules on its discardable attributes.
irdl.dialect @spirv attributes {
    irdlvm.extends,
    irdlvm.formats = {
      Count = [
        "($count) either($count `x` |",
        "  let($sizes = rule('[int($count)]'))(dimensions<trailing>($sizes) set($count, call<size_at>($sizes, '0', '1'))))"],
      Stride = "($stride) (`,` `stride` `` `=` `` $stride^)?",
      ArrayType = "($count, $element, $stride) `<` custom<Count>($count) $element custom<Stride>($stride) `>`",
      RuntimeArrayType = "($element, $stride) `<` $element custom<Stride>($stride) `>`",
      MatrixType = "($count, $column) `<` custom<Count>($count) $column `>`",
      PointerType = "($pointee, $storage) `<` $pointee `,` $storage `>`",
      SampledImageType = "($image) `<` $image `>`",
      ImageType = [
        "($element, $dim, $depth, $arrayed, $sampling, $use, $format)",
        "`<` $element `,` $dim `,` $depth `,` $arrayed `,` $sampling `,` $use `,` $format `>`"],
      CooperativeMatrixType = [
        "($rows, $columns, $element, $scope, $use) `<`",
        "let($sizes = rule('[int($rows), int($columns)]'))(dimensions<trailing>($sizes)",
        "  set($rows, call<size_at>($sizes, '0', '2')) set($columns, call<size_at>($sizes, '1', '2')))",
        "$element `,` $scope `,` $use `>`"],
      TensorArmType = [
        "($shape, $element) `<` either(`*` `` times set($shape, 'array<i64>') | dimensions<trailing>($shape)",
        "  check(call<check_ranked>($shape))) $element `>`"],
      VerCapExtAttr = [
        "($version, $capabilities, $extensions)",
        "`<` $version `,` `[` list($capabilities) `]` `,` `[` list($extensions) `]` `>`"],
      InterfaceVarABIAttr = "($set, $binding, $storage) `<` `(` $set `,` $binding `)` (`,` $storage^)? `>`",
      TargetEnvAttr = [
        "($triple, $api, $vendor, $type, $id, $limits) `<` qualified($triple) `,`",
        "(`api` `` `=` `` $api^ `,`)? ($vendor^ (`` `:` `` $type^ (`` `:` `` $id^)?)? `,`)? qualified($limits) `>`"]}} {
  irdlvm.define [
    "def size_at(lengths, at, count):",
    "    assert len(lengths) == count, 'expected single integer for array element count' if count == 1 else 'expected row and column count'",
    "    assert lengths[at] >= 0, 'expected static shape'",
    "    return int(lengths[at])",

    "def check_ranked(shape):",
    "    assert shape, 'arm.tensors do not support rank zero'",

    "def check_part(t):",
    "    if isa(t, '!builtin.integer'):",
    "        assert t.width in [1, 8, 16, 32, 64], f\"only 1/8/16/32/64-bit integer type allowed but found '{t}'\"",
    "    elif isa(t, '!builtin.vector'):",
    "        assert t.rank == 1, f\"only 1-D vector allowed but found '{t}'\"",
    "        assert t.shape[0] <= 4, f'vector length has to be less than or equal to 4 but found {t.shape[0]}'",
    "    else:",
    "        assert isa(t, 'float') or starts_with(t.kind, '!spirv.'), f\"cannot use '{t}' to compose SPIR-V types\"",

    "def check_array(element, stride):",
    "    check_part(element)",
    "    assert stride != 0, 'ArrayStride must be greater than zero'"]

  irdl.type @array {
    %count = irdlvm.use @UI32Attr
    %element = irdlvm.class "type"
    %bytes = irdlvm.use @UI32Attr
    %unit = irdl.is unit
    %maybe = irdl.any_of(%unit, %bytes)
    %stride = irdlvm.default(%maybe) unit
    irdl.parameters(numElements: %count, elementType: %element, arrayStride: %stride)
    irdlvm.rule "numElements > 0" {message = "expected array length greater than 0"}
    irdlvm.rule "check_array(elementType, arrayStride)"
  }

  irdl.type @rtarray {
    %element = irdlvm.class "type"
    %bytes = irdlvm.use @UI32Attr
    %unit = irdl.is unit
    %maybe = irdl.any_of(%unit, %bytes)
    %stride = irdlvm.default(%maybe) unit
    irdl.parameters(elementType: %element, arrayStride: %stride)
    irdlvm.rule "check_array(elementType, arrayStride)"
  }

  irdl.type @matrix {
    %count = irdlvm.use @UI32Attr
    %column = irdlvm.class "type"
    irdl.parameters(numColumns: %count, columnType: %column)
    irdlvm.rule [
      "assert 2 <= numColumns <= 4, 'matrix is expected to have 2, 3, or 4 columns'",
      "assert isa(columnType, '!builtin.vector'), f\"matrix must be composed using vector type, got '{columnType}'\"",
      "assert columnType.rank == 1, f\"only 1-D vector allowed but found '{columnType}'\"",
      "assert 2 <= columnType.shape[0] <= 4, f'matrix columns size has to be less than or equal to 4 and greater than or equal 2, but found {columnType.shape[0]}'",
      "assert isa(columnType.element, 'float'), f\"matrix columns' elements must be of Float type, got '{columnType.element}'\""]
  }

  irdl.type @ptr {
    %pointee = irdlvm.class "type"
    %storage = irdlvm.use @StorageClass
    irdl.parameters(pointeeType: %pointee, storageClass: %storage)
    irdlvm.rule "check_part(pointeeType)"
  }

  irdl.type @coopmatrix {
    %rows = irdlvm.use @UI32Attr
    %columns = irdlvm.use @UI32Attr
    %element = irdlvm.class "type"
    %scope = irdlvm.use @Scope
    %use = irdlvm.use @CooperativeMatrixUseKHR
    irdl.parameters(rows: %rows, columns: %columns, elementType: %element, scope: %scope, use: %use)
    irdlvm.rule "check_part(elementType)"
  }

  irdl.type @image {
    %element = irdlvm.class "type"
    %dim = irdlvm.use @Dim
    %depth = irdlvm.use @ImageDepthInfo
    %arrayed = irdlvm.use @ImageArrayedInfo
    %sampling = irdlvm.use @ImageSamplingInfo
    %use = irdlvm.use @ImageSamplerUseInfo
    %format = irdlvm.use @ImageFormat
    irdl.parameters(elementType: %element, dim: %dim, depthInfo: %depth, arrayedInfo: %arrayed,
        samplingInfo: %sampling, samplerUseInfo: %use, imageFormat: %format)
    irdlvm.rule "check_part(elementType)"
  }

  // The dimensions from number 5 on are Buffer and SubpassData.
  irdl.type @sampled_image {
    %image = irdlvm.class "type"
    irdl.parameters(imageType: %image)
    irdlvm.rule [
      "assert isa(imageType, '!spirv.image'), f\"sampled image must be composed using image type, got '{imageType}'\"",
      "assert imageType.dim < 5, 'Dim must not be SubpassData or Buffer'"]
  }

  // An unranked one has no sizes.
  irdl.type @arm.tensor {
    %i64 = irdl.is i64
    %shape = irdl.parametric "#builtin.dense_array"<%i64>
    %element = irdlvm.class "type"
    irdl.parameters(shape: %shape, elementType: %element)
    irdlvm.rule [
      "assert 0 not in shape, 'arm.tensors do not support zero dimensions'",
      "assert all((size < 0) == (shape[0] < 0) for size in shape), 'arm.tensor shape dimensions must be either fully dynamic or completed shaped'",
      "check_part(elementType)"]
  }

  // Inside a struct, its name alone stands for it, and then `has_body` is false. Each member has an
  // offset or unit, a list of decorations, and a list of their values or units.
  irdl.type @struct attributes {
      irdlvm.replaces,
      irdlvm.format = "`<` custom<Struct>() `>`",
      irdlvm.formats = {
        Struct = [
          "() either(custom<Body>() | keyword($identifier) either(",
          "  enclosed($identifier, 'recursive struct reference not nested in struct definition') |",
          "  `,` enclosing($identifier, 'identifier already used for an enclosing struct')(custom<Body>())))"],
        Body = [
          "() `(` set($has_body, 'true') list(custom<Member>()) `)`",
          "list(`,` custom<Decoration>($decorations, $values), ``)"],
        Member = [
          "() as-type($members) parts($member_decorations, $names)(parts($member_values, $given)(either(",
          "  set($offsets, 'unit') set($names, '[]') set($given, '[]') |",
          "  ` ` `[` either(",
          "    set($offsets, 'unit') list(custom<Decoration>($names, $given)) |",
          "    untyped($offsets, 'ui32') list(`,` custom<Decoration>($names, $given), ``)) `]`)))"],
        Decoration = "($name, $value) $name either(set($value, 'unit') | `` `=` `` $value)"}} {
    %name = irdl.any
    %flag = irdl.any
    %type = irdlvm.class "type"
    %types = irdlvm.each(%type)
    %any = irdl.any
    %list = irdlvm.each(%any)
    %lists = irdlvm.each(%list)
    %decoration = irdlvm.use @Decoration
    %names = irdlvm.each(%decoration)
    %name_lists = irdlvm.each(%names)
    %identifier = irdlvm.default(%name) unit
    %has_body = irdlvm.default(%flag) false
    %members = irdlvm.default(%types) []
    %offsets = irdlvm.default(%list) []
    %member_decorations = irdlvm.default(%name_lists) []
    %member_values = irdlvm.default(%lists) []
    %decorations = irdlvm.default(%names) []
    %values = irdlvm.default(%list) []
    irdl.parameters(identifier: %identifier, has_body: %has_body, members: %members,
        offsets: %offsets, member_decorations: %member_decorations, member_values: %member_values,
        decorations: %decorations, values: %values)
    irdlvm.rule [
      "given = [offset != T('unit') for offset in offsets]",
      "assert all(given) or not any(given), 'offset specification must be given for all members'",
      "if has_body and identifier != None:",
      "    assert first(['spirv.struct', identifier], self) == self, f\"the struct '{identifier}' already has other members\""]
  }

  irdl.attribute @vce {
    %version = irdlvm.use @Version
    %capability = irdlvm.use @Capability
    %capabilities = irdlvm.each(%capability)
    %extension = irdlvm.use @Extension
    %extensions = irdlvm.each(%extension)
    irdl.parameters(version: %version, capabilities: %capabilities, extensions: %extensions)
  }

  irdl.attribute @interface_var_abi {
    %set = irdlvm.use @UI32Attr
    %binding = irdlvm.use @UI32Attr
    %class = irdlvm.use @StorageClass
    %unit = irdl.is unit
    %maybe = irdl.any_of(%unit, %class)
    %storage = irdlvm.default(%maybe) unit
    irdl.parameters(descriptorSet: %set, binding: %binding, storageClass: %storage)
  }

  // The enums have -1 for Unknown.
  irdl.attribute @target_env {
    %triple = irdl.base @spirv::@vce
    %ClientAPI = irdlvm.use @ClientAPI
    %Vendor = irdlvm.use @Vendor
    %DeviceType = irdlvm.use @DeviceType
    %number = irdlvm.use @UI32Attr
    %api = irdlvm.default(%ClientAPI) -1 : i32
    %vendor = irdlvm.default(%Vendor) -1 : i32
    %type = irdlvm.default(%DeviceType) -1 : i32
    %id = irdlvm.default(%number) 2147483647 : ui32
    %limits = irdl.base @spirv::@resource_limits
    irdl.parameters(triple: %triple, clientAPI: %api, vendorID: %vendor, deviceType: %type,
        deviceID: %id, resourceLimits: %limits)
  }

  irdlvm.define [
    "def verify_attribute(op, name, value):",
    "    if name == 'spirv.entry_point_abi':",
    "        assert isa(value, '#spirv.entry_point_abi'), f\"'{name}' attribute must be an entry point ABI attribute\"",
    "    else:",
    "        assert name == 'spirv.target_env', f\"found unsupported '{name}' attribute on operation\"",
    "        assert isa(value, '#spirv.target_env'), f\"'{name}' must be a spirv::TargetEnvAttr\"",

    "def check_value_attribute(t, name, value):",
    "    if name == 'spirv.decoration':",
    "        assert isa(value, '#spirv.decoration'), f\"'{name}' must be a spirv::DecorationAttr\"",
    "    else:",
    "        assert name == 'spirv.interface_var_abi', f\"found unsupported '{name}' attribute on region argument\"",
    "        assert isa(value, '#spirv.interface_var_abi'), f\"'{name}' must be a spirv::InterfaceVarABIAttr\"",
    "        assert value.storageClass == None or isa(t, '!builtin.integer', '!builtin.index', 'float'), f\"'{name}' attribute cannot specify storage class when attaching to a non-scalar value\"",

    "def verify_argument_attribute(op, name, value, number):",
    "    signature = op.attributes['function_type']",
    "    inputs = signature.parameters[1] if isa(signature, '!llvm.func') else signature.inputs",
    "    check_value_attribute(inputs[number], name, value)",

    "def verify_result_attribute(op, name, value, number):",
    "    assert isa(op, 'spirv.ARM.Graph'), 'cannot attach SPIR-V attributes to region result which is not part of a spirv::GraphARMOp type'",
    "    check_value_attribute(op.attributes['function_type'].results[number], name, value)"]
}
