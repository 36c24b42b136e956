"""A verb's case frames and their alignment, as text."""

from collections.abc import Iterator, Mapping

from ..errors import InputError
from ..frames import ACTIVE
from .alignment import NIL, Preferences
from .case_frames import CaseFrames
from .chunks import VERB, chunks_of
from .morphemes import sentences
from .predicates import predicate_of

_NOUNS_SHOWN = 6


def frame_lines(verb: str, frames: CaseFrames, preferences: Mapping[str, Preferences]) -> Iterator[str]:
    key = _key(verb, frames)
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


def _key(verb: str, frames: CaseFrames) -> str:
    """The normalised lemma of an inflected verb, or of a サ変 noun."""
    text = verb if verb.isprintable() else ""
    found = [
        predicate_of(sentence, chunk, text).key
        for sentence in sentences(text)
        for chunk in chunks_of(sentence)
        if chunk.kind == VERB
    ]
    for key in (verb, *found, f"{verb}する"):
        if key in frames.number:
            return key
    raise InputError(
        f"There are no case frames for {verb!r}. Is it a Japanese verb that occurs in the corpus?"
    )
