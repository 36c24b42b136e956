"""Sentences for counting and showing. The component sets none, and counts must not depend on its host."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from .verbs import Verb

_END = re.compile(r"[.!?。！？\n](?:(?<=\n)[^\S\n]*\n|(?<!\n)[.!?。！？]*[\"'”’)\]」』）]*)")
_NEXT = re.compile(r"\s*(\S?)")
_LETTER = re.compile(r"[^\W\d_]")


class Sentence(NamedTuple):
    start: int
    end: int
    verbs: Sequence[Verb]


def split_sentences(doc: Doc, text: str, verbs: Sequence[Verb]) -> Iterator[Sentence]:
    """Each of `verbs` lands in exactly one sentence. `text` is the Doc's, which is slow to rebuild."""
    start = first = last = 0
    for end in (*_ends(doc, text), len(text)):
        while last < len(verbs) and verbs[last].start < end:
            last += 1
        sentence = text[start:end]
        # What has no letter, such as the number of a list item, joins the next sentence.
        if last > first or _LETTER.search(sentence):
            yield Sentence(end - len(sentence.lstrip()), start + len(sentence.rstrip()), verbs[first:last])
            start, first = end, last


def _ends(doc: Doc, text: str) -> Iterator[int]:
    for found in _END.finditer(text):
        mark, end = found[0], found.end()
        if mark[0] == "\n":
            yield end
        elif mark[0] in "。！？":
            if not (mark[-1] in "」』）" and text.startswith(("と", "って"), end)):
                yield end
        elif text[end : end + 1].isspace():
            following = _NEXT.match(text, end)
            runs_on = len(mark) > 1 and following is not None and following[1].islower()
            # The tokenizer knows abbreviations: it leaves their full stop on the word.
            if not runs_on and (mark[0] != "." or len(mark) > 1 or doc.char_span(end - 1, end) is not None):
                yield end
