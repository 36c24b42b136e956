"""Rewrites of labelled sentences into constructions and registers that the corpora hold too few of.

Each takes a sentence and returns another, or None if it does not apply.
"""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from ...corpora import word_lists as lists
from ...en.labels import ACTIVE_KINDS, Boundary, Kind, Tag
from ...en.sentence import (
    BOUNDARY,
    BY,
    END,
    KIND,
    OBJECT,
    START,
    SUBJECT,
    TAG,
    UNKNOWN,
    Sentence,
)

_BE = frozenset({"is", "are", "was", "were"})
_AUXILIARIES = _BE | {"has", "have", "had", "been"}
_ARTICLES = frozenset({"a", "an", "the"})
_CONTRACTIONS = {"has": "'s", "is": "'s", "are": "'re", "have": "'ve", "had": "'d", "am": "'m"}
_GET = {
    "was": "got",
    "were": "got",
    "be": "get",
    "been": "gotten",
    "is": "gets",
    "are": "get",
    "being": "getting",
}
_NON_AGENTS = (
    "Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday|noon|midnight|January|April|June|October|1950|"
    "2030|next week|the deadline|the weekend|the end of the year|then|tomorrow|5 pm|mistake|accident|chance|"
    "hand|default|email|post|phone|design|10 %|3 percent|half|a third|a wide margin|a large majority|"
    "two weeks|$ 200"
).split("|")
_ASIDES = (
    ", however ,|, in most cases ,|, for better or worse ,|, after much debate ,|, as a rule ,|"
    ", in spite of repeated warnings from its staff ,|, with or without notice ,|, to the surprise of many ,|"
    ", under these terms and at no extra cost ,|, at least in part ,|( at last )|this year|yesterday|"
    "last month|on several occasions|in recent years|for the first time|at that point"
).split("|")
_BULLETS = ("-", "*", "•", "#", "# #", "# # #", ">", "1 .", "2 )", "- [ ]", "- [ x ]")
_STRESS = (('"', '"'), ("“", "”"), ("'", "'"), ("*", "*"), ("* *", "* *"), ("_", "_"), ("`", "`"))


def rewrite(sentences: Iterable[Sentence], random: Random) -> Iterator[Sentence]:
    """New sentences made from these."""
    predicate = None
    for sentence in sentences:
        for change, rate in _REWRITES:
            if random.random() < rate and (changed := change(sentence, random)):
                yield changed
        retained = any(row[KIND] == Kind.PASSIVE and row[OBJECT] > 0 for row in sentence.labels)
        wanted = predicate and (retained or random.random() < 0.25)
        if predicate and wanted and (changed := graft(sentence, predicate)):
            yield changed
        predicate = sentence if len(sentence.words) < 16 and _main_verb(sentence, ACTIVE_KINDS) else predicate


def reduce_relative(sentence: Sentence, random: Random) -> Sentence | None:
    """The men who were arrested → the men arrested."""
    for verb in _verbs(sentence, Kind.PASSIVE):
        group = _auxiliaries(sentence, verb)
        if (
            group
            and sentence.words[group[0] - 1] in lists.RELATIVES
            and _subject(sentence, verb) < group[0] - 1
        ):
            return _without(_reduced(sentence, verb), {group[0] - 1, *group})
    return None


def headline(sentence: Sentence, random: Random) -> Sentence | None:
    """The man was fined in a court. → Man fined in court"""
    verb = _main_verb(sentence, (Kind.PASSIVE,) if random.random() < 0.7 else (Kind.PASSIVE, Kind.PLAIN))
    if verb is None or sentence.labels[_subject(sentence, verb)][TAG] == Tag.PRONOUN:
        return None
    short, dropped = _clause(sentence, verb), set()
    if len(short.words) > 20:
        return None
    if sentence.labels[verb][KIND] == Kind.PASSIVE:
        if not (dropped := set(_auxiliaries(short, verb))):
            return None
        short = _reduced(short, verb)
    if random.random() < 0.8:
        dropped |= {i for i, word in enumerate(short.words) if word.lower() in _ARTICLES}
    return _closed(_without(short, dropped), random)


