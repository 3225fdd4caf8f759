"""Running the top level of a student's files, but not their game."""

from __future__ import annotations

import ast
import builtins
import contextlib
import importlib.abc
import io
import os
import sys
import types
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from .chance import dice
from .console import DISPLAY_MODULES, Blank, console
from .fault import Fault, WithheldFileError, time_limit
from .source import (
    DEFINITIONS,
    READS_INPUT,
    Source,
    declared_global,
    global_scope,
    mentions,
    names,
)

IMPORTS = (ast.Import, ast.ImportFrom)
# Python has these before it looks in a program's folder.
PRELOADED = frozenset({"abc", "codecs", "encodings", "io", "os", "posixpath", "site", "stat"})


class Loader:
    """Runs the top level of a file, but for the statements that play its game."""

    def __init__(self, source: Source, space: dict[str, Any], move: str, helpers: Sequence[str]):
        self.source, self.space, self.move, self.helpers = source, space, move, helpers
        # The global variables that the functions use, and those that these are made from.
        self.needed = source.reach([move, *helpers] if move else source.definitions)
        for node in reversed(list(global_scope(source.tree))):
            if isinstance(node, (ast.Assign, ast.If)) and source.binds(node) & self.needed - {
                "board"
            }:
                self.needed |= source.reached(
                    node.value if isinstance(node, ast.Assign) else node.test
                )
        self.needed -= source.definitions.keys() | vars(builtins).keys()
        self.skipped: list[ast.stmt] = []
        # Once something has been left out, later statements may fail through no fault of theirs.
        self.is_whole = True

    def load(self) -> None:
        """Raises a `Fault` if the file would not load for the student either, or lacks a module."""
        for statement in self.source.tree.body:
            self.consider(statement)
        # A function may be defined within the loop of the game.
        for name, definition in self.source.definitions.items():
            if name not in self.space or (name == self.move and not callable(self.space[name])):
                self.run(definition)

    def set_up_board(self, is_board: Callable[[object], bool]) -> None:
        """Runs assignments to the global `board`, wherever they are, until it `is_board`."""
        setters = [d for d in self.source.definitions.values() if "board" in declared_global(d)]
        self.is_whole = False
        for node in [*global_scope(self.source.tree), *(n for d in setters for n in ast.walk(d))]:
            if is_board(self.space.get("board")):
                return
            if isinstance(node, ast.Assign) and "board" in names(ast.walk(node), ast.Store):
                self.consider(node)

    def consider(self, statement: ast.stmt) -> None:
        """Runs `statement`, the parts of it that are no game, or nothing."""
        reached = self.source.reached(statement)
        is_game = bool(reached & READS_INPUT) or self.move in reached
        if isinstance(statement, (*IMPORTS, *DEFINITIONS)):
            self.run(statement, must_work=self.is_whole)
        elif is_main_guard(statement) or (isinstance(statement, ast.Try) and is_game):
            self.is_whole = False
            for inner in statement.body if isinstance(statement, (ast.If, ast.Try)) else ():
                self.consider(inner)
        elif is_game or isinstance(statement, ast.Assert):
            self.skip(statement)
        elif self.is_whole or reached & self.needed:
            must_work = self.is_whole and not reached & set(self.helpers)
            self.run(statement, must_work=must_work, is_needed=bool(reached & self.needed))
        else:
            self.skip(statement)

    def skip(self, statement: ast.stmt) -> None:
        """Notes that `statement` did not run to its end."""
        self.skipped.append(statement)
        self.is_whole = False

    def run(self, statement: ast.stmt, *, must_work: bool = False, is_needed: bool = False) -> None:
        """Runs `statement`. If it fails and `must_work`, so does the file."""
        console.expect(0)
        draws, is_import = dice.draws, isinstance(statement, IMPORTS)
        try:
            with time_limit(20 if is_needed or is_import else 1):
                exec(self.source.compiled([statement]), self.space)  # noqa: S102
        except (Fault, SystemExit) as error:
            if (
                is_import
                and isinstance(error, Fault)
                and error.cause == "failed"
                and (must_work or error.doubt)
            ):
                raise
            self.skip(statement)
        except Exception as error:  # noqa: BLE001
            if must_work or (is_import and isinstance(error, ModuleNotFoundError)):
                raise Fault.of(error) from None
            self.skip(statement)
        dice.is_hidden |= is_needed and dice.draws > draws
        if is_import and is_display(statement):
            self.is_whole = False


