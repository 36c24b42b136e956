"""The settings of a `configs/japanese*.cfg`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spacy.util import load_config_from_str

from ...errors import InputError
from ...ja.alignment import Preferences
from ...ja.scenes import QUESTIONS


@dataclass(frozen=True)
class AlternationConfig:
    """How active cases are chosen. Each of `learners` gives one question the arguments of `fit_question`."""

    tune: bool
    start: Preferences
    learners: dict[str, dict[str, Any]]

    @classmethod
    def from_disk(cls, path: Path) -> "AlternationConfig":
        try:
            sections = load_config_from_str(path.read_text(encoding="utf-8"), interpolate=True)
            alignment = sections["alignment"]
            start = Preferences(alpha=alignment["alpha"], semantic=alignment["semantic"])
            config = cls(alignment["tune"], start, dict(sections.get("learners", {})))
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"{path} needs an [alignment] section with tune, alpha and semantic: {error}"
            ) from error
        for question, settings in config.learners.items():
            if question not in QUESTIONS or "kind" not in settings:
                raise InputError(f"{path}: [learners.{question}] must be one of {QUESTIONS}, with a `kind`.")
        return config
