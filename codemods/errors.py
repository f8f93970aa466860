"""Errors that are the user's to mend: shown as one message, with exit status 2."""


class StackmendError(Exception):
    """Something stops the work, and the message says what to do about it."""

    path: str | None = None
    line: int | None = None

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message

    def __reduce__(self) -> tuple[object, ...]:
        """Lets it pass between processes, whatever arguments a subclass takes."""
        return Exception.__new__, (type(self), *self.args), vars(self)


class FileError(StackmendError):
    """A file can't be read or parsed, so its module or program is left alone."""

    path: str

    def __init__(self, path: str, line: int | None, message: str) -> None:
        super().__init__(message)
        self.path = path
        self.line = line

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}:{self.line}"
        return f"{place}: {self.message}"
