"""The ways in for other programs: JSON-RPC and the Language Server Protocol."""
