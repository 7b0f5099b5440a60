// Most of what ODS cannot state, with names and text that C++ and TableGen would misread.
irdl.dialect @class attributes {irdlvm.summary = "Quotes \" }] ${x} @TOOL@ and a backslash \\"} {
  irdlvm.define [
    "def total(items, start=0):",
    "    for position, item in enumerate(items):",
    "        if not isa(item, 'signless_integer'):",
    "            continue",
    "        start += item.width",
    "    return start",
    "def depth(type):",
    "    return 1 + max([0] + [depth(x) for x in type.members]) if isa(type, '!builtin.tuple') else 0"]

  irdl.type @integer attributes {irdlvm.format = "`<` struct(params) `>`"} {
    %i32 = irdl.is i32
    %typed = irdlvm.type_of(%i32)
    %range = irdlvm.range from 1 to 9
    %width = irdl.all_of(%typed, %range)
    %float = irdlvm.class "float"
    irdl.parameters(b: %width, default: %float)
    irdlvm.rule "b != 7" {message = "seven is ??/ \"unlucky\""}
  }
  irdl.type @token attributes {irdlvm.summary = "A {{token}} for $_self, $0 and {0}: 100% \C3\A9 */"}
  irdl.type @nest {
    %i32 = irdl.is i32
    %again = irdl.is tuple<!class.nest<i32>>
    %inner = irdl.any_of(%again, %i32)
    irdl.parameters(parser: %inner)
  }
  irdl.attribute @way {
    %way = irdlvm.enum ["signed", "Signed", "up"]
    irdl.parameters(context: %way)
  }

  irdl.operation @pick {
    %i32 = irdl.is i32
    %i64 = irdl.is i64
    %a = irdl.any_of(%i32, %i64)
    %b = irdl.any_of(%i32, %i64)
    %pick = irdl.any_of(%a, %b)
    irdl.operands(this: %pick, operands: %a)
    irdl.results(this_: %b)
  }
  irdl.operation @segments {
    %t = irdlvm.class "float"
    %index = irdl.is index
    %other = irdlvm.not(%t)
    %others = irdlvm.each(%other)
    irdl.operands(first: %t, maybe: optional %index, rest: variadic %others)
    irdl.results(same: variadic %t)
  }
  irdl.operation @parts attributes {irdlvm.effects = {read = ["parts"], write = []}} {
    %shape = irdl.any
    %element = irdl.any
    %tensor = irdl.parametric "builtin.tensor"<%shape, %element>
    %tensors = irdlvm.each(%tensor)
    irdl.operands(parts: variadic %tensors)
    irdl.results(sum: %element)
  }
  irdl.operation @compare attributes {
      irdlvm.traits = ["pure", "commutative"],
      irdlvm.format = "$kind $way $lhs `,` $rhs oilist(`by` $by | `fast` $fast) attr-dict `:` type($lhs) `->` type($result)"} {
    %float = irdlvm.class "float"
    %i1 = irdl.is i1
    %shape = irdl.any
    %same = irdlvm.shape(%shape)
    %same2 = irdlvm.shape(%shape)
    %floats = irdlvm.elementwise(%float)
    %bits = irdlvm.elementwise(%i1)
    %in = irdl.all_of(%floats, %same)
    %out = irdl.all_of(%bits, %same2)
    %kind = irdlvm.enum ["lt", "new"] : i64
    %way = irdl.base @class::@way
    %int = irdl.base "#builtin.integer"
    %unit = irdl.is unit
    irdl.operands(lhs: %in, rhs: %in)
    irdl.results(result: %out)
    irdl.attributes {"kind" = %kind, "way" = %way, "by" = optional %int, "fast" = optional %unit}
  }
  irdl.operation @concat attributes {irdlvm.format = "$inputs attr-dict `:` `(` type($inputs) `)`"} {
    %int = irdlvm.class "signless_integer"
    %parts = irdlvm.each(%int)
    %whole = irdlvm.class "signless_integer"
    irdl.operands(inputs: variadic %parts)
    irdl.results(result: %whole)
    irdlvm.infer "result" = "integer(total(inputs))"
  }
  irdl.operation @extract {
    %input = irdlvm.class "signless_integer"
    %result = irdlvm.class "signless_integer"
    %low = irdlvm.range from 0
    irdl.operands(input: %input)
    irdl.results(result: %result)
    irdl.attributes {"int" = %low}
    irdlvm.rule "own('int') + result.width <= input.width and len(self.operands) == 1"
        {message = "takes {result.width} bits, but there are {input.width}"}
  }
  irdl.operation @small.vector {
    %small = irdlvm.holds "isa(self, 'ranked') and 0 < prod(self.shape) <= 16"
    %own = irdl.base @class::@integer
    %token = irdl.base @class::@token
    irdl.operands(value: %small, own: %own)
    irdl.results(token: %token)
    irdlvm.rule "own.b > 1 or all(x % 2 == 0 for x in value.shape)"
  }
  irdl.operation @small_vector attributes {irdlvm.traits = ["no_terminator", "single_block"]} {
    %t = irdl.any
    %cases = irdl.region(%t) with size 1
    %last = irdl.region
    irdl.operands(value: %t)
    irdl.regions(cases: variadic %cases, default: %last)
  }
  irdl.operation @all attributes {
      irdlvm.result_names = ["low", "high"],
      irdlvm.format = "operands (`by` $by^)? (`fast` $fast^)? attr-dict `:` functional-type(operands, results)"} {
    %nest = irdl.base @class::@nest
    %any = irdl.any
    %others = irdlvm.each(%any)
    %index = irdl.is index
    %i64 = irdl.is i64
    %number = irdl.any
    %by = irdl.parametric "#builtin.integer"<%number, %i64>
    %unit = irdl.is unit
    irdl.operands(nest: %nest, others: variadic %others)
    irdl.results(low: %index, high: %index)
    irdl.attributes {"by" = optional %by, "fast" = optional %unit}
    irdlvm.rule "all(depth(x) < 2 for x in others if x != T('index'))"
  }
  irdl.operation @less attributes {
      irdlvm.format = "$order operands attr-dict `:` type(operands)"} {
    %float = irdlvm.class "float"
    %i1 = irdl.is i1
    %shape = irdl.any
    %same = irdlvm.shape(%shape)
    %same2 = irdlvm.shape(%shape)
    %floats = irdlvm.elementwise(%float)
    %bits = irdlvm.elementwise(%i1)
    %in = irdl.all_of(%floats, %same)
    %out = irdl.all_of(%bits, %same2)
    %i32 = irdl.is i32
    %order = irdl.parametric "#builtin.dense_array"<%i32>
    %string = irdl.base "#builtin.string"
    irdl.operands(lhs: %in, rhs: %in)
    irdl.results(result: %out)
    irdl.attributes {"order" = %order, "label" = optional %string}
    irdlvm.rule [
      "seen = []",
      "for x in order:",
      "    assert x not in seen and (x or 7) // -2 != -1, f'repeats {x}'",
      "    seen += [x]",
      "assert not label or len(label[1:]) % 5 != 4"]
  }
  irdl.operation @either attributes {
      irdlvm.implicit_terminator = "class.end",
      irdlvm.default_dialect = "class",
      irdlvm.format = "($label^)? `:` $first (`else` $second^)? attr-dict"} {
    %string = irdl.base "#builtin.string"
    %first = irdl.region() with size 1
    %second = irdl.region()
    irdl.attributes {"label" = optional %string}
    irdl.regions(first: %first, second: %second)
  }
  irdl.operation @end attributes {
      irdlvm.traits = ["terminator"], irdlvm.parents = ["class.either"], irdlvm.format = "attr-dict"}
  irdl.operation @table attributes {
      irdlvm.traits = ["symbol", "symbol_table", "no_terminator"],
      irdlvm.format = "$sym_name attr-dict-with-keyword $body"} {
    %name = irdl.base "#builtin.string"
    %body = irdl.region()
    irdl.attributes {"sym_name" = %name}
    irdl.regions(body: %body)
  }
  irdl.operation @use {
    %reference = irdl.base "#builtin.symbol_ref"
    %table = irdlvm.named "class.table"
    irdl.attributes {"table" = %reference}
    irdlvm.require "symbol.table"(%table)
  }
  irdl.operation @large {
    %n = irdlvm.range from 1
    irdl.attributes {"n" = %n}
  }
  irdl.type @box {
    %float = irdlvm.class "float"
    irdl.parameters(content: %float)
  }
  irdl.operation @unbox {
    %one = irdl.is !class.box<f32>
    %token = irdl.is !class.token
    %f16 = irdl.is f16
    %f64 = irdl.is f64
    %two = irdl.any_of(%f16, %f64)
    %others = irdl.parametric @class::@box<%two>
    irdl.operands(one: %one, token: %token)
    irdl.results(others: %others)
  }
  irdl.operation @names {
    %any = irdl.base "#builtin.integer"
    %a = irdl.any
    %b = irdl.any
    irdl.operands(result: %a, build: %b)
    irdl.results(type: %a, name: %b)
    irdl.attributes {"attr" = optional %any, "value" = optional %any, "rhs" = optional %any, "parser" = optional %any,
                     "dict" = optional %any, "camelCase" = optional %any, "a \"quoted\" \C3\A9" = %any}
  }
}
