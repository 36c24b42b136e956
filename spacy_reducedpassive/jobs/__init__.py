"""The command line's jobs as plain Python functions."""

from .. import extensions  # noqa: F401
from .counting import count
from .dataframes import count_dataframe
from .extraction import extract
from .views.view import show

__all__ = ["count", "count_dataframe", "extract", "show"]
