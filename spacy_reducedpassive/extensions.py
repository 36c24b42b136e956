"""The public Token and Doc extensions, as getters over `records`. Importing this module registers them."""

from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, Token

from . import records
from .frames import ACTIVE, PASSIVES, ROLES, VOICES, Argument, Frame
from .remap import remap


def get_voice(token: Token) -> str:
    record = records.read_record(token)
    return record[1] if record else ""


def set_voice(token: Token, voice: str) -> None:
    """Overrule the model. The surface slots stay, and their roles follow the new voice."""
    if voice != "" and voice not in VOICES:
        raise ValueError(f"Unknown voice {voice!r}. Use one of {', '.join(VOICES)}, or '' for none.")
    if voice == get_voice(token):
        return
    *_, lemma, negated, slots = records.read_record(token) or (token.lemma_ or token.lower_, False, ())
    targets = remap(voice or ACTIVE, tuple(slot[0] for slot in slots))
    slots = tuple((slot[0], *target, *slot[3:]) for slot, target in zip(slots, targets, strict=True))
    key = records.token_key(records.FRAME, token)
    records.entries_of(token.doc)[key] = records.record(voice, 1.0, lemma, negated, slots)


def get_is_passive(token: Token) -> bool:
    return get_voice(token) in PASSIVES


def get_voice_score(token: Token) -> float:
    record = records.read_record(token)
    return record[2] if record and record[1] else 0.0


def get_arguments(token: Token, role: str | None = None) -> list[Argument]:
    record = records.read_record(token)
    return _arguments(token, record, role) if record and record[1] else []


def _arguments(verb: Token, record: records.Record, role: str | None = None) -> list[Argument]:
    found = (records.read_argument(verb, slot) for slot in record[5] if role in (None, slot[2]))
    return [argument for argument in found if argument]


def get_role(role: str, token: Token) -> Span | None:
    arguments = get_arguments(token, role)
    return arguments[0].span if arguments else None


def get_frames(doc: Doc) -> list[Frame]:
    frames = []
    for verb in records.tokens_with(doc, records.FRAME):
        record = records.read_record(verb)
        if record and record[1]:
            _, voice, score, lemma, negated, _ = record
            frames.append(Frame(verb, lemma, voice, score, negated, _arguments(verb, record)))
    return frames


def get_stored(kind: str, default: Any, token: Token) -> Any:
    return records.entries_of(token.doc).get(records.token_key(kind, token), default)


def set_stored(kind: str, token: Token, value: Any) -> None:
    records.entries_of(token.doc)[records.token_key(kind, token)] = value


def refuse(name: str, owner: Token | Doc, value: Any) -> None:
    # Without a setter spaCy would accept the assignment and ignore it.
    raise AttributeError(f"`{name}` is derived from the voice and cannot be set. Set `Token._.voice`.")


def register() -> None:
    """Add our extensions. A name that another package holds is left alone, and `check_owned` reports it."""
    for (owner, name), (getter, setter) in _EXTENSIONS.items():
        if not owner.has_extension(name):
            owner.set_extension(name, getter=getter, setter=setter or partial(refuse, name))


def check_owned() -> None:
    """Fail if another package's extension would hide our results."""
    register()
    for (owner, name), (getter, _) in _EXTENSIONS.items():
        if _function_name(owner.get_extension(name)[2]) != _function_name(getter):
            raise ValueError(
                f"`{owner.__name__}._.{name}` is already registered by other code. Rename that extension, "
                f"or call `{owner.__name__}.remove_extension({name!r})` before adding this component."
            )


def _function_name(getter: Any) -> tuple[str, str]:
    # Worker processes get unpickled copies of the getters, so identity says nothing.
    function = getattr(getter, "func", getter)
    return getattr(function, "__module__", ""), getattr(function, "__name__", "")


_EXTENSIONS: dict[tuple[Any, str], tuple[Any, Any]] = {
    (Token, "voice"): (get_voice, set_voice),
    (Token, "is_passive"): (get_is_passive, None),
    (Token, "voice_score"): (get_voice_score, None),
    (Token, "arguments"): (get_arguments, None),
    **{(Token, role): (partial(get_role, role), None) for role in ROLES},
    (Token, "is_candidate"): (
        partial(get_stored, records.CANDIDATE, False),
        partial(set_stored, records.CANDIDATE),
    ),
    (Token, "voice_features"): (
        partial(get_stored, records.FEATURES, None),
        partial(set_stored, records.FEATURES),
    ),
    (Doc, "frames"): (get_frames, None),
}

register()
