"""Proofs for any number of trips, by induction over loops that run in step. See docs/loops.md.

`sides` executes one arbitrary trip of each loop, from a state that `guesses` describes. `claims`
says what makes a guess true, and `proof` weakens the guesses until every claim is proved. A
reduction inside one operation needs no guess: `folds` names its result by its body.
"""
