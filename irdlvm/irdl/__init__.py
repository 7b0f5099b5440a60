"""The model of a dialect, and how it is read from IRDL."""
