"""What the classifiers see of a passive or causative clause."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from ..frames import ACTIVE, CAUSATIVE, PASSIVE
from ..remap import remap
from .alignment import Preferences
from .batch import Batch
from .case_frames import FRAME_VOICES
from .chunks import CASES, TOPICS, noun_of
from .knowledge import Knowledge, Sense, slot_number
from .links import LINKS, RELATIVE, Clause, Link

_VERB_WIDTH = 32
_COMPARED = [slot_number(ACTIVE, case) for case in ("ga", "wo", "ni", "no")]
_SUBJECTS = ("ga", "no", RELATIVE, *TOPICS)


class Scene:
    """A clause, with what is known of its verb and nouns. A causative-passive is looked up as a passive."""

    def __init__(self, batch: Batch, clause: Clause, knowledge: Knowledge) -> None:
        self.batch, self.clause, self.knowledge = batch, clause, knowledge
        self.voice = CAUSATIVE if clause.predicate.voice == CAUSATIVE else PASSIVE
        self.sentence = batch.sources[clause.verb].sentence
        self.chunk = batch.chunks[clause.verb]
        self.verb = knowledge.verb(clause.predicate.key)
        self.nouns = [noun_of(self.sentence, batch.chunks[link.chunk]) for link in clause.links]
        self.meanings, self.habits = knowledge.describe(self.nouns)
        self.cases = [link.case for link in clause.links]

    @cached_property
    def sense(self) -> Sense | None:
        arguments = list(zip(self.cases, self.nouns, strict=True))
        return self.knowledge.sense(self.clause.predicate.key, self.voice, arguments)

    def by_alignment(self, preferences: Mapping[str, Preferences]) -> list[str]:
        """The active cases by Model 1 or 2, or the commonest ones if the frames have no alignment."""
        alignment = preferences[self.voice].best(self.sense.alignments) if self.sense else None
        if alignment is None:
            return [active for active, _ in remap(self.voice, tuple(self.cases))]
        return [alignment.active_case(case) for case in self.cases]

    @cached_property
    def shared(self) -> dict[str, Any]:
        """Features of the verb and its company."""
        predicate, totals = self.clause.predicate, self.verb.totals
        sums = totals.sum(axis=1, keepdims=True)
        row = self.knowledge.vectors.row_of.get(predicate.key.removesuffix("する"))
        row = row or self.batch.vector_rows[self.clause.verb]
        return {
            "verb": predicate.key,
            "verb word": self.chunk.word.norm,
            "verb vector": self.knowledge.vectors.table[row, :_VERB_WIDTH],
            "case shares": np.sqrt(totals / (sums + 2)).ravel(),
            "voice shares": np.sqrt(sums / (sums.sum() + 2)).ravel(),
            "evidence": np.minimum(np.log1p(sums) / 6, 1).ravel(),
            "suru": predicate.key.endswith("する"),
            **{f"has {case}": True for case in self.cases},
        }

    def of_reading(self) -> dict[str, Any]:
        """Is this れる a passive, or potential, honorific or spontaneous?"""
        chunks, index, auxiliaries = self.batch.chunks, self.clause.verb, self.clause.predicate.auxiliaries
        words, chunk = self.sentence.words, self.chunk
        mark = next(i for i, word in enumerate(auxiliaries) if word in ("れる", "られる"))
        features = self.shared | {
            "mark": auxiliaries[mark],
            "before mark": " ".join(auxiliaries[:mark]),
            "after mark": " ".join(auxiliaries[mark + 1 : mark + 2]) or "nothing",
            "verb and after": f"{self.clause.predicate.key} {auxiliaries[mark + 1 : mark + 2]}",
            "negated": self.clause.predicate.negated,
            "mark negated": self.clause.predicate.negated and auxiliaries[mark],
            "prefix": words[chunk.first].letter == "p" and words[chunk.first].norm,
            "next word": chunk.parent >= 0 and chunks[chunk.parent].word.norm,
            "polite": any(word.norm in ("ます", "です") for word in words[chunk.head :][:40]),
            **{f"tail {word.norm}": True for word in words[chunk.head + 1 : chunk.stop]},
        }
        if index > self.batch.sources[index].first:
            features["word before"] = words[chunk.first - 1].norm
            features["chunk before"] = chunks[index - 1].word.norm
        for place, link in enumerate(self.clause.links):
            features[f"marked {link.surface}"] = True
            if link.case == "ga":
                doer, theme = self.verb.meanings[_COMPARED[:2]] @ self.meanings[place]
                features["subject"] = self.nouns[place]
                features["subject tag"] = chunks[link.chunk].word.tag
                features["subject habits"] = self.habits[place]
                features["subject likeness"] = np.array([doer, theme, doer - theme]) * 2
                features["subject and object"] = "wo" in self.cases
            elif link.case == "ni":
                features["ni habits"] = self.habits[place]
        return features

    def of_argument(self, place: int, aligned: str) -> dict[str, Any]:
        """Which active case has this argument? `aligned` is Model 2's answer."""
        link, noun, verb = self.clause.links[place], self.nouns[place], self.verb
        chunk, meaning = self.batch.chunks[link.chunk], self.meanings[place]
        slots = [*_COMPARED, slot_number(ACTIVE, link.case), slot_number(self.voice, link.case)]
        likeness = verb.meanings[slots] @ meaning
        seen = np.array([verb.counts.get((slot, noun), 0) for slot in slots]) / (
            verb.totals.ravel()[slots] + 2
        )
        own, active = (verb.totals[FRAME_VOICES.index(voice)] for voice in (self.voice, ACTIVE))
        case = CASES.index(link.case)
        later = self.cases[place + 1 :]
        return self.shared | {
            "surface": link.surface,
            "case": link.case,
            "chances": np.array(link.chances or np.zeros(len(LINKS))),
            "aligned": f"{link.case}>{aligned}",
            "verb and case": f"{self.clause.predicate.key} {link.case}",
            "noun": noun,
            "noun tag": chunk.word.tag,
            "noun vector": meaning,
            "noun habits": self.habits[place] * 2,
            "likeness": np.append(likeness, likeness[0] - likeness[[1, 4]]) * 2,
            "seen": np.sqrt(np.sqrt(seen)),
            "slot habits": verb.habits[[slots[1], slots[4], slots[5]]].ravel(),
            "case shift": np.log((own[case] + 1) / (own.sum() + 5) * (active.sum() + 5) / (active[case] + 1))
            / 3,
            "topical": chunk.tail.topical,
            "comma": chunk.tail.comma,
            "adjacent": link.chunk + 1 == self.clause.verb,
            "twin before": link.case in self.cases[:place],
            "twin after": link.case in later,
            "stative": "居る" in self.clause.predicate.auxiliaries,
        }


def question_of(voice: str, link: Link) -> str | None:
    """Which classifier decides this argument; None if its case never alternates."""
    if link.surface in _SUBJECTS or link.case == "ga":
        return f"{voice} subject"
    if voice == CAUSATIVE:
        return "causative causee" if link.case in ("wo", "ni") else None
    return "passive agent" if link.case in ("ni", "niyotte", "kara", "yori", "de") else None
