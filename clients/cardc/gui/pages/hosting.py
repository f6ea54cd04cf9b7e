"""What the window that holds a room adds to its lobby: being the TV, and turning phones away.

The TV is the room's own page, which this machine's browser shows. First the host's phone scans a
code that makes it the same person. That code must not stay on a screen that everybody watches, so
opening the TV closes it. The window stays open because the room closes with it, but anybody can now
reach it. So it tells the room, which lets it do no more than watch until its person is back.
"""

import threading
import webbrowser

from msgspec.structs import replace

from cardc.gui.pages.sheets.asked import SheetStack
from cardc.gui.pages.sheets.own_offers import own_offer
from cardc.link.child import dial_for
from cardc.link.venue import Own
from cardproto.notices import Error, Invitation, Note, Notice
from cardproto.requests import BeTv, Invite, StopPhones
from cardproto.sheets import Item, Report
from cardscene import invitations
from cardscene.sheet_parts import opens


class Hosting:
    def __init__(self, sheets: SheetStack, venue: Own) -> None:
        self._sheets, self._venue = sheets, venue
        sheets.link.ask(Invite(), self._note_phones)

    @property
    def serves_phones(self) -> bool:
        return self._venue.web

    def _note_phones(self, notice: Notice) -> None:
        """A room that served phones last time does so again, without being asked to."""
        if isinstance(notice, Invitation):
            self._venue.web = True

    def items(self) -> tuple[Item, ...]:
        as_tv = own_offer("as_tv", "Be the TV", self._show_code)
        sure = "Press again to turn phones away."
        stop = own_offer("stop_phones", "Stop serving phones", self._stop_phones, doubt=sure)
        first = Item(as_tv, "Everybody watches this screen, and you play from your phone.")
        if self._is_tv:
            first = Item(opens("who", "Play here again"), "This screen is the TV for now.")
        if not self.serves_phones:
            return (first,)
        return first, Item(stop, "Until you next invite a friend.")

    def with_way_on(self, code: Report) -> Report:
        """The sheet with the code for the host's phone, and the step that follows it."""
        open_tv = own_offer(
            "open_tv", "Open the TV", lambda: self._sheets.link.invite(self._open_tv)
        )
        steps = "First bring your own phone in, to play from it. Then open the TV."
        return replace(code, title="Be the TV", subtitle=steps, offers=(*code.offers, open_tv))

    def _show_code(self) -> None:
        self._sheets.link.invite(lambda notice: None)  # The room begins to serve phones.
        self._sheets.open("device")

    def _open_tv(self, notice: Notice) -> None:
        if isinstance(notice, Error):
            self._sheets.app.toast(notice.message)
        elif isinstance(notice, Invitation) and self._venue.bound:
            place = f"http://{dial_for(self._venue.bound)}/tv"
            if notice.link.startswith("https:"):
                # A proxy comes from loopback too, so the room would take this TV for a stranger's.
                place = invitations.for_tv(notice.others[0], needed=False)
            secret = notice.link.partition("#")[2]
            link = f"{place}#{secret}" if notice.needed else place
            # Starting some browsers does not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
            self._sheets.link.ask(BeTv(), self._warn_unless_tv)
            self._sheets.close()
            self._sheets.app.toast(f"The TV opens in your browser, at {place}. Keep this open.")

    def _warn_unless_tv(self, notice: Notice) -> None:
        """A window that has become the TV has just been welcomed as that, which says enough."""
        if isinstance(notice, Error | Note) and not self._is_tv:
            self._sheets.app.toast(notice.message)

    @property
    def _is_tv(self) -> bool:
        """Only as the TV is the hosting window nobody's."""
        welcome = self._sheets.link.welcome
        return bool(welcome and not welcome.known)

    def _stop_phones(self) -> None:
        self._venue.web = False
        self._sheets.link.send(StopPhones())
