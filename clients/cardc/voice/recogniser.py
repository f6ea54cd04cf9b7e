"""Which command was said, if any.

One beam search follows the likeliest transcripts that keep to the vocabulary, and beside them the
likeliest that does not. A command counts only if it stands well against both the other commands
and that free speech.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np
import regex

from cardc.voice.sound import RATE, Samples, trimmed
from cardc.voice.whisper import Array, Whisper
from cardscene.spoken.phrase import plain
from cardscene.spoken.vocabulary import Vocabulary

LONGEST_S: Final = 8

#: In log odds: how far a command must lead any other.
AHEAD_OF_RIVAL: Final = 1.25
#: And how far it may trail other speech. Any word is near some short command, but a sentence that
#: is near a long one was meant as that.
SLACK_A_LETTER, MOST_SLACK = 0.25, 4.0
#: With the same slack, the least odds of its own that it must have.
LEAST_ODDS: Final = -2.0

_BEAM, _BEAM_DEPTH, _TRIED, _MOST_TOKENS = 5, 5.5, 40, 24
_NEGATIONS: Final = {"not", "dont", "wont", "cant", "never", "didnt", "shouldnt"}
_END, _START, _PROMPT, _NO_TIMES = (
    f"<|{name}|>" for name in ("endoftext", "startoftranscript", "startofprev", "notimestamps")
)


class Transcript(NamedTuple):
    odds: float = -np.inf
    text: str = ""


@dataclass
class Findings:
    """The whole transcripts so far. Odds are in logs."""

    #: For each command, the sum over its transcripts with the words of a likely one.
    commands: dict[str, Transcript] = field(default_factory=dict)
    #: The likeliest that is no command.
    other: Transcript = field(default_factory=Transcript)

    def add(self, transcript: Transcript, command: str | None) -> None:
        if command is None:
            self.other = max(self.other, transcript)
        else:
            known = self.commands.get(command, Transcript())
            odds = float(np.logaddexp(known.odds, transcript.odds))
            self.commands[command] = Transcript(odds, max(known, transcript).text)

    @property
    def best(self) -> Transcript:
        return max(self.commands.values(), default=Transcript())

    @property
    def verdict(self) -> str | None:
        ranked = sorted(self.commands, key=self.commands.__getitem__, reverse=True)
        best, rival = self.best, self.commands[ranked[1]] if ranked[1:] else Transcript()
        slack = min(MOST_SLACK, SLACK_A_LETTER * len(plain(best.text)))
        if not _NEGATIONS.isdisjoint(plain(self.other.text).split()):
            slack = -MOST_SLACK
        sure = best.odds > max(
            max(self.other.odds, LEAST_ODDS) - slack, rival.odds + AHEAD_OF_RIVAL
        )
        return ranked[0] if sure else None


class _Guess(NamedTuple):
    odds: float
    text: str
    tokens: tuple[int, ...]
    #: Whether it may yet come to be a command.
    fits: bool
    #: The place in the beam of the guess that it goes on from.
    parent: int


class Recogniser:
    def __init__(self, whisper: Whisper, tokens: Mapping[str, int]) -> None:
        self._whisper = whisper
        self._tokens = {text.replace("Ġ", " "): token for text, token in tokens.items()}
        self._texts = {token: text for text, token in self._tokens.items()}
        self._end = self._tokens[_END]

    def recognise(self, sound: Samples, vocabulary: Vocabulary) -> str | None:
        speech = trimmed(sound)
        if not 0 < len(speech) <= LONGEST_S * RATE:
            return None
        return self.search(speech, vocabulary).verdict

    def search(self, speech: Samples, vocabulary: Vocabulary) -> Findings:
        heard, found = self._whisper.hear(speech), Findings()
        beam = [_Guess(0.0, "", (), True, 0)]
        odds, written = self._whisper.follow(np.array([self._opening(vocabulary)]), heard, [])
        for _ in range(_MOST_TOKENS):
            for guess, onward in zip(beam, odds, strict=True):
                command = vocabulary.command(guess.text) if guess.fits else None
                found.add(Transcript(guess.odds + self._ending(guess, onward), guess.text), command)
            if not (beam := self._advance(beam, odds, compiled(vocabulary), found)):
                return found
            parents = [guess.parent for guess in beam]
            written = [(keys[parents], values[parents]) for keys, values in written]
            latest = np.array([guess.tokens[-1:] for guess in beam])
            odds, written = self._whisper.follow(latest, heard, written)
        found.add(max(Transcript(guess.odds, guess.text) for guess in beam), None)
        return found

    def _advance(
        self, beam: list[_Guess], odds: Array, grammar: regex.Pattern[str], found: Findings
    ) -> list[_Guess]:
        """The next beam, which is empty once nothing could change the verdict."""
        best, hopeless = found.best.odds, found.other.odds - MOST_SLACK - 1
        fitting: list[_Guess] = []
        free: list[_Guess] = []
        longer = self._longer(beam, odds, max(best - AHEAD_OF_RIVAL - 1, hopeless))
        for guess in sorted(longer, reverse=True):
            if len(fitting) == _BEAM or (fitting and guess.odds < fitting[0].odds - _BEAM_DEPTH):
                break
            if guess.fits and grammar.fullmatch(plain(guess.text), partial=True):
                fitting.append(guess)
            elif not free and guess.odds > max(found.other.odds, best):
                free.append(guess._replace(fits=False))
        return fitting + free if fitting or best > hopeless else []

    def _longer(self, beam: list[_Guess], odds: Array, least: float) -> Iterator[_Guess]:
        for place, (guess, onward) in enumerate(zip(beam, odds[:, : self._end], strict=True)):
            for token in map(int, np.argpartition(onward, -_TRIED)[-_TRIED:]):
                total = guess.odds + float(onward[token])
                if total > least and token not in guess.tokens[:1]:
                    text, tokens = guess.text + self._texts[token], (*guess.tokens, token)
                    yield _Guess(total, text, tokens, guess.fits, place)

    def _ending(self, guess: _Guess, onward: Array) -> float:
        """Whisper may say it all again in place of stopping, so that counts as an end too."""
        endings = [*onward[self._end :], *onward[list(guess.tokens[:1])]]
        return float(np.logaddexp.reduce(endings))

    def _opening(self, vocabulary: Vocabulary) -> list[int]:
        """The examples stand as what was said before. Each is cut into the longest tokens."""
        text, tokens = "".join(f" {example}." for example in vocabulary.examples), []
        while text:
            size = next((n for n in range(16, 0, -1) if text[:n] in self._tokens), 1)
            tokens += [self._tokens[text[:size]]] if text[:size] in self._tokens else []
            text = text[size:]
        prompt = [self._tokens[_PROMPT], *tokens[:64]] if tokens else []
        return [*prompt, self._tokens[_START], self._tokens[_NO_TIMES]]


@lru_cache(maxsize=8)
def compiled(vocabulary: Vocabulary) -> regex.Pattern[str]:
    """Unlike `re`, this can tell whether a text is the start of a match."""
    vocabulary.command("")  # So that its own patterns are ready too.
    return regex.compile(vocabulary.pattern())
