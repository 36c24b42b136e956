"""What the classifiers see of a passive or causative clause. The numbers are computed for many at once."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .case_frames import FRAME_VOICES
from .cases import CODE
from .knowledge import Knowledge, Slots
from .scenes import Scene
from .vectors import unit_rows

Row = dict[str, Any]
# The numeric features. A stored classifier must agree with these.
WIDTHS = {"verb numbers": 71, "noun numbers": 138, "ga numbers": 15, "wo numbers": 15, "ni numbers": 15}
_VERB_WIDTH = 32
# Words near a verb that make an honorific れる likelier, and how near, in words.
_RESPECTFUL = set("様 さん 氏 方 君 皆 貴方 客 先生 陛下 殿下 御 下さる 頂く 致す 申す 御座る".split())
_REACH = 40
_GA, _WO, _NI, _NO, _DE = (CODE[case] for case in ("ga", "wo", "ni", "no", "de"))


class Asked(NamedTuple):
    """An argument of a scene, with Model 2's answer for it."""

    scene: Scene
    place: int
    aligned: str


def reading_rows(scenes: Sequence[Scene], knowledge: Knowledge) -> list[Row]:
    """Is this れる a passive, or potential, honorific or spontaneous?"""
    rows = _verb_rows(scenes, knowledge)
    for scene, row in zip(scenes, rows, strict=True):
        row |= _context(scene)
        row["verb numbers"] *= 2  # to hold their own among so many words
    filled = [
        (row, scene, argument)
        for row, scene in zip(rows, scenes, strict=True)
        for argument in scene.arguments
        if argument.case in ("ga", "wo", "ni")
    ]
    meanings, habits = knowledge.describe([argument.noun for _, _, argument in filled])
    verbs = np.array([scene.verb for _, scene, _ in filled], np.intp)
    # The active ga and wo, and the passive wo.
    slots = Slots(verbs[:, None], np.array([0, 0, 1]), np.array([_GA, _WO, _WO]))
    doer, theme, kept = 2 * np.einsum("asw,aw->sa", knowledge.typical(slots), meanings)
    numbers = 2 * np.column_stack([habits, doer, theme, doer - theme, kept])
    for (row, scene, argument), own in zip(filled, numbers, strict=True):
        row[f"{argument.case} numbers"] = own
        if argument.case == "ga":
            row["subject"] = argument.noun
            row["subject tag"] = scene.parse.chunks.heads[argument.chunk].tag
            row["subject and object"] = "wo" in scene.cases
    return rows


def argument_rows(asked: Sequence[Asked], knowledge: Knowledge) -> list[Row]:
    """Which active case has this argument?"""
    if not asked:
        return []
    rows = _verb_rows([scene for scene, _, _ in asked], knowledge)
    for (scene, place, aligned), row, numbers in zip(asked, rows, _fit(asked, knowledge), strict=True):
        argument, chunks = scene.arguments[place], scene.parse.chunks
        row |= {
            "noun numbers": numbers,
            "surface": argument.surface,
            "case": argument.case,
            "aligned": f"{argument.case}>{aligned}",
            "verb and case": f"{scene.predicate.key} {argument.case}",
            "noun": argument.noun,
            "noun class": str(chunks["group"][argument.chunk]),
            "noun tag": chunks.heads[argument.chunk].tag,
            "topical": bool(chunks["topical"][argument.chunk]),
            "comma": bool(chunks["comma"][argument.chunk]),
            "adjacent": argument.chunk + 1 == scene.chunk,
            "twin before": argument.case in scene.cases[:place],
            "twin after": argument.case in scene.cases[place + 1 :],
            "stative": "居る" in scene.predicate.auxiliaries,
        }
    return rows


