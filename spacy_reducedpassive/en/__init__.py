"""English: shallow parse, candidate filter, features and classifier."""
