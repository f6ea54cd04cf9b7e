"""An update's scene as it is sent to a client that has no rules or sentences of its own.

A scene goes out in two parts. The shared part is made once for each update, from the watcher's
view. A viewer's own part is made from that viewer's update, and has only what may differ between
viewers. On the wire the fields of both lie side by side in `scene`.

Each part is given the one that came before it, and takes over whatever cannot have changed.
"""

from collections.abc import Collection

from msgspec.structs import replace

from cardproto.base import Record
from cardproto.events import Said
from cardproto.games import spec
from cardproto.notices import Advice, Par
from cardproto.offers import Offer
from cardproto.sheets import Report
from cardproto.text import printable
from cardscene import scene_kind, table
from cardscene.headline import Headline
from cardscene.scene import AnyScene, Remark
from cardscene.tiles import PlayerTile, player_tiles
from cardscene.words import AnyUpdate


class ChatLine(Record, frozen=True):
    seat: int | None
    name: str
    text: str


class SharedFields(Record, frozen=True):
    title: str
    headline: Headline
    how_to_play: str
    #: By seat.
    players: tuple[PlayerTile | None, ...]
    #: While the table waits to begin, its terms.
    rules: str
    #: While it waits, how many more may join.
    free_places: int
    #: Once it has begun, what a watcher's screen draws.
    picture: object
    chat: list[ChatLine]
    #: What computer players say aloud.
    remarks: list[Remark]


class OwnFields(Record, frozen=True):
    host: bool
    own_name: str
    #: The fields of `picture` that this viewer sees otherwise.
    own_picture: object
    offers: tuple[Offer, ...]
    #: What happened, in sentences, and the part of that which the picture does not show.
    news: list[str]
    notes: list[str]
    sounds: list[str]
    #: While the table waits to begin, what it waits for. Once it is over, who would play again.
    awaited: str
    #: The closing screen, once a night is over.
    sheet: Report | None


class SharedPart(Record, frozen=True):
    scene: AnyScene
    fields: SharedFields
    #: As a watcher is told them. They serve every viewer whom the update's events do not concern.
    news: list[str]
    notes: list[str]
    #: Whether the people, the settings and the phase are all as they were in the update before.
    table_unchanged: bool
    #: The seats whose own part is as it was, but for the news. The sounds are for them.
    unaffected: Collection[int]
    sounds: list[str]


class OwnPart(Record, frozen=True):
    #: The viewer's scene, from the last update that affected them.
    scene: AnyScene
    fields: OwnFields
    seq: int


def shared_part(update: AnyUpdate, before: SharedPart | None) -> SharedPart:
    """`update` is the watcher's."""
    earlier = before.scene.update if before else None
    scene = scene_kind(update.game)(update, earlier)
    words, waiting = scene.words, update.phase == "waiting"
    table_unchanged = earlier is not None and table.stands_the_same(update, earlier)
    if before and table_unchanged:
        title, players, rules = before.fields.title, before.fields.players, before.fields.rules
    else:
        title = table.title(update, words.billing(update.settings)[0])
        players, rules = player_tiles(update), words.house_rules(update) if waiting else ""
    fields = SharedFields(
        title=title,
        headline=scene.headline_parts(),
        how_to_play=scene.how_to_play(),
        players=players,
        rules=rules,
        free_places=table.free_places(update) if waiting else 0,
        picture=None if waiting else scene.picture_for_all,
        chat=[
            ChatLine(event.seat, printable(event.name), printable(event.text))
            for event in update.events
            if isinstance(event, Said)
        ],
        remarks=scene.remarks(),
    )
    unaffected = scene.unaffected_seats() if table_unchanged else scene.seats_unaffected_by_ready()
    return SharedPart(
        scene, fields, scene.news(), scene.notes(), table_unchanged, unaffected, scene.sounds()
    )


def carried_over(seat: int | None, shared: SharedPart, before: OwnPart | None) -> OwnPart | None:
    """The own part of a seat that the update does not affect, made without a look at its view."""
    seq = shared.scene.update.seq
    if not (before and before.seq == seq - 1 and seat in shared.unaffected):
        return None
    fields = replace(before.fields, news=shared.news, notes=shared.notes, sounds=shared.sounds)
    return OwnPart(before.scene, fields, seq)


def own_part(update: AnyUpdate, shared: SharedPart, before: OwnPart | None) -> OwnPart:
    """`update` is the viewer's."""
    earlier = before.scene.update if before else None
    scene = type(shared.scene)(update, earlier)
    waiting = update.phase == "waiting"
    if scene.words.concerns_viewer(update):
        news, notes = scene.news(), scene.notes()
    else:
        news, notes = shared.news, shared.notes
    news = news + scene.changes()
    if update.legal and not (earlier and scene.words.is_same_turn(earlier, update)):
        news.append(scene.words.prompt(update))
    follows_on = before is not None and before.seq == update.seq - 1
    same_place = earlier is not None and _place(earlier) == _place(update)
    if before and shared.table_unchanged and follows_on and same_place:
        was = before.fields
        host, own_name, awaited, sheet = was.host, was.own_name, was.awaited, was.sheet
        scene.reuse_table_offers(before.scene)
    else:
        host, own_name = table.is_host(update), printable(table.own_name(update))
        sheet = scene.closing()
        awaited = table.awaited(update) if waiting else table.rematch(update)
    fields = OwnFields(
        host=host,
        own_name=own_name,
        own_picture=None if waiting else scene.own_picture(shared.scene),
        offers=tuple(scene.sent_offers.values()),
        news=news,
        notes=notes,
        sounds=scene.sounds(),
        awaited=awaited,
        sheet=sheet,
    )
    return OwnPart(scene, fields, update.seq)


def answer(scene: AnyScene, notice: Advice | Par) -> dict[str, object]:
    """The answer in sentences. Advice also names its move as one of the offers, to be marked."""
    fields: dict[str, object] = {"said": scene.answer(notice)}
    if isinstance(notice, Advice):
        fields["intent"] = scene.intent_for(spec(scene.update.game).action(notice.action))
    return fields


def _place(update: AnyUpdate) -> tuple[object, ...]:
    return update.seat, update.entry, update.own_seat
