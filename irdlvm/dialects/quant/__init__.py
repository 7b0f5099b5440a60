"""The `quant` dialect."""
