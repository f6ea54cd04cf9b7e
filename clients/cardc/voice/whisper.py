"""The Whisper network, run by NumPy straight from its publisher's weights.

The usual engines pad every sound to 30 seconds and give only their own best guess. A command needs
a short window, to be quick, and the odds of every next token, to be weighed against other speech.
"""

from collections.abc import Mapping
from math import gcd
from typing import Final

import numpy as np
from numpy.typing import NDArray

from cardc.voice.sound import RATE, Samples

Array = NDArray[np.float32]
#: For each layer, the keys and values that attention looks at: (texts, heads, places, 64).
Memory = list[tuple[Array, Array]]

#: Whisper repeats itself in a short window, and stutters if that ends too soon after the speech.
WINDOW_S, _AFTER_S = 15, 2.5

_FRAME, _HOP, _HEAD = 400, 160, 64
_LOG_STEP: Final = np.log(6.4) / 27


class Whisper:
    def __init__(self, weights: Mapping[str, Array]) -> None:
        self._weights = {
            name.removeprefix("model."): array.astype(np.float32, copy=False)
            for name, array in weights.items()
        }
        self._embedding = self._weights["decoder.embed_tokens.weight"]
        self._filters = _mel_filters(self._weights["encoder.conv1.weight"].shape[1])
        # The network needs a long window, but makes much the same of its silent end whatever was
        # said. So that is worked out once, after a second of hiss.
        self._silence: dict[str, tuple[Array, Array]] = {}
        self._hiss = np.random.default_rng(0).standard_normal(WINDOW_S * RATE, np.float32)
        self._encode((self._hiss[:RATE] / 5).astype(np.float32), WINDOW_S * RATE)

    def hear(self, speech: Samples) -> Memory:
        """What the decoder is to know of it."""
        return self._encode(speech, len(speech) + int(_AFTER_S * RATE))

    def _encode(self, sound: Samples, length: int) -> Memory:
        # No real room is wholly silent, and the network does worse in one that is.
        padded = np.pad(sound, (0, length - len(sound))) + self._hiss[:length] / 500
        x = self._spectrum(padded.astype(np.float32))
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            spans = np.lib.stride_tricks.sliding_window_view(
                np.pad(x, ((1, 1), (0, 0)), "edge"), 3, 0
            )
            x = _gelu(self._linear(name, spans[::stride].reshape(len(x) // stride, -1)))
        x = (x + self._weights["encoder.embed_positions.weight"][: len(x)])[None]
        for layer in self._layers("encoder"):
            name, normed = f"{layer}.self_attn", self._norm(f"{layer}.self_attn_layer_norm", x)
            x += self._attend(name, normed, *self._with_silence(name, normed))
            x += self._feed_forward(layer, x)
        x = self._norm("encoder.layer_norm", x)
        return [self._with_silence(f"{layer}.encoder_attn", x) for layer in self._layers("decoder")]

    def _with_silence(self, name: str, x: Array) -> tuple[Array, Array]:
        own = self._keep(name, x)
        whole = zip(own, self._silence.setdefault(name, own), strict=True)
        keys, values = (np.concatenate([a, b[:, :, x.shape[1] :]], 2) for a, b in whole)
        return keys, values

    def follow(
        self, tokens: NDArray[np.int_], heard: Memory, written: Memory
    ) -> tuple[Array, Memory]:
        """Adds a row of tokens to each text. Gives the log odds of the next, and the texts."""
        start, count = written[0][0].shape[2] if written else 0, tokens.shape[1]
        x = (
            self._embedding[tokens]
            + self._weights["decoder.embed_positions.weight"][start:][:count]
        )
        unseen = np.triu(np.full((count, start + count), -np.inf, np.float32), start + 1)
        longer = []
        for number, layer in enumerate(self._layers("decoder")):
            normed = self._norm(f"{layer}.self_attn_layer_norm", x)
            keys, values = self._keep(f"{layer}.self_attn", normed)
            if written:
                keys = np.concatenate([written[number][0], keys], 2)
                values = np.concatenate([written[number][1], values], 2)
            longer.append((keys, values))
            x += self._attend(f"{layer}.self_attn", normed, keys, values, unseen)
            # All the texts are of one sound, so they can look at it as one.
            normed = self._norm(f"{layer}.encoder_attn_layer_norm", x).reshape(1, -1, x.shape[2])
            x += self._attend(f"{layer}.encoder_attn", normed, *heard[number]).reshape(x.shape)
            x += self._feed_forward(layer, x)
        odds = _times(self._norm("decoder.layer_norm", x[:, -1]), self._embedding)
        odds -= odds.max(1, keepdims=True)
        return odds - np.log(np.exp(odds).sum(1, keepdims=True)), longer

    def _spectrum(self, sound: Samples) -> Array:
        padded = np.pad(sound, _FRAME // 2, "reflect")
        frames = np.lib.stride_tricks.sliding_window_view(padded, _FRAME)[::_HOP]
        tapered = frames[: len(sound) // (2 * _HOP) * 2] * np.hanning(_FRAME + 1)[:-1]
        levels = np.log10(np.maximum(np.abs(np.fft.rfft(tapered)) ** 2 @ self._filters, 1e-10))
        spectrum: Array = (np.maximum(levels, levels.max() - 8) / 4 + 1).astype(np.float32)
        return spectrum

    def _layers(self, half: str) -> list[str]:
        count = sum(name.startswith(half) and name.endswith("fc1.bias") for name in self._weights)
        return [f"{half}.layers.{number}" for number in range(count)]

    def _linear(self, name: str, x: Array) -> Array:
        weight = self._weights[f"{name}.weight"]
        y = _times(x.reshape(-1, x.shape[-1]), weight.reshape(len(weight), -1))
        y += self._weights.get(f"{name}.bias", 0)
        return y.reshape(*x.shape[:-1], -1)

    def _norm(self, name: str, x: Array) -> Array:
        x = x - x.mean(-1, keepdims=True)
        x /= np.sqrt((x * x).mean(-1, keepdims=True) + 1e-5)
        return x * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]

    def _heads(self, name: str, x: Array) -> Array:
        return self._linear(name, x).reshape(*x.shape[:2], -1, _HEAD).transpose(0, 2, 1, 3)

    def _keep(self, name: str, x: Array) -> tuple[Array, Array]:
        keys, values = (self._heads(f"{name}.{part}_proj", x).copy() for part in "kv")
        return keys, values

    def _attend(
        self, name: str, x: Array, keys: Array, values: Array, unseen: Array | None = None
    ) -> Array:
        shares = (self._heads(f"{name}.q_proj", x) * _HEAD**-0.5) @ keys.swapaxes(2, 3)
        if unseen is not None:
            shares += unseen
        shares -= shares.max(-1, keepdims=True)
        # Any smaller, and the processor would slow down over numbers that are all but zero.
        np.exp(np.maximum(shares, -50, out=shares), out=shares)
        mixed = shares @ values / shares.sum(-1, keepdims=True)
        return self._linear(f"{name}.out_proj", mixed.transpose(0, 2, 1, 3).reshape(x.shape))

    def _feed_forward(self, layer: str, x: Array) -> Array:
        wide = self._linear(f"{layer}.fc1", self._norm(f"{layer}.final_layer_norm", x))
        return self._linear(f"{layer}.fc2", _gelu(wide))


def _times(x: Array, weight: Array) -> Array:
    if len(x) > 8:
        return x @ weight.T
    # For a few rows, BLAS takes longer to lay a matrix out than to multiply by it. A vector needs
    # no laying out, and a thin slice stays in the cache from one vector to the next.
    slices = weight.reshape(-1, 1, gcd(len(weight), 192), weight.shape[1])
    return (slices @ x[:, :, None]).swapaxes(0, 1).reshape(len(x), -1)


def _gelu(x: Array) -> Array:
    bent: Array = x * x
    bent *= 0.0356774
    bent += 0.7978846
    bent *= x
    np.tanh(bent, out=bent)
    bent += 1
    bent *= x
    bent *= 0.5
    return bent


def _mel_filters(bands: int) -> NDArray[np.float64]:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz."""
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / _LOG_STEP, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * _LOG_STEP))
    pitches = np.fft.rfftfreq(_FRAME, 1 / RATE)
    spans = (edges[band : band + 3] for band in range(bands))
    return np.array([np.interp(pitches, at, (0, 2 / (at[2] - at[0]), 0)) for at in spans]).T
