"""The page that shows a sheet, and the two places that a sheet can come from.

`page` works any report, form or menu. `asked` gets them from the room, and `own` is for those that
the window makes itself, such as its main menu.
"""
