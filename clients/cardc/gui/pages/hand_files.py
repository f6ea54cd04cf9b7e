"""A file of the player's own hands from another site: choosing one, and its review."""

import os
from functools import partial
from pathlib import Path
from typing import Final

from platformdirs import user_downloads_path

from cardc.file_review import FileReview
from cardc.gui.app import App
from cardc.gui.pages.entry import Entry
from cardc.gui.pages.sheets.own import OwnPage
from cardc.gui.pages.sheets.own_offers import own_offer
from cardc.gui.pages.tapes.playback import watch
from cardc.tape.reader import Tape
from cardproto.base import Refused
from cardproto.offers import Press
from cardproto.requests import AskHand
from cardproto.sheets import Item, ItemGroup, Menu, Report
from cardproto.text import printable
from cardscene.poker.hand_file import HandFile
from cardscene.poker.sheets import coach, file_hand, file_review

_ENDINGS: Final = (".csv", ".txt", ".ohh", ".json", ".phh", ".phhs")
_MOST_LISTED: Final = 60
_KINDS: Final = "PokerNow, PokerStars, GGPoker, Open Hand History or PHH"


def open_dropped(app: App, path: Path) -> None:
    if any(page.game for page in app.pages):
        raise Refused("not_now", "Leave the table first, and then drop the file again.")
    if path.suffix == ".tape":
        watch(app, partial(Tape.open, path))
    elif os.path.isdir(path):
        app.push(ChooseFilePage(app, path))
    else:
        app.close_above(app.pages[0])
        app.push(FileReviewPage(app, path))


class ChooseFilePage(OwnPage):
    """It begins where a browser saves, with the newest file first."""

    def __init__(self, app: App, folder: Path | None = None) -> None:
        super().__init__(app)
        downloads = user_downloads_path()
        self._folder = folder or (downloads if os.path.isdir(downloads) else downloads.parent)

    def build(self) -> Menu:
        files, folders = _listing(self._folder)
        up = partial(self._open, self._folder.parent) if self._folder.name else None
        elsewhere = (
            Item(own_offer("up", "Up one folder", up, safe=True)),
            Item(own_offer("type", "Type a path…", self._ask, safe=True)),
        )
        none = "" if files else "This folder has no file of hands."
        return Menu(
            title="Review a file of hands",
            subtitle=f"From {_KINDS}. You can also drop a file on this window.",
            groups=(
                ItemGroup(printable(str(self._folder)), tuple(map(self._item, files)), none),
                ItemGroup("Other folders", (*elsewhere, *map(self._item, folders))),
            ),
        )

    def _item(self, path: Path) -> Item:
        name = printable(path.name)
        return Item(own_offer(f"open:{name}", name, partial(self._open, path), safe=True))

    def _open(self, path: Path) -> None:
        if os.path.isdir(path):
            self._folder = path.absolute()
            self.start_over()
            self.rebuild()
            self.app.announce(self)
        else:
            self.app.push(FileReviewPage(self.app, path))

    def _ask(self) -> None:
        def done(typed: str) -> None:
            # Windows copies a path in quotation marks.
            path = self._folder / os.path.expanduser(typed.strip().strip('"'))
            if not os.path.exists(path):
                raise Refused("bad_file", f"There is no file or folder {printable(str(path))}.")
            self.app.loop.reactor.callLater(0, self._open, path)

        self.app.push(Entry(self.app, "The path of a file or folder", done, limit=1000))


def _listing(folder: Path) -> tuple[list[Path], list[Path]]:
    """The files that may hold hands, and the folders. One that cannot be listed has neither."""
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
        files = [path for path in paths if path.suffix.lower() in _ENDINGS and os.path.isfile(path)]
        files.sort(key=os.path.getmtime, reverse=True)
    except OSError:
        return [], []
    return files[:_MOST_LISTED], sorted(filter(os.path.isdir, paths))[:_MOST_LISTED]


class FileReviewPage(OwnPage):
    def __init__(self, app: App, path: Path) -> None:
        super().__init__(app)
        self._path = path
        self.review = FileReview(path)
        self._has_asked = False
        self._next_look_ms = 0

    def tick(self, now_ms: int) -> None:
        file = self.review.file
        if now_ms >= self._next_look_ms and self.review.catch_up():
            self._next_look_ms = now_ms + coach.AGAIN_MS
            self.rebuild()
            if file.finished:
                self.app.announce(self)

    def build(self) -> Report | Menu:
        file = self.review.file
        if file.opened and not file.opened.names and file.opened.choices and not self._has_asked:
            return self._question(file.opened.choices)
        return file_review.report(file, self.about)

    def carry_out(self, offer: Press) -> None:
        if isinstance(offer.makes, AskHand):
            self.app.push(FileHandPage(self.app, self.review.file, offer.makes.number))

    def closed(self) -> None:
        self.review.close()

    def _question(self, names: tuple[str, ...]) -> Menu:
        offers = [own_offer(f"me:{n}", printable(n), partial(self._answer, n)) for n in names]
        nobody = own_offer("nobody", "Just show the hands", partial(self._answer, None), safe=True)
        return Menu(
            title="Which player are you?",
            subtitle=f"{printable(self._path.name)} does not show whose it is. "
            "These are the players whose cards it may tell.",
            groups=(ItemGroup("", tuple(map(Item, offers))), ItemGroup("", (Item(nobody),))),
        )

    def _answer(self, name: str | None) -> None:
        self._has_asked = True
        if name is not None:
            self.review.close()
            self.review = FileReview(self._path, name)
        self.start_over()
        self.rebuild()


class FileHandPage(OwnPage):
    def __init__(self, app: App, file: HandFile, number: int) -> None:
        super().__init__(app)
        self._file, self._hand = file, number

    def follows(self) -> object:
        return self._hand in self._file.judged

    def build(self) -> Report:
        return file_hand.report(self._file, self._hand, self.about)
