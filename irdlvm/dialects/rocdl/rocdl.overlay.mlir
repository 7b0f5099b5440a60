// The buffer operations that take their resource as a vector. Only the data's type is written.
irdl.dialect @rocdl attributes {
    irdlvm.extends,
    irdlvm.formats = {Access = [
      "() $rsrc `,` $offset `,` $soffset `,` $aux no-attr-dict set(type($rsrc), 'vector<4xi32>')",
      "set(type($offset), 'i32') set(type($soffset), 'i32') set(type($aux), 'i32')"]}} {
  irdl.operation @raw.buffer.load attributes {irdlvm.format = "custom<Access>() `:` type($res)"}

  irdl.operation @writes attributes {
      irdlvm.amends = ["raw.buffer.store", "raw.buffer.atomic.fadd", "raw.buffer.atomic.fmax",
                       "raw.buffer.atomic.smax", "raw.buffer.atomic.umin"],
      irdlvm.format = "$vdata `,` custom<Access>() `:` type($vdata)"}
}
