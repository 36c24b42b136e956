"""Choosing the sentences that are worth a teacher's time."""

from spacy_reducedpassive.training.en.doubts import most_doubtful

PLAIN = "The children are playing in the garden."
# Each is a whole sentence if its verb is active, and a headline if it is passive.
AMBIGUOUS = ["Troops moved to the border.", "Factory closed after the storm.", "Parcel shipped on Monday."]


def pick(nlp, paragraphs, parsed=(), count=10):
    return most_doubtful(nlp.get_pipe("reduced_passive").analyser.parser, paragraphs, parsed, count)


def test_ambiguous_sentences_come_first_and_are_cut_out_of_their_paragraph(nlp):
    assert set(pick(nlp, [" ".join([PLAIN, *AMBIGUOUS])], count=3)) == set(AMBIGUOUS)


def test_what_the_teacher_has_seen_or_cannot_read_is_left_out(nlp):
    paragraphs = [*AMBIGUOUS, *AMBIGUOUS, PLAIN.upper(), "12 34 56 78 moved 90", "Too short"]
    assert sorted(pick(nlp, paragraphs, parsed=AMBIGUOUS[:1])) == sorted(AMBIGUOUS[1:])
