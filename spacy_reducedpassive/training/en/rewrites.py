"""Rewrites of labelled sentences into constructions and registers that the corpora hold too few of.

Each takes a sentence and returns another, or None if it does not apply.
"""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from ...corpora import word_lists as lists
from ...en.labels import Boundary, Kind, Tag
from ...en.places import LANDMARKS
from ...en.sentence import (
    BOUNDARY,
    BY,
    END,
    KIND,
    NEGATED,
    OBJECT,
    TAG,
    UNKNOWN,
    Sentence,
)
from .edits import (
    ARTICLES,
    articles_of,
    auxiliaries,
    closed,
    copied,
    first_clause,
    inserted,
    main_verb,
    reduced,
    subject_of,
    verbs_of,
    without,
)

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
    "Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday|noon|midnight|January|April|June|October|"
    "1950|2030|next week|the deadline|the weekend|the end of the year|then|tomorrow|5 pm|mistake|"
    "accident|chance|hand|default|email|post|phone|design|10 %|3 percent|half|a third|a wide margin|"
    "a large majority|two weeks|$ 200"
).split("|")
_ASIDES = (
    ", however ,|, in most cases ,|, for better or worse ,|, after much debate ,|, as a rule ,|"
    ", in spite of repeated warnings from its staff ,|, with or without notice ,|"
    ", to the surprise of many ,|, under these terms and at no extra cost ,|, at least in part ,|"
    "( at last )|this year|yesterday|last month|on several occasions|in recent years|for the first time|"
    "at that point"
).split("|")
_STRESS = (('"', '"'), ("“", "”"), ("'", "'"), ("*", "*"), ("* *", "* *"), ("_", "_"), ("`", "`"))


def rewrite(sentences: Iterable[Sentence], random: Random) -> Iterator[Sentence]:
    """New sentences made from these."""
    for sentence in sentences:
        for change, rate in _REWRITES:
            if random.random() < rate and (changed := change(sentence, random)):
                yield changed


def reduce_relative(sentence: Sentence, random: Random) -> Sentence | None:
    """The men who were arrested → the men arrested."""
    for verb in verbs_of(sentence, Kind.PASSIVE):
        group = auxiliaries(sentence, verb)
        if (
            group
            and sentence.words[group[0] - 1] in lists.RELATIVES
            and subject_of(sentence, verb) < group[0] - 1
        ):
            return without(reduced(sentence, verb), {group[0] - 1, *group})
    return None


def headline(sentence: Sentence, random: Random) -> Sentence | None:
    """The man was fined in a court. → Man fined in court"""
    verb = main_verb(sentence, (Kind.PASSIVE,) if random.random() < 0.7 else (Kind.PASSIVE, Kind.PLAIN))
    if verb is None or sentence.labels[subject_of(sentence, verb)][TAG] == Tag.PRONOUN:
        return None
    short, dropped = first_clause(sentence, verb), set()
    if len(short.words) > 20:
        return None
    if sentence.labels[verb][KIND] == Kind.PASSIVE:
        if not (dropped := set(auxiliaries(short, verb))):
            return None
        short = reduced(short, verb)
    if random.random() < 0.8:
        dropped |= articles_of(short)
    return closed(without(short, dropped), random)


def active_headline(sentence: Sentence, random: Random) -> Sentence | None:
    """The court banned the film. → Court banned film. Without articles, it looks like one noun phrase."""
    verb = main_verb(sentence, (Kind.PLAIN,))
    if verb is None or sentence.labels[verb][TAG] != Tag.PAST or sentence.labels[verb][OBJECT] <= 0:
        return None
    head = verb + sentence.labels[verb][OBJECT]
    if Tag.PRONOUN in (sentence.labels[head][TAG], sentence.labels[subject_of(sentence, verb)][TAG]):
        return None
    if (end := head + sentence.labels[head][END]) not in range(head, 12):
        return None
    short = sentence.select(range(end + 1))
    short = without(short, articles_of(short))
    if random.random() < 0.3:
        short.words = [word[0].upper() + word[1:] for word in short.words]
    return closed(short, random)


