"""CoNLL-U files, with the labels of Universal Dependencies or of spaCy, and spaCy's own parsed Docs."""

import lzma
from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Span

from ..errors import InputError
from .dependencies import Node, link


def read_conllu(path: Path) -> Iterator[list[Node]]:
    rows: list[list[str]] = []
    joined_until, glued = 0, set()
    number = 0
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
    nodes, heads = [], []
    for i, (_, form, lemma, _, tag, features, head, dep, _, misc) in enumerate(rows):
        if not head.isdecimal() or int(head) > len(rows) or not form.strip():
            raise InputError(f"{where}: word {i + 1} needs a form and a head from 0 to {len(rows)}.")
        entity = misc.partition("NE=")[2][2:].partition("|")[0] if "NE=" in misc else ""
        passive = "Voice=Pass" in features
        form = "".join(form.split())
        nodes.append(Node(i, form, lemma.lower(), tag, dep, "" if i in glued else " ", entity, passive))
        heads.append(int(head) - 1 if head != "0" else i)
    if all(node.tag == "_" for node in nodes):
        raise InputError(f"{where}: the XPOS column is empty, and voice is read from Penn tags such as VBN.")
    _refuse_cycles(heads, where)
    return link(nodes, heads)


def _refuse_cycles(heads: list[int], where: str) -> None:
    ancestors = heads
    for _ in range(len(heads).bit_length()):
        ancestors = [ancestors[ancestor] for ancestor in ancestors]
    if any(heads[ancestor] != ancestor for ancestor in ancestors):
        raise InputError(f"{where}: the heads form a cycle.")


def conllu_lines(sentence: Span) -> Iterator[str]:
    """A parsed sentence that has no white space tokens, with its entities."""
    for token in sentence:
        head = 0 if token.head == token else token.head.i - sentence.start + 1
        misc = [f"NE={token.ent_iob_}-{token.ent_type_}"] * bool(token.ent_type_)
        misc += ["SpaceAfter=No"] * (not token.whitespace_)
        fields = (token.i - sentence.start + 1, token.text, token.lemma_, token.pos_, token.tag_, "")
        yield "\t".join(str(f) or "_" for f in (*fields, head, token.dep_, "", "|".join(misc))) + "\n"
    yield "\n"
