"""A verb's case frames and their alignment, as text."""

from collections.abc import Iterator, Mapping

import numpy as np

from ..errors import InputError
from ..frames import ACTIVE
from .alignment import Preferences
from .case_frames import CaseFrames
from .cases import NIL
from .chunks import VERB, Chunks
from .morphemes import read_morphemes
from .predicates import predicates_of
from .vectors import Vectors

_NOUNS_SHOWN = 6


def frame_lines(key: str, frames: CaseFrames, preferences: Mapping[str, Preferences]) -> Iterator[str]:
    for voice, senses in frames[key].items():
        for number, frame in enumerate(senses, 1):
            title = f"{key} {voice}-{number}"
            alignment = None if voice == ACTIVE else preferences[voice].best(frame.alignments)
            if alignment:
                title += (
                    f" → active-{alignment.active + 1}: ga→{alignment.ga_to}, {alignment.to_ga}→ga"
                    f" (sim_SEM {alignment.semantic:.3f}, sim_DIST {alignment.distribution:.3f})"
                ).replace(NIL, "NIL")
            yield title if alignment or voice == ACTIVE else f"{title} (not aligned)"
            for case, slot in frame.slots.items():
                nouns = " ".join(f"{noun}:{count}" for noun, count in list(slot.nouns.items())[:_NOUNS_SHOWN])
                yield f"  {case:8}{slot.total:6}  {nouns}"


def find_key(verb: str, frames: CaseFrames, vectors: Vectors) -> str:
    """The normalised lemma of an inflected verb, or of a サ変 noun."""
    chunks = Chunks(read_morphemes([verb] if verb.isprintable() else []), vectors)
    found = [predicate.key for predicate in predicates_of(chunks, np.flatnonzero(chunks["kind"] == VERB))]
    for key in (verb, *found, f"{verb}する"):
        if key in frames.number:
            return key
    raise InputError(
        f"There are no case frames for {verb!r}. Is it a Japanese verb that occurs in the corpus?"
    )
