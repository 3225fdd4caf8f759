"""The keyboard, the screen and the pauses, kept out of the way of a call."""

from __future__ import annotations

import builtins
import io
import os
import re
import sys
import time
import types
from collections.abc import Callable

from .fault import Fault, quoters

# Modules that only draw or make sound. A move never needs them, and they may not be installed.
DISPLAY_MODULES = frozenset({
    "IPython", "art", "colorama", "curses", "graphics", "msvcrt", "playsound", "pyfiglet",
    "pygame", "rich", "tabulate", "termcolor", "tkinter", "turtle", "winsound",
})  # fmt: skip


class Console:
    """Stands in for the keyboard, so that a prompt holds nothing up. Each gets Enter."""

    MOST_PROMPTS = 20

    def __init__(self) -> None:
        self.left, self.was_asked, self.asked_after_move = 0, False, False
        self.has_moved: Callable[[], bool] = lambda: False

    def expect(self, prompts: int = MOST_PROMPTS) -> None:
        """Begins a call, which may ask so many times."""
        self.left, self.was_asked, self.asked_after_move = prompts, False, False

    def input(self, *_: object) -> str:
        """Replaces the built-in function."""
        self.was_asked = True
        self.asked_after_move |= self.has_moved()
        if self.left <= 0:
            hint = "The computer's move must not wait for a person to type."
            raise Fault("failed", "asked for input again and again", hint)
        self.left -= 1
        return ""

    def install(self) -> None:
        """Answers prompts from now on, and throws away what is printed."""
        nothing = open(os.devnull, "r+", encoding="utf-8", errors="replace")  # noqa: SIM115
        for stream in range(3):
            os.dup2(nothing.fileno(), stream)
        # `exit()` closes standard input, so that is another object.
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), nothing, nothing
        builtins.input = self.input


class Blank(types.ModuleType):
    """Stands in for a display module, and for anything that is taken from one."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        vars(self).update(__all__=[], __path__=[])

    def __getattr__(self, name: str) -> Blank:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: object, **__: object) -> Blank:
        return self

    def __add__(self, other: object) -> object:
        return other

    __radd__ = __add__

    def __mro_entries__(self, _: object) -> tuple[type]:
        return (object,)


def skip_pauses() -> Callable[[], None]:
    """Makes sleeping and clearing the screen take no time. Returns what undoes that."""
    sleep, system = time.sleep, os.system
    idle = re.compile(r"\s*(cls|clear|pause|color|title|sleep)\b")

    def skip_sleep(seconds: float) -> None:
        # A library sleeps in order to wait for something, and would spin.
        if sys._getframe(1).f_code.co_filename not in quoters:
            sleep(seconds)

    def undo() -> None:
        time.sleep, os.system = sleep, system

    vars(time)["sleep"] = skip_sleep
    os.system = lambda command: 0 if idle.match(str(command)) else system(command)
    return undo


console = Console()
