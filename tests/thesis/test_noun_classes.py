import pytest

from spacy_reducedpassive import InputError
from spacy_reducedpassive.en.labels import Tag
from spacy_reducedpassive.en.noun_classes import NounClasses, read_dictionary
from spacy_reducedpassive.training.thesis.wordnet import build_nouns


@pytest.mark.parametrize(
    ("phrase", "tag", "expected"),
    [
        ("the workers", Tag.NOUN, ("HUMAN", "ANIMATE")),
        ("MICE", Tag.NOUN, ("ANIMAL", "ANIMATE")),
        ("a truck", Tag.NOUN, ("AUTO", "VEHICLE")),
        ("the houses", Tag.NOUN, ("BUILDING", "BUILDING")),
        ("viruses", Tag.NOUN, ("MICROORGANISM", "DISEASE_OR_ORGANISM")),
        ("glorbs", Tag.NOUN, ("NONE", "NONE")),
        ("she", Tag.PRONOUN, ("HUMAN", "ANIMATE")),
        ("it", Tag.PRONOUN, ("NONE", "NONE")),
        ("1984", Tag.NUMBER, ("TIME", "TIME")),
        ("12", Tag.NUMBER, ("NUMBER", "QUANTITY")),
        ("Friday", Tag.NAME, ("TIME", "TIME")),
        ("New York", Tag.NAME, ("CITY", "LOCATION")),
        ("the US", Tag.NAME, ("COUNTRY", "LOCATION")),
        ("Mr. Glorb", Tag.NAME, ("HUMAN", "ANIMATE")),
        ("John Glorb", Tag.NAME, ("HUMAN", "ANIMATE")),
        ("Glorb Inc.", Tag.NAME, ("ORGANIZATION", "ANIMATE")),
        ("Glorb", Tag.NAME, ("NAME", "NAME")),
    ],
)
def test_bundled_classes(phrase, tag, expected):
    assert NounClasses().classify(phrase.split(), tag) == expected


def test_roots():
    words = ["Dogs", "children", "cities", "glass", "they"]
    assert list(map(NounClasses().root, words)) == ["dog", "child", "city", "glass", "they"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_users_dictionary_comes_first(tmp_path, encoding):
    path = tmp_path / "nouns.txt"
    lines = [
        "# lab",
        "cell\tBODY_PART",
        "",
        '"Stem cell",stem/physical',
        "T-cell; microorganism ",
        "glorb FOOD",
    ]
    path.write_bytes("\r\n".join(lines).encode(encoding))
    nouns = NounClasses(read_dictionary(path))
    assert nouns.classify(["the", "cells"]) == ("BODY_PART", "PHYSICAL")
    assert nouns.classify(["a", "stem", "cell"]) == ("STEM", "PHYSICAL")
    assert nouns.classify(["T", "-", "cells"])[0] == "MICROORGANISM"
    assert (nouns.root("Glorbs"), nouns.classify(["dog"])[0]) == ("glorb", "ANIMAL")


@pytest.mark.parametrize(
    "line", ["cell", "cell THING", "cell NEW/THING", "dog FOOD", " x" * 100_000], ids=lambda line: line[:20]
)
def test_a_bad_entry_is_reported_with_file_and_line(tmp_path, line):
    path = tmp_path / "nouns.txt"
    path.write_text(f"dog ANIMAL\n{line}\n")
    with pytest.raises(InputError, match=r"nouns.txt, line 2: "):
        read_dictionary(path)


def test_classes_are_read_off_wordnets_files(tmp_path):
    (tmp_path / "data.noun").write_text(
        "  1 the licence\n"
        "01 06 n 01 vehicle 0 000 | gloss\n"
        "02 06 n 01 sledge 0 001 @ 01 n 0000 | gloss\n"
        "03 05 n 01 goose 0 000 | gloss\n"
        "04 18 n 01 goose 0 000 | gloss\n"
        "05 06 n 01 Rosebud 0 001 @i 02 n 0000 | gloss\n"
    )
    (tmp_path / "index.noun").write_text(
        "vehicle n 1 0 1 0 01\nsledge n 1 1 @ 1 0 02\ngoose n 2 0 2 0 03 04\nrosebud n 1 1 @ 1 0 05\n"
    )
    (tmp_path / "noun.exc").write_text("geese goose\n")
    nouns = build_nouns(tmp_path)
    assert nouns.common == {"vehicle": "VEHICLE", "sledge": "VEHICLE", "goose": "ANIMAL"}
    assert (nouns.names, nouns.singulars) == ({"rosebud": "VEHICLE"}, {"geese": "goose"})
