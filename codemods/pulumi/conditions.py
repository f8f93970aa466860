"""Conditions that are known while we write, or left for the program to test."""

from __future__ import annotations

from dataclasses import dataclass

from codemods.pulumi.new_code import NULL, Either, Guarded, NewCode, Ternary


@dataclass(frozen=True)
class Condition(NewCode):
    terms: tuple[tuple[NewCode, bool], ...] | None
    """Each expression and the truth that it must have. None if the condition never holds."""

    @staticmethod
    def of(test: NewCode | bool) -> Condition:
        if isinstance(test, bool):
            return ALWAYS if test else NEVER
        return Condition(((test, True),))

    def __and__(self, other: Condition) -> Condition:
        if self.terms is None or other.terms is None:
            return NEVER
        terms = tuple(dict.fromkeys(self.terms + other.terms))
        return Condition(terms) if len(dict(terms)) == len(terms) else NEVER

    def __or__(self, other: Condition) -> Condition:
        if self.terms is None or other.terms is None:
            return other if self.terms is None else self
        shared = Condition(tuple(term for term in self.terms if term in other.terms))
        left, right = self.given(shared), other.given(shared)
        if ALWAYS in (left, right) or left == ~right:
            return shared
        return shared & Condition.of(Either(left, right))

    def __invert__(self) -> Condition:
        if not self.terms:
            return NEVER if self.terms == () else ALWAYS
        (code, truth), *others = self.terms
        return Condition(((self, False),) if others else ((code, not truth),))

    def given(self, known: Condition) -> Condition:
        """What is left to test where `known` holds."""
        if self.terms is None or self & known == NEVER:
            return NEVER
        return Condition(tuple(term for term in self.terms if term not in (known.terms or ())))

    def choose(self, then: NewCode | None, otherwise: NewCode | None = None) -> NewCode | None:
        """An expression for one of two values. None stands for leaving the argument out."""
        if self in (ALWAYS, NEVER) or then == otherwise:
            return otherwise if self == NEVER else then
        if self.terms and len(self.terms) == 1 and not self.terms[0][1]:
            return (~self).choose(otherwise, then)
        return Ternary(self, then or NULL, otherwise or NULL)

    def guard(self, statements: list[NewCode]) -> list[NewCode]:
        return statements if self == ALWAYS else [Guarded(self, statements)]


ALWAYS, NEVER = Condition(()), Condition(None)
