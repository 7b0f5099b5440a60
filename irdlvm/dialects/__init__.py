"""The stock dialects, as IRDL files, and the few of their rules that need Python."""
