"""Assembly formats: reading one, and compiling it for the syntax machine."""
