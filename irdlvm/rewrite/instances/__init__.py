"""The types and attributes at which IRDL lets a pattern match."""
