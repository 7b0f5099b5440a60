"""`--expand`: replacing operations by their definitions, and types by their parts."""
