"""Fetching the speech model, with a stand-in for the hub's client."""

import pytest

from cardc.voice import extra
from tests.needs import need

SIZE = 290_000_000


@pytest.fixture
def fetch_with(monkeypatch, tmp_path):
    """Fetches through the given download function, and returns the progress that was told."""
    need(extra.installed(), "the voice extra")
    from cardc.voice import model

    def fetch(download):
        monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
        shares = []
        model.fetch(tmp_path, shares.append)
        return shares

    return fetch


def test_both_files_come_from_one_pinned_revision(fetch_with):
    asked = {}

    def download(model, file, revision="main", **options):
        asked[file] = revision

    fetch_with(download)
    pinned = "911407f4214e0e1d82085af863093ec0b66f9cd6"
    assert asked == {extra.TOKENS: pinned, extra.WEIGHTS: pinned}


def test_progress_never_runs_backwards_with_two_bars_or_a_second_try(fetch_with):
    def download(model, file, tqdm_class, **options):
        if file != extra.WEIGHTS:
            return
        with tqdm_class(total=SIZE) as received, tqdm_class(total=SIZE) as written:
            steps = [(received, 5), (written, 1), (received, -5), (received, 10), (written, 9)]
            for bar, tenths in steps:
                bar.update(SIZE * tenths // 10)
                bar.refresh()

    shares = fetch_with(download)
    assert shares == sorted(shares)
    assert {*shares} == {0, 0.5, 1}
