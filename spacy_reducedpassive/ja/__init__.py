"""Japanese: predicates, their cases, and case alternation."""
