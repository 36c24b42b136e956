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
  # doubts: text that those parses do not cover, and how many of its sentences the teacher is asked about
  more_text: "assets/more-text"
  doubts: 100000
  # package: or "training/adapted", which `train` writes
  pipeline: "training/english/pipeline"
  wordnet: "/usr/share/wordnet"
  # japanese: see docs/japanese.md
  ja_alternations: "assets/ja/alternation-train.jsonl"
  ja_text: "assets/ja/text"
  ja_vectors: "ja_ginza"
  ja_config: "configs/japanese.cfg"

directories: ["assets", "corpus", "metrics", "packages", "training"]

workflows:
  english: [fetch, convert, doubts, convert-doubts, vocabulary, quick-network, careful-network, assemble, evaluate, package]
  thesis: [fetch, entmoot, thesis-tables]
  japanese: [ja-fetch, ja-attachment, ja-count, ja-frames, ja-links, ja-alternation, ja-tables]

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
    deps: ["configs/treebanks-en.tsv", "${vars.parses}", "spacy_reducedpassive/corpora", "spacy_reducedpassive/training/en"]
    outputs: ["corpus/en/teacher.bin", "corpus/en/spliced.bin", "corpus/en/lemmas.json", "corpus/en/ewt.bin", "corpus/en/gum.bin", "corpus/en/craft.bin"]

  - name: doubts
    help: "Have the teacher parse the sentences of more text that the bundled model is least sure of"
    script:
      - "python -m spacy_reducedpassive.training pick-doubts '${vars.more_text}' corpus/en corpus/doubts --sentences ${vars.doubts}"
      - "python -m spacy_reducedpassive.training label corpus/doubts corpus/doubts/parses --pipeline '${vars.teacher}'"
    deps: ["${vars.more_text}"]
    outputs: ["corpus/doubts"]

  - name: convert-doubts
    help: "Turn those parses into training arrays"
    script:
      - "python -m spacy_reducedpassive.training convert-doubts corpus/doubts/parses corpus/en --seed ${vars.seed}"
    deps: ["corpus/doubts/parses", "spacy_reducedpassive/corpora", "spacy_reducedpassive/training/en"]
    outputs: ["corpus/en/doubtful.bin"]

  - name: vocabulary
    help: "Choose the known words, and look up their pretrained vectors"
    script:
      - "python -m spacy_reducedpassive.training vocabulary configs/english.cfg corpus/en"
    deps: ["configs/english.cfg", "corpus/en/teacher.bin", "corpus/en/lemmas.json", "corpus/en/ewt.bin", "corpus/en/gum.bin", "corpus/en/craft.bin"]
    outputs: ["corpus/en/vocabulary.bin"]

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
    help: "Make a pipeline a pip package (needs `build`)"
    script:
      - "python -m spacy package '${vars.pipeline}' packages --version 0.1.0 --build wheel --force"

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

  - name: ja-fetch
    help: "Fetch the Wikipedia Annotated Corpus and check its hashes"
    script:
      - "python -m spacy_reducedpassive.training fetch configs/treebanks-ja.tsv assets/ja/treebanks --source '${vars.source}'"
    deps: ["configs/treebanks-ja.tsv"]
    outputs: ["assets/ja/treebanks"]

  - name: ja-attachment
    help: "Shrink the word vectors and fit the Japanese dependency model"
    script:
      - "python -m spacy_reducedpassive.training.ja attachment configs/treebanks-ja.tsv assets/ja/treebanks '${vars.ja_alternations}' training/ja/attacher.bin --vectors '${vars.ja_vectors}' --seed ${vars.seed}"
    deps: ["configs/treebanks-ja.tsv", "assets/ja/treebanks", "${vars.ja_alternations}", "spacy_reducedpassive/ja/word_classes.py", "spacy_reducedpassive/ja/morphemes.py", "spacy_reducedpassive/ja/tails.py", "spacy_reducedpassive/ja/chunks.py", "spacy_reducedpassive/ja/dependencies.py"]
    outputs: ["training/ja/attacher.bin"]

  - name: ja-count
    help: "Count the reliable dependencies in raw Japanese text"
    script:
      - "python -m spacy_reducedpassive.training.ja count training/ja/attacher.bin '${vars.ja_text}' training/ja/text.counts"
    deps: ["training/ja/attacher.bin", "${vars.ja_text}", "spacy_reducedpassive/ja/counting.py", "spacy_reducedpassive/ja/predicates.py"]
    outputs: ["training/ja/text.counts"]

  - name: ja-frames
    help: "Cluster the counts into case frames and align them"
    script:
      - "python -m spacy_reducedpassive.training.ja frames training/ja/attacher.bin training/ja/text.counts training/ja/frames.bin"
    deps: ["training/ja/attacher.bin", "training/ja/text.counts", "spacy_reducedpassive/ja/building.py", "spacy_reducedpassive/ja/clustering.py", "spacy_reducedpassive/ja/similarity.py", "spacy_reducedpassive/ja/alignment.py"]
    outputs: ["training/ja/frames.bin"]

  - name: ja-links
    help: "Fit the model of the cases behind は, も and relative clauses"
    script:
      - "python -m spacy_reducedpassive.training.ja links configs/treebanks-ja.tsv assets/ja/treebanks training/ja/attacher.bin training/ja/frames.bin training/ja/surface.bin"
    deps: ["assets/ja/treebanks", "training/ja/attacher.bin", "training/ja/frames.bin", "spacy_reducedpassive/ja/links.py"]
    outputs: ["training/ja/surface.bin"]

  - name: ja-alternation
    help: "Tune the alignment, fit the classifiers and write the bundled Japanese model"
    script:
      - "python -m spacy_reducedpassive.training.ja alternation '${vars.ja_config}' training/ja/surface.bin '${vars.ja_alternations}' spacy_reducedpassive/training/ja/labels '${vars.ja_text}' spacy_reducedpassive/ja/model.bin --seed ${vars.seed}"
    deps: ["${vars.ja_config}", "training/ja/surface.bin", "${vars.ja_alternations}", "spacy_reducedpassive/training/ja/labels", "${vars.ja_text}", "spacy_reducedpassive/ja/scenes.py", "spacy_reducedpassive/ja/knowledge.py", "spacy_reducedpassive/ja/features.py"]
    outputs: ["spacy_reducedpassive/ja/model.bin"]

  - name: ja-tables
    help: "Write the paper's tables 5, 6 and 8 for our data, with McNemar's test"
    script:
      - "python -m spacy_reducedpassive.training.ja tables configs/japanese.cfg configs/japanese-model3.cfg training/ja/surface.bin '${vars.ja_alternations}' spacy_reducedpassive/training/ja/labels '${vars.ja_text}' metrics/japanese.md --seed ${vars.seed}"
    deps: ["configs/japanese.cfg", "configs/japanese-model3.cfg", "training/ja/surface.bin", "${vars.ja_alternations}", "spacy_reducedpassive/training/ja/labels", "${vars.ja_text}", "spacy_reducedpassive/ja/scenes.py", "spacy_reducedpassive/ja/knowledge.py", "spacy_reducedpassive/ja/features.py"]
    outputs: ["metrics/japanese.md"]
