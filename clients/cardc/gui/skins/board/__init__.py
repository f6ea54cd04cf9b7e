"""The one skin for every game that is played on the common board.

`layout` gives each zone and panel its box, and `spots` does so for the places within a zone.
A `Picker` turns presses on those into moves. `skin` joins them for one player, and `turns` and
`desks` for several at one window. The modules that end in `_art` only draw.
"""
