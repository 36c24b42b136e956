"""A verb chunk's lemma, negation and the voice that its form suggests."""

import re
from typing import NamedTuple

from ..frames import ACTIVE, CAUSATIVE, CAUSATIVE_PASSIVE, PASSIVE
from .chunks import Chunk
from .morphemes import Sentence

_NEGATIONS = {"ない", "ず", "無い", "まい"}
# The auxiliaries that belong to the verb itself, up to the first word that opens another construction.
_AUXILIARIES = re.compile("(?:[rcXguUas]|th?(?=[uU]))*")
_A_ROW = dict(zip("うくぐつぬぶむる", "わかがたなばまら", strict=True))
# Sudachi lists 飲ます or 聞かせる as verbs of their own. Those that are transitive verbs in their own right
# (動かす, 合わせる) stay out.
_CONTRACTING = """
    飲む 待つ 泣く 働く 歌う 読む 聞く 行く 買う 書く 払う 持つ 走る 歩く 立つ 座る 言う
    食う 吸う 使う 遊ぶ 笑う 怒る 困る 喜ぶ 休む 思う 遣る 作る 取る 負う 背負う 習う 通う
    急ぐ 死ぬ 黙る 踊る 運ぶ 手伝う 付き合う 味わう 戦う 握る 掴む 眠る 踏む 担ぐ 脱ぐ 嗅ぐ 帰る
    入る 学ぶ 選ぶ 誓う 謝る 咲く 光る 楽しむ 抱く 打つ 撃つ 引く 弾く
"""
_CONTRACTED = {
    verb[:-1] + _A_ROW[verb[-1]] + ending: verb for verb in _CONTRACTING.split() for ending in ("す", "せる")
}


class Predicate(NamedTuple):
    """`key` is the normalised lemma, under which case frames are filed. `auxiliaries` are normalised too.

    `voice` is `passive` for every れる and られる, whatever it means here.
    """

    lemma: str
    key: str
    voice: str
    negated: bool
    auxiliaries: tuple[str, ...]


def predicate_of(sentence: Sentence, chunk: Chunk, text: str) -> Predicate:
    words, letters, word = sentence.words, sentence.letters, chunk.word
    first, after, ending = chunk.first, chunk.head + 1, ""
    if not word.form:  # a noun or adverb before する
        first, after, ending = chunk.head, after + 1, "する"
        while first > chunk.first and letters[first] == "s":
            first -= 1
    elif letters[first] == "p":
        first += 1
    stem = text[sentence.starts[first] : sentence.starts[chunk.head]] if first < chunk.head else ""
    lemma, key = stem + word.lemma + ending, stem + word.norm + ending
    stop = _AUXILIARIES.match(letters, after, chunk.stop).end()  # type: ignore[union-attr]
    marks = letters[after:stop]
    if key in _CONTRACTED:
        lemma = key = _CONTRACTED[key]
        marks = "c" + marks
    auxiliaries = tuple([auxiliary.norm for auxiliary in words[after:stop]])
    obliged = letters[stop : stop + 2] in ("bV", "bW")  # なければならない negates nothing
    return Predicate(
        lemma, key, _voice(marks), not (obliged or _NEGATIONS.isdisjoint(auxiliaries)), auxiliaries
    )


def _voice(marks: str) -> str:
    if "c" in marks:
        return CAUSATIVE_PASSIVE if "cr" in marks else CAUSATIVE
    return PASSIVE if "r" in marks else ACTIVE