def fragment(sentence: Sentence, random: Random) -> Sentence | None:
    """We fixed the roof. → Fixed the roof.   It was built in 1900. → Built in 1900."""
    verb = main_verb(sentence, (Kind.PASSIVE, Kind.PLAIN))
    if verb is None or sentence.labels[verb][TAG] != Tag.PAST:
        return None
    if sentence.labels[verb][KIND] == Kind.PASSIVE:
        if sentence.labels[verb][OBJECT] or random.random() < (0.5 if sentence.labels[verb][BY] else 0.85):
            return None
        sentence = reduced(sentence, verb)
    elif sentence.labels[verb][OBJECT] <= 0 and sentence.words[0] not in ("I", "We"):
        return None
    short = first_clause(sentence, verb)
    return closed(without(short, set(range(verb))), random) if len(short.words) > verb + 1 else None


def question(sentence: Sentence, random: Random) -> Sentence | None:
    """The men were paid. → Were the men paid?   → Why were the men not paid?"""
    verb = main_verb(sentence, (Kind.PASSIVE, Kind.PERFECT))
    if verb is None or not (group := auxiliaries(sentence, verb)):
        return None
    short = copied(first_clause(sentence, verb))
    if short.labels[0][TAG] != Tag.NAME and short.words[0] != "I":
        short.words[0] = short.words[0].lower()
    if random.random() < 0.15:
        short.labels[verb][NEGATED] = 1
        short = inserted(short, group[0] + 1, "not")
    short = short.select([group[0], *(i for i in range(len(short.words)) if i != group[0])])
    if random.random() < 0.5:
        short = inserted(short, 0, random.choice(("why", "when", "how", "where", "how often")))
    short.words[0] = short.words[0].title()
    for i, row in enumerate(short.labels):
        row[BOUNDARY] = UNKNOWN if i else Boundary.SENTENCE
    return inserted(short, len(short.words), "?")


def contract(sentence: Sentence, random: Random) -> Sentence | None:
    for i, word in enumerate(sentence.words[1:-1], 1):
        after_noun = word in ("is", "has") and sentence.labels[i - 1][TAG] in (Tag.NOUN, Tag.NAME)
        following = i + 1 + (sentence.labels[i + 1][TAG] == Tag.ADVERB and i + 2 < len(sentence.words))
        before_verb = sentence.labels[following][TAG] == Tag.PAST or sentence.words[following] == "been"
        if (
            word in _CONTRACTIONS
            and before_verb
            and (after_noun or sentence.labels[i - 1][TAG] == Tag.PRONOUN)
        ):
            changed = copied(sentence)
            changed.words[i], changed.gaps[i] = _CONTRACTIONS[word], ""
            return changed if after_noun or random.random() < 0.8 else _without_apostrophe(changed, i)
    return None


def _without_apostrophe(sentence: Sentence, i: int) -> Sentence:
    """In spaCy's tokens, "theyre" is two words and "its" is one."""
    sentence.words[i] = sentence.words[i][1:]
    if sentence.words[i] != "s" or sentence.words[i - 1].lower() in ("he", "she", "that", "who"):
        return sentence
    sentence.words[i - 1] += "s"
    return without(sentence, {i})


def get_passive(sentence: Sentence, random: Random) -> Sentence | None:
    for verb in verbs_of(sentence, Kind.PASSIVE):
        if auxiliary := _GET.get(sentence.words[verb - 1]):
            changed = copied(sentence)
            changed.words[verb - 1] = auxiliary
            return changed
    return None


