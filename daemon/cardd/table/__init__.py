"""One table, of any game.

`Table` is the whole of it as the room sees it. Inside are parts, such as `Seats`, `Attendance`,
`Pauses` and `Play`, each of which owns some state. A part is given what it needs and changes only
what is its own. For anything else it yields an effect, which the `EffectRunner` carries out. No
part knows the table, and none knows a game: a game's extras come in through `addon`.
"""
