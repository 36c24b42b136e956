"""Match labelled verbs with the clauses that the surface analysis finds."""

from collections.abc import Sequence
from typing import NamedTuple

from ...frames import ACTIVE
from ...ja.features import Scene
from ...ja.knowledge import Knowledge
from ...ja.surface import Surface
from .alternations import LabelledArgument, LabelledVerb


class Example(NamedTuple):
    """`scene` is None if no れる or せる was found there. `places` gives each argument its link, or None."""

    verb: LabelledVerb
    scene: Scene | None
    places: list[int | None]

    def attached(self) -> list[tuple[int, LabelledArgument]]:
        pairs = zip(self.places, self.verb.arguments, strict=True)
        return [(place, argument) for place, argument in pairs if place is not None]


def examples_of(verbs: Sequence[LabelledVerb], surface: Surface) -> list[Example]:
    texts = {text: number for number, text in enumerate(dict.fromkeys(verb.text for verb in verbs))}
    batch, clauses = surface.parse(list(texts))
    knowledge = Knowledge(surface.frames, surface.vectors)

    def end_of(index: int) -> int:
        return batch.sources[index].sentence.ends[batch.chunks[index].head]

    marked = {(batch.sources[c.verb].text, end_of(c.verb)): c for c in clauses if c.predicate.voice != ACTIVE}
    examples = []
    for verb in verbs:
        ends = ((texts[verb.text], end) for end in range(verb.end + 1, verb.start, -1))
        clause = next((marked[end] for end in ends if end in marked), None)
        place_of = {end_of(link.chunk): place for place, link in enumerate(clause.links if clause else ())}
        scene = Scene(batch, clause, knowledge) if clause else None
        examples.append(Example(verb, scene, [place_of.get(argument.end) for argument in verb.arguments]))
    return examples
