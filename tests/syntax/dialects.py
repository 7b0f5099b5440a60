"""Small dialects around one format, and checking a text in both directions."""

import irdlvm
from irdlvm.printer import print_ir

CONSTRAINTS = """
    %any = irdl.any
    %other = irdl.any
    %third = irdl.any
    %a = irdl.any
    %b = irdl.any
    %c = irdl.any
    %e = irdl.any
    %f = irdl.any
    %each = irdlvm.each(%e)
    %more = irdlvm.each(%f)
    %i32 = irdl.is i32
    %i64 = irdl.is i64
    %index = irdl.is index
    %unit = irdl.is unit
    %v = irdl.any
    %w = irdl.any
    %int = irdl.parametric "#builtin.integer"<%v, %i32>
    %long = irdl.parametric "#builtin.integer"<%w, %i64>
    %three = irdlvm.default(%int) 3 : i32
    %maybe = irdlvm.default(%other) unit
    %ints = irdl.parametric "#builtin.dense_array"<%i32>
    %longs = irdl.parametric "#builtin.dense_array"<%i64>
    %string = irdl.base "#builtin.string"
    %way = irdlvm.enum ["up", "down"] : i64
    %bits = irdlvm.flags ["A", "B", "C"] {separator = "|"}
"""
VALUES = '%0 = "u.v"() : () -> i32\n%1 = "u.v"() : () -> index\n%2 = "u.v"() : () -> tensor<2xf32>'


def definition(format_, body="", sort="operation", name="x", attributes=""):
    escaped = format_.replace("\\", "\\\\").replace('"', '\\"').replace("\n", " ")
    return (
        f'irdl.{sort} @{name} attributes {{irdlvm.format = "{escaped}"{attributes}}} '
        f"{{{CONSTRAINTS}{body}\n}}\n"
    )


def loaded(*definitions, **options):
    context = irdlvm.Context(allow_unregistered=True, **options)
    context.load_text(f"irdl.dialect @d {{\n{''.join(definitions)}}}")
    return context


def reprinted(context, text, verify=True, **options):
    """The lines after the values that every test may use."""
    module = context.parse(f"{VALUES}\n{text}", verify=verify)
    printed = print_ir(module.checked() if verify else module.root, context, **options)
    lines = [line.strip() for line in printed.splitlines() if not line.startswith("#")]
    return " ".join(lines[4:-1])


def check(context, custom, generic, printed=None):
    """Both texts are the same program, which is printed as the first."""
    wanted = reprinted(context, generic, generic=True, local_scope=True)
    assert reprinted(context, custom, generic=True, local_scope=True) == wanted
    shown = reprinted(context, generic, local_scope=True)
    assert shown == (printed or custom)
    assert reprinted(context, shown, generic=True, local_scope=True) == wanted


def stays_generic(context, generic):
    assert '"d.x"' in reprinted(context, generic, verify=False)


def first_error(context, text):
    return context.verify(f"{VALUES}\n{text}").diagnostics[0].message
