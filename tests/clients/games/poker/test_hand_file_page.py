"""Getting better, in the window: a file of the player's own hands, and the chart."""

import pygame
import pytest
from pygame.event import Event

from cardc.gui.pages import hand_files
from cardd.poker.commands import review_feed
from cardd.poker.history import hand_story
from cardd.poker.history.hand_files import each_hand
from cardproto.sheets import Rows
from cardscene.poker.hand_file import HandFile
from cardscene.poker.sheets import file_hand
from cardscene.sheets.sentences import sentences
from tests import gallery
from tests.daemon.poker.history.site_samples import GG, POKERNOW, pokernow


class AtOnce:
    """Stands for the child process, and has all its news by the first look."""

    def __init__(self, path, name=None):
        self.file, self._news = HandFile(path.name), list(review_feed.news(path, name))

    def catch_up(self):
        news, self._news = self._news, []
        for each in news:
            self.file.hear(each)
        return bool(news)

    def close(self):
        pass


def words(den):
    den.poll_for(0.6)
    return " ".join(sentences(den.page.sheet))


def test_a_dropped_file_is_read_and_reviewed_by_a_child(den, tmp_path):
    (path := tmp_path / "gg.txt").write_text(GG.replace("Hold'em No Limit ($", "PLO-5 ($"))
    pygame.event.post(Event(pygame.DROPFILE, file=str(path)))
    den.wait()
    review = den.page.review
    while not review.file.finished:
        review.file.hear(review._news.get(timeout=60))
    den.page.rebuild()
    assert "2 hands, 1 of them played by Hero" in words(den)
    assert "1 decision in 1 hand" in words(den)
    den.press("All the hands")
    assert "does not deal pot-limit five-card Omaha" in words(den)
    den.press("hand:2", "Result")
    assert "Hero wins 4,500" in words(den)


@pytest.mark.parametrize("sample", [GG, pokernow(POKERNOW)], ids=["GGPoker", "PokerNow"])
def test_a_hand_is_told_by_streets_with_each_verdict_at_its_move(tmp_path, sample):
    (path := tmp_path / "hands.txt").write_text(sample, "utf-8")
    (review := AtOnce(path, None if sample is GG else "Ann")).catch_up()
    file, graded = review.file, 0
    for number, judged in file.judged.items():
        tabs = file_hand.report(file, number, "").tabs
        streets = {e.label: file_hand.report(file, number, e.makes.about) for e in tabs}
        moves = [
            (title, row)
            for title, street in streets.items()
            for row in next(
                (e.rows for e in street.blocks if isinstance(e, Rows) and not e.felt), ()
            )
            if row.cells[1].text
        ]
        verdicts = judged.reviewed.verdicts if judged.reviewed else ()
        assert [(title, row.own) for title, row in moves] == [(e.street, True) for e in verdicts]
        if flop := streets.get("The flop"):
            table = next(each for each in flop.blocks if isinstance(each, Rows))
            assert table.rows[0].cells[1].cards == file.hands[number].board[:3]
        graded += len(moves)
    assert graded


def test_the_pot_of_a_story_is_what_its_winners_share(tmp_path):
    (path := tmp_path / "hands.csv").write_text(pokernow(POKERNOW), "utf-8")
    hands = [entry.play() for entry in each_hand(path, None)]
    hands = [each for each in hands if each.hand.phase == "done"]
    pots = [[*hand_story.lines(each.script, each.hand, str)][-1].pot for each in hands]
    assert pots == [str(sum(share.amount for share in each.hand.shares)) for each in hands] != []


def test_a_log_that_does_not_show_whose_it_is_asks(den, tmp_path, monkeypatch):
    monkeypatch.setattr(hand_files, "FileReview", AtOnce)
    monkeypatch.setattr(hand_files, "user_downloads_path", lambda: tmp_path)
    log = pokernow(POKERNOW.partition("-- starting hand #2")[0])
    (tmp_path / "night.csv").write_text(log, "utf-8")
    den.press("Get better at poker", "Review a file of hands", "night.csv")
    assert "Which player are you?" in words(den) and "whose cards it may tell" in words(den)
    assert "Zoë, C" not in den.labels  # She showed other cards.
    den.press("Ann")
    assert "as played by Ann" in words(den)
    assert "Your result is −0.65" in words(den)


def test_another_kind_of_file_is_told_which_are_read(den, tmp_path, monkeypatch):
    monkeypatch.setattr(hand_files, "FileReview", AtOnce)
    (path := tmp_path / "notes.txt").write_text("Bring chairs.")
    den.app.open_dropped(path)
    assert "a PokerNow log" in words(den)


def test_a_charts_buttons_turn_it_and_back_leaves_it(den):
    den.world.solves = True
    den.press("Get better at poker", "Starting hands")
    words(den)
    den.press("SB")
    assert "You are in the small blind" in words(den)
    before = pygame.image.tobytes(den.draw().subsurface(420, 100, 180, 180), "RGB")
    den.press("Shorter stacks", "BB")
    assert "stacks of 60 big blinds. You are in the big blind" in words(den)
    assert pygame.image.tobytes(den.draw().subsurface(420, 100, 180, 180), "RGB") != before
    den.press("Back")
    assert den.page.title == "Get better at poker"


def test_away_from_a_table_f_answers_a_drill_and_the_focus_suggests_nothing(den):
    den.press("Get better at poker", "Drills")
    words(den)
    question, answers = next(gallery.lessons())[1], []
    den.page.show(question)
    den.page.turn_to = answers.append
    assert den.page.focused().id == "picture"
    den.key("f")
    assert answers == [question.offers[0].makes]
