"""The hash by which GitHub's code scanning follows an alert from one commit to the next.

It must be the one that `upload-sarif` works out, which warns of any other value.
"""

import struct
from collections import Counter

_WINDOW = 100  # UTF-16 units from the line's start, without blanks
_END_OF_FILE = 0xFFFF


def line_hashes(data: bytes) -> list[str]:
    """One for each line. Equal ones are numbered."""
    text = data.decode(errors="replace").replace("\r\n", "\n").replace("\r", "\n")
    wide = text.replace(" ", "").replace("\t", "").encode("utf-16-le")
    units = [*struct.unpack(f"<{len(wide) // 2}H", wide), _END_OF_FILE, *[0] * _WINDOW]
    seen: Counter[int] = Counter()
    hashes = []
    for start in (0, *(at for at, unit in enumerate(units, 1) if unit == ord("\n"))):
        value = 0
        for unit in units[start : start + _WINDOW]:
            value = (value * 37 + unit) % 2**64
        seen[value] += 1
        hashes.append(f"{value:x}:{seen[value]}")
    return hashes
