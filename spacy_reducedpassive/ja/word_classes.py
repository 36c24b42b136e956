"""One letter for each class of word that the chunk grammar tells apart.

N noun          s suffix         p prefix         J adjectival noun   R adverb     T adnominal
C conjunction   A adjective      a ない, よい      o nominalising の    - joiner     _ space
V verb          W its stem form  D する            d its stem form     E できる and polite する
u verb that helps after て (U: its stem form)      y verb that makes a postposition of に
g verb that helps after a stem (始める)            z verbal suffix
F noun that can be an adverb (昨日)                i いう
r れる, られる    c せる, させる     k copula         X other auxiliary   x よう, そう
n に   m adverbial に   q と   t て   b ば   h は, も   P other particle
, comma   . other mark   [ ] quotes   ( ) asides
"""

_BY_TAG = {
    "名詞-助動詞語幹": "x",
    "形状詞-助動詞語幹": "x",
    "形容詞-非自立可能": "a",
    "助詞-準体助詞": "o",
    "補助記号-読点": ",",
    "補助記号-括弧開": "[",
    "補助記号-括弧閉": "]",
    "接尾辞-動詞的": "z",
    "名詞-普通名詞-副詞可能": "F",
    "名詞": "N",
    "代名詞": "N",
    "記号": "N",
    "接尾辞": "s",
    "接頭辞": "p",
    "形状詞": "J",
    "副詞": "R",
    "連体詞": "T",
    "接続詞": "C",
    "感動詞": "C",
    "形容詞": "A",
    "助動詞": "X",
    "助詞": "P",
    "空白": "_",
}
_BY_WORD = {
    "助動詞": {"れる": "r", "られる": "r", "せる": "c", "させる": "c", "しめる": "c", "だ": "k", "です": "k"},
    "助詞-格助詞": {"に": "n", "と": "q"},
    "助詞-接続助詞": {"て": "t", "で": "t", "ば": "b"},
    "助詞-係助詞": {"は": "h", "も": "h"},
    "補助記号-括弧開": dict.fromkeys("(（《〈[〔", "("),
    "補助記号-括弧閉": dict.fromkeys(")）》〉]〕", ")"),
    "補助記号-一般": dict.fromkeys("・=＝-/~〜&", "-"),
}
_HELPERS = {
    "居る",
    "おる",
    "有る",
    "仕舞う",
    "置く",
    "行く",
    "来る",
    "見る",
    "呉れる",
    "貰う",
    "下さる",
    "頂く",
}
_HELPERS |= {"遣る", "上げる", "参る", "いらっしゃる", "御座る", "いく", "いる", "ある", "くる", "みる"}
_ASPECTUAL = {
    "始める",
    "続ける",
    "得る",
    "出す",
    "終える",
    "合う",
    "直す",
    "過ぎる",
    "切る",
    "給う",
    "兼ねる",
}
_POSTPOSITIONAL = {
    "よる",
    "因る",
    "依る",
    "拠る",
    "つく",
    "おく",
    "於く",
    "対する",
    "関する",
    "とる",
    "際する",
}


def letter_of(tag: str, norm: str, form: str) -> str:
    if norm.isspace():
        return "_"
    if tag.startswith("動詞"):
        return _verb_letter(norm, form.partition("-")[0])
    if form == "連用形-ニ":
        return "m"
    kind = tag.partition("-")[0]
    return _BY_WORD.get(tag, {}).get(norm) or _BY_TAG.get(tag) or _BY_TAG.get(kind, ".")


def _verb_letter(norm: str, form: str) -> str:
    stem = form == "連用形"
    if norm in ("為る", "する"):
        return "d" if stem else "D"
    if norm in ("出来る", "致す", "為さる"):
        return "E"
    if norm in _POSTPOSITIONAL and form != "未然形":
        return "y"
    if norm in ("言う", "いう") and form != "未然形":
        return "i"
    if norm in _ASPECTUAL:
        return "g"
    if norm in _HELPERS:
        return "U" if stem else "u"
    return "W" if stem else "V"
