"""Proofs for any number of trips, by induction over loops that run in step. See docs/loops.md.

`sides` executes one arbitrary trip of each loop, from a state that `guesses` describes. `claims`
says what makes a guess true, and `proof` weakens the guesses until every claim is proved. Two
kinds of loop need no partner: `folds` names the result of a reduction by its body, and `sweeps`
gives the contents of a buffer in which each trip has cells of its own.
"""
