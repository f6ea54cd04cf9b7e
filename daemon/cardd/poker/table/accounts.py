"""How a night's accounts know the holder of a seat."""

from cardd.poker.night.night_record import Who
from cardd.table.saved import Holder


def who_is(holder: Holder) -> Who:
    kind = "computer" if holder.kind == "ai" else holder.kind
    return Who(holder.name, kind, holder.key, holder.guest, holder.face)
