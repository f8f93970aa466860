class Declined(Exception):
    """A fix can't be shown to be right. The text says why, and what to do."""
