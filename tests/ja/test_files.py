"""A model, frames or counts that pass their checksum and are wrong give a clear error, or sound answers."""

import tracemalloc
import zlib
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import spacy

from spacy_reducedpassive import FormatError
from spacy_reducedpassive.frames import VOICES
from spacy_reducedpassive.ja.alternation import Alternator
from spacy_reducedpassive.ja.analyser import MODEL, JapaneseAnalyser
from spacy_reducedpassive.ja.building import build_frames
from spacy_reducedpassive.ja.case_frames import FRAMES, CaseFrames
from spacy_reducedpassive.ja.cases import CASES, NIL
from spacy_reducedpassive.ja.counting import COUNTS, CaseCounts
from spacy_reducedpassive.ja.dependencies import Attacher
from spacy_reducedpassive.ja.features import Asked, argument_rows, reading_rows
from spacy_reducedpassive.ja.kernel import quickened
from spacy_reducedpassive.ja.listing import frame_lines
from spacy_reducedpassive.ja.morphemes import read_morphemes
from spacy_reducedpassive.ja.noun_habits import NounHabits
from spacy_reducedpassive.ja.packing import pack_integers, unpack_integers
from spacy_reducedpassive.ja.scenes import scenes_of
from spacy_reducedpassive.ja.surface import Surface
from spacy_reducedpassive.ja.vectors import Vectors
from spacy_reducedpassive.learners import Learner, fit

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

TEXT = "女が男に海に突き落とされた。兵士は少年を走らせた。頭を殴られた友人が彼に本を渡した。"
ODD = [
    None,
    True,
    -1,
    2**62,
    1e300,
    float("nan"),
    "",
    "<f8",
    "<u8",
    b"",
    [],
    {},
    {"ga": "wo"},
    np.zeros((2, 2)),
]


def places(value, path=()):
    """The path to each part of a payload. Lists count as one part."""
    for key, part in value.items():
        yield (*path, key)
        if isinstance(part, dict):
            yield from places(part, (*path, key))


def spliced(data, random):
    at = random.randrange(len(data)) & ~1
    inserted = random.choice([b"", b"\n", b"\t\t", b"\xff\x7b", b"\xff\xff", data[:64]])
    return data[:at] + inserted + data[at + random.choice([0, 2, 64, len(data)]) :]


def harmed(value, random):
    """Mostly a change that leaves the part readable, since those reach the deeper checks."""
    if random.random() < 0.25:
        return random.choice(ODD)
    if isinstance(value, dict) and value.keys() == {"type", "data"}:
        numbers = unpack_integers(value, -1, most=2**62).astype(np.int64)
        numbers[random.randrange(len(numbers))] = random.choice([0, 1, 9, 13, 255, 10**5, 2**40, 2**62])
        wide = {"type": "<u8", "data": zlib.compress(numbers)}
        return pack_integers(numbers) if random.random() < 0.7 else wide
    if isinstance(value, bytes) and value.startswith(b"\x78\x9c"):
        return zlib.compress(spliced(zlib.decompress(value), random), 1)
    if isinstance(value, bytes):
        return spliced(value, random)
    if isinstance(value, list | np.ndarray):
        return random.choice([value[1:], value[::-1], value[:1]])
    return random.choice(ODD)


def changed(payload, path, random):
    key, *rest = path
    return payload | {key: changed(payload[key], rest, random) if rest else harmed(payload[key], random)}


def fuzz(kind, read, data, use, trials):
    with kind.reading(data) as payload:
        paths = list(places(payload))
    random, refused = Random(0), 0
    for trial in range(trials):
        damaged = kind.dumps(changed(payload, paths[trial % len(paths)], random))
        try:
            loaded = read(damaged, "a.bin")
        except FormatError as error:
            assert str(error).startswith(f"a.bin is a damaged {kind.kind}: ")
            refused += 1
        else:
            use(loaded)
    assert trials / 2 < refused < trials


