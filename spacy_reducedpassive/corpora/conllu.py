"""CoNLL-U files, with the labels of Universal Dependencies or of spaCy."""

import lzma
from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Span

from ..errors import InputError
from .dependencies import Node, link, parsed_words

# The labelling rules recurse along a tree. The longest sentences of real treebanks have about 400 words.
_MOST_WORDS = 800


def read_conllu(path: Path) -> Iterator[list[Node]]:
    rows: list[list[str]] = []
    glued: set[int] = set()
    joined_until = number = 0
    for number, line in enumerate(_lines(path), 1):
        if line.startswith("#"):
            continue
        if not line.strip():
            if rows:
                yield _tree(rows, glued, f"{path}, sentence before line {number}")
            rows, joined_until, glued = [], 0, set()
            continue
        row = line.rstrip("\r\n").split("\t")
        if len(row) != 10:
            raise InputError(f"{path}, line {number}: CoNLL-U has 10 tab-separated columns, not {len(row)}.")
        if row[0].isdecimal():
            rows.append(row)
            if len(rows) < joined_until or "SpaceAfter=No" in row[9]:
                glued.add(len(rows))
        elif (last := row[0].partition("-")[2]).isdecimal():
            joined_until = int(last)
            if "SpaceAfter=No" in row[9]:
                glued.add(joined_until)
    if rows:
        yield _tree(rows, glued, f"{path}, sentence ending at line {number}")


def _lines(path: Path) -> Iterator[str]:
    try:
        with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8-sig") as lines:
            yield from lines
    except (UnicodeError, lzma.LZMAError) as error:
        raise InputError(f"{path} is not in UTF-8, as CoNLL-U must be: {error}") from error


def _tree(rows: list[list[str]], glued: set[int], where: str) -> list[Node]:
    if len(rows) > _MOST_WORDS:
        raise InputError(f"{where}: it has {len(rows)} words, and the limit is {_MOST_WORDS}.")
    nodes, heads = [], []
    for i, (_, form, lemma, _, tag, features, head, dep, _, misc) in enumerate(rows):
        if not head.isdecimal() or int(head) > len(rows) or not form.strip():
            raise InputError(f"{where}: word {i + 1} needs a form and a head from 0 to {len(rows)}.")
        entity = misc.partition("NE=")[2][2:].partition("|")[0] if "NE=" in misc else ""
        passive = "Voice=Pass" in features
        form = "".join(form.split())
        nodes.append(Node(i, form, lemma.lower(), tag, dep, "" if i in glued else " ", entity, passive))
        heads.append(int(head) - 1 if head != "0" else i)
    if all(row[4] == "_" for row in rows) or any(row[4] in ("VERB", "V", "NOUN") for row in rows):
        raise InputError(f"{where}: the XPOS column needs Penn tags such as VBN, which voice is read from.")
    if any(row[4].startswith("VB") for row in rows) and any(
        {row[n] for row in rows} == {"_"} for n in (2, 7)
    ):
        raise InputError(f"{where}: the LEMMA or DEPREL column is empty, and voice is read from both.")
    _refuse_cycles(heads, where)
    return link(nodes, heads)


def _refuse_cycles(heads: list[int], where: str) -> None:
    ancestors = heads
    for _ in range(len(heads).bit_length()):
        ancestors = [ancestors[ancestor] for ancestor in ancestors]
    if any(heads[ancestor] != ancestor for ancestor in ancestors):
        raise InputError(f"{where}: the heads form a cycle.")


def format_conllu(sentence: Span) -> str:
    """A sentence that spaCy parsed, with its entities."""
    words, lines = parsed_words(sentence), []
    for n, (word, head, _) in enumerate(words):
        misc = [f"NE={word.ent_iob_}-{word.ent_type_}"] * bool(word.ent_type_)
        misc += ["SpaceAfter=No"] * (n + 1 < len(words) and not words[n + 1][2])
        fields = (
            n + 1,
            word.text,
            word.lemma_,
            word.pos_,
            word.tag_,
            "",
            (head + 1) * (head != n),
            word.dep_,
        )
        lines.append("\t".join(str(field) or "_" for field in (*fields, "", "|".join(misc))) + "\n")
    return "".join(lines) + "\n"
