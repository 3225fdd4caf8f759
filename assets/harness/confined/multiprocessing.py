"""Python's `multiprocessing` for a confined program, which finds this file first.

The locks of that package are files in /dev/shm. Other programs keep theirs there too, so it stays
closed. This loads the real package, and gives it locks that are pipes.
"""

from __future__ import annotations

import contextlib
import importlib
import importlib.machinery
import importlib.util
import os
import select
import sys
import tempfile
import threading
import time
from typing import Any

RECURSIVE_LOCK = 0


class Semaphore:
    """Stands in for `_multiprocessing.SemLock`. Its value is the number of bytes in a pipe."""

    SEM_VALUE_MAX = 4096

    def __init__(self, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> None:
        path = self.path(name)
        os.mkfifo(path)
        self.open(kind, maxvalue, name)
        os.write(self.handle, bytes(value))
        if unlink:
            os.unlink(path)
            self.name: str | None = None

    @staticmethod
    def path(name: str) -> str:
        """The pipe of the semaphore with this name."""
        return os.path.join(tempfile.gettempdir(), name.lstrip("/"))

    def open(self, kind: int, maxvalue: int, name: str) -> None:
        """Opens the pipe, in the process that made it or in another."""
        self.kind, self.maxvalue, self.name = kind, maxvalue, name
        self.pipe = open(os.open(self.path(name), os.O_RDWR | os.O_NONBLOCK), "rb", 0)  # noqa: SIM115
        self.handle, self.count, self.owner = self.pipe.fileno(), 0, 0

    @classmethod
    def _rebuild(cls, _: int, kind: int, maxvalue: int, name: str) -> Semaphore:
        semaphore = cls.__new__(cls)
        semaphore.open(kind, maxvalue, name)
        return semaphore

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        """Takes one from the value. Returns whether that could be done in time."""
        deadline = None if timeout is None else time.monotonic() + timeout
        while not ((self.kind == RECURSIVE_LOCK and self._is_mine()) or self.pipe.read(1)):
            left = None if deadline is None else deadline - time.monotonic()
            if not block or (left is not None and left <= 0):
                return False
            select.select([self.handle], [], [], left)
        self.count, self.owner = self.count + 1, threading.get_ident()
        return True

    def release(self) -> None:
        """Adds one to the value."""
        self.count -= 1
        if self.kind != RECURSIVE_LOCK or self.count == 0:
            os.write(self.handle, b"\0")

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *_: object) -> None:
        self.release()

    def _count(self) -> int:
        return self.count

    def _is_mine(self) -> bool:
        return self.count > 0 and self.owner == threading.get_ident()

    def _get_value(self) -> int:
        import fcntl
        import termios

        return int.from_bytes(fcntl.ioctl(self.handle, termios.FIONREAD, bytes(4)), sys.byteorder)

    def _is_zero(self) -> bool:
        return self._get_value() == 0

    def _after_fork(self) -> None:
        self.count = 0


def unlink(name: str) -> None:
    """Stands in for `_multiprocessing.sem_unlink`."""
    with contextlib.suppress(FileNotFoundError):
        os.unlink(Semaphore.path(name))


def load() -> None:
    """Puts the real package in the place of this module."""
    vars(importlib.import_module("_multiprocessing")).update(SemLock=Semaphore, sem_unlink=unlink)
    others = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
    spec = importlib.machinery.PathFinder.find_spec(__name__, others)
    assert spec and spec.loader
    package: Any = importlib.util.module_from_spec(spec)
    sys.modules[__name__] = package
    spec.loader.exec_module(package)
    # Since Python 3.14 the default is a server with a named socket, which is refused.
    package.context._default_context._default_context = package.get_context("fork")
    # Shared values and arrays then go to the temporary folder.
    vars(importlib.import_module("multiprocessing.heap"))["Arena"]._dir_candidates = []


load()
