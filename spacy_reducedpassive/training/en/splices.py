"""New sentences made of two clauses from different ones, where only the whole tells a verb's voice."""

from collections.abc import Callable, Iterator
from random import Random

from ...en.labels import ACTIVE_KINDS, Kind, Tag
from ...en.sentence import END, KIND, NEGATED, OBJECT, START, SUBJECT, TAG, UNKNOWN, Sentence
from .clauses import Clause, Pool
from .edits import articles_of, auxiliaries, closed, copied, inserted, mark_start, reduced, without

_Wanted = Callable[[Clause], object]
_GIVEN = """allocated assigned awarded denied fed given granted handed issued lent offered owed paid
    prescribed promised refused sent served shown sold taught""".split()


def splice(pool: Pool, random: Random) -> Iterator[Sentence]:
    for join, *wanted, rate in _SPLICES:
        firsts, seconds = (pool.draw(each, round(rate * len(pool.clauses)), random) for each in wanted)
        for first, second in zip(firsts, seconds, strict=False):
            if sentence := join(first, second, random):
                yield _finished(sentence, random)


def garden_path(passive: Clause, main: Clause, random: Random) -> Sentence | None:
    """Staff were paid late. + Firms face cuts. → Staff paid late face cuts."""
    if not passive.agrees_with(main):
        return None
    return _sharing_subject(_bare(passive), "", main)


def recipient(main: Clause, other: Clause, random: Random) -> Sentence | None:
    """Firms face cuts. + He took a loan. → Firms offered a loan face cuts.   → Firms offered a loan."""
    both = copied(main.sentence + other.sentence)
    count, participle = len(main.sentence.words), random.choice(_GIVEN)
    verb = count + other.verb
    row = both.labels[verb]
    head = verb + row[OBJECT]
    phrase = range(head + both.labels[head][START], head + both.labels[head][END] + 1)
    if phrase.stop > len(both.words) or both.labels[phrase.start][TAG] not in (Tag.DETERMINER, Tag.NUMBER):
        return None
    both.words[verb], row[SUBJECT], row[NEGATED] = participle, main.head - verb, 0
    if participle.endswith("ed") and random.random() < 0.3:
        return both.select([*range(main.split), verb, *phrase])
    row[KIND] = Kind.REDUCED
    return both.select([*range(main.split), verb, *phrase, *range(main.split, count)])


def fronted(passive: Clause, main: Clause, random: Random) -> Sentence | None:
    """Staff were paid late. + Firms face cuts. → Paid late, staff face cuts."""
    first = _bare(passive)
    if not passive.agrees_with(main) or len(first.sentence.words) <= first.verb + 1:
        return None
    both, end = _sharing_subject(first, ",", main), len(first.sentence.words) + 1
    return both.select([*range(first.split, end), *range(first.split), *range(end, len(both.words))])


def absolute(main: Clause, passive: Clause, random: Random) -> Sentence | None:
    """He left. + His work was done. → He left, his work done."""
    link = random.choice((",", ", with", "with"))
    return inserted(main.sentence, len(main.sentence.words), link) + _bare(passive).sentence


def two_passives(first: Clause, second: Clause, random: Random) -> Sentence | None:
    """It was cut. + Hay is dried. → It was cut, then dried."""
    link = random.choice(("and", "and", "or", "but", ", and", ", then", "and then"))
    return _sharing_subject(first, link, _bare(second, Kind.PASSIVE))


def two_verbs(first: Clause, second: Clause, random: Random) -> Sentence | None:
    """He was born. + She wrote books. → He was born and wrote books."""
    return _sharing_subject(first, random.choice(("and", "and", "and", "but", ", and", ", then")), second)


def achievements(first: Clause, second: Clause, random: Random) -> Sentence | None:
    """We led a team. + It cut waste. → Led a team and cut waste."""
    return without(_sharing_subject(first, random.choice(("and", "and", ",")), second), {*range(first.split)})


def note(first: Clause, second: Clause, random: Random) -> Sentence | None:
    """The old pipe was cut. + Hay is dried. → Pipe cut and dried."""
    bare = _bare(first)
    both = _sharing_subject(bare, "and", _bare(second)) if random.random() < 0.35 else bare.sentence
    dropped = {*range(bare.head)} if both.labels[bare.head][TAG] == Tag.NOUN else set()
    if len(both.words) > bare.verb + 2 and random.random() < 0.3:
        kept = (i for i in range(bare.verb + 1, len(both.words)) if both.labels[i][KIND] == Kind.REDUCED)
        dropped |= {*range(bare.verb + 1, next(kept, 0) - 1)}
    return without(both, dropped | articles_of(both))


