"""Terms, in which every meaning is written, and what their primitives compute."""
