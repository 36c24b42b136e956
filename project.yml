title: "spacy-reducedpassive"
description: "Adapt the bundled English model to your text (`train`), or rebuild the bundled models."

vars:
  seed: 0
  # train: a configs/classifier-*.cfg to fit, or "keep" for the bundled classifier
  classifier: "keep"
  # fetch: a URL, or a folder laid out as OWNER/REPO/COMMIT/FILE
  source: "https://raw.githubusercontent.com"
  # label, knowledge: plain English, a paragraph a line
  text: "assets/text"
  teacher: "en_core_web_trf"
  # convert: what `label` wrote, or parses made earlier
  parses: "corpus/parses"
  wordnet: "/usr/share/wordnet"

directories: ["assets", "corpus", "metrics", "packages", "training"]

workflows:
  english: [fetch, convert, quick-network, careful-network, assemble, evaluate, package]
  thesis: [fetch, entmoot, thesis-tables]

commands:
  - name: train
    help: "Fine-tune the bundled English model on the labelled files in assets/"
    script:
      - "python -m spacy_reducedpassive.training adapt configs/adapt.cfg assets configs/treebanks-en.tsv training/adapted --classifier '${vars.classifier}' --seed ${vars.seed}"

  - name: fetch
    help: "Fetch the English treebanks and check their hashes"
    script:
      - "python -m spacy_reducedpassive.training fetch configs/treebanks-en.tsv assets/treebanks --source '${vars.source}'"

  - name: label
    help: "Parse plain text with the teacher pipeline"
    script:
      - "python -m spacy_reducedpassive.training label '${vars.text}' '${vars.parses}' --pipeline '${vars.teacher}'"

  - name: convert
    help: "Turn the treebanks and the teacher's parses into training arrays"
    script:
      - "python -m spacy_reducedpassive.training convert configs/treebanks-en.tsv assets/treebanks '${vars.parses}' corpus/en --seed ${vars.seed}"
    deps: ["configs/treebanks-en.tsv", "${vars.parses}", "spacy_reducedpassive/corpora", "spacy_reducedpassive/training/en/rewrites.py"]
    outputs: ["corpus/en"]

  - name: quick-network
    help: "Train the network that reads every word"
    script:
      - "python -m spacy_reducedpassive.training network configs/english.cfg quick corpus/en training/english/quick.bin --seed ${vars.seed}"
    deps: ["configs/english.cfg", "corpus/en", "spacy_reducedpassive/en/network/model.py"]
    outputs: ["training/english/quick.bin"]

  - name: careful-network
    help: "Train the network that rereads doubtful sentences"
    script:
      - "python -m spacy_reducedpassive.training network configs/english.cfg careful corpus/en training/english/careful.bin --seed ${vars.seed}"
    deps: ["configs/english.cfg", "corpus/en", "spacy_reducedpassive/en/network/model.py"]
    outputs: ["training/english/careful.bin"]

  - name: assemble
    help: "Fit the classifier, save a pipeline, and replace the bundled English model"
    script:
      - "python -m spacy_reducedpassive.training assemble configs/classifier-default.cfg corpus/en training/english/pipeline training/english/quick.bin training/english/careful.bin --bundle spacy_reducedpassive/en/model.bin"

  - name: evaluate
    help: "Score that pipeline on the treebanks' dev files"
    script:
      - "python -m spacy_reducedpassive.training evaluate training/english/pipeline configs/treebanks-en.tsv assets/treebanks metrics/english.json"

  - name: package
    help: "Make that pipeline a pip package (needs `build`)"
    script:
      - "python -m spacy package training/english/pipeline packages --version 0.1.0 --build wheel --force"

  - name: noun-classes
    help: "Build the bundled noun classes from WordNet 3.0 (Debian: wordnet-base)"
    script:
      - "python -m spacy_reducedpassive.training.thesis noun-classes '${vars.wordnet}'"
    deps: ["spacy_reducedpassive/training/thesis/wordnet.py"]
    outputs: ["spacy_reducedpassive/en/noun_classes.bin"]

  - name: knowledge
    help: "Count the bundled verb knowledge base in an eighth of the plain text"
    script:
      - "python -m spacy_reducedpassive.training.thesis knowledge '${vars.text}' --every 8"
    deps: ["spacy_reducedpassive/en/model.bin", "spacy_reducedpassive/en/noun_classes.bin", "spacy_reducedpassive/en/knowledge.py"]
    outputs: ["spacy_reducedpassive/en/knowledge.bin"]

  # These three rewrite their marked sections of docs/thesis.md. Having no outputs, they always run.
  - name: entmoot
    help: "Score Entmoot on CRAFT's dev articles"
    script:
      - "python -m spacy_reducedpassive.training.thesis entmoot --treebanks assets/treebanks --page docs/thesis.md"

  - name: thesis-tables
    help: "Run the thesis's baselines, learners, cross-validation and ablations"
    script:
      - "python -m spacy_reducedpassive.training.thesis tables --treebanks assets/treebanks --page docs/thesis.md"

  - name: default-groups
    help: "Try each feature group in the default classifier"
    script:
      - "python -m spacy_reducedpassive.training.thesis default-groups --corpus corpus/en --page docs/thesis.md"
    deps: ["corpus/en/held-treebanks.bin"]
