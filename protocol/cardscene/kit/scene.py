"""Any game that is written with the kit, as its viewer meets it."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import Final, Self

from cardproto.base import Event
from cardproto.board import Board
from cardproto.games import spec
from cardproto.kit import Dealt, Happened, Scored, Settings, View
from cardproto.offers import Offer, Press
from cardproto.requests import SitOut
from cardproto.sheets import Item
from cardproto.text import printable
from cardscene import table
from cardscene.board.scene import BoardScene
from cardscene.headline import Headline
from cardscene.kit import board, choices
from cardscene.kit.words import WORDS
from cardscene.sheet_parts import GameItems, opens, relabelled
from cardscene.tallies import count, share

_CLUB: Final = opens("club", "The club", "games", id="club")


class KitScene(BoardScene[Settings, View]):
    words = WORDS
    ROUND = "deal"
    EMBLEM = ("Qs", "Kh", "Ad")
    WHY_CLOSED = dict.fromkeys(("sit_out", "finish"), "No game is under way.")
    STATISTICS = {  # noqa: RUF012
        "Games": {
            "Played": partial(count, "games"),
            "Won": partial(share, "games_won", "games"),
            "Deals": partial(count, "deals"),
        }
    }

    @cached_property
    def _opened(self) -> list[choices.Opened]:
        return choices.opened(self.update)

    def game_offers(self) -> Iterator[Offer]:
        return (each.offer for each in self._opened)

    def standing_offers(self) -> Iterator[Offer]:
        yield opens("score_sheet", "Score sheet")
        people = [each for each in self.update.players if each and each.kind == "person"]
        if self.update.phase == "over" and len(people) > 1:
            yield _CLUB
        player, under_way = table.me(self.update), not table.is_between_games(self.update)
        if player and player.sitting_out:
            yield Press("sit_out", "I'm back", SitOut(False), safe=True)
        else:
            asks = SitOut(True) if player and under_way else None
            yield Press("sit_out", "Let the computer play for me", asks)

    def drawing(self) -> Board:
        return board.board_of(self.update, self._opened)

    def own_picture(self, watchers: Self) -> object:
        if self.update.view.stage != "playing":
            return super().own_picture(watchers)
        if self.update.seat is None:
            return {}
        watched = watchers.picture_for_all
        assert isinstance(watched, Board)
        return board.own_fields(self.update, self._opened, watched)

    def unaffected_seats(self) -> set[int]:
        """Those that are not to move and are not spoken of, either now or just before."""
        view, was = self.update.view, self.before and self.before.view
        if not was or view.stage != "playing" or (was.stage, was.deal) != (view.stage, view.deal):
            return set()
        if view.figures != was.figures or not all(map(_is_public_sentence, self.update.events)):
            return set()
        touched = {*view.movers, *was.movers}
        for plan, now, then in zip(view.about.zones, view.zones, was.zones, strict=True):
            if plan.seat is not None and now != then and plan.layout:
                touched.add(plan.seat)
        texts = [*view.news, *was.news]
        for seat, (note, old) in enumerate(zip(view.notes, was.notes, strict=True)):
            if note != old or (seat == view.dealer and view.last_trick != was.last_trick):
                touched.update(next((each for each in view.about.teams if seat in each), (seat,)))
            if "{" in note + old:
                return set()
        if view.lit or was.lit or view.out != was.out:
            return set()
        spoken_of = " ".join(texts)
        return {n for n in range(len(view.scores)) if f"{{{n}}}" not in spoken_of} - touched

    def how_to_play(self) -> str:
        """A table that is waiting again, after a first deal that went wrong, says why instead."""
        view = self.update.view
        if view.stage == "waiting" and view.trouble:
            return printable(view.trouble)
        if view.stage == "waiting" and view.about.teams:
            return printable(f"{view.about.rule} {self._partnerships()}")
        return printable(view.about.rule)

    def changes(self) -> list[str]:
        """A listener is told the partners as the game begins, and their cards at every deal."""
        update, lines = self.update, super().changes()
        deals = [event.deal for event in update.events if isinstance(event, Dealt)]
        if self.before is None or not deals:
            return lines
        if 1 in deals and update.view.about.teams:
            lines.append(self._partnerships())
        if update.seat is not None:
            lines.append(self.words.hand(update))
        return lines

    def _partnerships(self) -> str:
        names = [each.name if each else "a free seat" for each in self.update.players]
        teams = self.update.view.about.teams
        sides = (" with ".join(names[seat] for seat in team) for team in teams)
        return f"Partners: {', against '.join(sides)}."

    def menu_items(self) -> GameItems:
        stand_in = relabelled(self.offers["sit_out"], "sit_out", self.offers["sit_out"].label)
        reading = Item(opens("score_sheet", "Score sheet")), Item(_CLUB)
        return GameItems((Item(stand_in),), reading=reading)

    def headline_parts(self) -> Headline:
        deal = self.update.view.deal
        return Headline(spec(self.update.game).title, end=f"Deal {deal}" if deal > 1 else "")

    def sounds(self) -> list[str]:
        update, heard = self.update, {}
        for event in update.events:
            if isinstance(event, Scored):
                heard["applause" if update.seat in event.winners else "turn"] = True
            elif isinstance(event, Dealt | Happened):
                heard["deal" if isinstance(event, Dealt) else "flip"] = True
        return list(heard)


def _is_public_sentence(event: Event) -> bool:
    return isinstance(event, Happened) and not event.instead


SCENE = KitScene
