"""Bracketed trees in the Penn Treebank's format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import InputError
from ..text_files import read_lines

# Several times the longest real sentence. It stops a lost bracket early, and bounds depth and width.
MOST_NODES = 5000

_PIECE = re.compile(r"[()]|[^()\s]+", re.ASCII)  # a word may hold a thin space
_FUNCTION_TAGS = re.compile(r"(?<=[A-Z])[-=|].+")
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPES |= {"``": '"', "''": '"', "\\/": "/", "\\*": "*"}
_ESCAPE = re.compile("|".join(map(re.escape, _ESCAPES)))
_GLUED_TO_NEXT = {"-LRB-", "``", "HYPH", "$", "AFX"}
_GLUED_TO_LAST = {"-RRB-", "''", "HYPH", ",", ".", "POS"}
_CLITICS = {"n't", "'s", "'re", "'ve", "'m", "'d", "'ll", "%", ";", ":"}


@dataclass(eq=False, repr=False)
class Node:
    """A phrase, or a word with its tag as the label. Labels are bare: NP, not NP-SBJ-1."""

    label: str = ""
    word: str = ""
    parent: "Node | None" = None
    children: list["Node"] = field(default_factory=list)

    def leaves(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            if node.word:
                yield node
            waiting += reversed(node.children)

    def siblings(self) -> tuple[list["Node"], list["Node"]]:
        """Those before this node, and those after it."""
        family = self.parent.children if self.parent else [self]
        place = family.index(self)
        return family[:place], family[place + 1 :]


def read_trees(path: Path) -> Iterator[Node]:
    """Traces are dropped, so that a treebank's trees and a parser's read alike."""
    node: Node | None = None
    first_line = size = 0
    last = ""
    for number, line in enumerate(read_lines(path), 1):
        if node is None and line.startswith(("*x*", "#")):  # the comments of the LDC's files and of others
            continue
        for match in _PIECE.finditer(line):
            piece = match[0]
            if piece == "(" and node is None:
                node, first_line, size = Node(), number, 1
            elif node is None:
                raise InputError(f"{path}, line {number}: {piece[:40]!r} stands outside any tree.")
            elif piece == ")":
                if not node.word and last != ")":
                    raise InputError(f"{path}, line {number}: a bracket holds neither a word nor a phrase.")
                if node.children or (node.word and node.label != "-NONE-"):
                    if node.parent:
                        node.parent.children.append(node)
                    else:
                        yield node
                node = node.parent
            elif node.word or (piece != "(" and last == ")"):
                raise InputError(f"{path}, line {number}: each word needs a bracket of its own, (TAG word).")
            elif piece == "(":
                size += 1
                if size > MOST_NODES or (last == "(" and node.parent):
                    raise InputError(
                        f"{path}, line {first_line}: this tree is still open at line {number}, where it "
                        f"has a phrase with no label or over {MOST_NODES} phrases. Is a ')' missing?"
                    )
                node = Node(parent=node)
            elif last == "(":
                node.label = piece if piece.startswith("-") else _FUNCTION_TAGS.sub("", piece)
            else:
                node.word = _ESCAPE.sub(lambda escape: _ESCAPES[escape[0]], piece)
            last = piece
    if node is not None:
        raise InputError(f"{path}, line {first_line}: this tree is never closed. Is a ')' missing?")


def spaces_after(leaves: list[Node]) -> list[bool]:
    """Trees keep no spaces, so put them where a writer would."""
    return [
        following is not None
        and leaf.label not in _GLUED_TO_NEXT
        and following.label not in _GLUED_TO_LAST
        and following.word.lower() not in _CLITICS
        for leaf, following in zip(leaves, [*leaves[1:], None], strict=True)
    ]
