"""The view for a browser or a notebook. It loads nothing, and its filter is CSS, so it needs no script."""

from collections import Counter
from collections.abc import Sequence
from importlib.resources import files

from jinja2 import Environment

from ...frames import PASSIVES, ROLES, VOICES
from ..terminal import printable
from .marking import VERB, Marked, precedence


def as_html(sentences: Sequence[Marked], title: str, whole_page: bool) -> str:
    verbs = [verb for sentence in sentences for verb, _ in sentence.verbs]
    passives = [verb for verb in verbs if verb.voice in PASSIVES]
    counts = Counter(verb.voice for verb in verbs)
    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters["printable"] = printable
    folder = files(__package__)
    return environment.from_string(folder.joinpath("page.html").read_text("utf-8")).render(
        whole_page=whole_page,
        title=title,
        style=folder.joinpath("page.css").read_text("utf-8"),
        sentences=sentences,
        verbs=len(verbs),
        passives=len(passives),
        agentless=sum("agent" not in verb.roles for verb in passives),
        voices={voice: counts[voice] for voice in VOICES if counts[voice]},
        roles=ROLES,
        # The same rules in every view, since all the views in one notebook share their CSS.
        all_voices=VOICES,
        all_marks=sorted(((voice, kind) for voice in VOICES for kind in (*ROLES, VERB)), key=precedence),
    )
