"""The bundled noun classes, from the database files of WordNet 3."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ...en.noun_classes import Nouns, regular_singulars
from ...text_files import read_lines

# A synset takes the class of its closest ancestor among these senses (word, sense number)...
_ANCHORS = {
    "ORGANIZATION": [("organization", 1), ("social_group", 1)],
    "HUMAN": [("people", 1), ("person", 1)],
    "CITY": [("municipality", 1)],
    "COUNTRY": [("country", 1), ("country", 2)],
    "LANDFORM": [("geological_formation", 1), ("body_of_water", 1), ("land", 4)],
    "BUILDING": [("structure", 1), ("facility", 1)],
    "VEHICLE": [("vehicle", 1), ("public_transport", 1)],
    "AIRCRAFT": [("aircraft", 1)],
    "AUTO": [("motor_vehicle", 1)],
    "VESSEL": [("vessel", 2)],
    "WEAPON": [("weapon", 1), ("weaponry", 1), ("explosive_device", 1), ("explosive", 1)],
    "DISEASE": [("ill_health", 1), ("disorder", 1)],
    "MICROORGANISM": [("microorganism", 1)],
    "MONEY": [("medium_of_exchange", 1), ("monetary_unit", 1)],
    "NUMBER": [("number", 2)],
}
# ...or else that of its lexicographer file. Those of nouns are numbered from 3.
_FILE_CLASSES = (
    *("ABSTRACT", "ACT", "ANIMAL", "ARTIFACT", "ATTRIBUTE", "BODY_PART", "COGNITION", "COMMUNICATION"),
    *("EVENT", "FEELING", "FOOD", "GROUP", "LOCATION", "COGNITION", "PHYSICAL", "HUMAN", "PROCESS", "PLANT"),
    *("MONEY", "PROCESS", "QUANTITY", "ABSTRACT", "ATTRIBUTE", "STATE", "SUBSTANCE", "TIME"),
)
# The first file holds the roots of all the others.
_ROOTS = {"animal": "ANIMAL", "plant": "PLANT", "food": "FOOD", "substance": "SUBSTANCE", "event": "EVENT"}
_ROOTS |= {"location": "LOCATION", "artifact": "ARTIFACT", "object": "PHYSICAL", "cell": "BODY_PART"}


@dataclass
class Synset:
    file: int
    words: list[str]
    parents: list[str]
    is_instance: bool


def build_nouns(folder: Path) -> Nouns:
    """Each word has the class of its commonest sense: as a common noun, and as a name."""
    synsets = {fields[0]: _synset(fields) for fields in _entries(folder / "data.noun")}
    senses = {fields[0]: fields[-int(fields[2]) :] for fields in _entries(folder / "index.noun")}
    anchors = {senses[w][n - 1]: name for name, listed in _ANCHORS.items() for w, n in listed if w in senses}
    common: dict[str, str] = {}
    names: dict[str, str] = {}
    parts_of_names: Counter[str] = Counter()
    for word, offsets in senses.items():
        for offset in offsets:
            synset, name = synsets[offset], _class_of(offset, synsets, anchors)
            if word in synset.words and "_" not in word:
                common.setdefault(word, name)
            elif word not in synset.words and word.count("_") <= (name != "HUMAN" and synset.is_instance):
                names.setdefault(word.replace("_", " "), name)
            elif name == "HUMAN" and synset.is_instance:
                parts_of_names[word.partition("_")[0]] += 1
    # A word that opens the names of several people is a given name.
    names |= {word: "HUMAN" for word, count in parts_of_names.items() if count >= 3 and word not in common}
    singulars = {plural: one for plural, one, *_ in _entries(folder / "noun.exc") if one in common}
    # WordNet also lists plurals in rare senses of their own ("troops", "results"). Prefer the singular.
    for word in list(common):
        known = [one for one in regular_singulars(word) if one in common and len(one) > 2]
        if (
            known
            and not word.endswith(("ss", "us", "is", "news"))
            and len(senses[known[0]]) >= len(senses[word])
        ):
            singulars.setdefault(word, known[0])
    return Nouns(common, names, singulars)


def _entries(path: Path) -> list[list[str]]:
    # The licence is at the top of each file, in lines that start with a space.
    return [line.partition("|")[0].split() for line in read_lines(path) if line[:1].strip()]


def _synset(fields: list[str]) -> Synset:
    end = 4 + 2 * int(fields[3], 16)
    pointers = list(zip(fields[end + 1 :: 4], fields[end + 2 :: 4], strict=True))
    parents = [offset for symbol, offset in pointers if symbol in ("@", "@i")]
    return Synset(int(fields[1]), fields[4:end:2], parents, any(symbol == "@i" for symbol, _ in pointers))


def _class_of(offset: str, synsets: dict[str, Synset], anchors: dict[str, str]) -> str:
    generation = [offset]
    while generation:
        if found := next((anchors[member] for member in generation if member in anchors), None):
            return found
        generation = [parent for member in generation for parent in synsets[member].parents]
    synset = synsets[offset]
    return (synset.file == 3 and _ROOTS.get(synset.words[0])) or _FILE_CLASSES[synset.file - 3]