def fragment(sentence: Sentence, random: Random) -> Sentence | None:
    """We fixed the roof. → Fixed the roof.   It was built in 1900. → Built in 1900."""
    verb = _main_verb(sentence, (Kind.PASSIVE, Kind.PLAIN))
    if verb is None or sentence.labels[verb][TAG] != Tag.PAST:
        return None
    if sentence.labels[verb][KIND] == Kind.PASSIVE:
        if sentence.labels[verb][OBJECT] or random.random() < 0.5:
            return None
        sentence = _reduced(sentence, verb)
    elif sentence.labels[verb][OBJECT] <= 0:
        return None
    short = _clause(sentence, verb)
    return _closed(_without(short, set(range(verb))), random) if len(short.words) > verb + 1 else None


def graft(passive: Sentence, other: Sentence) -> Sentence | None:
    """Staff were paid late. + Nobody complained. → Staff paid late complained."""
    verb, second = _main_verb(passive, (Kind.PASSIVE,)), _main_verb(other, ACTIVE_KINDS)
    if verb is None or second is None or not (group := _auxiliaries(passive, verb)):
        return None
    subject, replaced = _subject(passive, verb), _subject(other, second)
    first = _clause(_reduced(passive, verb), verb)
    later_verbs = any(row[KIND] > Kind.NO_VERB for row in first.labels[verb + 1 :])
    if passive.labels[subject][TAG] == Tag.PRONOUN or later_verbs or len(first.words) > verb + 10:
        return None
    both = _copy(first + other)
    replaced += len(first.words)
    for i, row in enumerate(both.labels):
        if row[SUBJECT] != UNKNOWN and i + row[SUBJECT] == replaced:
            row[SUBJECT] = subject - i
    return _without(both, {*group, *range(len(first.words), replaced + both.labels[replaced][END] + 1)})


def contract(sentence: Sentence, random: Random) -> Sentence | None:
    for i, word in enumerate(sentence.words[1:-1], 1):
        after_noun = sentence.labels[i - 1][TAG] <= (Tag.PRONOUN if word in ("is", "has") else -1)
        before_verb = sentence.labels[i + 1][TAG] == Tag.PAST or sentence.words[i + 1] == "been"
        if (
            word in _CONTRACTIONS
            and before_verb
            and (after_noun or sentence.labels[i - 1][TAG] == Tag.PRONOUN)
        ):
            changed = _copy(sentence)
            changed.words[i], changed.gaps[i] = _CONTRACTIONS[word], ""
            return changed
    return None


def get_passive(sentence: Sentence, random: Random) -> Sentence | None:
    for verb in _verbs(sentence, Kind.PASSIVE):
        if auxiliary := _GET.get(sentence.words[verb - 1]):
            changed = _copy(sentence)
            changed.words[verb - 1] = auxiliary
            return changed
    return None


def add_non_agent(sentence: Sentence, random: Random) -> Sentence | None:
    """It was paid (by Kim). → It was paid by Friday (by Kim)."""
    for verb in _verbs(sentence, Kind.PASSIVE, Kind.REDUCED):
        place, agent = verb + 1, sentence.labels[verb][BY]
        if agent > 0 and random.random() < 0.5:
            place = verb + agent + sentence.labels[verb + agent][END] + 1
        if place < len(sentence.words) and sentence.labels[place][TAG] in (Tag.PUNCTUATION, Tag.PREPOSITION):
            placed = sentence.words[verb] in _PLACED
            phrase = f"the {random.choice(_LANDMARKS)}" if placed else random.choice(_NON_AGENTS)
            return _inserted(sentence, place, f"by {phrase}")
    return None


def add_aside(sentence: Sentence, random: Random) -> Sentence | None:
    """It has failed. → It has, however, failed."""
    for verb in _verbs(sentence, Kind.PASSIVE, Kind.PERFECT):
        if sentence.labels[verb - 1][KIND] == Kind.AUXILIARY:
            return _inserted(sentence, verb, random.choice(_ASIDES))
    return None


def add_markup(sentence: Sentence, random: Random) -> Sentence | None:
    if len(sentence.words) > 25 or not (verbs := _verbs(sentence, Kind.PASSIVE, Kind.REDUCED, Kind.PLAIN)):
        return None
    verb, (opener, closer) = random.choice(verbs), random.choice(_STRESS)
    changed = _inserted(_inserted(sentence, verb + 1, closer), verb, opener)
    marks = len(opener.split())
    changed.gaps[verb + 1 : verb + 2 * marks + 1] = [""] * 2 * marks
    return changed


def drop_punctuation(sentence: Sentence, random: Random) -> Sentence | None:
    dropped = {i for i, word in enumerate(sentence.words) if word in ",.?!;:"}
    return _without(sentence, dropped) if 0 < len(dropped) < len(sentence.words) < 30 else None


