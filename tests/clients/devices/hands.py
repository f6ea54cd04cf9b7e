"""Hands for the tests: real pygame events for keys and the mouse, and SDL's virtual gamepad."""

import ctypes
from pathlib import Path

import pygame
from pygame.event import Event

from tests.needs import need

A, B, BACK, START, DPAD = 0, 1, 4, 6, {"up": 11, "down": 12, "left": 13, "right": 14}
BUTTONS = {**DPAD, "button1": A, "button2": B}


def key(name, down=True, mod=0):
    kind = pygame.KEYDOWN if down else pygame.KEYUP
    return Event(kind, key=pygame.key.key_code(name), mod=mod)


def chord(*names):
    return [*(key(name) for name in names), *(key(name, False) for name in reversed(names))]


def click(position, button=1):
    kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    return [Event(kind, pos=position, button=button) for kind in kinds]


def _sdl():
    package = Path(pygame.__file__).parent
    places = ((package.parent, "pygame*.libs/libSDL2-2*"), (package, ".dylibs/libSDL2-2*"))
    found = [path for folder, pattern in places for path in folder.glob(pattern)]
    found += package.glob("SDL2.dll")
    need(found, "the SDL that pygame bundles")
    sdl = ctypes.CDLL(str(found[0]))
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    return sdl


class VirtualPad:
    """A gamepad that SDL knows, or with `plain` a joystick that it has no map of."""

    def __init__(self, plain=False):
        pygame.joystick.init()
        self.sdl = _sdl()
        shape = (0, 2, 12, 1) if plain else (1, 6, 15, 0)
        index = self.sdl.SDL_JoystickAttachVirtual(*shape)
        self.handle = ctypes.c_void_p(self.sdl.SDL_JoystickOpen(index))
        self.instance = self.sdl.SDL_JoystickInstanceID(self.handle)

    def button(self, number, down=True):
        self.sdl.SDL_JoystickSetVirtualButton(self.handle, number, down)
        pygame.event.pump()

    def tap(self, number):
        self.button(number)
        self.button(number, False)

    def lean(self, x, y):
        for axis, value in enumerate((x, y)):
            self.sdl.SDL_JoystickSetVirtualAxis(self.handle, axis, round(value * 32767))
        pygame.event.pump()

    def hat(self, bits):
        self.sdl.SDL_JoystickSetVirtualHat(self.handle, 0, bits)
        pygame.event.pump()

    def unplug(self):
        for index in range(self.sdl.SDL_NumJoysticks()):
            if self.sdl.SDL_JoystickGetDeviceInstanceID(index) == self.instance:
                self.sdl.SDL_JoystickDetachVirtual(index)
        pygame.event.pump()
