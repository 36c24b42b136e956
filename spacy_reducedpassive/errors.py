"""Errors that users can mend themselves; the command line prints them without a traceback."""


class InputError(ValueError):
    """A file or setting that cannot be used. The message names the cause."""


class FormatError(InputError):
    """Something that we stored is damaged, of another kind, or from a newer release."""
