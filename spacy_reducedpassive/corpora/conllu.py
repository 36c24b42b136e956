"""CoNLL-U files, with the labels of Universal Dependencies or of spaCy."""

import re
from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Span

from ..errors import InputError
from ..text_files import read_lines
from .dependencies import Node, link, parsed_words

# The longest sentences of real treebanks have about 400 words.
MOST_WORDS = 800
_DEPTH_DOUBLINGS = 8
_NUMBERS = {str(number): number for number in range(MOST_WORDS + 1)}
# The ID of several words that are written as one, or of an empty node.
_NO_WORD = re.compile(r"[0-9]+(?:-(?P<last>[0-9]{1,4})|\.[0-9]+)")


def read_conllu(path: Path) -> Iterator[list[Node]]:
    rows: list[list[str]] = []
    glued: set[int] = set()
    joined_until = number = 0
    for number, line in enumerate(read_lines(path), 1):
        if line.startswith("#"):
            continue
        if not line.strip():
            if rows:
                yield _tree(rows, glued, f"{path}, sentence before line {number}")
            rows, joined_until, glued = [], 0, set()
            continue
        row = line.split("\t")
        if len(row) != 10:
            raise InputError(f"{path}, line {number}: CoNLL-U has 10 tab-separated columns, not {len(row)}.")
        if _NUMBERS.get(row[0]) == len(rows) + 1:
            rows.append(row)
            if len(rows) < joined_until or "SpaceAfter=No" in row[9]:
                glued.add(len(rows))
        elif not (found := _NO_WORD.fullmatch(row[0])):
            raise InputError(
                f"{path}, line {number}: the ID is {row[0][:20]!r} after {len(rows)} words. A sentence's "
                f"words are numbered in order from 1 to at most {MOST_WORDS}, and a blank line ends it."
            )
        elif found["last"]:
            joined_until = int(found["last"])
            if "SpaceAfter=No" in row[9]:
                glued.add(joined_until)
    if rows:
        yield _tree(rows, glued, f"{path}, sentence ending at line {number}")


def _tree(rows: list[list[str]], glued: set[int], where: str) -> list[Node]:
    nodes, heads = [], []
    for i, (_, form, lemma, _, tag, features, head_id, dep, _, misc) in enumerate(rows):
        head = _NUMBERS.get(head_id)
        if head is None or head > len(rows) or head == i + 1 or not form.strip():
            raise InputError(f"{where}: word {i + 1} needs a form, and another word or 0 as its head.")
        entity = misc.partition("NE=")[2][2:].partition("|")[0] if "NE=" in misc else ""
        passive = "Voice=Pass" in features
        form = "".join(form.split())
        nodes.append(Node(i, form, lemma.lower(), tag, dep, "" if i in glued else " ", entity, passive))
        heads.append(head - 1 if head else i)
    if all(row[4] == "_" for row in rows) or any(row[4] in ("VERB", "V", "NOUN") for row in rows):
        raise InputError(f"{where}: the XPOS column needs Penn tags such as VBN, which voice is read from.")
    if any(row[4].startswith("VB") for row in rows) and any(
        {row[n] for row in rows} == {"_"} for n in (2, 7)
    ):
        raise InputError(f"{where}: the LEMMA or DEPREL column is empty, and voice is read from both.")
    _check_heads(heads, where)
    return link(nodes, heads)


def _check_heads(heads: list[int], where: str) -> None:
    """The labelling rules recurse along a tree, so it must be one, and no deeper than real ones are."""
    ancestors = heads
    for _ in range(_DEPTH_DOUBLINGS):
        ancestors = [ancestors[ancestor] for ancestor in ancestors]
    if any(heads[ancestor] != ancestor for ancestor in ancestors):
        raise InputError(f"{where}: the heads form a cycle, or a chain of over {2**_DEPTH_DOUBLINGS} words.")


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
