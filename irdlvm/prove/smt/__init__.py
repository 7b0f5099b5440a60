"""Terms as SMT-LIB text, in several encodings, and running Z3 on it."""
