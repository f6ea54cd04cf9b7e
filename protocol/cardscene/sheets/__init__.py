"""The sheets that every game has: menus, settings, statistics, scores, the lobby and help.

Each builder is a pure function from updates and notices to a record of `cardproto.sheets`. The
daemon calls them to answer `ask_sheet`, and a client with no room can call them itself. A game's
own sheets lie in that game's package.
"""
