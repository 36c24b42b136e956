"""The bundled model on the paper's numbered examples and on each construction that the manual names."""

import pytest


def cases(frame):
    return {argument.span.text: argument.active for argument in frame.arguments}


PAPER = {
    1: ("女が男に突き落とされた。", "passive", {"女": "wo", "男": "ga"}),
    2: ("男が女を突き落とした。", "active", {"男": "ga", "女": "wo"}),
    3: ("女が海に突き落とされた。", "passive", {"女": "wo", "海": "ni"}),
    4: ("女を海に突き落とした。", "active", {"女": "wo", "海": "ni"}),
    5: ("賞が男に贈られた。", "passive", {"賞": "wo", "男": "ni"}),
    6: ("原因が男によって特定された。", "passive", {"原因": "wo", "男": "ga"}),
    7: ("男が女から話しかけられた。", "passive", {"男": "ni", "女": "ga"}),
    8: ("私が子供に泣かれた。", "passive", {"私": "none", "子供": "ga"}),
    9: ("女が男に頭を殴られた。", "passive", {"女": "no", "男": "ga", "頭": "wo"}),
    10: ("女が突き落とされた。", "passive", {"女": "wo"}),
    11: ("男にオフィスに派遣された。", "passive", {"男": "ga", "オフィス": "ni"}),
    12: ("会社が男を雇用した。", "active", {"会社": "ga", "男": "wo"}),
    "table 7": (
        "松樹さんが金属バットで頭を殴られた。",
        "passive",
        {"松樹さん": "no", "金属バット": "de", "頭": "wo"},
    ),
}


@pytest.mark.parametrize(("text", "voice", "expected"), PAPER.values(), ids=map(str, PAPER))
def test_the_papers_examples(japanese, text, voice, expected):
    [frame] = japanese(text)._.frames
    assert (frame.voice, cases(frame)) == (voice, expected)


@pytest.mark.parametrize("particle", ["に", "によって", "から"])
def test_any_of_three_particles_marks_the_agent(japanese, particle):
    [frame] = japanese(f"男が会社{particle}雇用された。")._.frames
    assert (frame.verb._.agent.text, frame.verb._.theme.text) == ("会社", "男")


@pytest.mark.parametrize(
    "text", ["私は納豆が食べられない。", "天皇陛下が京都を訪問されました。", "昔のことが思い出される。"]
)
def test_potential_honorific_and_spontaneous_forms_are_active(japanese, text):
    [frame] = japanese(text)._.frames
    assert frame.voice == "active"
    assert 0.5 <= frame.score < 1
    assert not frame.verb._.is_passive


@pytest.mark.parametrize(
    ("text", "voice", "lemma", "expected"),
    [
        ("父が息子に車を洗わせた。", "causative", "洗う", {"父": "none", "息子": "ga", "車": "wo"}),
        ("母が娘を学校に行かせた。", "causative", "行く", {"母": "none", "娘": "ga", "学校": "ni"}),
        ("弟が母に勉強させられた。", "causative_passive", "勉強する", {"弟": "ga", "母": "none"}),
        ("私は先輩に酒を飲まされた。", "causative_passive", "飲む", {"私": "ga", "先輩": "none", "酒": "wo"}),
        ("生徒が廊下に立たされた。", "causative_passive", "立つ", {"生徒": "ga", "廊下": "ni"}),
        ("岩が動かされた。", "passive", "動かす", {"岩": "wo"}),
    ],
)
def test_causatives(japanese, text, voice, lemma, expected):
    [frame] = japanese(text)._.frames
    assert (frame.voice, frame.lemma, cases(frame)) == (voice, lemma, expected)


@pytest.mark.parametrize(
    ("text", "noun", "surface", "active"),
    [
        ("犯人は警察に逮捕された。", "犯人", "wa", "wo"),
        ("橋も壊された。", "橋", "mo", "wo"),
        ("警察に逮捕された犯人が逃げた。", "犯人", "rel", "wo"),
        ("父が書いた本を読んだ。", "本", "rel", "wo"),
        ("本を書いた作家に会った。", "作家", "rel", "ga"),
        ("彼は本を買って、家に帰った。", "彼", "wa", "ga"),
    ],
)
def test_hidden_cases(japanese, text, noun, surface, active):
    found = {a.span.text: (a.surface, a.active) for a in japanese(text)._.frames[0].arguments}
    assert found[noun] == (surface, active)


@pytest.mark.parametrize(
    ("text", "theme"),
    [
        ("京都の古い寺が再建された。", "京都の古い寺"),
        ("犬と猫が保護された。", "犬と猫"),
        ("伊藤博文（初代首相）が暗殺された。", "伊藤博文"),
        ("漱石の「こころ」が出版された。", "漱石の「こころ」"),
        ("昨日犯人が逮捕された。", "犯人"),
    ],
)
def test_a_span_is_the_noun_phrase_without_its_particle(japanese, text, theme):
    assert japanese(text)._.frames[-1].role("theme").text == theme


def test_only_a_person_in_ni_is_a_recipient(japanese):
    given, put = (japanese(text)._.frames[0] for text in ("母が子供に本を渡した。", "母が棚に本を置いた。"))
    assert (given.role("recipient").text, put.role("recipient")) == ("子供", None)


@pytest.mark.parametrize(
    ("text", "negated"),
    [("壁は壊されなかった。", True), ("壁は壊された。", False), ("壁を壊さなければならない。", False)],
)
def test_negation(japanese, text, negated):
    assert [frame.negated for frame in japanese(text)._.frames] == [negated]


def test_a_negated_condition_is_no_obligation(japanese):
    assert japanese("壁を壊さなければ困る。")._.frames[0].negated


def test_roles_follow_a_voice_that_the_user_sets(japanese):
    verb = japanese("先生が本を読まれた。")._.frames[0].verb
    verb._.voice = "active"
    assert (verb._.agent.text, verb._.theme.text) == ("先生", "本")
    verb._.voice = "causative_passive"
    verb._.voice = "passive"
    assert [argument.active for argument in verb._.arguments] == ["no", "wo"]
