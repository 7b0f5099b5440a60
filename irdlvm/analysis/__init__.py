"""What can be told about a dialect without a program: its mistakes, its reference, its graphs."""
