// The syntax of OpenMP's clauses and loops.
irdl.dialect @omp attributes {
    irdlvm.extends,
    irdlvm.formats = {
      ClauseAttr = "($attribute) $attribute",
      AllocateAndAllocator = [
        "($variables, $types, $allocators, $allocator_types)",
        "list<some>($allocators `:` $allocator_types `->` $variables `:` $types)"],
      AlignedClause = [
        "($variables, $types, $alignments) list<some>($variables `:` $types `->`",
        "  let($typed = one($alignments))($typed set($alignments, $typed)))"],
      CaptureType = "($capture) parts<#omp.variable_capture_kind>($capture, $kind)($kind)",
      Copyprivate = "($variables, $types, $functions) list<some>($variables `->` $functions `:` $types)",
      DependVarList = [
        "($variables, $types, $kinds)",
        "list<some>(parts<#omp.clause_task_depend>($kinds, $kind)($kind) `->` $variables `:` $types)"],
      GrainsizeClause = "($modifier, $size, $type) ($modifier^ `,`)? one($size `` `:` $type)",
      NumTasksClause = "($modifier, $count, $type) custom<GrainsizeClause>($modifier, $count, $type)",
      LinearClause = "($variables, $types, $steps) list<some>($variables `=` $steps `:` $types)",
      LoopTransformClis = "($generated, $applied) (`(` $generated^ `)`)? ` ` `<` `` `-` ` ` `(` $applied `)`",
      MembersIndex = "($paths) list<some>(`[` parts($paths, $path)(list<some>(untyped($path, 'i64'))) `]`)",
      OrderClause = "($order, $modifier) ($modifier^ `` `:` ``)? $order",
      ScheduleClause = [
        "($kind, $modifier, $simd, $chunk, $type) $kind",
        "(`=` $chunk^ `:` $type check<check_chunked>($kind))?",
        "(`,` either(",
        "  parts<#omp.sched_mod>($modifier, $value)(either(",
        "    `none` set($value, '0 : i32') | `monotonic` set($value, '1 : i32') | `nonmonotonic` set($value, '2 : i32')))",
        "  (`,` `simd` $simd^)? |",
        "  `simd` set($modifier, '#omp<sched_mod none>') set($simd, 'unit'))^)?"],
      SynchronizationHint = [
        "($hint) either(`none` set($hint, '0') | let($words = call<hint_words>($hint))(",
        "  list<some>(keyword($words)) set($hint, call<hint_bits>($words))))"],
      MapClause = [
        "($flags) let($words = call<map_words>($flags))(",
        "  list<some>(keyword($words)) set($flags, call<map_flags>($words)))"],

      // Each of these clauses gives its operands a name inside the region.
      Renamed = [
        "($keyword, $variables, $types)",
        "($keyword `(` list<some>($variables `->` argument(one($types)))^ `:` $types `)`)?"],
      Reduced = [
        "($variables, $types, $by_reference, $symbols)",
        "list<some>(either(set($by_reference, 'false') | `byref` set($by_reference, 'true'))",
        "  $symbols $variables `->` argument(one($types))) `:` $types"],
      InReduction = [
        "() (`in_reduction` `(` custom<Reduced>(",
        "  $in_reduction_vars, type($in_reduction_vars), $in_reduction_byref, $in_reduction_syms)^ `)`)?"],
      Reduction = [
        "() (`reduction` `(` (`mod` `` `:` parts<#omp.reduction_modifier>($reduction_mod, $kind)($kind)^ `,`)?",
        "  custom<Reduced>($reduction_vars, type($reduction_vars), $reduction_byref, $reduction_syms)^ `)`)?"],
      Private = [
        "() (`private` `(` list<some>($private_syms $private_vars `->` argument(one(type($private_vars))))^",
        "  `:` type($private_vars) `)` (`private_barrier` $private_needs_barrier^)?)?"],
      PrivateRegion = "($region, $a, $b, $c, $d) custom<Private>() $region",
      PrivateReductionRegion = "($region, $a, $b, $c, $d, $e, $f, $g, $h, $i) custom<Private>() custom<Reduction>() $region",
      InReductionPrivateRegion = "($region, $a, $b, $c, $d, $e, $f, $g, $h) custom<InReduction>() custom<Private>() $region",
      InReductionPrivateReductionRegion = [
        "($region, $a, $b, $c, $d, $e, $f, $g, $h, $i, $j, $k, $l, $m)",
        "custom<InReduction>() custom<Private>() custom<Reduction>() $region"],
      TaskReductionRegion = [
        "($region, $variables, $types, $by_reference, $symbols)",
        "(`task_reduction` `(` custom<Reduced>($variables, $types, $by_reference, $symbols)^ `)`)? $region"],
      UseDeviceAddrUseDevicePtrRegion = [
        "($region, $addresses, $address_types, $pointers, $pointer_types)",
        "custom<Renamed>('use_device_addr', $addresses, $address_types)",
        "custom<Renamed>('use_device_ptr', $pointers, $pointer_types) $region"],
      TargetOpRegion = [
        "($region, $addresses, $address_types, $evaluated, $evaluated_types, $a, $b, $c, $d,",
        " $mapped, $mapped_types, $private, $private_types, $symbols, $barrier, $maps)",
        "custom<Renamed>('has_device_addr', $addresses, $address_types)",
        "custom<Renamed>('host_eval', $evaluated, $evaluated_types) custom<InReduction>()",
        "custom<Renamed>('map_entries', $mapped, $mapped_types)",
        "(`private` `(` list<some>($symbols $private `->` argument(one($private_types))",
        "  either(set($maps, '-1') | ` ` `[` `map_idx` `` `=` `` $maps `]`))^",
        "  `:` $private_types `)` (`private_barrier` $barrier^)?)? $region"]}} {
  irdl.operation @loop_nest attributes {
      irdlvm.format = "custom<Bounds>() (`collapse` `(` $collapse_num_loops^ `)`)? (`tiles` `(` list<some>($tile_sizes)^ `)`)? $region attr-dict",
      irdlvm.formats = {Bounds = [
        "() let($type = type($loop_lower_bounds))(",
        "  `(` list(argument($type)) `)` `:` as-type($type) `=` ` ` `(` $loop_lower_bounds `)`",
        "  `to` ` ` `(` $loop_upper_bounds `)` (`inclusive` $loop_inclusive^)? `step` ` ` `(` $loop_steps `)`",
        "  set(type($loop_lower_bounds), rule('[$type] * count($loop_lower_bounds)'))",
        "  set(type($loop_upper_bounds), rule('[$type] * count($loop_lower_bounds)'))",
        "  set(type($loop_steps), rule('[$type] * count($loop_lower_bounds)')))"]}}

  irdl.operation @canonical_loop attributes {
      irdlvm.format = "(`(` $cli^ `)`)? argument(type($tripCount)) `:` type($tripCount) `in` `range` `(` $tripCount `)` $region attr-dict"}

  irdl.operation @unroll_heuristic attributes {
      irdlvm.format = "`(` $applyee `)` either(| `->` `(` `)`) attr-dict"}

  irdl.operation @target_allocmem attributes {
      irdlvm.format = "$device `:` type($device) `,` $in_type (`(` $typeparams^ `:` type($typeparams) `)`)? (`,` $shape^)? set(type($shape), rule('[T(\"index\")] * count($shape)')) attr-dict"}

  irdlvm.define [
    "def check_chunked(kind):",
    "    assert kind.value <= 2, 'only a static, dynamic or guided schedule has a chunk size'",

    "def words_of(names, bits):",
    "    return [name for i, name in enumerate(names) if bits >> i & 1]",

    "def bits_of(names, words):",
    "    return sum(1 << i for i, name in enumerate(names) if name in words)",

    "def hints():",
    "    return ['uncontended', 'contended', 'nonspeculative', 'speculative']",

    "def hint_words(hint):",
    "    return words_of(hints(), hint)",

    "def hint_bits(words):",
    "    for word in words:",
    "        assert word in hints(), f'{word} is not a valid hint'",
    "    return bits_of(hints(), words)",

    "def map_types():",
    "    return ['storage', 'to', 'from', 'always', 'delete', 'return_param', 'private', 'literal', 'implicit',",
    "            'close', 'present', 'ompx_hold', 'attach', 'attach_always', 'attach_none', 'attach_auto',",
    "            'ref_ptr', 'ref_ptee', 'ref_ptr_ptee', 'is_device_ptr']",

    "def map_words(flags):",
    "    words = words_of(map_types(), flags.value)",
    "    if 'to' in words and 'from' in words:",
    "        return [word for word in words if word not in ['to', 'from']] + ['tofrom']",
    "    return words or ['none']",

    // As in MLIR, a word that means nothing is passed over.
    "def map_flags(words):",
    "    bits = bits_of(map_types(), words + ['to', 'from'] * ('tofrom' in words))",
    "    return build('#omp.clause_map_flags', integer_attribute(bits, T('i32')))"]
}
