"""Child processes, and the code that runs in the solver's. They import nothing else of ours."""
