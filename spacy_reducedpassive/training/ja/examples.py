"""Match labelled verbs with the clauses that the surface analysis finds."""

from collections.abc import Sequence
from typing import NamedTuple

from ...ja.knowledge import Knowledge
from ...ja.morphemes import read_morphemes
from ...ja.scenes import Scene, scenes_of
from ...ja.surface import Surface
from .alternations import LabelledArgument, LabelledVerb


class Example(NamedTuple):
    """`scene` is None if no れる or せる was found. `places` finds each argument in it, or is None."""

    verb: LabelledVerb
    scene: Scene | None
    places: list[int | None]

    def attached(self) -> list[tuple[int, LabelledArgument]]:
        pairs = zip(self.places, self.verb.arguments, strict=True)
        return [(place, argument) for place, argument in pairs if place is not None]


def examples_of(verbs: Sequence[LabelledVerb], surface: Surface, knowledge: Knowledge) -> list[Example]:
    texts = list(dict.fromkeys(verb.text for verb in verbs))
    clauses = surface.parse(read_morphemes(texts))
    chunks = clauses.parse.chunks
    offsets = dict(zip(texts, chunks.morphemes.offsets.tolist(), strict=True))
    ends = chunks.morphemes.ends[chunks.head].tolist()
    scenes = {ends[scene.chunk]: scene for scene in scenes_of(clauses, knowledge)}
    examples = []
    for verb in verbs:
        offset = offsets[verb.text]
        within = range(offset + verb.end + 1, offset + verb.start, -1)
        scene = next((scenes[end] for end in within if end in scenes), None)
        place_of = {ends[a.chunk] - offset: place for place, a in enumerate(scene.arguments if scene else ())}
        examples.append(Example(verb, scene, [place_of.get(argument.end) for argument in verb.arguments]))
    return examples
