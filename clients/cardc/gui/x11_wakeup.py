"""Wakes the reactor the moment that an X11 window has input.

SDL offers nothing to wait on, so devices are polled, and polling fast enough to feel instant keeps
an idle client busy. X11 has a socket. Elsewhere, and for gamepads, polling alone serves.
"""

import ctypes
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pygame


class _Socket:
    """As the reactor wants it. SDL owns the socket, and reads it when `ring` polls."""

    def __init__(self, number: int, ring: Callable[[], object]) -> None:
        self._number, self._ring = number, ring

    def fileno(self) -> int:
        return self._number

    def doRead(self) -> None:
        self._ring()

    def logPrefix(self) -> str:
        return "display"

    def connectionLost(self, reason: object) -> None:
        pass


def install(reactor: Any, ring: Callable[[], None]) -> None:
    if pygame.display.get_driver() != "x11":
        return
    with suppress(OSError, KeyError, ValueError):
        pointer_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
            ("PyCapsule_GetPointer", ctypes.pythonapi)
        )
        display = pointer_in(pygame.display.get_wm_info()["display"], b"display")
        number = ctypes.CDLL("libX11.so.6").XConnectionNumber(ctypes.c_void_p(display))
        # Among the timers, a move is written before the frame that it asks for is drawn.
        reactor.addReader(_Socket(number, lambda: reactor.callLater(0, ring)))
