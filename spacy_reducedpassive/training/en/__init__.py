"""Building and adapting the English model."""
