"""Made-up text, numbers and flags. What differs from one draw to another rests on one."""

import re
from typing import NamedTuple

from .wire import digest

ACCOUNTS = ("123456789012", "987654321098")
# Programs turn these settings into numbers themselves.
NUMERIC = re.compile(r"((^|[-_.])(port|size|count|capacity)|Port|Size|Count|Capacity)$")
# Programs parse these, so any text won't do. The first that matches a field's name wins.
FORMS = {
    r"arn$": (
        f"arn:aws:service:us-east-1:{ACCOUNTS[0]}:resource/SEED",
        f"arn:aws-cn:other:eu-west-2:{ACCOUNTS[1]}:kind/SEED",
    ),
    r"(account|owner|registry)id$|^number$|projectnumber$": ACCOUNTS,
    r"^partition$": ("aws", "aws-cn"),
    r"region$": ("us-east-1", "eu-west-2"),
    r"ipv6cidr(block)?$": ("2001:db8::/56", "3fff:100::/52"),
    r"cidr(block|range)?$": ("10.0.0.0/16", "172.20.0.0/15"),
    r"(public|private|nat)ip$|ipaddress$": ("192.0.2.1", "198.51.100.7"),
    r"url$|uri$|selflink$": ("https://SEED.invalid/path", "https://SEED.test/SEED"),
    r"email$": ("SEED@example.invalid", "SEED@other.test"),
    r"json$|policy$": ('{"Id": "SEED"}',) * 2,
    r"authorizationtoken$": ("dXNlcjpwYXNzd29yZA==", "b3RoZXI6d29yZHM="),
}


class Draw(NamedTuple):
    turn: int = 0  # the last differs from the one before it in the length of lists alone

    @property
    def is_second(self) -> bool:
        return self.turn > 0

    @property
    def number(self) -> int:
        return 2 if self.is_second else 1

    @property
    def zones(self) -> str:
        return ("abc", "defg", "def")[self.turn]

    @property
    def items(self) -> int:
        """In a list of text."""
        return len(self.zones)

    def text(self, field: str, seed: str) -> str:
        name = re.sub(r"[^a-z0-9]", "", field.lower())
        forms = (both[self.is_second] for ending, both in FORMS.items() if re.search(ending, name))
        # No part of the first draw's text may last, as a program can take it apart.
        return next(forms, "SEED").replace("SEED", f"x{digest(seed)}" if self.is_second else seed)

    def setting(self, key: str, kind: str) -> str:
        """Config as a stack's file would hold it. `kind` is text, number or flag."""
        if kind == "flag":
            return "false" if self.is_second else "true"
        is_number = kind == "number" or NUMERIC.search(key)
        return str(self.number) if is_number else self.text(key, f"config-{key}")

    def map_value(self, key: str) -> str:
        return self.text(key, f"key-{key}")

    def stack_output(self, stack: str, name: str) -> object:
        """Nothing gives an output's type, so a plural name is taken for a list."""
        seed = f"stack{digest(stack)}-{name}"
        if name.endswith("s") and not name.endswith(("ss", "us", "dns", "Dns", "alias", "Alias")):
            return [self.text(name[:-1], f"{seed}-{index}") for index in range(self.items)]
        return self.text(name, seed)


FIRST = Draw()
# Each serves as the second. A program may be unable to take a longer list.
SECOND = (Draw(1), Draw(2))
