"""The sheets that know no game, by name."""

from functools import partial
from typing import Final

from cardd.room.sheets.situation import SheetMaker, Situation, Slow
from cardd.room.shelved import kept_for
from cardproto.base import Refused
from cardproto.games import spec
from cardproto.requests import AskScores, AskStats
from cardproto.settings import Settings
from cardproto.sheets import Menu, Report
from cardscene import manual, scene_of
from cardscene.forms import Filled
from cardscene.kit import house_rules, score_sheet
from cardscene.sheet_parts import Opening
from cardscene.sheets import (
    help,
    host_tools,
    house_games,
    invitation,
    lobby,
    menus,
    scores,
    settings_forms,
    statistics,
)


def _lobby(asked: Situation) -> Menu:
    room, key = asked.room, asked.visitor.key
    kept = kept_for(key, room.shelved)
    listed, screen = room.lobby(asked.visitor), asked.visitor.screen
    return lobby.lobby_menu(listed, room.room_name, asked.about, kept, screen=screen)


def _house_openings(asked: Situation) -> list[Opening]:
    return house_games.openings(asked.room.house_games.listed())


def _open(asked: Situation) -> Filled:
    opening = lobby.opening_named(asked.about, _house_openings(asked))
    return settings_forms.open_table(opening, asked.values)


def _next_game(asked: Situation) -> Menu:
    house, last_settings = _house_openings(asked), asked.room.house_games.last_settings()
    habits, openings = host_tools.habits(asked.update), lobby.openings().values()
    usual = [house_games.as_last_played(each, last_settings, habits) for each in openings]
    return host_tools.next_game_menu(asked.update, house, usual)


def _seats(asked: Situation) -> Filled:
    return host_tools.seats_form(asked.update, asked.values)


def _save_game(asked: Situation) -> Filled:
    return house_games.save_form(asked.update, asked.values)


def _forget_game(asked: Situation) -> Menu:
    return house_games.forget_menu(asked.room.house_games.names_for(asked.visitor))


def _main_table(asked: Situation) -> Menu:
    asked.visitor.check_owner()
    return lobby.main_table_menu(asked.room.lobby(asked.visitor), asked.about)


def _tv(asked: Situation) -> Report:
    try:
        links = asked.room.invitation(asked.visitor)
    except Refused as refusal:
        return invitation.without_phones(refusal.message)
    link = invitation.link_shown(links, asked.about)
    code = asked.room.tv_code.issue(link.partition("#")[2]) if links.needed else ""
    return invitation.tv_report(link, code)


def _password(asked: Situation) -> Filled:
    return lobby.password_form(asked.about, asked.values)


def _invitation(asked: Situation) -> Report | Slow:
    """Drawing a QR code for the first time is slow."""
    try:
        links = asked.room.invitation(asked.visitor)
    except Refused as refusal:
        return invitation.without_phones(refusal.message)
    update = asked.update if asked.visitor.table else None
    return Slow(partial(invitation.report, links, asked.about, update))


def _help(asked: Situation) -> Report:
    update = asked.update if asked.visitor.table else None
    page = help.report(asked.about, phone=asked.visitor.browser, at=update)
    is_from_file = update and spec(update.game).is_kit and not manual.has(update.game)
    if update and is_from_file and update.game == asked.about:
        return house_rules.with_house_rules(page, update)
    return page


def _scores(asked: Situation) -> Report:
    question = AskScores(*scores.board_named(asked.about))
    return scores.report(asked.room.questions.high_scores(asked.visitor, question), asked.about)


def _menu(asked: Situation) -> Menu:
    return menus.table_menu(scene_of(asked.update))


def _leave(asked: Situation) -> Menu:
    return menus.leave_menu(asked.update, may_keep=asked.visitor.identity is not None)


def _players(asked: Situation) -> Menu:
    return menus.players_menu(asked.update)


def _player(asked: Situation) -> Menu:
    return menus.player_menu(asked.update, asked.about)


def settings_form(asked: Situation) -> Filled:
    return settings_forms.configure(asked.update, _coming_settings(asked), asked.values)


def _restart(asked: Situation) -> Filled:
    return settings_forms.restart(asked.update, _coming_settings(asked), asked.values)


def _coming_settings(asked: Situation) -> Settings:
    """They hold the seed, but a form has no field for that."""
    settings: Settings = asked.visitor.own_table().game.next_settings
    return settings


def _statistics(asked: Situation) -> Report:
    stats = asked.room.questions.stats(asked.visitor, AskStats())
    return statistics.report(asked.update, stats, asked.about)


def _score_sheet(asked: Situation) -> Report:
    return score_sheet.report(asked.update)


SHEETS: Final[dict[str, SheetMaker]] = {
    "lobby": _lobby,
    "open": _open,
    "family_games": lambda asked: lobby.family_menu(),
    "next_game": _next_game,
    "seats": _seats,
    "save_game": _save_game,
    "forget_game": _forget_game,
    "main_table": _main_table,
    "tv": _tv,
    "password": _password,
    "invitation": _invitation,
    "help": _help,
    "scores": _scores,
    "menu": _menu,
    "leave": _leave,
    "players": _players,
    "player": _player,
    "settings": settings_form,
    "restart": _restart,
    "statistics": _statistics,
    "score_sheet": _score_sheet,
}
