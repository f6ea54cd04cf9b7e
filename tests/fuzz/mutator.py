"""Spoils real input a little at a time, by its tokens, so that much of it still gets a long way."""

import re
from collections import defaultdict

_TOKEN = re.compile(rb'"(?:[^"\\\n ]|\\.){0,40}"|-?\d+(?:\.\d+)?|\w+|\s+|.', re.DOTALL)
_NUMBERS = b"0 1 -1 2 9 10 11 52 0.5 -0.0 1e309 1e-9 inf nan 4294967296 %d %b" % (
    2**63,
    b"9" * 5000,
)
_TEXT = (
    "",
    " ",
    "\0",
    "\x1b[2J",
    "\u202e",
    "\ufeff",
    "²",
    "٣",
    "İ",
    "🂡",
    "%s",
    "{0}",
    "x" * 20_000,
)
_ODD = (
    *b'null true false [] {} [[]] [null] {"=":0} "" "\\ud800" ?? \xff \r # , - $'.split(b" "),
    b"[" * 5000,
    *_NUMBERS.split(),
    *(form % text.encode() for text in _TEXT for form in (b"%b", b'"%b"')),
)


def _kind(token):
    first = token[:1]
    return first == b'"', token[-1:].isdigit(), first.isalpha(), len(token) in (2, 4)


class Mutator:
    def __init__(self, rng, samples):
        self._rng, self.samples = rng, list(samples)
        alike = defaultdict(set)
        for token in _TOKEN.findall(b"\n".join(self.samples)):
            alike[_kind(token)].add(token)
        self._alike = {kind: sorted(tokens) for kind, tokens in alike.items()}

    def __call__(self, data=None):
        rng = self._rng
        tokens = _TOKEN.findall(rng.choice(self.samples) if data is None else data)
        for _ in range(rng.choice((1, 1, 1, 2, 3, 8))):
            values = [n for n, each in enumerate(tokens) if len(each) > 1 or each.isalnum()]
            if not values:
                break
            at, luck = rng.choice(values), rng.random()
            end = at + rng.choice((1, 2, 4, 12, 200))
            if luck < 0.45:
                tokens[at] = rng.choice(self._alike.get(_kind(tokens[at]), _ODD))
            elif luck < 0.75:
                tokens[at] = rng.choice(_ODD)
            elif luck < 0.83:
                del tokens[at:end]
            elif luck < 0.91:
                tokens[at:end] *= rng.choice((2, 3, 30))
            elif luck < 0.96:
                tokens[at] = rng.choice((rng.randbytes(1), tokens[at].swapcase()))
            else:
                del tokens[at:]
        return b"".join(tokens)
