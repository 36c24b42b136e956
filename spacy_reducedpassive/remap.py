"""Surface slot to active slot to role.

This is all there is to it in English. In Japanese the model decides from verb and noun, and these tables
only serve when a user sets a verb's voice.
"""

from functools import lru_cache

from .frames import ACTIVE, CAUSATIVE, CAUSATIVE_PASSIVE, PASSIVE, PASSIVES, REDUCED_PASSIVE

ROLE_OF_SLOT = {
    "subject": "agent",
    "object": "theme",
    "indirect_object": "recipient",
    "ga": "agent",
    "wo": "theme",
}

_SUBJECTS = ("ga", "wa", "mo", "rel", "no")
_PASSIVE = {"subject": "object", "by": "subject", "niyotte": "ga"} | dict.fromkeys(_SUBJECTS, "wo")
# A slot that is not listed stays as it is. An empty one is no argument in that voice.
_ACTIVE_SLOT = {
    ACTIVE: {"by": ""} | dict.fromkeys(_SUBJECTS, "ga"),
    PASSIVE: _PASSIVE,
    REDUCED_PASSIVE: _PASSIVE,
    CAUSATIVE: dict.fromkeys(_SUBJECTS, "none") | {"wo": "ga"},
    CAUSATIVE_PASSIVE: dict.fromkeys(_SUBJECTS, "ga") | {"ni": "none", "niyotte": "none"},
}


@lru_cache(maxsize=1024)
def remap(voice: str, surfaces: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    """The active slot and the role of each of a verb's surface slots."""
    table = _ACTIVE_SLOT[voice]
    if voice in PASSIVES and "object" in surfaces:
        # "She was given a book": the object stayed, so it is the recipient that became the subject.
        table = table | {"subject": "indirect_object", "indirect_object": ""}
    elif voice == PASSIVE and "wo" in surfaces:
        # 女が頭を殴られた: the object stayed, so the subject is its possessor.
        table = table | dict.fromkeys(_SUBJECTS, "no")
    elif voice == CAUSATIVE and "wo" in surfaces and "ni" in surfaces:
        table = table | {"wo": "wo", "ni": "ga"}
    actives = [table.get(surface, surface) for surface in surfaces]
    return tuple((active, ROLE_OF_SLOT.get(active, "")) for active in actives)
