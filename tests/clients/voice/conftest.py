import pytest

from cardc.devices import voice
from cardc.voice.messages import Heard, Hearing
from tests.clients.devices.hands import key


class TypedEar:
    """Hears what a test types, through the real vocabulary, and needs no process."""

    text, fetching, share, hearing = "", "", None, Hearing()

    def __init__(self, folder, tell):
        self.awaited = self.heard = None

    def listen(self, microphone, vocabulary):
        self.awaited = 1
        return 1

    def recognise(self, saying, vocabulary):
        self.awaited, self.heard = None, Heard(saying, vocabulary.command(TypedEar.text))

    def poll(self, now_ms):
        pass

    forget = poll

    def close(self):
        pass


@pytest.fixture
def speaking(open_den, monkeypatch):
    """Opens a window with a voice. `den.say` holds the key for each sentence in turn."""
    monkeypatch.setattr(voice, "RecogniserProcess", TypedEar)

    def make(*pairs, **launch):
        den = open_den(pairs=("pace=instant", *pairs), **launch)
        den.app.layer.standing = ("voice",)
        den.app.layer.lend()

        def say(*sentences):
            for sentence in sentences:
                monkeypatch.setattr(TypedEar, "text", sentence)
                den.events([key("f9")])
                den.events([key("f9", False)])
                den.wait(0.4)
            return den.app.assistant.told

        den.say = say
        return den

    return make
