// The syntax of matrix multiplications. One type stands for all the registers of a matrix.
irdl.dialect @nvvm attributes {
    irdlvm.extends,
    irdlvm.formats = {
      Matrices = "() `A` `[` $operandA `]` `B` `[` $operandB `]` `C` `[` $operandC `]`",
      Sparsity = "() `sparseMetadata` `[` $sparseMetadata `]` `selector` `[` $sparsitySelector `]`",
      Scales = [
        "() `scaleA` `[` $scaleAData `,` $byteIdA `,` $threadIdA `]`",
        "`scaleB` `[` $scaleBData `,` $byteIdB `,` $threadIdB `]`"],
      Register = [
        "($matrix) let($type = type($matrix))(",
        "  as-type($type) set(type($matrix), rule('[$type] * count($matrix)')))"],
      Types = [
        "($inference) attr-dict `:` ` ` `(` custom<Register>($operandA) `,` custom<Register>($operandB) `,`",
        "custom<Register>($operandC) `)` `->` type($res) custom<PtxTypes>($inference)"],
      PtxTypes = [
        "('dense') default($multiplicandAPtxType, call<dense_ptx_type>(type($operandA)))",
        "  default($multiplicandBPtxType, call<dense_ptx_type>(type($operandB))) check<check_ptx_types>(attr-dict);",
        "('sparse') default($multiplicandAPtxType, call<ptx_type>(type($operandA)))",
        "  default($multiplicandBPtxType, call<ptx_type>(type($operandB))) check<check_ptx_types>(attr-dict);",
        "('scaled') cached<shown>($multiplicandAPtxType, call<ptx_type>(type($operandA)))",
        "  cached<shown>($multiplicandBPtxType, call<ptx_type>(type($operandB)))"]}} {
  irdl.operation @mma.sync attributes {irdlvm.format = "custom<Matrices>() custom<Types>('dense')"}

  irdl.operation @mma.sp.sync attributes {
      irdlvm.format = "custom<Matrices>() custom<Sparsity>() custom<Types>('sparse')"}

  irdl.operation @mma.block_scale attributes {
      irdlvm.format = "custom<Matrices>() custom<Scales>() custom<Types>('scaled')"}

  irdl.operation @mma.sp.block_scale attributes {
      irdlvm.format = "custom<Matrices>() custom<Sparsity>() custom<Scales>() custom<Types>('scaled')"}

  irdlvm.define [
    "def check_ptx_types(attributes):",
    "    for name in ['multiplicandAPtxType', 'multiplicandBPtxType']:",
    "        assert attributes[name] != None, f'attribute {name} is not provided explicitly and cannot be inferred'",

    "def scalar_of(registers):",
    "    t = registers[0] if registers else None",
    "    while isa(t, '!llvm.struct') and t.parameters[1]:",
    "        t = t.parameters[1][0]",
    "    return t.element if t == T('vector<2xf16>') else t",

    "def ptx_type(registers):",
    "    known = index([T('f16'), T('f32'), T('f64')], scalar_of(registers))",
    "    return [T('#nvvm.mma_type<f16>'), T('#nvvm.mma_type<tf32>'), T('#nvvm.mma_type<f64>'), None][known]",

    // Here MLIR takes the multiplicands for accumulators.
    "def dense_ptx_type(registers):",
    "    t = scalar_of(registers)",
    "    if isa(t, '!builtin.integer'):",
    "        return T('#nvvm.mma_type<s32>')",
    "    return T('#nvvm.mma_type<f32>') if t == T('f32') else ptx_type(registers)"]
}
