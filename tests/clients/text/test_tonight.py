"""The host's tools and the house games, in the terminal."""

import re


def test_a_host_saves_a_house_game_and_takes_the_table_on_to_another(bo, den):
    bo.type("host heaps")
    bo.until(lambda: bo.update)
    cy = den.world.client("Cy")
    cy.join(bo.update.table)
    bo.type("make it a house game")
    assert "Friday is now a house game" in bo.type("Friday") + bo.type("save")
    games = bo.type("another game")
    assert "Friday" in games
    told = bo.type(re.search(r"(\d+)\W+Speed", games)[1])
    assert "taken the table on to Speed" in told
    assert (bo.update.game, cy.game) == ("speed", "speed")
    assert "Friday: Heaps, 2 seats. To play it, type open Friday." in bo.type("leave")
    bo.type("open friday")
    assert bo.update.game == "heaps"


def test_solo_records_open_from_the_start_and_a_game_can_be_named_by_its_title(bo):
    assert "No high scores yet" in bo.type("scores") + bo.wait(1)
    assert "No night of poker" in bo.type("club")
    bo.play("Poker Patience")
    assert bo.update.game == "patience"


def test_speed_stands_still_while_the_player_is_asked_about_leaving(bo):
    bo.play("speed")
    assert "Leave the table?" in bo.type("leave")
    assert bo.update.phase == "paused"
    bo.type("2"), bo.type("2")
    assert bo.hall.visit is None


def test_help_tells_a_game_as_it_is_played_at_the_table(bo):
    bo.type("host hearts target=50")
    bo.until(lambda: bo.update)
    assert "somebody reaches 50." in bo.type("help hearts")
