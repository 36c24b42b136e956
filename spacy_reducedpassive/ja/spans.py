"""The characters that an argument covers."""

from .batch import Batch
from .chunks import NOUN, VERB

# These mean little alone, so their phrase takes in the clause before them.
_FORMAL_NOUNS = {"こと", "事", "の", "もの", "物"}
_LONGEST = 12


def phrase_range(batch: Batch, noun: int, verb: int) -> tuple[int, int, int]:
    """Start, end and head offset: the noun with its modifiers and conjuncts, but no relative clause."""
    chunks, (_, sentence, lowest) = batch.chunks, batch.sources[noun]
    chunk, first = chunks[noun], noun
    lowest = max(lowest, noun - _LONGEST, verb + 1 if verb < noun else 0)
    clausal = chunk.word.norm in _FORMAL_NOUNS and verb > noun
    while first > lowest and (before := chunks[first - 1]).parent <= noun:
        takes_arguments = before.kind == VERB or (before.kind == NOUN and before.tail.copula)
        if not clausal and (takes_arguments or before.tail.marker not in ("", "no", "to")):
            break
        if (
            sentence.letters[before.first : before.stop] == "F"
            and sentence.words[before.stop].tag != "名詞-数詞"
        ):
            break  # 昨日 before a noun belongs to the verb, but 今年10月 is one phrase
        first -= 1
    left, right = chunks[first].first, chunk.head + 1
    if "[" in (letters := sentence.letters):
        # Keep quotes in pairs.
        surplus = letters.count("[", left, right) - letters.count("]", left, right)
        right += surplus > 0 and letters[right : right + 1] == "]"
        left -= surplus < 0 and letters[left - 1 : left] == "["
    return sentence.starts[left], sentence.ends[right - 1], sentence.starts[chunk.head]
