"""`show`: sentences with their verbs and roles marked, for a terminal, a browser or a notebook."""
