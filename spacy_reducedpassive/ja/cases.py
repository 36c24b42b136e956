"""The names of cases, and the numbers that stand for them in arrays."""

CASES = ("ga", "wo", "ni", "niyotte", "kara", "de", "to", "he", "made", "yori", "no")
TOPICS = ("wa", "mo")
# The head of a relative clause has no particle of its own for that clause.
RELATIVE = "rel"
# The active case of a causer, and of the subject of an indirect passive.
NIL = "none"
UNMARKED = ""

NAMES = (*CASES, *TOPICS, RELATIVE, NIL, UNMARKED)
CODE = {name: code for code, name in enumerate(NAMES)}


def bits(*names: str) -> int:
    """A set of cases as one number. `bits(...) >> codes & 1` tests a whole array of codes."""
    return sum(1 << CODE[name] for name in names)
