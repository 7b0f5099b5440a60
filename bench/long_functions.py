"""Random functions of any length, in which mlir-opt's --canonicalize and --cse find much to do."""

import random
import subprocess


class Writer:
    """Each step uses the last value, so that nearly all of the function is live."""

    def __init__(self, seed, type_):
        self.random, self.type = random.Random(seed), type_
        self.values = ["%a", "%b", "%c", "%d"]
        self.lines = []

    def emit(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def constant(self, *choices):
        return self.emit(f"arith.constant {self.random.choice(choices)} : {self.type}")

    def binary(self, names, a, b, flags=""):
        name = self.random.choice(names.split())
        return self.emit(f"arith.{name} {a}, {b} {flags} : {self.type}")

    def other(self):
        is_recent = self.random.random() < 0.8
        return self.random.choice(self.values[-12:] if is_recent else self.values)


def arithmetic(w, x):
    roll, y = w.random.random(), w.other()
    if roll < 0.15:
        first = w.binary("addi subi", x, w.constant(*range(20)))
        return w.binary("addi subi", first, w.constant(*range(20)))
    if roll < 0.22:
        return w.binary("addi ori xori subi", x, w.constant(0))
    if roll < 0.27:
        return w.binary("muli", w.binary("muli", x, w.constant(1, 3, 5)), w.constant(1, 7, 9))
    if roll < 0.32:
        return w.binary("addi", w.binary("subi", x, y), y)
    if roll < 0.36:
        return w.binary("xori", w.binary("xori", x, y), y)
    if roll < 0.42:
        return w.binary("addi", w.binary("muli", x, y), w.binary("ori", w.binary("muli", x, y), x))
    return w.binary("addi addi subi xori", w.binary("muli andi ori addi", x, y), w.other())


def poison(w, x):
    """Folds that give a value with less poison, or drop undefined behaviour."""
    roll, y = w.random.random(), w.other()
    if roll < 0.1:
        return w.binary("addi", x, w.binary("subi xori", y, y))
    if roll < 0.2:
        return w.binary("xori", x, w.binary("muli andi", w.binary("addi", y, x), w.constant(0)))
    if roll < 0.3:
        odd = w.binary("ori", w.random.choice(w.values[:4]), w.constant(1))
        return w.binary("divui", w.binary("muli", x, odd, "overflow<nuw>"), odd)
    if roll < 0.4:
        return w.binary("addi subi", x, y, "overflow<nsw>")
    if roll < 0.5:
        return w.binary("addi", x, w.binary("shli shrui shrsi", y, w.constant(0, 1, 5)))
    if roll < 0.55:
        return w.binary("xori", x, w.binary("divui divsi remui", y, w.constant(1, 3)))
    return arithmetic(w, x)


def selects(w, x):
    roll, y = w.random.random(), w.other()
    predicate = w.random.choice(["eq", "ne", "slt", "sge", "ult", "ugt"])
    if roll < 0.4:
        test = w.emit(f"arith.cmpi {predicate}, {w.other()}, {y} : {w.type}")
        if roll < 0.15:
            test = w.emit(f"arith.xori {test}, {w.emit('arith.constant true')} : i1")
        chosen = w.emit(f"arith.select {test}, {x}, {w.other()} : {w.type}")
        return w.binary("addi xori", chosen, w.binary("addi", x, w.constant(1, 2, 3)))
    if roll < 0.55:
        extend = w.random.choice(["extsi", "extui"])
        wide = [w.emit(f"arith.{extend} {v} : {w.type} to i64") for v in (x, y)]
        both = w.emit(f"arith.{w.random.choice(['xori', 'ori'])} {', '.join(wide)} : i64")
        return w.binary("addi", w.emit(f"arith.trunci {both} : i64 to {w.type}"), w.other())
    if roll < 0.65:
        return w.binary("subi", w.binary("maxsi minui", x, w.random.choice([x, y])), w.other())
    return arithmetic(w, x)


def branches(w, x):
    if w.random.random() < 0.7:
        return arithmetic(w, x)
    test = w.emit(f"arith.cmpi slt, {x}, {w.other()} : {w.type}")
    name = f"%if{len(w.lines)}"
    w.lines.append(f"{name} = scf.if {test} -> {w.type} {{")
    for end in ("} else {", "}"):
        result = arithmetic(w, x) if w.random.random() < 0.7 else w.other()
        w.lines.append(f"scf.yield {result} : {w.type} {end}")
    return name


def floats(w, x):
    roll, y = w.random.random(), w.other()
    if roll < 0.1:
        return w.binary("mulf divf", x, w.constant("1.0"))
    if roll < 0.2:
        return w.binary("subf", x, w.constant("0.0"))
    if roll < 0.3:
        negated = [w.emit(f"arith.negf {v} : {w.type}") for v in (x, y)]
        return w.binary("mulf divf", *negated)
    if roll < 0.4:
        return w.binary("addf", w.binary("maximumf minimumf", x, x), y)
    if roll < 0.5:
        return w.binary("mulf", w.binary("addf", w.constant("0.5", "2.0"), w.constant("0.25")), x)
    if roll < 0.55:
        return w.binary("maximumf", x, w.constant("0xFF800000"))
    if roll < 0.6:
        bits = w.emit(f"arith.bitcast {x} : f32 to i32")
        for _ in range(2):
            step = w.emit(f"arith.constant {w.random.randrange(9)} : i32")
            bits = w.emit(f"arith.addi {bits}, {step} : i32")
        return w.emit(f"arith.bitcast {bits} : i32 to f32")
    if roll < 0.7:
        return w.binary("subf", w.binary("mulf", x, y), w.binary("addf", w.binary("mulf", x, y), x))
    return w.binary("addf subf mulf maxnumf", x, y)


KINDS = {step.__name__: step for step in (arithmetic, poison, selects, branches, floats)}


def long_function(kind, operations, seed=0, integer="i32"):
    type_ = "f32" if kind == "floats" else integer
    w = Writer(seed, type_)
    while len(w.lines) < operations:
        w.values.append(KINDS[kind](w, w.values[-1]))
    arguments = ", ".join(f"{name}: {type_}" for name in w.values[:4])
    body = "\n".join([*w.lines, f"return {w.values[-1]} : {type_}"])
    return f"func.func @f({arguments}) -> {type_} {{\n{body}\n}}\n"


def call_chain(functions):
    """Each function calls the one before it."""
    texts = []
    for i in range(functions):
        inner = f"func.call @f{i - 1}(%t) : (i32) -> i32" if i else "arith.muli %t, %t : i32"
        texts.append(f"""func.func @f{i}(%x: i32) -> i32 {{
          %k = arith.constant {i % 7} : i32
          %s = arith.addi %x, %k : i32
          %t = arith.addi %s, %k : i32
          %u = {inner}
          %r = arith.xori %u, %x : i32
          return %r : i32
        }}""")
    return "\n".join(texts)


def canonicalised(text):
    command = ["mlir-opt-22", "--canonicalize", "--cse"]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
