"""Sheets on the wire, and read aloud."""

import json

import pytest
from jsonschema import Draft202012Validator

from cardproto import schema
from cardproto.framing import decode_notice, encode, read_notice
from cardproto.notices import SheetNotice
from cardproto.offers import Press
from cardproto.requests import AskHand, AskSheet, FillIn, Join, Pause
from cardproto.sheets import (
    Cell,
    Chart,
    Column,
    Field,
    FieldGroup,
    Form,
    Heading,
    Item,
    ItemGroup,
    Menu,
    Portrait,
    Progress,
    QrCode,
    Report,
    Row,
    Rows,
    Series,
    Text,
)
from cardscene.sheets.sentences import choices, labelled, sentences

HAND = Press("hand:3", "Hand 3", AskHand(3))
CELLS = (Cell("Ada", face=Portrait("Ada", "owl", 2)), Cell(cards=("As", "Td")), Cell("–"))
REPORT = Report(
    title="Tonight",
    subtitle="Hold'em · 2 players",
    blocks=(
        Heading("Hands"),
        Rows((Column(""), Column("Cards"), Column("Luck")), (Row(CELLS, offer=HAND),)),
        Text("http://room/#abc", style="literal"),
        Chart((0, 1), (Series("Ada", (0, 5)),), "$", "Ada is up."),
        QrCode(("10", "01"), "A code."),
        Progress(1, 2, "Half done"),
    ),
    tabs=(Press("a", "Latest", AskSheet("x", "a")), Press("b", "Best", AskSheet("x", "b"))),
    tab="a",
    pages=(Press("previous", "Previous", None), Press("next", "Next", AskSheet("x", "a:1"))),
)
FIELDS = (
    Field("sum", "Sum", "number", "x", error="Sum is no number."),
    Field("p", "Word", "secret"),
)
FORM = Form(
    title="Top up",
    groups=(FieldGroup("", FIELDS),),
    submit="Add",
    offers=(Press("most", "Add $5", FillIn("top_up", values={"sum": "5"})),),
)
ITEMS = (
    Item(Press("join", "Join", None), "Full", Press("watch", "Watch", Join("t", watch=True))),
    Item(Press("resume", "Resume", Pause(False))),
)
MENU = Menu(title="Menu", groups=(ItemGroup("Tables", ITEMS),))


@pytest.mark.parametrize("sheet", [REPORT, FORM, MENU, None])
def test_a_sheet_is_decoded_with_its_requests_and_fits_the_schema(sheet):
    notice = SheetNotice("x", "y", sheet, id=4)
    assert decode_notice(encode(notice)) == notice
    Draft202012Validator(schema.schema()).validate(json.loads(encode(notice)))


def test_a_block_or_a_tone_of_a_later_release_is_passed_over():
    blocks = [{"kind": "film"}, {"kind": "text", "text": "Hello", "tone": "sparkling"}]
    body = {"kind": "report", "title": "New", "blocks": blocks}
    assert read_notice({"type": "sheet", "sheet": "x", "body": body}).body.blocks == (
        Text("Hello"),
    )


def test_a_report_is_read_from_top_to_bottom():
    assert sentences(REPORT) == [
        "Tonight. Hold'em, 2 players.",
        "Latest.",
        "Hands.",
        "Ada. Cards: ace of spades and ten of diamonds.",
        "http://room/#abc",
        "Ada is up.",
        "A code.",
        "Half done.",
        "Latest, just read.",
        "Best.",
        "Previous, not available.",
        "Next.",
    ]


def test_a_closed_offer_keeps_its_number_and_a_field_goes_by_its_key():
    assert labelled(MENU)[2:] == [
        "[1] Join, not available. Full. Or type watch 1.",
        "[2] Resume.",
    ]
    assert choices(MENU) == [*ITEMS]
    assert labelled(REPORT)[-1] == "[5] Next."
    assert [each.offer.id for each in choices(REPORT)] == ["hand:3", "a", "b", "previous", "next"]
    assert labelled(FORM)[1:] == ["[sum] Sum: x. Sum is no number.", "[p] Word: hidden.", "Add $5."]
    assert choices(FORM) == []
