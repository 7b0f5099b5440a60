"""The `complex` dialect."""
