"""Runs before a Python game: skips its pauses, seeds its chance and stands in for Windows."""

from __future__ import annotations

import builtins
import os
import random
import sys
import time

SEED = int(os.environ.get("TREBLES_SEED", "0"))
LIBRARY = os.path.dirname(os.__file__)
real_import, real_system, real_seed = builtins.__import__, os.system, random.seed


def nothing(*_: object, **__: object) -> None:
    """Stands in for a pause, a sound or the clearing of a notebook's cell."""


def key() -> str:
    """Reads one key. Each is typed with Enter after it."""
    return input()[:1] or "\r"


def system(command: str) -> int:
    """Saves starting a shell only to clear the screen."""
    return 0 if command.strip().lower() in ("cls", "clear") else real_system(command)


def seed(a: float | str | bytes | None = None, version: int = 2) -> None:
    """Lets a game choose its own seed, but not take one from the clock."""
    if a is not None:
        real_seed(a, version)


STAND_INS: dict[str, dict[str, object]] = {
    "msvcrt": {
        "getch": lambda: key().encode(),
        "getche": lambda: key().encode(),
        "getwch": key,
        "getwche": key,
        "kbhit": lambda: True,
    },
    "winsound": {"Beep": nothing, "MessageBeep": nothing, "PlaySound": nothing},
    "IPython.display": {"clear_output": nothing, "display": print},
}


def load(
    name: str,
    globals: dict[str, object] | None = None,
    locals: dict[str, object] | None = None,
    fromlist: tuple[str, ...] | None = (),
    level: int = 0,
) -> object:
    """Imports a module. The library gets no stand-ins, or it would take this for Windows."""
    importer = str((globals or {}).get("__file__", LIBRARY))
    is_game = not importer.startswith(LIBRARY) and "-packages" not in importer
    if is_game and name in STAND_INS and (fromlist or "." not in name):
        module = type(sys)(name)
        vars(module).update(STAND_INS[name])
        return module
    is_new = name == "numpy" and name not in sys.modules
    module = real_import(name, globals, locals, fromlist or (), level)
    if is_new and hasattr(module, "random"):
        module.random.seed(SEED)
    return module


real_seed(SEED)
vars(random)["seed"] = seed
vars(time)["sleep"] = nothing
vars(os)["system"] = system
vars(builtins)["__import__"] = load
