"""What the classifiers see of a passive or causative clause."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from ..frames import CAUSATIVE, PASSIVE
from ..remap import remap
from .alignment import Preferences
from .batch import Batch
from .chunks import TOPICS, noun_of
from .knowledge import Knowledge, Sense
from .links import RELATIVE, Clause

READING = "reading"
QUESTIONS = (READING, "passive_subject", "passive_agent", "causative_subject", "causative_causee")
_VERB_WIDTH = 32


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
        key, vectors = self.clause.predicate.key, self.knowledge.vectors
        row = vectors.row_of.get(key.removesuffix("する")) or self.batch.vector_rows[self.clause.verb]
        return self.verb.features | {
            "verb": key,
            "verb word": self.chunk.word.norm,
            "verb class": str(vectors.clusters[row, 1]),
            "verb vector": vectors.table[row, :_VERB_WIDTH],
            "suru": key.endswith("する"),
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
                doer, theme = self.verb.meanings[:2] @ self.meanings[place]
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
        link, noun = self.clause.links[place], self.nouns[place]
        chunk, meaning = self.batch.chunks[link.chunk], self.meanings[place]
        case = self.knowledge.case(self.clause.predicate.key, self.voice, link.case)
        return {
            **self.shared,
            **case.features,
            "surface": link.surface,
            "case": link.case,
            "chances": np.array(link.chances) if link.chances else None,
            "aligned": f"{link.case}>{aligned}",
            "verb and case": f"{self.clause.predicate.key} {link.case}",
            "noun": noun,
            "noun class": str(self.batch.column("group")[link.chunk]),
            "noun tag": chunk.word.tag,
            "noun vector": meaning,
            "noun habits": self.habits[place] * 2,
            "likeness": case.probes @ meaning,
            "seen": np.array(
                [(self.verb.counts.get((slot, noun), 0) / total) ** 0.25 for slot, total in case.slots]
            ),
            "topical": chunk.tail.topical,
            "comma": chunk.tail.comma,
            "adjacent": link.chunk + 1 == self.clause.verb,
            "twin before": link.case in self.cases[:place],
            "twin after": link.case in self.cases[place + 1 :],
            "stative": "居る" in self.clause.predicate.auxiliaries,
        }

    def question(self, place: int) -> str | None:
        """Which classifier decides this argument; None if its case never alternates."""
        link = self.clause.links[place]
        # The link model has seen few causatives, and often takes a passive's subject for a hidden に.
        unsure = self.voice == CAUSATIVE or (link.case == "ni" and "ga" not in self.cases)
        if link.case == "ga" or (unsure and link.surface in (RELATIVE, *TOPICS)):
            return f"{self.voice}_subject"
        if self.voice == CAUSATIVE:
            return "causative_causee" if link.case in ("wo", "ni") else None
        return "passive_agent" if link.case in ("ni", "niyotte", "kara", "yori") else None
