"""By-phrases that name a place: "found by the gate", though not "flooded by the river"."""

PLACING_VERBS = frozenset(
    """abandon build bury discover dump erect find hang hide hold install keep lay leave locate moor park
    photograph pitch place plant position put seat see set situate spot stack station store""".split()
)
LANDMARKS = frozenset(
    """bank barn beach bed bedside bridge canal church coast creek curb desk dock door doorway entrance
    exit fence fire fireplace fountain gate harbor harbour hedge highway lake ocean pier pond pool
    river riverside road roadside sea seaside shore side sink stair station stove stream table track tree
    wall water wayside well window""".split()
)


def is_place(verb_lemma: str, noun_lemma: str) -> bool:
    return verb_lemma in PLACING_VERBS and noun_lemma in LANDMARKS
