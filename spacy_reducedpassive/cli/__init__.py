"""The `reduced-passive` command."""
