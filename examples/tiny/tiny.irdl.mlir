// A small imperative language: functions, a loop, branches, integers and mutable cells.
// All its rules compile to bytecode; none needs Python.
irdl.dialect @tiny attributes {irdlvm.summary = "A small imperative language"} {
  // Any file may make a type storable, as storable.irdl.mlir does.
  irdlvm.interface @storable {
    %bytes = irdlvm.range from 1
    irdl.attributes {"bytes" = %bytes}
  }
  irdlvm.attach @tiny::@storable to i32 values {bytes = 4}
  irdlvm.attach @tiny::@storable to i64 values {bytes = 8}
  irdlvm.attach @tiny::@storable to "!tiny.cell" values {bytes = 8}

  irdl.type @cell attributes {
      irdlvm.summary = "A place that holds one value",
      irdlvm.format = "`<` `of` $content `>`"} {
    %content = irdlvm.implements @tiny::@storable
    irdl.parameters(content: %content)
  }

  // Functions

  irdl.operation @function attributes {
      irdlvm.summary = "A named function",
      irdlvm.traits = ["symbol", "isolated_from_above"],
      irdlvm.default_dialect = "tiny",
      irdlvm.format = "$sym_name `` custom<Signature>($signature) attr-dict-with-keyword $body"} {
    %name = irdl.base "#builtin.string"
    %type = irdl.any
    %inputs = irdlvm.sequence(%type)
    %outputs = irdl.any
    %signature = irdl.parametric "builtin.function"<%inputs, %outputs>
    %body = irdl.region(variadic %inputs)
    irdl.attributes {"sym_name" = %name, "signature" = %signature}
    irdl.regions(body: %body)
  }

  irdl.operation @return attributes {
      irdlvm.summary = "Leaves the function",
      irdlvm.traits = ["terminator"],
      irdlvm.parents = ["tiny.function"],
      irdlvm.format = "attr-dict ($values^ `:` type($values))?"} {
    %type = irdl.any
    %inputs = irdl.any
    %outputs = irdlvm.sequence(%type)
    %signature = irdl.parametric "builtin.function"<%inputs, %outputs>
    irdl.operands(values: variadic %outputs)
    irdlvm.require "parent.attributes.signature"(%signature)
        {message = "must return what its function declares"}
  }

  irdl.operation @call attributes {
      irdlvm.summary = "Calls a function",
      irdlvm.format = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $values)"} {
    %callee = irdlvm.class "flat_symbol_ref"
    %function = irdlvm.named "tiny.function"
    %type = irdl.any
    %inputs = irdlvm.sequence(%type)
    %outputs = irdlvm.sequence(%type)
    %signature = irdl.parametric "builtin.function"<%inputs, %outputs>
    irdl.operands(arguments: variadic %inputs)
    irdl.results(values: variadic %outputs)
    irdl.attributes {"callee" = %callee}
    irdlvm.require "symbol.callee"(%function)
    irdlvm.require "symbol.callee.attributes.signature"(%signature)
        {message = "must match the function that it calls"}
  }

  // Control flow

  irdl.operation @repeat attributes {
      irdlvm.summary = "Runs its body a number of times, carrying values from turn to turn",
      irdlvm.implicit_terminator = "tiny.next",
      irdlvm.default_dialect = "tiny",
      irdlvm.format = "custom<Argument>(ref(type($count))) `below` $count `:` type($count) (`with` ` ` custom<Assignments>($initial, ref(type($final)))^ custom<ArrowTypes>(type($final)))? $body attr-dict"} {
    %counter = irdlvm.class "signless_integer"
    %type = irdl.any
    %carried = irdlvm.sequence(%type)
    %next = irdlvm.named "tiny.next"
    %body = irdl.region(%counter, variadic %carried) with size 1
    irdl.operands(count: %counter, initial: variadic %carried)
    irdl.results(final: variadic %carried)
    irdl.regions(body: %body)
    irdlvm.require "terminator.body"(%next)
  }

  irdl.operation @next attributes {
      irdlvm.summary = "Ends a turn of the loop",
      irdlvm.traits = ["terminator"],
      irdlvm.parents = ["tiny.repeat"],
      irdlvm.format = "attr-dict ($values^ `:` type($values))?"} {
    %type = irdl.any
    %carried = irdlvm.sequence(%type)
    irdl.operands(values: variadic %carried)
    irdlvm.require "parent.results"(%carried) {message = "must pass on what the loop carries"}
  }

  irdl.operation @goto attributes {
      irdlvm.summary = "Jumps to a block",
      irdlvm.traits = ["terminator"],
      irdlvm.format = "$target (`(` $values^ `:` type($values) `)`)? attr-dict"} {
    %type = irdl.any
    %passed = irdlvm.sequence(%type)
    irdl.operands(values: variadic %passed)
    irdlvm.successors(target: %passed)
  }

  irdl.operation @if attributes {
      irdlvm.summary = "Compares two integers and jumps to one of two blocks without arguments",
      irdlvm.traits = ["terminator"],
      irdlvm.format = "$lhs $relation $rhs `:` type($lhs) `then` $yes `else` $no attr-dict"} {
    %t = irdlvm.class "signless_integer"
    %relation = irdlvm.enum ["equals", "below", "above"]
    %nothing = irdl.is []
    irdl.operands(lhs: %t, rhs: %t)
    irdl.attributes {"relation" = %relation}
    irdlvm.successors(yes: %nothing, no: %nothing)
  }

  // Integers

  irdl.operation @number attributes {
      irdlvm.summary = "An integer constant",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$value attr-dict"} {
    %t = irdlvm.class "signless_integer"
    %number = irdl.any
    %value = irdl.parametric "#builtin.integer"<%number, %t>
    irdl.results(number: %t)
    irdl.attributes {"value" = %value}
  }

  irdl.operation @compute attributes {
      irdlvm.summary = "Arithmetic on two integers",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$lhs $operator $rhs attr-dict `:` type($result)"} {
    %t = irdlvm.class "signless_integer"
    %operator = irdlvm.enum ["plus", "minus", "times", "over", "modulo"]
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"operator" = %operator}
  }

  irdl.operation @widen attributes {
      irdlvm.summary = "An integer as a wider one",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$narrow attr-dict `:` type($narrow) `to` type($wide)"} {
    %signless = irdl.is "signless"
    %width = irdl.any
    %more = irdlvm.compare gt %width
    %narrow = irdl.parametric "builtin.integer"<%width, %signless>
    %wide = irdl.parametric "builtin.integer"<%more, %signless>
    irdl.operands(narrow: %narrow)
    irdl.results(wide: %wide)
  }

  // Cells. Each format gives the content's type, and the constraints give the cell's.

  irdl.operation @new attributes {
      irdlvm.summary = "A new cell",
      irdlvm.format = "$value attr-dict `:` type($value)"} {
    %t = irdlvm.implements @tiny::@storable
    %cell = irdl.parametric @tiny::@cell<%t>
    irdl.operands(value: %t)
    irdl.results(cell: %cell)
  }

  irdl.operation @read attributes {
      irdlvm.summary = "What a cell holds",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$cell attr-dict `:` type($value)"} {
    %t = irdl.any
    %cell = irdl.parametric @tiny::@cell<%t>
    irdl.operands(cell: %cell)
    irdl.results(value: %t)
  }

  irdl.operation @write attributes {
      irdlvm.summary = "Puts a value in a cell",
      irdlvm.format = "$value `to` $cell (`[` $mode^ `]`)? attr-dict `:` type($value)"} {
    %t = irdl.any
    %cell = irdl.parametric @tiny::@cell<%t>
    %flags = irdlvm.flags ["atomic", "volatile"]
    %mode = irdlvm.default(%flags) 0 : i32
    irdl.operands(value: %t, cell: %cell)
    irdl.attributes {"mode" = %mode}
  }
}