def _verb_rows(scenes: Sequence[Scene], knowledge: Knowledge) -> list[Row]:
    """The verb, how it is used in the corpus, and the cases that it has here."""
    vectors = knowledge.vectors
    words = [scene.parse.chunks.heads[scene.chunk].norm for scene in scenes]
    whole = vectors.rows([scene.predicate.key.removesuffix("する") for scene in scenes])
    rows = np.where(whole, whole, vectors.rows(words))
    groups = vectors.clusters[rows, 1].tolist()
    totals = knowledge.frames.totals[[scene.verb for scene in scenes]]
    voices = totals.sum(axis=2)
    numbers = np.hstack(
        [
            *np.sqrt(totals / (voices[..., None] + 2)).transpose(1, 0, 2),
            np.sqrt(voices / (voices.sum(axis=1, keepdims=True) + 2)),
            np.minimum(np.log1p(voices) / 6, 1),
            vectors.table[rows, :_VERB_WIDTH],
        ]
    )
    return [
        {
            "verb numbers": own,
            "verb": scene.predicate.key,
            "verb word": word,
            "verb class": str(group),
            "suru": scene.predicate.key.endswith("する"),
            **{f"has {case}": True for case in scene.cases},
        }
        for scene, word, group, own in zip(scenes, words, groups, numbers, strict=True)
    ]


def _context(scene: Scene) -> Row:
    """The words around れる."""
    (chunks, parents, _), index, predicate = scene.parse, scene.chunk, scene.predicate
    words, letters = chunks.morphemes.words, chunks.morphemes.letters
    first, head, stop = int(chunks.first[index]), int(chunks.head[index]), int(chunks.stop[index])
    before, mark, after = predicate.around_reru()
    start = max(head - _REACH, letters.rfind("\n", 0, head))
    norms = [word.norm for word in words[start : min(head + _REACH, letters.find("\n", head))]]
    respectful = _RESPECTFUL.intersection(norms)
    row = {
        "mark": mark,
        "before mark": " ".join(before),
        "after mark": after or "nothing",
        "verb and after": f"{predicate.key} {after}",
        "negated": predicate.negated,
        "mark negated": predicate.negated and mark,
        "prefix": letters[first] == "p" and words[first].norm,
        "next word": bool(parents[index] >= 0) and chunks.heads[parents[index]].norm,
        "polite": not {"ます", "です"}.isdisjoint(norms[head - start :]),
        "respectful": bool(respectful),
        **{f"respectful {word}": True for word in sorted(respectful)},
        "whole tail": str(chunks["tail"][index]),
        "shape": f"{mark} {predicate.key.endswith('する')} {'wo' in scene.cases}",
        **{f"tail {word.norm}": True for word in words[head + 1 : stop]},
        **{f"marked {argument.surface}": True for argument in scene.arguments},
    }
    if chunks.preceding[index]:
        row["word before"] = words[first - 1].norm
        row["chunk before"] = chunks.heads[index - 1].norm
    return row


def _fit(asked: Sequence[Asked], knowledge: Knowledge) -> np.ndarray:
    """Each noun, and how it and its slot resemble the active slots that they might stand for."""
    arguments = [scene.arguments[place] for scene, place, _ in asked]
    nouns = [argument.noun for argument in arguments]
    meanings, habits = knowledge.describe(nouns)
    verbs = np.array([scene.verb for scene, _, _ in asked])[:, None]
    # Five active slots, then the argument's case in the active voice, and in this one.
    cases = np.array([(_DE, _GA, _WO, _NI, _NO, CODE[a.case], CODE[a.case]) for a in arguments])
    voices = np.zeros_like(cases)
    ga, wo, namesake, own = 1, 2, 5, 6
    voices[:, own] = [FRAME_VOICES.index(scene.voice) for scene, _, _ in asked]
    slots = Slots(verbs, voices, cases)
    typical, compared = knowledge.typical(slots), [wo, namesake, own]
    typical_habits = knowledge.typical(Slots(verbs, voices[:, compared], cases[:, compared]), habits=True)
    totals, in_voice = knowledge.frames.totals[slots], knowledge.frames.totals[verbs, voices].sum(axis=2)
    likeness, units = 2 * np.einsum("asw,aw->as", typical, meanings), unit_rows(typical)
    shares = (totals + 1) / (in_voice + 5)
    return np.column_stack(
        [
            meanings,
            2 * habits,
            [argument.chances for argument in arguments],
            likeness[:, ga:],
            likeness[:, [ga]] - likeness[:, [wo, namesake]],
            (knowledge.seen(slots, nouns) / (totals + 2))[:, ga:] ** 0.25,
            typical_habits.reshape(len(asked), -1),
            # As in the alignment: is this slot filled like the active ga, or like its namesake?
            np.einsum("asw,aw->as", units[:, :own], units[:, own]),
            2 * np.sqrt(totals[:, wo] / (in_voice[:, wo] + 1)),
            np.log(shares[:, own] / shares[:, namesake]) / 3,
        ]
    )
