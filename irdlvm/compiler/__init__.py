"""From the model to `irdl_interp`, and from there to bytecode."""
