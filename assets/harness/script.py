"""A file that answers as a command does: it reads a board, and prints a move."""

from __future__ import annotations

import ast
import contextlib
import io
import os
import re
import shutil
import sys
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .fault import Fault, time_limit
from .source import READS_INPUT, Source, mentions, names

MOST_OUTPUT = 1 << 20


class LimitedFile(io.FileIO):
    """A file that takes no more than a command may print."""

    def write(self, data: Any) -> int:
        if self.tell() + len(data) > MOST_OUTPUT:
            hint = "Look for a print inside a loop that never ends."
            raise Fault("flooded", "printed more than 1 MiB", hint)
        return super().write(data)


class Script:
    """A file that answers as a command does. Its whole top level is run for each move."""

    def __init__(self, source: Source, file: str, scratch: Path) -> None:
        self.file, self.scratch = file, scratch
        self.source, self.code = source, source.compiled(source.tree.body)
        flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
        self.files = [os.open(scratch / name, flags) for name in (".stdin", ".stdout", ".stderr")]
        self.given = set(os.listdir(self.scratch))

    def run(self, board: str) -> dict[str, Any]:
        """What it prints for `board`, and its exit status. It finds no file of an earlier run."""
        for name in set(os.listdir(self.scratch)) - self.given:
            shutil.rmtree(self.scratch / name, ignore_errors=True)
            (self.scratch / name).unlink(missing_ok=True)
        for number, file in enumerate(self.files):
            os.ftruncate(file, 0)
            os.lseek(file, 0, os.SEEK_SET)
            os.dup2(file, number)
        os.write(0, f"{board}\n".encode())
        os.lseek(0, 0, os.SEEK_SET)
        output = io.TextIOWrapper(io.BufferedWriter(LimitedFile(1, "w", closefd=False)), "utf-8")
        errors = io.TextIOWrapper(io.FileIO(2, "w", closefd=False), "utf-8", write_through=True)
        sys.stdin = io.TextIOWrapper(io.BufferedReader(io.FileIO(0, closefd=False)), "utf-8")
        sys.stdout, sys.stderr, status = output, errors, 0
        module = sys.modules["__main__"] = types.ModuleType("__main__")
        module.__file__ = self.file
        try:
            exec(self.code, vars(module))  # noqa: S102
            threading = sys.modules.get("threading")
            for thread in threading.enumerate()[1:] if threading else ():
                thread.join(0 if thread.daemon else None)
        except SystemExit as end:
            status = end.code if isinstance(end.code, int) else int(end.code is not None)
        except Exception as error:  # noqa: BLE001
            status = 1
            fault = Fault.of(error)
            if fault.doubt:
                raise fault from None
            os.write(self.files[2], f"{fault.errors}\n".encode(errors="replace"))
        finally:
            # What is still buffered must not turn up in the next run.
            with contextlib.suppress(ValueError, OSError):
                sys.stdout.flush()
                output.close()
        return {"output": self.read(1), "errors": self.read(2)[-4096:], "status": status}

    def read(self, stream: int) -> str:
        """The end of what was written to a stream."""
        file = self.files[stream]
        os.lseek(file, max(0, os.fstat(file).st_size - MOST_OUTPUT), os.SEEK_SET)
        return os.read(file, MOST_OUTPUT).decode(errors="replace")

    def show(self, _: str) -> dict[str, object]:
        """A command has no call to show."""
        return {"call": None, "plays_x": False}

    def caller(self, board: str) -> Callable[[], tuple[str, Any]]:
        """What makes one run for `board`, and gives the kind of its outcome and the outcome."""
        return lambda: ("printed", self.run(board))


def printed_number(printed: dict[str, Any]) -> str | None:
    """The last line of a command's output that holds only a whole number."""
    numbers = re.findall(r"(?m)^\s*([-+]?\d+)\s*$", printed["output"])
    return numbers[-1] if numbers else None


def reads_one_board(source: Source) -> bool:
    """Whether it reads input once, with no prompt, and spells boards as commands are given them."""
    nodes = list(ast.walk(source.tree))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    has_prompt = any(call.args and names([call.func]) == {"input"} for call in calls)
    loops = [node for node in nodes if isinstance(node, (ast.For, ast.While))]
    repeats = any(READS_INPUT & source.reached(loop) for loop in loops) or any(
        name in source.reach(used) and READS_INPUT & source.reach(used)
        for name, used in source.uses.items()
    )
    spelling = source.constants() & {".", "o", "xo", "ox", "TREBLES_GAME"}
    return bool(spelling and READS_INPUT & mentions(source.tree)) and not (has_prompt or repeats)


def as_command(script: Script, board: str, *, has_function: bool) -> bool:
    """Whether the file answers `board` as a command does, or is plainly meant to."""
    source = script.source
    is_meant = reads_one_board(source)
    # With functions and no input, what it prints is its own test of them.
    if not is_meant and (
        has_function or (source.definitions and not READS_INPUT & mentions(source.tree))
    ):
        return False
    with contextlib.suppress(Fault), time_limit(2):
        printed = script.run(board)
        if printed["status"] == 0 and printed_number(printed) is not None:
            return True
    return is_meant and not has_function
