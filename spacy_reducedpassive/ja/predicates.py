"""A verb chunk's lemma, negation and the voice that its form suggests."""

from typing import NamedTuple

import numpy as np

from ..frames import ACTIVE, CAUSATIVE, CAUSATIVE_PASSIVE, PASSIVE
from .chunks import Chunks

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

    def around_reru(self) -> tuple[tuple[str, ...], str, str]:
        """For a passive: the auxiliaries before れる or られる, which of the two it is, and the next one."""
        place = next(i for i, word in enumerate(self.auxiliaries) if word in ("れる", "られる"))
        return self.auxiliaries[:place], self.auxiliaries[place], (*self.auxiliaries, "")[place + 1]


def predicates_of(chunks: Chunks, verbs: np.ndarray) -> list[Predicate]:
    morphemes, first, head = chunks.morphemes, chunks.first[verbs], chunks.head[verbs]
    is_suru = chunks.tail[verbs] > head + 1
    # Of the nouns before する only the last belongs to the lemma, with its suffixes. A prefix never does.
    unsuffixed = np.maximum.accumulate(~morphemes.where("s") * np.arange(len(morphemes.words)))
    first = np.where(is_suru, np.maximum(first, unsuffixed[head]), first + morphemes.where("p")[first])
    predicates = []
    columns = np.array([verbs, is_suru, morphemes.starts[first], morphemes.starts[head]]).tolist()
    for verb, suru, start, end in zip(*columns, strict=True):
        word, (_, auxiliaries, letters, negated) = chunks.heads[verb], chunks.tails[verb]
        stem, ending = morphemes.text[start:end], "する" if suru else ""
        lemma, key = stem + word.lemma + ending, stem + word.norm + ending
        if key in _CONTRACTED:
            lemma = key = _CONTRACTED[key]
            letters = "c" + letters
        predicates.append(Predicate(lemma, key, _voice(letters), negated, auxiliaries))
    return predicates


def _voice(letters: str) -> str:
    if "c" in letters:
        return CAUSATIVE_PASSIVE if "cr" in letters else CAUSATIVE
    return PASSIVE if "r" in letters else ACTIVE
