"""Edits to text that are alike in every language. An adapter says where the pieces are."""