def check_answers(model):
    analysis = model.analyse_words(read_morphemes([TEXT]), 0.5)
    assert len(analysis.voices) == 4 and set(analysis.voices) <= set(VOICES)
    assert all(0 <= score <= 1 for score in analysis.scores)
    assert set(analysis.actives) <= {*CASES, NIL}


@pytest.fixture(scope="module")
def rows(analyser, toy_corpus):
    """Features for the classifiers of readings and of agents."""
    scenes = scenes_of(analyser.surface.parse(read_morphemes(toy_corpus[40:120:4])), analyser.knowledge)
    asked = [Asked(scene, 0, "wo") for scene in scenes]
    return reading_rows(scenes, analyser.knowledge), argument_rows(asked, analyser.knowledge)


@pytest.fixture(scope="module")
def small(analyser, counts, rows):
    """Like the bundled model, but quick to load."""
    full, words = analyser.surface.vectors, [*"男女海川池頭", "少年", "兵士", "友人"]
    kept = [0, *full.rows(words)]
    vectors = Vectors(
        {word: n for n, word in enumerate(words, 1)}, full.quantised[kept], full.clusters[kept] % 9
    )
    attacher = Attacher(vectors, analyser.surface.attacher.weights)
    learners = {
        "reading": fit("polynomial_svm", rows[0], ["active", "passive"] * 10),
        "passive_agent": fit("logistic", rows[1], ["ga", "same"] * 10),
    }
    surface = Surface(attacher, build_frames(counts, vectors), np.zeros_like(analyser.surface.links))
    return JapaneseAnalyser(surface, Alternator(analyser.alternator.preferences, learners))


def test_a_fuzzed_model(small):
    fuzz(MODEL, JapaneseAnalyser.from_bytes, small.to_bytes(), check_answers, 160)


def test_fuzzed_frames(small):
    def use(frames):
        assert all(list(frame_lines(verb, frames, small.alternator.preferences)) for verb in frames)
        if frames.habits.classes == small.surface.vectors.classes:
            check_answers(small.with_frames(frames))

    fuzz(FRAMES, CaseFrames.from_bytes, small.surface.frames.to_bytes(), use, 500)


def test_fuzzed_counts(small, counts):
    def use(loaded):
        frames = build_frames(loaded, small.surface.vectors)
        check_answers(small.with_frames(CaseFrames.from_bytes(frames.to_bytes())))

    fuzz(COUNTS, CaseCounts.from_bytes, counts.to_bytes(), use, 100)


def test_a_small_file_cannot_unpack_to_a_huge_one(frames):
    data = FRAMES.dumps(frames.to_dict() | {"nouns": zlib.compress(b"\n" * 20_000_000)})
    tracemalloc.start()
    with pytest.raises(FormatError, match="at most"):
        CaseFrames.from_bytes(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100 * len(data)


def test_frames_from_other_word_vectors_are_refused(frames, tmp_path):
    habits = NounHabits(list(frames.habits.row_of), frames.habits.quantised[1:])
    (tmp_path / "a.bin").write_bytes(replace(frames, habits=habits).to_bytes())
    with pytest.raises(FormatError, match=r"a\.bin .* word vectors"):
        spacy.blank("ja").add_pipe("reduced_passive").use_frames(tmp_path / "a.bin")


@pytest.mark.parametrize("data", [b"", MODEL.dumps({"surface": {"links": b"broken"}}), MODEL.dumps({})[:-1]])
def test_the_component_names_a_damaged_model(data):
    with pytest.raises(FormatError, match="damaged"):
        spacy.blank("ja").add_pipe("reduced_passive").from_bytes(data)


def test_a_quickened_svm_answers_and_is_stored_like_the_original(small, rows):
    original = small.alternator.learners["reading"]
    quick = quickened(original)
    assert quick.model is not original.model
    for learner in (quick, Learner.from_dict(quick.to_dict())):
        assert learner.scores([*rows[0], {}]) == pytest.approx(original.scores([*rows[0], {}]), abs=1e-4)
