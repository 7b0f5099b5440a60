"""Rules: the expression language of docs/rules.md, compiled for the rule machine."""
