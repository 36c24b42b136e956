"""The `reduced_passive` component for Japanese pipelines."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from spacy.training import Example
from spacy.vocab import Vocab

from ..component import VoiceComponent
from .analyser import BUNDLED, JapaneseAnalyser
from .case_frames import FRAMES, CaseFrames
from .sudachi import dictionary


class JapaneseVoice(VoiceComponent[JapaneseAnalyser]):
    bundled = BUNDLED

    def __init__(self, vocab: Vocab, name: str, *, threshold: float = 0.5) -> None:
        super().__init__(vocab, name, threshold=threshold)
        dictionary()  # so that a missing extra shows at `add_pipe`, not at the first text

    def load_analyser(self, data: bytes, source: object) -> JapaneseAnalyser:
        return JapaneseAnalyser.from_bytes(data, source)

    def use_frames(self, path: str | Path) -> None:
        """Replace the bundled case frames with those of `build-frames`. They are saved with the pipeline."""
        analyser = self.analyser
        with FRAMES.reading(Path(path).read_bytes(), path) as payload:
            self.analyser = analyser.with_frames(CaseFrames.from_dict(payload))

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Any = None, frames: str | None = None
    ) -> None:
        """Keep the weights. A config can name case frames under `[initialize.components.reduced_passive]`."""
        if frames is not None:
            self.use_frames(frames)
