"""What ends a call of the student's code, and why that may be our doing."""

from __future__ import annotations

import contextlib
import itertools
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from typing import Literal, NoReturn

Cause = Literal["failed", "late", "flooded", "no_answer", "illegal"]
# These are the names of `Doubt` in src/bots/forfeit.rs.
Doubt = Literal["shape", "mark", "board", "state", "machine"]

STARTER_HINT = "This is still the starter code."

# For the path of each of the student's files, what quotes one of its lines.
quoters: dict[str, Callable[[int], str]] = {}


def shown(value: object) -> str:
    """`value` as a student would type it."""
    return repr(value).replace("'", '"')[:600]


class Fault(BaseException):
    """Ends a call of the student's code. No `except` clause of theirs catches it."""

    def __init__(
        self,
        cause: Cause,
        what: str,
        hint: str | None = None,
        *,
        errors: str = "",
        doubt: Doubt | None = None,
    ) -> None:
        self.cause, self.what, self.hint, self.errors, self.doubt = cause, what, hint, errors, doubt
        # Whether it would fail like this however it was called.
        self.is_certain = hint == STARTER_HINT

    def reply(self) -> dict[str, object]:
        """The fault as `trebles` reads it."""
        return dict(vars(self))

    @classmethod
    def of(cls, error: BaseException) -> Fault:
        """The fault for something that the student's code raised, with the lines that led to it."""
        if isinstance(error, Fault):
            return error
        if isinstance(error, SystemExit):
            return cls("failed", "ended the whole program", "Return from the function instead.")
        lines = [
            f"{quoters[frame.f_code.co_filename](line)}\n"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename in quoters
        ]
        lines = [line for line, _ in itertools.groupby(lines)]
        message = f"{type(error).__name__}: {error}".rstrip(": ")[:200]
        where = f" ({lines[-1].split(':')[0]})" if lines else ""
        errors = "".join(lines[-4:]) + message
        if isinstance(error, ModuleNotFoundError):
            what = f"needs the module {error.name}, which is not installed{where}"
            hint = f"Install {error.name}, or add the file if it is the student's own."
            return cls("failed", what, hint, errors=errors, doubt="machine")
        starter = STARTER_HINT if isinstance(error, NotImplementedError) else None
        fault = cls("failed", f"raised {message}{where}", starter, errors=errors)
        fault.is_certain |= isinstance(error, (PermissionError, MemoryError))
        if isinstance(error, WithheldFileError):
            fault.doubt = "machine"
        return fault


class WithheldFileError(FileNotFoundError):
    """A file lies beside the student's own, where confinement does not let it be read."""


def expire(*_: object) -> NoReturn:
    """Handles the signal of `time_limit`."""
    raise Fault("late", "did not finish in time")


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises a `Fault` after this much computing. On Windows `trebles` alone keeps the time."""
    if sys.platform == "win32":
        yield
        return
    signal.signal(signal.SIGPROF, expire)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
