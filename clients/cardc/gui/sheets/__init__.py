"""The window's one renderer for each kind of sheet: `report`, `menu` and `form`.

A renderer lays a record of `cardproto.sheets` out in a box, and gives back screenfuls: what to
paint, which controls there are, and what to read aloud. It knows nothing of what the sheet is about
or where it came from. `frame` has what goes around all three, such as the title and the tabs.
"""