def _verbs(sentence: Sentence, *kinds: int) -> list[int]:
    return [i for i, row in enumerate(sentence.labels) if row[KIND] in kinds and i]


def _subject(sentence: Sentence, verb: int) -> int:
    distance = sentence.labels[verb][SUBJECT]
    return verb if distance == UNKNOWN else verb + distance


def _main_verb(sentence: Sentence, kinds: tuple[int, ...]) -> int | None:
    """The first verb, if it is of these kinds and only its subject and auxiliaries precede it."""
    verb = next((i for i, row in enumerate(sentence.labels) if row[KIND] > Kind.AUXILIARY), None)
    if verb is None or sentence.labels[verb][KIND] not in kinds or (head := _subject(sentence, verb)) >= verb:
        return None
    start, end = sentence.labels[head][START:]
    between = sentence.labels[head + end + 1 : verb]
    simple = head + start == 0 and all(row[TAG] in (Tag.AUXILIARY, Tag.ADVERB, Tag.MODAL) for row in between)
    return verb if simple and sentence.labels[verb][TAG] != Tag.GERUND else None


def _auxiliaries(sentence: Sentence, verb: int) -> list[int]:
    """A finite group that can be left out: "was", "has been"."""
    group = []
    for i in reversed(range(1, verb)):
        if sentence.words[i] in _AUXILIARIES:
            group.insert(0, i)
        elif sentence.labels[i][TAG] != Tag.ADVERB:
            return group if sentence.labels[i][TAG] not in (Tag.MODAL, Tag.TO, Tag.AUXILIARY) else []
    return group


def _copy(sentence: Sentence) -> Sentence:
    return Sentence(sentence.words[:], sentence.gaps[:], [row[:] for row in sentence.labels])


def _reduced(sentence: Sentence, verb: int) -> Sentence:
    """The verb, and those that share its auxiliary, labelled as they are without it."""
    changed = _copy(sentence)
    for row in changed.labels[verb:]:
        if row[KIND] == Kind.AUXILIARY:
            break
        if row[KIND] == Kind.PASSIVE:
            row[KIND] = Kind.REDUCED
    return changed


def _without(sentence: Sentence, dropped: set[int]) -> Sentence:
    changed = sentence.select([i for i in range(len(sentence.words)) if i not in dropped])
    if 0 in dropped:
        changed.words[0] = changed.words[0][0].upper() + changed.words[0][1:]
        changed.gaps[0], changed.labels[0][BOUNDARY] = " ", Boundary.SENTENCE
    return changed


def _clause(sentence: Sentence, verb: int) -> Sentence:
    """Up to the first comma or stop after the verb."""
    after = range(verb + 1, len(sentence.words))
    return sentence.select(range(next((i for i in after if sentence.words[i] in ",.;:!?("), after.stop)))


def _closed(sentence: Sentence, random: Random) -> Sentence:
    """As a note with a full stop, as an item of a list, or bare."""
    if random.random() < 0.4:
        return _inserted(sentence, len(sentence.words), ".")
    return _inserted(sentence, 0, random.choice(_BULLETS)) if random.random() < 0.25 else sentence


def _inserted(sentence: Sentence, place: int, text: str) -> Sentence:
    """With words that are no verbs and fill no slot."""
    words, count = text.split(), len(sentence.words)
    gaps = ["" if word in ",.%)" else " " for word in words]
    labels = [[UNKNOWN, UNKNOWN, Boundary.NONE, Kind.NO_VERB, 0] + [UNKNOWN] * 7 for _ in words]
    both = sentence + Sentence(words, gaps, labels)
    return both.select([*range(place), *range(count, count + len(words)), *range(place, count)])


_LANDMARKS = sorted(lists.LANDMARKS)
_PLACED = frozenset(
    """abandoned built buried discovered dumped erected found hidden installed kept laid left located parked
    placed planted positioned seated seen situated spotted stationed stored""".split()  # noqa: SIM905
)
_REWRITES: tuple[tuple[Callable[[Sentence, Random], Sentence | None], float], ...] = (
    (reduce_relative, 0.7),
    (headline, 0.2),
    (fragment, 0.06),
    (contract, 0.06),
    (get_passive, 0.012),
    (add_non_agent, 0.025),
    (add_aside, 0.015),
    (add_markup, 0.01),
    (drop_punctuation, 0.01),
)
