"""Loading the pipeline that a job runs, and keeping its memory flat."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..errors import InputError

LANGUAGES = ("en", "ja")
Model = str | Path | Language | None

# So that a record's verb is 突き落とさ, not 落とさ.
_WHOLE_COMPOUNDS = {"nlp": {"tokenizer": {"split_mode": "C"}}}
# The tokenizer caches nothing inside a memory zone, so the commonest words are first let in for good.
LASTING_STRINGS = 100_000


def load_pipeline(lang: str | None = None, model: Model = None) -> Language:
    """The bundled model for `lang` (default English), or `model`, with our component added if it has none."""
    if lang is not None and lang not in LANGUAGES:
        raise InputError(f"The language must be one of {', '.join(LANGUAGES)}, not {lang!r}.")
    try:
        if model is None:
            nlp = spacy.blank("ja", config=_WHOLE_COMPOUNDS) if lang == "ja" else spacy.blank("en")
        else:
            nlp = model if isinstance(model, Language) else spacy.load(model)
    except ImportError as error:
        if "sudachi" not in str(error).lower():
            raise
        raise InputError('Japanese needs Sudachi, the `ja` extra: pip install ".[ja]"') from error
    except ValueError as error:
        raise InputError(f"Cannot load the pipeline {model or lang}: {error}") from error
    if lang not in (None, nlp.lang):
        raise InputError(f"The model is for the language {nlp.lang!r}, not {lang!r}.")
    setters = [name for name in nlp.component_names if "token._.voice" in nlp.get_pipe_meta(name).assigns]
    if setters and not set(setters) & set(nlp.pipe_names):
        raise InputError(f"The component {setters[0]!r} is disabled in this pipeline. Enable it.")
    if not setters:
        if nlp is model:
            raise InputError('This pipeline sets no voice. Call nlp.add_pipe("reduced_passive") first.')
        nlp.add_pipe("reduced_passive")
    return nlp


def bounded_vocab(nlp: Language) -> AbstractContextManager[Any]:
    """Stop the vocabulary from growing with the corpus. Docs made inside must not be used afterwards."""
    if len(nlp.vocab.strings) < LASTING_STRINGS or nlp.vocab.in_memory_zone:  # type: ignore[attr-defined]
        return nullcontext()
    return nlp.memory_zone()