def is_main_guard(statement: ast.stmt) -> bool:
    """Whether this is `if __name__ == "__main__":`."""
    return isinstance(statement, ast.If) and "__name__" in mentions(statement.test)


def is_display(statement: ast.stmt) -> bool:
    """Whether this imports a module that only draws."""
    modules = [node.name for node in ast.walk(statement) if isinstance(node, ast.alias)]
    if isinstance(statement, ast.ImportFrom):
        modules = [statement.module or ""]
    return any(module.partition(".")[0] in DISPLAY_MODULES for module in modules)


class Importer(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Imports the student's other files without their games. As in Python, they come first."""

    def __init__(self, root: Path, main: Path, handin: Path) -> None:
        self.root, self.handin = root, handin
        self.folders = [str(folder) for folder in (handin.parent, main.parent, root)]

    def install(self) -> None:
        """Takes over the imports of the student's files."""
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        for name in [name for name in sys.modules if "." not in name and name not in PRELOADED]:
            if self.own(name):
                del sys.modules[name]
        plain = builtins.__import__

        def import_for_student(name: str, *more: Any, **named: Any) -> types.ModuleType:
            package = name.partition(".")[0]
            # Others must not get a blank: with `msvcrt`, `subprocess` expects Windows.
            if package in DISPLAY_MODULES and not self.own(package):
                importer = Path(sys._getframe(1).f_code.co_filename)
                if self.root in importer.parents:
                    return Blank(name)
            is_new = package == "numpy" and package not in sys.modules and not self.own(package)
            module = plain(name, *more, **named)
            if is_new:
                dice.adopt_numpy()
            return module

        vars(builtins)["__import__"] = import_for_student

    def own(self, name: str) -> ModuleSpec | None:
        """The student's module of this name. A hand-in called random.py does not mean itself."""
        spec = PathFinder.find_spec(name, self.folders)
        return spec if spec and spec.origin not in (None, "namespace", str(self.handin)) else None

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, *_: object
    ) -> ModuleSpec | None:
        if path is not None:
            spec = PathFinder.find_spec(name, path)
        else:
            installed = self.own(name) or PathFinder.find_spec(name)
            spec = installed or PathFinder.find_spec(name, self.folders)
        origin = Path(spec.origin or "") if spec else Path()
        if spec and origin.suffix == ".py" and self.root in origin.parents:
            spec.loader = self
        return spec

    def exec_module(self, module: types.ModuleType) -> None:
        path = Path(module.__file__ or "")
        source = Source(path, path.name)
        if source.fault:
            source.fault.what = f"imports {source.name}, which {source.fault.what}"
            raise source.fault
        Loader(source, vars(module), "", []).load()


def read_from(folder: Path) -> None:
    """Makes `open` read a file from `folder` if the working folder has none of that name."""
    plain = builtins.open

    def open_either(file: Any, mode: str = "r", *more: Any, **named: Any) -> Any:
        try:
            return plain(file, mode, *more, **named)
        except FileNotFoundError as error:
            beside = folder / os.fsdecode(file)
            if set(mode) <= set("rbt") and os.path.exists(beside):
                with contextlib.suppress(OSError):
                    return plain(beside, mode, *more, **named)
                raise WithheldFileError(error.errno, error.strerror, file) from None
            raise

    vars(builtins)["open"] = vars(io)["open"] = open_either
