"""Small dialects and meanings around one operation, `d.op`, for the tests of instances."""


def operation(name, constraints, attributes=""):
    declared = f"irdl.attributes {{{attributes}}}" if attributes else ""
    return f"""irdl.operation @{name} {{
        {constraints}
        irdl.operands(x: %t)
        irdl.results(y: %t)
        {declared}
    }}"""


def dialect(*definitions):
    return "irdl.dialect @d {" + "\n".join(definitions) + "}"


UNARY = "%t = type; %x = operand; %root = d.op(%x) -> %t"


I32 = "%t = irdl.is i32\n%int = irdlvm.type_of(%t)\n"


def cases(*functions):
    return "\n".join(
        f"""func.func @f{index}(%x: i32) -> i32 attributes {{irdlvm.defines = "d.op"{extra}}} {{
            %y = arith.{name} %x, %x : i32
            return %y : i32
        }}"""
        for index, (extra, name) in enumerate(functions)
    )


IGNORING = (', irdlvm.ignores = ["mode"]', "andi")
SHORT = (
    '%s = irdl.base "#builtin.string" %r = irdlvm.range to {} %l = irdlvm.length(%r) '
    "%m = irdl.all_of(%s, %l)"
).format
