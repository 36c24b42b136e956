"""The steps that make the Japanese model. Run `python -m spacy_reducedpassive.training.ja --help`."""
