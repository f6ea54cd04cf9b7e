"""The small files that 0.3.0 brought in, or added keys to, mean what they did."""

import json
import shutil
from pathlib import Path

from cardc import paths, preferences_file
from cardc.link import game_files
from cardc.link.profile import Profile, Unfinished
from cardd import config

SAMPLES = Path(__file__).parent / "files-0.3.0"


def test_the_preferences_keep_the_table_and_the_money():
    preferences_file.path().parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(SAMPLES / "preferences.toml", preferences_file.path())
    preferences, warnings = preferences_file.load()
    assert not warnings
    assert (preferences.look.table, preferences.look.card_back) == ("claret", "rays")
    assert preferences.games["poker"] == {
        "variant": "holdem_nl",
        "buy_in": 12.5,
        "currency": "EUR",
        "money_stakes": (0.1, 0.2),
        "rebuys": True,
        "approve_rebuys": True,
    }


def test_the_bookmark_has_each_unfinished_game():
    profile = Profile.take()
    shutil.copyfile(SAMPLES / "bookmark.json", profile.folder / "bookmark.json")
    assert profile.unfinished == (
        Unfinished("solo", "poker", "k3x9w", 1, "2027-01-15 21:40", "No-limit hold'em"),
        Unfinished("hosted", "hearts", "m2p7q", 1, "2027-01-08 20:15"),
    )


def test_a_games_file_is_still_known(tmp_path):
    file = str(shutil.copyfile(SAMPLES.parent / "kit-1" / "go_fish.txt", tmp_path / "go_fish.py"))
    moved = (SAMPLES / "games.json").read_text().replace('"/games/go_fish.py"', json.dumps(file))
    paths.data().mkdir(parents=True, exist_ok=True)
    (paths.data() / "games.json").write_text(moved)
    assert game_files.unchanged() == {"go_fish": file}


def test_the_config_has_its_public_address_and_its_games():
    assert config.load(SAMPLES / "cardd.toml") == config.Config(
        web=True,
        public_url="https://cards.example",
        trusted_proxies=("127.0.0.1", "172.17.0.0/16"),
        games=(str(SAMPLES / "go_fish.py"),),
    )
