"""Asks for sheets as a client that knows only the wire, and looks into them."""

import json
import re

from cardproto.framing import read_notice
from cardscene.sheets.sentences import sentences
from tests.sim.invariants import cards_in

_SUITS = dict(zip("♣♦♥♠", "cdhs", strict=True))


def answer(client, type, **fields):
    """The `sheet` or the `error` that answers a request."""
    tag, before = client.post(type, **fields), len(client.heard)

    def answers():
        return [each for each in client.heard[before:] if each.get("id") == tag]

    client.world.until(answers, within_s=1)
    (only,) = answers()
    return only


def ask(client, sheet, about=""):
    """The sheet, as a record."""
    message = answer(client, "ask_sheet", sheet=sheet, about=about)
    assert message["type"] == "sheet", message
    return read_notice(message).body


def fill(client, sheet, about="", *, draft=False, **values):
    """The notice that answers a form, as a record."""
    message = answer(client, "fill_in", sheet=sheet, about=about, values=values, draft=draft)
    assert message["type"] == "sheet", message
    return read_notice(message)


def said(sheet):
    return " ".join(sentences(sheet))


def fields_of(form):
    return {field.key: field for group in form.groups for field in group.fields}


def errors_of(form):
    return {key: field.error for key, field in fields_of(form).items() if field.error}


def items_of(menu):
    return {item.offer.id: item for group in menu.groups for item in group.items}


def rows_of(report):
    return [row for block in report.blocks for row in getattr(block, "rows", ())]


def objects_in(data):
    """Every JSON object within it, however deep."""
    if isinstance(data, dict):
        yield data
        data = list(data.values())
    if isinstance(data, list):
        for each in data:
            yield from objects_in(each)


def offers_in(message):
    return [each for each in objects_in(message) if each.get("kind") == "press"]


def requests_in(message):
    return [offer["makes"] for offer in offers_in(message) if offer["makes"]]


def cards_by_part(message):
    """The cards that each row or paragraph shows, as pictures or as text such as "10♥"."""
    for part in objects_in(message["body"]):
        if "cells" in part or "offer" in part or part.get("kind") in ("text", "heading"):
            written = re.findall("(10|[2-9JQKA])([♣♦♥♠])", json.dumps(part, ensure_ascii=False))
            cards = {rank.replace("10", "T") + _SUITS[suit] for rank, suit in written}
            if cards := cards | set(cards_in(part)):
                yield cards
