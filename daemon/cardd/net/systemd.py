"""The two things that systemd asks of a service: take its sockets, and tell it how things stand.

Both go by environment variables. Outside systemd those are not set, and nothing happens.
"""

import contextlib
import os
import socket
import sys

from cardproto.base import Refused

_FIRST_DESCRIPTOR = 3


def inherited_sockets() -> list[socket.socket]:
    """The listening sockets that socket activation passed to this process, if any."""
    count = os.environ.get("LISTEN_FDS", "")
    if os.environ.get("LISTEN_PID") != str(os.getpid()) or not count.isdecimal():
        return []
    try:
        sockets = [socket.socket(fileno=_FIRST_DESCRIPTOR + n) for n in range(int(count))]
        if all(map(_listens_for_tcp, sockets)):
            return sockets
    except OSError:
        pass
    message = "The socket from systemd is not a TCP listener: use ListenStream=PORT and Accept=no."
    raise Refused("cannot_listen", message)


def notify(state: str) -> None:
    """Sends a line such as READY=1. Does nothing outside systemd, and never blocks or fails."""
    path = os.environ.get("NOTIFY_SOCKET")
    if sys.platform != "win32" and path:
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sock:
            sock.setblocking(False)
            sock.sendto(state.encode(), "\0" + path[1:] if path.startswith("@") else path)


def watchdog_s() -> float | None:
    """How often to say WATCHDOG=1, if systemd is watching this process."""
    limit_us = os.environ.get("WATCHDOG_USEC", "")
    ours = os.environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
    return int(limit_us) / 3e6 if ours and limit_us.isdecimal() and int(limit_us) else None


def _listens_for_tcp(sock: socket.socket) -> bool:
    internet = sock.family in (socket.AF_INET, socket.AF_INET6)
    return internet and bool(sock.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN))
