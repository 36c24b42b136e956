"""How time and memory grow with the input, through each Python interface.

    python benchmarks/scaling.py corpus.txt

The file holds English, a paragraph a line; two million words are enough. Needs Linux.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import re
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path

import spacy
import typer
from dev_sets import print_table
from spacy.tokens import DocBin

BLANK = "import spacy; nlp = spacy.blank('en')"
STAGES = [f"reduced_passive_{stage}" for stage in ("candidates", "features", "classifier")]


def pipeline(*names):
    nlp = spacy.blank("en")
    for name in names:
        nlp.add_pipe(name)
    nlp("The weights are read on first use.")
    return nlp


def seconds(run, clock=time.process_time):
    start = clock()
    run()
    return clock() - start


def per_word(run, docs):
    return f"{1e6 * min(seconds(run) for _ in range(3)) / sum(map(len, docs)):.1f}"


def one_doc(nlp, text):
    for size in (1_000, 10_000, 100_000, 1_000_000):
        docs = nlp.make_doc(text[:size]), nlp.make_doc(re.sub(r"[^\w ]", "", text[:size]).lower())
        yield f"{size:,}", *(per_word(lambda doc=doc: nlp(doc), [doc]) for doc in docs)


def interfaces(nlp, paragraphs):
    staged, docs = pipeline(*STAGES), list(nlp.pipe(paragraphs))
    verbs = [frame.verb for doc in docs for frame in doc._.frames]
    saved = DocBin(store_user_data=True, docs=docs).to_bytes()
    runs = {
        "The tokenizer": lambda: [nlp.make_doc(text) for text in paragraphs],
        "`reduced_passive`": lambda: list(nlp.pipe(docs)),
        "Its three stages": lambda: list(staged.pipe(docs)),
        "Reading `Doc._.frames`": lambda: [doc._.frames for doc in docs],
        "Reading each verb's three roles": lambda: [(v._.agent, v._.theme, v._.recipient) for v in verbs],
        "Reading each token's voice": lambda: [token._.voice for doc in docs for token in doc],
        "Saving to a `DocBin`": lambda: DocBin(store_user_data=True, docs=docs).to_bytes(),
        "Loading from it": lambda: list(DocBin(store_user_data=True).from_bytes(saved).get_docs(nlp.vocab)),
    }
    return {name: per_word(run, docs) for name, run in runs.items()}


def memory(nlp, paragraphs, millions):
    texts, words = cycle(paragraphs), 0
    for goal in sorted({1, millions // 2, millions}):
        while words < goal * 1e6:
            with nlp.memory_zone():
                words += sum(map(len, nlp.pipe(islice(texts, 2000))))
        resident = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        yield goal, resident >> 20


def start_up(program):
    command = [sys.executable, "-c", program]
    return f"{min(seconds(lambda: subprocess.check_call(command), time.perf_counter) for _ in range(5)):.2f}"


def main(corpus: Path, millions: int = 10):
    paragraphs = [line for line in corpus.read_text("utf-8").splitlines() if line.strip()]
    nlp = pipeline("reduced_passive")
    print_table(["Million words under `memory_zone`", "Resident MB"], memory(nlp, paragraphs, millions))
    header = ["Characters in one Doc", "µs a word", "With no punctuation or capitals"]
    print_table(header, one_doc(nlp, "\n".join(paragraphs)))
    tables = [interfaces(nlp, paragraphs[:count]) for count in (20, 200, 2000)]
    rows = ([name, *(table[name] for table in tables)] for name in tables[0])
    print_table(["µs a word", "20 paragraphs", "200", "2,000"], rows)

    def wall(nlp, n):
        return seconds(lambda: sum(map(len, nlp.pipe(paragraphs[:10_000], n_process=n))), time.perf_counter)

    rows = ([n, *(f"{wall(each, n):.1f}" for each in (nlp, pipeline()))] for n in (1, 2))
    print_table(["`n_process`", "Seconds for 10,000 paragraphs", "With the tokenizer alone"], rows)
    answer = f"{BLANK}; nlp.add_pipe('reduced_passive'); nlp('It was sold.')"
    rows = [['`spacy.blank("en")`', start_up(BLANK)], ["The first answer", start_up(answer)]]
    print_table(["In a new process", "Seconds"], rows)


if __name__ == "__main__":
    typer.run(main)