def add_non_agent(sentence: Sentence, random: Random) -> Sentence | None:
    """It was paid (by Kim). → It was paid by Friday (by Kim)."""
    for verb in verbs_of(sentence, Kind.PASSIVE, Kind.REDUCED):
        place, agent = verb + 1, sentence.labels[verb][BY]
        if agent > 0 and random.random() < 0.5:
            place = verb + agent + sentence.labels[verb + agent][END] + 1
        if verb < place < len(sentence.words) and sentence.labels[place][TAG] in _AFTER_A_PHRASE:
            placed = sentence.words[verb] in _PLACED and not agent
            if sentence.words[place] == "of" or (not placed and random.random() > 0.08):
                return None
            phrase = f"the {random.choice(_LANDMARKS)}" if placed else random.choice(_NON_AGENTS)
            return inserted(sentence, place, f"by {phrase}")
    return None


def delay_agent(sentence: Sentence, random: Random) -> Sentence | None:
    """It was hit by a car. → It was hit on several occasions by a car."""
    for verb in verbs_of(sentence, Kind.PASSIVE, Kind.REDUCED):
        if sentence.labels[verb][BY] > 0 and sentence.words[verb + 1] == "by":
            return inserted(sentence, verb + 1, random.choice(_ASIDES))
    return None


def swap_agent(sentence: Sentence, random: Random) -> Sentence | None:
    """It was hit by a car. → It was hit by an accident. The nouns of `add_non_agent` can be agents too."""
    for verb in verbs_of(sentence, Kind.PASSIVE, Kind.REDUCED):
        head = verb + sentence.labels[verb][BY]
        if head > verb and sentence.words[verb] not in _PLACED and sentence.words[head - 1] in ARTICLES:
            changed, noun = copied(sentence), random.choice(random.choice((_LANDMARKS, _LOOK_ALIKES)))
            changed.words[head - 1 : head + 1] = (
                random.choice(("the", "an" if noun[0] in "aeiou" else "a")),
                noun,
            )
            return changed
    return None


def add_aside(sentence: Sentence, random: Random) -> Sentence | None:
    """It has failed. → It has, however, failed."""
    for verb in verbs_of(sentence, Kind.PASSIVE, Kind.PERFECT):
        if sentence.labels[verb - 1][KIND] == Kind.AUXILIARY:
            return inserted(sentence, verb, random.choice(_ASIDES))
    return None


def add_markup(sentence: Sentence, random: Random) -> Sentence | None:
    if len(sentence.words) > 25 or not (verbs := verbs_of(sentence, Kind.PASSIVE, Kind.REDUCED, Kind.PLAIN)):
        return None
    verb, (opener, closer) = random.choice(verbs), random.choice(_STRESS)
    changed = inserted(inserted(sentence, verb + 1, closer), verb, opener)
    marks = len(opener.split())
    changed.gaps[verb + 1 : verb + 2 * marks + 1] = [""] * 2 * marks
    return changed


def drop_punctuation(sentence: Sentence, random: Random) -> Sentence | None:
    dropped = {i for i, word in enumerate(sentence.words) if word in ",.?!;:"}
    return without(sentence, dropped) if 0 < len(dropped) < len(sentence.words) < 30 else None


_AFTER_A_PHRASE = (Tag.PUNCTUATION, Tag.PREPOSITION)
_LOOK_ALIKES = "accident bank church coincidence design email force hand mistake phone post".split()
_LANDMARKS = sorted(LANDMARKS)
_PLACED = frozenset(
    """abandoned built buried discovered dumped erected found hidden installed kept laid left located parked
    placed planted positioned seated seen situated spotted stationed stored""".split()
)
_REWRITES: tuple[tuple[Callable[[Sentence, Random], Sentence | None], float], ...] = (
    (reduce_relative, 0.7),
    (headline, 0.2),
    (active_headline, 0.4),
    (fragment, 0.12),
    (question, 0.04),
    (contract, 0.15),
    (get_passive, 0.012),
    (add_non_agent, 0.2),
    (delay_agent, 0.03),
    (swap_agent, 0.3),
    (add_aside, 0.015),
    (add_markup, 0.01),
    (drop_punctuation, 0.01),
)