def long_subject(main: Clause, other: Clause, random: Random) -> Sentence | None:
    """The noise faded. + The hall was lit. → The noise in the hall faded. This weighs against the others."""
    preposition = random.choice(("in", "on", "at", "from", "near", "behind"))
    count, phrase = len(main.sentence.words), other.sentence.select(range(other.split))
    both = inserted(main.sentence, count, preposition) + phrase
    return both.select([*range(main.split), *range(count, len(both.words)), *range(main.split, count)])


def free_relative(main: Clause, other: Clause, random: Random) -> Sentence | None:
    """The noise faded. + The hall was lit. → Whatever the hall was faded."""
    count, phrase = len(other.sentence.words), [*range(other.split + 1)]
    both = (other.sentence + main.sentence).select(
        [*phrase, *range(count + main.split, count + len(main.sentence.words))]
    )
    both.labels[len(phrase) + main.verb - main.split][SUBJECT] = UNKNOWN
    return inserted(both, 0, random.choice(("whatever", "whoever")))


def _bare(passive: Clause, kind: Kind = Kind.REDUCED) -> Clause:
    """Without its finite auxiliaries. One that keeps "being" is still an ordinary passive."""
    sentence, dropped = passive.sentence, _droppable(passive)
    if kind == Kind.REDUCED and not _is_progressive(passive):
        sentence = reduced(sentence, passive.verb)
    return Clause(without(sentence, {*dropped}), passive.head, passive.split, passive.verb - len(dropped))


def _is_progressive(passive: Clause) -> bool:
    return passive.sentence.words[passive.verb - 1] == "being"


def _droppable(passive: Clause) -> list[int]:
    return auxiliaries(passive.sentence, passive.verb - _is_progressive(passive))


def _sharing_subject(first: Clause, link: str, second: Clause) -> Sentence:
    start = inserted(first.sentence, len(first.sentence.words), link)
    both, replaced = copied(start + second.sentence), len(start.words)
    for i, row in enumerate(both.labels):
        if row[SUBJECT] != UNKNOWN and i + row[SUBJECT] == replaced + second.head:
            row[SUBJECT] = first.head - i
    return without(both, {*range(replaced, replaced + second.split)})


def _finished(sentence: Sentence, random: Random) -> Sentence:
    changed = without(sentence, articles_of(sentence) if random.random() < 0.1 else set())
    mark_start(changed)
    return closed(changed, random) if random.random() < 0.25 else inserted(changed, len(changed.words), ".")


def _any(clause: Clause) -> bool:
    return True


def _active(clause: Clause) -> bool:
    return clause.row[KIND] in ACTIVE_KINDS


def _passive(clause: Clause) -> bool:
    return clause.row[KIND] == Kind.PASSIVE and bool(_droppable(clause))


def _reducible(clause: Clause) -> bool:
    return _passive(clause) and clause.has_noun()


def _plainly_passive(clause: Clause) -> bool:
    return _passive(clause) and not _is_progressive(clause) and not clause.row[OBJECT]


def _noteworthy(clause: Clause) -> bool:
    return _plainly_passive(clause) and clause.has_noun()


def _keeps_object(clause: Clause) -> bool:
    return _reducible(clause) and clause.row[OBJECT] > 0


def _past_with_noun(clause: Clause) -> bool:
    return clause.is_simple_past() and clause.has_noun()


def _past_without_object(clause: Clause) -> bool:
    return (
        clause.is_simple_past() and clause.row[OBJECT] == 0 and len(clause.sentence.words) > clause.verb + 1
    )


def _the_noun_was(clause: Clause) -> bool:
    """With no article, "whatever blood was spilled" would be a passive."""
    return clause.sentence.words[0] == "the" and clause.sentence.words[clause.split] == "was"


def _past_with_object(clause: Clause) -> bool:
    return clause.is_simple_past() and clause.row[OBJECT] > 0


# How to join, what to draw first and second, and how many to make for each clause of the pool.
_SPLICES: tuple[tuple[Callable[[Clause, Clause, Random], Sentence | None], _Wanted, _Wanted, float], ...] = (
    (garden_path, _reducible, _active, 0.5),
    (garden_path, _reducible, _any, 0.08),
    (garden_path, _keeps_object, _any, 0.01),
    (recipient, Clause.has_noun, _past_with_object, 0.12),
    (fronted, _plainly_passive, _active, 0.03),
    (absolute, Clause.is_simple_past, _noteworthy, 0.04),
    (two_passives, _passive, _plainly_passive, 0.08),
    (two_verbs, _passive, _past_with_object, 0.03),
    (two_verbs, Clause.is_simple_past, Clause.is_simple_past, 0.1),
    (achievements, _past_with_object, _past_with_object, 0.08),
    (note, _noteworthy, _plainly_passive, 0.07),
    (free_relative, _past_without_object, _the_noun_was, 0.015),
    (long_subject, _past_with_noun, Clause.has_noun, 0.16),
    (long_subject, Clause.has_noun, Clause.has_noun, 0.08),
)
