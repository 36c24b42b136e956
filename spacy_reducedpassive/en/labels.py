"""What the shallow parser predicts."""

from enum import IntEnum


class Tag(IntEnum):
    """Parts of speech. As in the thesis's parser, past tense and past participle are one tag."""

    NOUN = 0
    NAME = 1
    PRONOUN = 2
    NUMBER = 3
    DETERMINER = 4
    ADJECTIVE = 5
    ADVERB = 6
    PREPOSITION = 7
    CONJUNCTION = 8
    TO = 9
    MODAL = 10
    AUXILIARY = 11  # every form of "be" too
    VERB = 12
    PAST = 13
    GERUND = 14
    PUNCTUATION = 15
    OTHER = 16


class Chunk(IntEnum):
    """A word's place in a base noun phrase."""

    OUTSIDE = 0
    BEGINS = 1
    INSIDE = 2


class Boundary(IntEnum):
    """What starts at a word. Only finite clauses count."""

    NONE = 0
    CLAUSE = 1
    SENTENCE = 2


class Kind(IntEnum):
    """A word's verb group, by the auxiliary that governs it: its own, or one shared by coordination."""

    NO_VERB = 0
    AUXILIARY = 1
    PLAIN = 2
    PERFECT = 3
    DO = 4
    MODAL = 5
    PASSIVE = 6
    REDUCED = 7


ACTIVE_KINDS = (Kind.PLAIN, Kind.PERFECT, Kind.DO, Kind.MODAL)
SLOTS = ("subject", "object", "indirect_object", "by")
# The slots that hold a passive's theme and agent.
PASSIVE_SLOTS = [SLOTS.index("subject"), SLOTS.index("by")]
