"""What an owner is told who would merge two people at a table whose game is over."""

import pytest

from cardproto.base import Refused


def test_the_refusal_names_a_step_that_works(world):
    ada, cy = people = world.seat("poker", "Ada", "Cy", start=False, fill=False)
    table = world.table(ada).id
    ada.ready(now=True)
    world.until(lambda: ada.phase == "playing")
    ada.do("finish")
    if ada.phase == "playing":
        next(each for each in people if each.legal).act({"do": "fold"})
    world.until(lambda: ada.phase == "over")
    cy.say("leave")
    deeds = world.room.people.deeds
    with pytest.raises(Refused, match=f"cardd close {table},"):
        deeds.merge("Cy", "Ada")
    world.room.close_table(table)
    world.room.change_people(lambda: deeds.merge("Cy", "Ada"))
    assert deeds.rename("Ada", "Cy") == "Ada is now called Cy."
