import pytest
import spacy

from spacy_reducedpassive.ja.building import build_frames
from spacy_reducedpassive.ja.counting import count_cases


@pytest.fixture(scope="session")
def japanese():
    nlp = spacy.blank("ja")
    nlp.add_pipe("reduced_passive")
    return nlp


@pytest.fixture(scope="session")
def analyser(japanese):
    return japanese.get_pipe("reduced_passive").analyser


@pytest.fixture(scope="session")
def toy_corpus():
    """突き落とす in both voices: people push and are pushed, and waters are where they land."""
    people, waters = ["男", "女", "少年", "兵士", "友人"], ["海", "川", "池"]
    pairs = [(a, b) for a in people for b in people if a != b]
    return [
        *(f"{a}が{b}を突き落とした。" for a, b in pairs),
        *(f"{a}が{b}を{water}に突き落とした。" for (a, b), water in zip(pairs, waters * 7, strict=False)),
        *(f"{b}が{a}に突き落とされた。" for a, b in pairs * 2),
        *(f"{b}が{water}に突き落とされた。" for b in people for water in waters * 3),
        *(f"{a}が{b}の頭を殴った。" for a, b in pairs),
        *(f"{b}が{a}に頭を殴られた。" for a, b in pairs),
        *(f"{a}が走った。" for a in people),
        *(f"{a}が{b}を走らせた。" for a, b in pairs),
    ]


@pytest.fixture(scope="session")
def counts(analyser, toy_corpus):
    return count_cases(analyser.surface.attacher, toy_corpus)


@pytest.fixture(scope="session")
def frames(analyser, counts):
    return build_frames(counts, analyser.surface.vectors)
