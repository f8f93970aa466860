"""What the adapters of all languages do alike with a project's files. Rules use none of it."""
