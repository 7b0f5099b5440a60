"""The `smt` dialect."""
