# The table that makes equal Python objects one object.

cdef class WeakTable:
    """Holds each value for as long as something else does. No key may compare in Python code.

    WeakValueDictionary forgets a value in Python code, where a Ctrl-C is swallowed. Here no such
    code runs, so threads need no lock either.
    """

    cdef dict entries

    def __cinit__(self):
        self.entries = {}

    def __len__(self):
        return len(self.entries)

    cpdef get(self, key):
        entry = self.entries.get(key)
        return None if entry is None else entry()

    def setdefault(self, key, value):
        # Allocating can start a collection, and so let another thread in. It must come first.
        entry = PyWeakref_NewRef(value, Forgetter(self.entries, key))
        known = self.get(key)
        if known is not None:
            return known
        self.entries[key] = entry
        return value


cdef class Forgetter:
    cdef dict entries
    cdef object key

    def __cinit__(self, dict entries, key):
        self.entries = entries
        self.key = key

    def __call__(self, entry):
        if self.entries.get(self.key) is entry:
            del self.entries[self.key]
