"""What holds for any text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_reducedpassive.en.words import LONGEST_STRETCH, Words

PIECES = (
    *"The the a dog men report was were has by to and who washed taken sent saw gives not Mr. 12".split(),
    *('"', ",", ".", "?", "(", "\n", "\n\n", "\t", " ", "’s", "é", "猫", "🙂", "\u200b", "x" * 80),
)
texts = st.lists(st.sampled_from(PIECES), max_size=40).map(" ".join) | st.text(max_size=40)
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def answers(doc):
    return [{**frame.to_dict(), "score": pytest.approx(frame.score, abs=0.002)} for frame in doc._.frames]


@quick
@given(texts)
def test_frames_are_well_formed(nlp, text):
    doc = nlp(text)
    assert [frame.verb for frame in doc._.frames] == [token for token in doc if token._.voice]
    for frame in doc._.frames:
        assert 0 < frame.score <= 1
        assert not frame.verb.is_space
        for field in ("role", "head", "surface"):
            assert len({getattr(argument, field) for argument in frame.arguments}) == len(frame.arguments)
        for argument in frame.arguments:
            assert argument.head in list(argument.span)
            assert frame.verb not in list(argument.span)


@quick
@given(st.lists(texts, max_size=6))
def test_answers_do_not_depend_on_the_batch(nlp, batch):
    together = [[frame.to_dict() for frame in doc._.frames] for doc in nlp.pipe(batch)]
    assert together == [answers(nlp(text)) for text in batch]


@quick
@given(st.lists(texts, max_size=4), st.integers(1, 30))
def test_words_cover_the_text_in_bounded_stretches(nlp, batch, repeats):
    docs = [nlp.make_doc(text * repeats) for text in batch]
    words = Words(docs, nlp.get_pipe("reduced_passive").analyser.parser.lexicon)
    assert words.table.texts() == [doc.text for doc in docs]
    expected = [(n, t.i, t.idx, len(t)) for n, doc in enumerate(docs) for t in doc if not t.is_space]
    assert list(zip(words.doc, words.token, words.offset, words.length, strict=True)) == expected
    for start, end in zip(words.stretches[:-1], words.stretches[1:], strict=True):
        assert 0 < end - start <= LONGEST_STRETCH
        assert words.doc[start] == words.doc[end - 1]


@pytest.mark.parametrize("text", ["", " ", "\n\n\t", "...", "12 34", "🙂🙂", "\0", "-" * 5000])
def test_odd_text_has_no_verbs(nlp, text):
    assert nlp(text)._.frames == []


@pytest.mark.parametrize("stop", [".", ""])
def test_a_long_doc_is_read_to_its_end(nlp, stop):
    words = f"The letter was written by the clerk {stop}".split() * 2000
    doc = nlp(Doc(nlp.vocab, words=words))
    assert sum(frame.voice == "passive" for frame in doc._.frames) > 0.95 * 2000
