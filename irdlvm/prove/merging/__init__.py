"""Proves long functions one value at a time.

The target runs first. Then the source does, and each value that it computes is replaced by a value
of the target that is proved to refine it, if there is one. That can only make the source more
defined, so whatever refines the new source refines the old. What follows a replaced value is the
same term on both sides, so each proof is about a few operations.
"""
