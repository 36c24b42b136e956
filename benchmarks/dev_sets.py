"""What the English benchmarks share. They read the treebanks that `spacy project run fetch` leaves."""

from pathlib import Path

from spacy_reducedpassive.corpora.labelled import read_labelled
from spacy_reducedpassive.training.corpus import dev_sets

MANIFEST, TREEBANKS = Path("configs/treebanks-en.tsv"), Path("assets/treebanks")


def dev_docs():
    sets = dev_sets(MANIFEST, TREEBANKS)
    return {
        name: [doc for file in files for doc in read_labelled(file)] for name, files in sorted(sets.items())
    }


def print_table(header, rows):
    print("\n| " + " | ".join(header) + " |\n|---" + "|---:" * (len(header) - 1) + "|")
    for row in rows:
        cells = (f"{cell:.3f}".removeprefix("0") if isinstance(cell, float) else str(cell) for cell in row)
        print("| " + " | ".join(cells) + " |", flush=True)
