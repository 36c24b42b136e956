"""The clauses whose verb has れる or せる: the only ones whose cases can alternate."""

from dataclasses import dataclass

import numpy as np

from ..frames import ACTIVE, CAUSATIVE, PASSIVE
from .case_frames import FRAME_VOICES
from .cases import CODE, NAMES, RELATIVE, TOPICS
from .dependencies import Parse
from .knowledge import Knowledge
from .links import Clauses
from .predicates import Predicate

READING = "reading"
QUESTIONS = (READING, "passive_subject", "passive_agent", "causative_subject", "causative_causee")


@dataclass(slots=True, eq=False)
class Argument:
    """`chances` are the link model's. `noun` is the word under which the chunk is counted."""

    chunk: int
    surface: str
    case: str
    chances: np.ndarray
    noun: str


@dataclass(slots=True, eq=False)
class Scene:
    """`clause` is its number in the batch, and `verb` its verb's number in the frames.

    `voice` is that of the frames to consult, so for a causative-passive it is `passive`.
    """

    parse: Parse
    clause: int
    chunk: int
    predicate: Predicate
    verb: int
    voice: str
    arguments: list[Argument]
    cases: list[str]

    def question(self, place: int) -> str | None:
        """Which classifier decides this argument; None if its case never alternates."""
        case = self.cases[place]
        # The link model has seen few causatives, and often takes a passive's subject for a hidden に.
        unsure = self.voice == CAUSATIVE or (case == "ni" and "ga" not in self.cases)
        if case == "ga" or (unsure and self.arguments[place].surface in (RELATIVE, *TOPICS)):
            return f"{self.voice}_subject"
        if self.voice == CAUSATIVE:
            return "causative_causee" if case in ("wo", "ni") else None
        return "passive_agent" if case in ("ni", "niyotte", "kara", "yori") else None


def scenes_of(clauses: Clauses, knowledge: Knowledge) -> list[Scene]:
    parse, verbs, predicates, links = clauses
    bounds, scenes = clauses.bounds(), []
    table = np.array([links.noun, links.surface, links.case]).T
    for number, predicate in enumerate(predicates):
        if predicate.voice == ACTIVE:
            continue
        own = slice(bounds[number], bounds[number + 1])
        arguments = [
            Argument(chunk, NAMES[surface], NAMES[case], chances, parse.chunks.noun(chunk))
            for (chunk, surface, case), chances in zip(table[own].tolist(), links.chances[own], strict=True)
        ]
        verb, cases = knowledge.verb_number(predicate.key), [argument.case for argument in arguments]
        voice = CAUSATIVE if predicate.voice == CAUSATIVE else PASSIVE
        scenes.append(Scene(parse, number, int(verbs[number]), predicate, verb, voice, arguments, cases))
    return scenes


def frames_of(scenes: list[Scene], knowledge: Knowledge) -> list[int]:
    """The sense of each scene's verb, as the number of a frame."""
    verbs = np.array([scene.verb for scene in scenes], np.intp)
    voices = np.array([FRAME_VOICES.index(scene.voice) for scene in scenes], np.intp)
    owned = [(owner, CODE[case]) for owner, scene in enumerate(scenes) for case in scene.cases]
    nouns = [argument.noun for scene in scenes for argument in scene.arguments]
    owners, cases = np.array(owned, np.intp).reshape(-1, 2).T
    return knowledge.best_frames(verbs, voices, owners, cases, nouns).tolist()
