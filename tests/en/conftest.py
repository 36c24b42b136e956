import pytest
import spacy


@pytest.fixture(scope="session")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("reduced_passive")
    return nlp
