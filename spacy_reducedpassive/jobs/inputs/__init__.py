"""From files, folders and pipes to documents, and from documents to passages that fit a pipeline."""
