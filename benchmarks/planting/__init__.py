"""The renames that can be planted in a checkout, and the verdict on what `fix` makes of each."""

from typing import Protocol


class Candidate(Protocol):
    def plant(self) -> None: ...

    def verdict(self) -> tuple[str, str]:
        """With the reason, where it is not cured."""
