"""The `transform` dialect."""
