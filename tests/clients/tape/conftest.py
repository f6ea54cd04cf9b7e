import pytest

from tests.clients.tape.reels import reel


@pytest.fixture
def taped(tmp_path):
    """Makes a file with the autopilot's play of a game: by default, five rounds."""

    def tape_of(game, *pairs, rounds=5):
        pace = "pace=fast" if game == "poker" else "pace=instant"
        path = tmp_path / f"{game}.tape"
        path.write_bytes(reel(game, rounds, pace, *pairs))
        return path

    return tape_of
