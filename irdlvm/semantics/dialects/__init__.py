"""The meanings of a dialect are in the module or package of its name, imported on first use."""
