"""The command line's jobs as plain Python functions."""
