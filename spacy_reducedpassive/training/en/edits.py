"""Finding things in a labelled sentence, and editing it so that its labels stay true."""

from random import Random

from ...en.labels import Boundary, Kind, Tag
from ...en.sentence import BOUNDARY, KIND, START, SUBJECT, TAG, UNKNOWN, Sentence

ARTICLES = frozenset({"a", "an", "the"})
_AUXILIARIES = frozenset({"is", "are", "was", "were", "has", "have", "had", "been"})
_BULLETS = ("-", "*", "•", "#", "# #", "# # #", ">", "1 .", "2 )", "- [ ]", "- [ x ]")


def verbs_of(sentence: Sentence, *kinds: int) -> list[int]:
    return [i for i, row in enumerate(sentence.labels) if row[KIND] in kinds and i]


def articles_of(sentence: Sentence) -> set[int]:
    return {i for i, word in enumerate(sentence.words) if word.lower() in ARTICLES}


def subject_of(sentence: Sentence, verb: int) -> int:
    distance = sentence.labels[verb][SUBJECT]
    return verb if distance == UNKNOWN else verb + distance


def main_verb(sentence: Sentence, kinds: tuple[int, ...]) -> int | None:
    """The first verb, if it is of these kinds and only its subject and auxiliaries precede it."""
    verb = next((i for i, row in enumerate(sentence.labels) if row[KIND] > Kind.AUXILIARY), None)
    if (
        verb is None
        or sentence.labels[verb][KIND] not in kinds
        or (head := subject_of(sentence, verb)) >= verb
    ):
        return None
    start, end = sentence.labels[head][START:]
    between = sentence.labels[head + end + 1 : verb]
    simple = head + start == 0 and all(row[TAG] in (Tag.AUXILIARY, Tag.ADVERB, Tag.MODAL) for row in between)
    return verb if simple and sentence.labels[verb][TAG] != Tag.GERUND else None


def auxiliaries(sentence: Sentence, verb: int) -> list[int]:
    """A finite group that can be left out: "was", "has been"."""
    group: list[int] = []
    for i in reversed(range(1, verb)):
        if sentence.words[i] in _AUXILIARIES:
            group.insert(0, i)
        elif sentence.labels[i][TAG] != Tag.ADVERB:
            return group if sentence.labels[i][TAG] not in (Tag.MODAL, Tag.TO, Tag.AUXILIARY) else []
    return group


def copied(sentence: Sentence) -> Sentence:
    return Sentence(sentence.words[:], sentence.gaps[:], [row[:] for row in sentence.labels])


def reduced(sentence: Sentence, verb: int) -> Sentence:
    """The verb, and those that share its auxiliary, labelled as they are without it."""
    changed = copied(sentence)
    for row in changed.labels[verb:]:
        if row[KIND] == Kind.AUXILIARY:
            break
        if row[KIND] == Kind.PASSIVE:
            row[KIND] = Kind.REDUCED
    return changed


def without(sentence: Sentence, dropped: set[int]) -> Sentence:
    changed = sentence.select([i for i in range(len(sentence.words)) if i not in dropped])
    if 0 in dropped:
        mark_start(changed)
    return changed


def mark_start(sentence: Sentence) -> None:
    """Make its first word that of a sentence, in place."""
    sentence.words[0] = sentence.words[0][0].upper() + sentence.words[0][1:]
    sentence.gaps[0], sentence.labels[0][BOUNDARY] = " ", Boundary.SENTENCE


def first_clause(sentence: Sentence, verb: int) -> Sentence:
    """Up to the first comma or stop after the verb."""
    after = range(verb + 1, len(sentence.words))
    return sentence.select(range(next((i for i in after if sentence.words[i] in ",.;:!?("), after.stop)))


def closed(sentence: Sentence, random: Random) -> Sentence:
    """As a note with a full stop, as an item of a list, or bare."""
    if random.random() < 0.4:
        return inserted(sentence, len(sentence.words), ".")
    return inserted(sentence, 0, random.choice(_BULLETS)) if random.random() < 0.25 else sentence


def inserted(sentence: Sentence, place: int, text: str) -> Sentence:
    """With words that are no verbs and fill no slot."""
    words, count = text.split(), len(sentence.words)
    gaps = ["" if word in ",.%)?" else " " for word in words]
    labels = [[UNKNOWN, UNKNOWN, Boundary.NONE, Kind.NO_VERB, 0] + [UNKNOWN] * 7 for _ in words]
    both = sentence + Sentence(words, gaps, labels)
    return both.select([*range(place), *range(count, count + len(words)), *range(place, count)])
