import runpy
from pathlib import Path

import pytest

BOTH = {"VICTIM": "the workers", "PERPETRATOR": "the terrorists"}


@pytest.fixture(scope="module")
def nlp():
    return runpy.run_path(str(Path(__file__).parents[2] / "examples" / "kidnapping.py"))["make_pipeline"]()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The terrorists kidnapped the workers.", BOTH),
        ("The workers were kidnapped by the terrorists.", BOTH),
        ("The workers kidnapped by the terrorists were released today.", BOTH),
        ("The workers kidnapped yesterday were released today.", {"VICTIM": "the workers"}),
        ("The terrorists abducted the dog.", {"PERPETRATOR": "the terrorists"}),
        ("The terrorists did not kidnap the workers.", {}),
    ],
)
def test_victim_and_perpetrator_in_every_voice(nlp, text, expected):
    doc = nlp(text)
    assert {span.label_: span.text.lower() for span in doc.spans["kidnappings"]} == expected
