"""Arguments that a refinement holds at every width and shape, where a solver sees only one."""
