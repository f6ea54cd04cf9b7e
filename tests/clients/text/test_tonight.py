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
    assert "Type open Friday for Heaps" in bo.type("leave")
    bo.type("open friday")
    assert bo.update.game == "heaps"
