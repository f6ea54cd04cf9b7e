"""The room's answers to `ask_sheet` and `fill_in`.

`general` and each game's add-on map names to functions of the asker's `Situation`. Such a function
gathers what it needs and hands it to a pure builder in `cardscene`. `registry` looks the name up,
sends the sheet, and carries out the request that a filled-in form amounts to.
"""
