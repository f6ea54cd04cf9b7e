"""Explains a table's own settings before the help page that a game's file has brought."""

from msgspec.structs import replace

from cardproto.games import spec
from cardproto.settings import describe
from cardproto.sheets import AnyBlock, Heading, Report, Text
from cardscene.settings import told
from cardscene.words import AnyUpdate


def with_house_rules(page: Report, update: AnyUpdate) -> Report:
    """Only the room can make this, since it alone knows what a game's settings are called."""
    values = update.view.about.house_rules
    changed = [
        Text(f"• {each.title}: {told(each, values[each.key])}. {each.description}", style="item")
        for each in describe(spec(update.game).settings)
        if values.get(each.key, each.default) != each.default
    ]
    if not changed:
        return page
    note = Text("These hold in place of anything below that differs.", "quiet")
    first: tuple[AnyBlock, ...] = (Heading("At this table"), *changed, note)
    return replace(page, subtitle="", blocks=(*first, *page.blocks))
