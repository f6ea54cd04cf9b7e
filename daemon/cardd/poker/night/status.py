"""What players are shown of a tournament."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from cardd.poker.night import approvals, levels, prizes
from cardd.poker.night.director import Director
from cardd.poker.night.field import Field
from cardproto.games.poker_settings import Settings
from cardproto.night import Entry, SplitShare, Stage, Tournament
from cardscene.night.tournaments import Overview


def entering(
    settings: Settings, host: str, tables: Sequence[str], entered: int, ready: int
) -> Tournament:
    """The prizes and the blinds are those of the field that would start now."""
    settings = settings.fitted_to_hours()
    field = settings.field if settings.fill else max(2, entered)
    payers, nobody = max(1, entered) if settings.buy_in else field, Field(to_the_cent=True)
    pool = payers * nobody.fee(settings)
    ladder = nobody.sums(settings, prizes.ladder(pool, payers, settings.payouts))
    return Tournament(
        id=tables[0],
        state="entering",
        host=host,
        tables=tuple(tables),
        entered=entered,
        left=ready,
        average=settings.starting_cash,
        prizes=tuple(each.whole for each in ladder),
        prizes_money=tuple(each.money for each in ladder if each.money),
        level=1,
        blinds=levels.level(settings, field, 0),
        next_blinds=levels.level(settings, field, 1),
    )


def running(director: Director, host: str) -> Tournament:
    settings, players, schedule = director.settings, director.players, director.schedule
    alive, may_split = players.alive(), director.may_split
    ladder = players.sums(settings, players.ladder(settings))
    states: dict[Stage, bool] = {
        "over": director.over,
        "last_hand": director.last_hand,
        "break": schedule.resting,
        "hand_for_hand": director.hand_for_hand,
    }
    return Tournament(
        id=director.ids[0],
        state=next((state for state, holds in states.items() if holds), "playing"),
        host=host,
        tables=tuple(
            id if n in director.seating.tables else "" for n, id in enumerate(director.ids)
        ),
        entered=len(players.entered()),
        left=len(alive),
        average=sum(each.chips for each in players.entrants) // len(alive),
        prizes=tuple(each.whole for each in ladder),
        prizes_money=tuple(each.money for each in ladder if each.money),
        level=schedule.level + 1,
        blinds=director.blinds(),
        next_blinds=director.blinds(1),
        due_ms=None if director.over else schedule.due_ms(settings),
        hands_left=schedule.hands_left(settings),
        late_entry=director.takes_entries,
        rebuys=director.takes_rebuys,
        asking=tuple(approvals.waiting(director)),
        split=_split(director) if may_split else (),
        no_split=director.why_no_split(),
        split_firm=may_split and not director.in_play,
        split_asked_by=director.split_asked_by if may_split else "",
        split_due_ms=director.split_due_ms if may_split else None,
    )


def entries(director: Director, keys: Iterable[str], host: str | None) -> dict[str, Entry]:
    wanted, outcomes = set(keys), director.players.outcomes(director.settings)
    sharing = Counter(each.place for each in outcomes)
    found = {}
    for number, entrant in enumerate(director.players.entrants):
        if (key := entrant.who.key) and key in wanted and not entrant.cancelled:
            found[key] = Entry(entrant.who.name, key == host, may_buy=director.on_sale(number))
            if entrant.out or director.over:
                place, prize, money = outcomes[number]
                joint = sharing[place] > 1
                found[key] = replace(
                    found[key], place=place, prize=prize, prize_money=money, joint=joint
                )
    return found


def overview(director: Director) -> Overview:
    entrants, tables = director.players.entrants, {}
    for number, table in director.seating.tables.items():
        seated = (entrants[player] for _, player in sorted(table.players.items()))
        tables[number + 1] = [(each.who.name, each.chips) for each in seated]
    return Overview(director.settings, director.coming_levels(), tables)


def _split(director: Director) -> tuple[SplitShare, ...]:
    players, settings = director.players, director.settings
    chips, icm = (
        players.sums(settings, list(players.shares(settings, by).values()))
        for by in ("chips", "icm")
    )
    alive = (players.entrants[number] for number in players.alive())
    shares = (
        SplitShare(
            name=each.who.name,
            chips=one.whole,
            icm=other.whole,
            agreed=each.agreed if each.has_vote else None,
            chips_money=one.money,
            icm_money=other.money,
            goes_along=not each.has_vote,
        )
        for each, one, other in zip(alive, chips, icm, strict=True)
    )
    return tuple(sorted(shares, key=lambda each: (-each.chips_money, -each.chips)))
