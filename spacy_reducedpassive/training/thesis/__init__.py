"""The data and the experiments of Igo (2007): `python -m spacy_reducedpassive.training.thesis --help`."""
