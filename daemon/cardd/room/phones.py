"""What the room can ask of whoever serves its page to phones.

The web server lies above the room, so it puts its own functions here once it is there. Until then
both requests are refused.
"""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from cardd.room.outbox import Peer
from cardd.room.visitor import Visitor
from cardproto.base import Refused
from cardproto.notices import Invitation
from cardproto.requests import Invite
from cardscene.sheets import invitation


class Phones:
    def __init__(self) -> None:
        #: Gives the link for phones, to a peer who may have asked for them to be served.
        self.invite: Callable[[Peer, bool], Invitation] = _no_web
        self.stop: Callable[[Peer], None] = _not_held_by_a_window

    def send_invitation(self, visitor: Visitor, request: Invite) -> None:
        links = replace(self.invite(visitor.peer, request.start), id=request.id)
        if visitor.scenes:  # Drawing a QR code for the first time is slow.
            line = partial(visitor.answer_line, links, partial(invitation.report, links))
            visitor.later(line, visitor.post, links.id)
        else:
            visitor.send(links)


def _not_held_by_a_window(peer: Peer) -> None:
    raise Refused("illegal", "This room's phones are switched on and off where it is started.")


def _no_web(peer: Peer, start: bool) -> Invitation:
    raise Refused("no_web", "This room does not serve phones.")
