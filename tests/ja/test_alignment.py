"""The paper's measures and algorithms, on its own worked figures and on a toy corpus."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_reducedpassive.errors import FormatError, InputError
from spacy_reducedpassive.ja.alignment import (
    Preferences,
    aligned_cases,
    candidates,
    distribution_similarity,
)
from spacy_reducedpassive.ja.building import build_frames
from spacy_reducedpassive.ja.case_frames import CaseFrames
from spacy_reducedpassive.ja.cases import NIL
from spacy_reducedpassive.ja.counting import CaseCounts, count_cases
from spacy_reducedpassive.ja.similarity import NounSimilarity
from spacy_reducedpassive.training.ja.tuning import hill_climb

# Table 4: 選ばれる-1 and 選ぶ-13.
SELECTED = {"ga": 17722, "ni": 122273, "wo": 96}
SELECT = {"ga": 382, "wo": 33338, "ni": 800}


@pytest.mark.parametrize(("ga_to", "to_ga", "expected"), [("wo", NIL, 0.167), ("ni", "ni", 0.016)])
def test_the_worked_case_distribution_similarities(ga_to, to_ga, expected):
    pairs = aligned_cases(ga_to, to_ga, SELECTED)
    assert distribution_similarity(pairs, SELECTED, SELECT) == pytest.approx(expected, abs=0.0005)


def test_case_distribution_overrules_a_misleading_semantic_similarity():
    def alike(case, _, active):
        return {("ga", "ni"): 0.7, ("ni", "ni"): 0.55}.get((case, active), 0.5)

    found = list(candidates("passive", SELECTED, [SELECT], alike))
    semantic_only, both = Preferences(alpha=0).best(found), Preferences().best(found)
    assert (semantic_only.ga_to, semantic_only.to_ga) == ("ni", "ni")
    assert (both.ga_to, both.to_ga) == ("wo", NIL)
    assert Preferences({"ga>wo": 0.01}).best(found).ga_to != "wo"


TOTALS = st.dictionaries(
    st.sampled_from(["ga", "wo", "ni", "niyotte", "kara", "de"]), st.integers(1, 99), min_size=1
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.sampled_from(["passive", "causative"]), TOTALS, TOTALS)
def test_alignments_are_one_to_one_and_keep_the_constraints(voice, source, active):
    for found in candidates(voice, source, [active | {"no": 5}], lambda *_: 0.5):
        targets = [target for _, target in aligned_cases(found.ga_to, found.to_ga, source)]
        assert len(targets) == len(set(targets))
        assert 0 <= found.distribution <= 1 + 1e-9
        if voice == "causative":
            assert found.ga_to in (NIL, "ni") and found.to_ga in ("wo", "ni")
        else:
            assert found.ga_to != NIL or found.to_ga == "ni"
            assert found.ga_to != "no" or "wo" in source


def test_lin_similarity_and_slot_similarity_by_hand(analyser):
    rows = [("犬", "吠える", 1), ("犬", "走る", 1), ("狼", "吠える", 1), ("狼", "襲う", 1), ("本", "読む", 4)]
    similarity = NounSimilarity(rows, analyser.surface.vectors)
    # Each animal has log 2 of information in the shared context, and log 4 in its own.
    assert similarity.lin(["犬"], ["狼", "本", "犬"])[0] == pytest.approx([1 / 3, 0, 1])
    [[wolf]] = similarity.between(["犬"], ["狼"])
    [[slots]] = similarity.of_slots([{"犬": 1}], [{"犬": 3, "狼": 1}])
    assert slots == pytest.approx((1 + (3 + wolf) / 4) / 2)


def test_hill_climbing_reaches_a_peak_in_steps_of_a_tenth():
    assert hill_climb(lambda x: -abs(x[0] - 1.3) - abs(x[1] - 0.3) - abs(x[2] + 1), 3) == [1.3, 0.3, 0.0]


def test_senses_are_clustered_and_aligned_as_in_figure_1(frames):
    patterns = {}
    for frame in frames["突き落とす"]["passive"]:
        best = Preferences().best(frame.alignments)
        patterns["海" in frame.slots["ni"].nouns] = best.ga_to, best.to_ga
    assert patterns == {True: ("wo", NIL), False: ("wo", "ni")}


@pytest.mark.parametrize(
    ("verb", "voice", "pattern"), [("殴る", "passive", ("no", "ni")), ("走る", "causative", (NIL, "wo"))]
)
def test_possessor_passives_and_causatives_are_aligned(frames, verb, voice, pattern):
    best = Preferences().best(frames[verb][voice][0].alignments)
    assert (best.ga_to, best.to_ga) == pattern


@settings(derandomize=True, deadline=None, max_examples=5)
@given(st.integers(0, 200))
def test_counts_of_parts_add_up_to_the_whole(analyser, toy_corpus, counts, cut):
    merged = CaseCounts()
    for part in (toy_corpus[cut:], toy_corpus[:cut]):
        merged.add(CaseCounts.from_bytes(count_cases(analyser.surface.attacher, part).to_bytes()))
    assert merged == counts


def test_counts_keep_the_commonest_entries_within_their_limit():
    total = CaseCounts()
    for number in range(50):
        total.add(CaseCounts(Counter({"common": 2, f"rare {number}": 1})), most_entries=8)
        assert len(total.entries) <= 8
    assert total.entries["common"] == 100


def test_frames_survive_their_file_and_damage_is_named(frames):
    data = frames.to_bytes()
    restored = CaseFrames.from_bytes(data)
    assert dict(restored) == dict(frames)
    assert np.array_equal(restored.totals, frames.totals)
    with pytest.raises(FormatError, match="damaged"):
        CaseFrames.from_bytes(data[:-9])


def test_text_without_verbs_gives_a_clear_error(analyser):
    with pytest.raises(InputError, match="no Japanese verb"):
        build_frames(count_cases(analyser.surface.attacher, ["Only English."]), analyser.surface.vectors)


def test_text_with_only_rare_verbs_gives_empty_frames_that_still_work(japanese, analyser):
    counts = count_cases(analyser.surface.attacher, ["酒を飲まされた。"])
    frames = CaseFrames.from_bytes(build_frames(counts, analyser.surface.vectors).to_bytes())
    [entries] = analyser.with_frames(frames).analyse([japanese.make_doc("犯人が警察に逮捕された。")], 0.01)
    assert (len(frames), [record[1] for record in entries.values()]) == (0, ["passive"])
