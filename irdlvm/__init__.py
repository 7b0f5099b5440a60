"""Verify MLIR against IRDL dialects, and prove that lowerings keep their meaning."""
