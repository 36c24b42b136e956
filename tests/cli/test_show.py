from html.parser import HTMLParser
from pathlib import Path

from spacy_reducedpassive.jobs import show
from spacy_reducedpassive.jobs.views import view
from spacy_reducedpassive.jobs.views.text import as_text

TEXT = "The workers kidnapped by rebels were released today."


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_each_verb_has_a_line_with_its_voice_and_roles(run):
    sentence, reduced, passive = run("show", TEXT).stdout.splitlines()
    assert sentence == TEXT
    assert reduced.split()[:2] == ["kidnapped", "reduced_passive"]
    assert reduced.endswith("agent: rebels  theme: The workers")
    assert passive.split()[:2] == ["released", "passive"]


def test_a_file_shows_places_and_a_missing_one_is_no_text(run, write):
    assert run("show", write("my notes.txt", f"\n\n{TEXT}")).stdout.startswith("my notes.txt, line 3:\n")
    assert "No such file" in run("show", "missing.txt", status=1).stderr
    assert run("show", "word " * 2000).stdout.startswith("word word")


def test_colours_are_ours_alone(english):
    sentences = show("The house \x1b]0;title\x07 \x9b was sold.", model=english).sentences
    assert next(as_text(sentences, colour=False)).replace("\n", "").isprintable()
    assert "\x1b[1msold\x1b[0m" in next(as_text(sentences, colour=True))


def test_the_page_is_self_contained_and_text_stays_text(run, write):
    hostile = '<script>alert(1)</script> <img src="x"> {{ 7 * 7 }}'
    run("show", write("a&b.txt", f"{TEXT} {hostile}"), "--html", "out.html")
    page = Page(Path("out.html").read_text("utf-8"))
    assert hostile in page.text
    assert "2 passives" in page.text
    assert not any(tag in ("script", "link") or {"src", "href"} & set(found) for tag, found in page.tags)
    assert {"passive", "reduced_passive"} <= {found["value"] for tag, found in page.tags if tag == "input"}


def test_page_limit(run, write, monkeypatch):
    monkeypatch.setattr(view, "PAGE_CHARACTERS", 10)
    assert "limit of 10 " in run("show", write("a.txt", TEXT), "--html", "out.html", status=1).stderr


def test_a_notebook_gets_a_fragment_and_a_doc_shows_its_own_annotations(english, write):
    doc = english(TEXT)
    assert repr(show(doc)) == repr(show(TEXT, model=english))
    assert repr(show(Path(write("a.txt", TEXT)), model=english)).endswith(repr(show(doc)))
    assert "<html" not in show(doc)._repr_html_()
    assert {"mathjax_ignore", "tex2jax_ignore"} < set(
        Page(show(doc)._repr_html_()).tags[1][1]["class"].split()
    )
    doc[2]._.voice = "active"
    assert "1 passive " in Page(show(doc)._repr_html_()).text
