"""The `pdl` dialect."""
