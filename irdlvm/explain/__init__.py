"""Wording what the core found: what was expected, what was there, and why."""
