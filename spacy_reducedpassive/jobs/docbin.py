"""`extract -o FILE.spacy`: the annotated Docs themselves."""

from functools import partial
from pathlib import Path

import srsly
from spacy.tokens import Doc, DocBin

from .. import records
from .corpus import Corpus
from .inputs.prose import Prose
from .outputs import whole_file
from .runner import Runner
from .verbs import Selection, verbs_of

# A DocBin is written, and later read, in one piece.
DOCBIN_CHARACTERS = 20_000_000


def write_docbin(corpus: Corpus, selection: Selection, runner: Runner, output: Path) -> None:
    batches = corpus.batches_up_to(DOCBIN_CHARACTERS, "a .spacy file", "Write .jsonl, or split the input.")
    with whole_file(output) as temporary:
        docs = DocBin(store_user_data=True)
        for document, packed in runner.map(partial(_pack, selection), batches):
            # Only this process knows where a passage came from.
            origin = {"source": document.source.encode(errors="replace").decode(), "row": document.row}
            stored = srsly.msgpack_loads(packed.user_data[0], use_list=False)
            packed.user_data[0] = srsly.msgpack_dumps(stored | origin)
            packed.store_user_data = True  # A DocBin forgets this when it is pickled.
            docs.merge(packed)
        docs.to_disk(temporary)


def _pack(selection: Selection, doc: Doc, prose: Prose) -> DocBin:
    stored: dict = doc.user_data
    for verb in verbs_of(doc):
        if not selection.keeps(verb):
            del stored[records.key(records.FRAME, verb.word, verb.start)]
    stored["start"] = prose.passage.start
    return DocBin(store_user_data=True, docs=[doc])
