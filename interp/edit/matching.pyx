# Running the code of a PDL pattern's matcher, which irdlvm/rewrite/matching.py compiles.

# An instruction is one of these and three numbers: a, b and c. A register holds an operation, a
# value, a type, an attribute, a constant, or a tuple of them for a range.
cpdef enum MatchStep:
    CHECK_EQUAL  # The registers a and b.
    CHECK_NAME  # Operation a has the name in b.
    CHECK_OPERAND_COUNT  # Operation a has b of them.
    CHECK_RESULT_COUNT
    GET_OPERAND  # Each GET sets a from register b, and fails if there is nothing. c is an index,
    GET_RESULT
    GET_ITEM
    GET_ATTRIBUTE  # or the register of a name,
    GET_CALLED  # or that of a function.
    GET_TYPE
    GET_OWNER
    GET_EACH  # Each item in turn, whenever what follows fails.


@cython.final
cdef class Matcher:
    cdef readonly object pattern
    cdef tuple code
    cdef list registers  # As they start. The first is for the root.
    cdef dict nodes  # The register of each of the pattern's nodes.
    cdef tuple operations  # Their registers, if equal keys may share a recipe. Otherwise None.
    cdef dict recipes  # By key. None where the pattern does not apply after all.

    def __init__(self, pattern, code, registers, nodes, operations):
        self.pattern, self.code, self.registers = pattern, tuple(code), list(registers)
        self.nodes, self.recipes = dict(nodes), {}
        self.operations = None if operations is None else tuple(operations)

    cpdef Match at(self, OperationNode root):
        cdef Match match = Match.__new__(Match)
        match.matcher, match.registers = self, self.registers[:]
        match.registers[0] = root
        return match


@cython.final
cdef class Match:
    cdef Matcher matcher
    cdef list registers
    cdef list choices  # For each GET_EACH that is open, its address and the items left.
    cdef bint has_run

    def __iter__(self):
        return self

    def __next__(self):
        if not self.advance():
            raise StopIteration
        return self.bindings()

    cdef dict bindings(self):
        found = {}
        for node, register in self.matcher.nodes.items():
            held = self.registers[register]
            found[node] = held if type(held) is tuple else (held,)
        return found

    cdef bint advance(self) except -1:
        """To the next match, if there is one."""
        cdef tuple code = self.matcher.code
        cdef Py_ssize_t address = 0
        cdef bint holds = not self.has_run
        self.has_run = True
        while not holds or address < len(code):
            if holds:
                holds = self.run(address, code[address], code[address + 1], code[address + 2])
            elif not self.choices:
                return False
            else:
                address, items = self.choices[-1]
                self.registers[code[address + 1]] = item = next(items, None)
                holds = item is not None
                if not holds:
                    self.choices.pop()
            address += 4
        return True

    cdef inline bint run(
        self, Py_ssize_t address, int step, Py_ssize_t a, Py_ssize_t b
    ) except -1:
        cdef list registers = self.registers
        cdef Py_ssize_t c = self.matcher.code[address + 3]
        if step == CHECK_EQUAL:
            return registers[a] is registers[b] or registers[a] == registers[b]
        if step == CHECK_NAME:
            return <str?>as_operation(registers[a]).name == <str?>registers[b]
        if step == CHECK_OPERAND_COUNT:
            return len(as_operation(registers[a]).links) == b
        if step == CHECK_RESULT_COUNT:
            return len(as_operation(registers[a]).results) == b
        given, found = registers[b], None
        if step == GET_OPERAND:
            found = (<Operand>as_operation(given).links[c]).value
        elif step == GET_RESULT:
            results = as_operation(given).results
            found = results[c] if c < len(results) else None
        elif step == GET_ITEM:
            found = given[c]
        elif step == GET_ATTRIBUTE:
            found = (<dict>as_operation(given).entries).get(registers[c])
        elif step == GET_CALLED:
            found = registers[c](given)
        elif step == GET_TYPE:
            found = as_value(given).type
        elif step == GET_OWNER:
            found = as_value(given).owner
            found = found if isinstance(found, OperationNode) else None
        else:
            self.choices = self.choices or []
            self.choices.append((address, iter(given)))  # Failing takes its first item.
        registers[a] = found
        return found is not None


cdef inline OperationNode as_operation(candidate):
    if not isinstance(candidate, OperationNode):
        raise TypeError(f"expected an editable operation, but got {type(candidate).__name__}")
    return <OperationNode>candidate
