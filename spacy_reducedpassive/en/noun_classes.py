"""The semantic class of a noun (thesis 3.2.7): from the user's dictionary, else from WordNet and names."""

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..errors import InputError
from ..storage import Format, inflate, require
from ..text_files import read_lines
from .labels import Tag

BUNDLED = Path(__file__).with_name("noun_classes.bin")
FORMAT = Format("noun classes", 1)
_TABLE_BYTES = 20_000_000

NONE = "NONE"
HIERARCHY = {
    "ANIMATE": ("HUMAN", "ORGANIZATION", "ANIMAL"),
    "LOCATION": ("CITY", "COUNTRY", "LANDFORM"),
    "BUILDING": (),
    "TIME": (),
    "VEHICLE": ("AIRCRAFT", "AUTO", "VESSEL"),
    "WEAPON": (),
    "DISEASE_OR_ORGANISM": ("DISEASE", "MICROORGANISM"),
    "PHYSICAL": ("ARTIFACT", "BODY_PART", "FOOD", "PLANT", "SUBSTANCE"),
    "EVENT": ("ACT", "PROCESS"),
    "COMMUNICATION": (),
    "ABSTRACT": ("ATTRIBUTE", "COGNITION", "FEELING", "GROUP", "STATE"),
    "QUANTITY": ("MONEY", "NUMBER"),
    "NAME": (),  # a name that nothing else explains
}
_TOP = {low: top for top, lows in HIERARCHY.items() for low in (top, *lows)}

_PEOPLE = re.compile(r"i|me|we|us|you|he|him|she|her|they|them|whom?|(?:some|any|every|no)(?:one|body)")
_TITLES = re.compile(r"(?:mr|mrs|ms|miss|dr|prof|sir|president|senator|gen|rev)\.?")
_FIRMS = re.compile(r"(?:inc|corp|co|ltd|llc|plc|gmbh)\.?")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\ds?")
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"))
_ENTRY = re.compile(r'"?(.+?)"?[\s,;]+"?(\w+)(?:/(\w+))?"?[\s,;]*')


@dataclass
class Nouns:
    """Low-level classes by lower-cased word, and the singular of each plural that no rule finds."""

    common: dict[str, str]
    names: dict[str, str]
    singulars: dict[str, str]

    def to_bytes(self) -> bytes:
        # Compressed lines take a fifth of the space of maps, and load as fast.
        lines = {name: "\n".join(map("\n".join, sorted(table.items()))) for name, table in vars(self).items()}
        return FORMAT.dumps({name: zlib.compress(text.encode(), 9) for name, text in lines.items()})

    @classmethod
    def from_bytes(cls, data: bytes, source: object = "The data") -> "Nouns":
        with FORMAT.reading(data, source) as tables:
            lines = {name: inflate(tables[name], _TABLE_BYTES).decode().splitlines() for name in tables}
            nouns = cls(**{name: dict(zip(x[::2], x[1::2], strict=True)) for name, x in lines.items()})
            require({*nouns.common.values(), *nouns.names.values()} <= set(_TOP), "known classes")
            return nouns


@cache
def bundled_nouns() -> Nouns:
    return Nouns.from_bytes(BUNDLED.read_bytes(), BUNDLED)


class NounClasses:
    def __init__(self, dictionary: Mapping[str, Sequence[str]] | None = None) -> None:
        """`dictionary` gives lower-cased terms their low-level and top-level class."""
        self.dictionary = {term: (low, top) for term, (low, top) in (dictionary or {}).items()}
        for term, (low, top) in self.dictionary.items():
            if not (isinstance(term, str) and isinstance(low, str) and top in HIERARCHY):
                raise InputError(f"{term!r} needs a low-level class, and one of {', '.join(HIERARCHY)}.")
        self._longest_term = max((term.count(" ") + 1 for term in self.dictionary), default=0)

    def root(self, word: str) -> str:
        """The word in lower case and, if it is a known noun, in the singular."""
        word, nouns = word.lower(), bundled_nouns()
        if word in nouns.singulars:
            return nouns.singulars[word]
        forms = (word, *regular_singulars(word))
        return next((form for form in forms if form in nouns.common or form in self.dictionary), word)

    def classify(self, phrase: Sequence[str], tag: int = Tag.NOUN) -> tuple[str, str]:
        """The low-level and top-level class of a noun phrase, given its words up to its head."""
        words = [word.lower() for word in phrase]
        for start in range(max(len(words) - self._longest_term, 0), len(words)):
            for head in (words[-1], self.root(words[-1]), *regular_singulars(words[-1])):
                if found := self.dictionary.get(" ".join([*words[start:-1], head])):
                    return found
        low = self._general_class(words, tag)
        return low, _TOP.get(low, NONE)

    def _general_class(self, words: list[str], tag: int) -> str:
        head, nouns = words[-1], bundled_nouns()
        if tag == Tag.NUMBER:
            return "TIME" if _YEAR.fullmatch(head) else "NUMBER"
        if tag != Tag.NAME and _PEOPLE.fullmatch(head):
            return "HUMAN"
        if tag in (Tag.PRONOUN, Tag.DETERMINER):
            return NONE
        common = nouns.common.get(self.root(head))
        if tag != Tag.NAME:
            return common or nouns.names.get(head, NONE)
        if _FIRMS.fullmatch(head):
            return "ORGANIZATION"
        if any(map(_TITLES.fullmatch, words[-3:-1])):
            return "HUMAN"
        known = nouns.names.get(" ".join(words[-2:])) or nouns.names.get(head) or common
        return known or ("HUMAN" if len(words) > 1 and nouns.names.get(words[-2]) == "HUMAN" else "NAME")


def regular_singulars(word: str) -> list[str]:
    return [word.removesuffix(plural) + singular for plural, singular in _PLURALS if word.endswith(plural)]


def read_dictionary(path: Path) -> dict[str, tuple[str, str]]:
    """Lines such as `swine flu  DISEASE`, or `kinase  ENZYME/PHYSICAL` for a new low-level class."""
    dictionary: dict[str, tuple[str, str]] = {}
    for number, line in enumerate(map(str.strip, read_lines(path)), 1):
        if not line.strip(",;") or line.startswith("#"):
            continue
        entry = _ENTRY.fullmatch(line) if len(line) < 200 else None
        low = entry[2].upper() if entry else ""
        top = entry[3].upper() if entry and entry[3] else _TOP.get(low)
        if entry is None or top not in HIERARCHY:
            raise InputError(
                f"{path}, line {number}: {line[:60]!r} is not a term and then its class. The classes are "
                f"{', '.join(_TOP)}. Write a class of your own as NEW/TOP, with TOP one of "
                f"{', '.join(HIERARCHY)}."
            )
        # spaCy makes a token of the hyphen in "X-ray".
        term = " ".join(re.sub(r"(?<=\w)-(?=[^\W\d])", " - ", entry[1].lower()).split())
        if dictionary.setdefault(term, (low, top)) != (low, top):
            raise InputError(
                f"{path}, line {number}: {entry[1]!r} already has the class {dictionary[term][0]}."
            )
    return dictionary
