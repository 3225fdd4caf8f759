"""Loads a student's Python file without playing its game, and calls its functions for `trebles`.

`trebles` starts this file, confined. It says "ready", and then answers requests in JSON, one a line:

    {"load": {...}}     find the hand-in among some files and load it; one reply
    {"moves": {...}}    its moves on some boards; one reply for each board
    {"show": {...}}     the call for one board, as a student would type it; one reply
    {"helpers": {...}}  try its other functions on some boards; one reply

A board is a string as a command reads it, with `o` to move. An empty line among the replies says
that another call has begun, so that each call is timed by itself. It runs on Python 3.8 and later.
"""

from __future__ import annotations

import ast
import builtins
import codecs
import contextlib
import copy
import importlib.abc
import importlib.machinery
import importlib.util
import io
import itertools
import json
import operator
import os
import random
import re
import shutil
import signal
import sys
import time
import traceback
import types
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

# ---------------------------------------------------------------------------------------------
# The shapes that courses ask for


class Shape(NamedTuple):
    """A function that chooses a move, and the board that it is given."""

    name: str
    parameters: int
    layout: str  # one of those that `Layout.named` knows
    gives: str  # "change" (to the board), "value" (returned) or "either"
    helpers: tuple[str, ...] = ()
    game: str | None = None  # the only game that it fits
    mark: str = "O"  # "" for whichever side is to move, X having started


# Where a file fits several, the first wins: `minimax` often only serves another function.
SHAPES = (
    Shape("computer_turn", 1, "list", "change", ("check_player_win",)),
    Shape("getComputerMove", 2, "integer", "value", ("isGameOver", "makeMove"), "treblecross"),
    Shape("getComputerMove", 2, "ten", "value", ("isWinner",), "tictactoe"),
    Shape("draw_move", 1, "numbered", "change", ("victory_for",), "tictactoe", "X"),
    Shape("computer_move", 1, "list", "either"),
    Shape("computer_turn", 0, "global", "either"),
    Shape("computer_move", 0, "global", "either"),
    Shape("minimax", 1, "rows", "value", ("winner", "terminal"), "tictactoe", ""),
)

HELPER_PARAMETERS = {"winner": 1, "terminal": 1, "makeMove": 3}  # the others have two

# Modules that only draw or make sound. A move never needs them, and they may not be installed.
DISPLAY_MODULES = frozenset({
    "IPython", "art", "colorama", "curses", "graphics", "msvcrt", "playsound", "pyfiglet",
    "pygame", "rich", "tabulate", "termcolor", "tkinter", "turtle", "winsound",
})  # fmt: skip

STARTER_HINT = "This is still the starter code."
MOST_OUTPUT = 1 << 20
SCRATCH = Path(__file__).parent / "scratch"  # the working folder of a confined program


def same_name(name: str) -> str:
    """What `snake_case` and `camelCase` spellings of a name have in common."""
    return name.replace("_", "").lower()


def shown(value: object) -> str:
    """`value` as a student would type it."""
    return repr(value).replace("'", '"')[:600]


class Fault(BaseException):
    """Ends a call of the student's code. No `except` clause of theirs catches it."""

    def __init__(self, cause: str, what: str, hint: str | None = None, errors: str = "") -> None:
        self.reply = {"cause": cause, "what": what, "hint": hint, "errors": errors}

    @classmethod
    def of(cls, error: BaseException) -> Fault:
        """The fault for something that the student's code raised, with the lines that led to it."""
        if isinstance(error, Fault):
            return error
        if isinstance(error, SystemExit):
            return cls("failed", "ended the whole program", "Return from the function instead.")
        lines = [
            f"{Source.loaded[frame.f_code.co_filename].quote(line)}\n"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename in Source.loaded
        ]
        lines = [line for line, _ in itertools.groupby(lines)]
        message = f"{type(error).__name__}: {error}".rstrip(": ")[:200]
        where = f" ({lines[-1].split(':')[0]})" if lines else ""
        hint = STARTER_HINT if isinstance(error, NotImplementedError) else None
        return cls("failed", f"raised {message}{where}", hint, "".join(lines[-4:]) + message)


def expire(*_: object) -> NoReturn:
    """Handles the signal of `time_limit`."""
    raise Fault("late", "did not finish in time")


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises a `Fault` after this much computing. On Windows `trebles` alone keeps the time."""
    if sys.platform == "win32":
        yield
        return
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


# ---------------------------------------------------------------------------------------------
# Reading a file

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
BLOCKS = (ast.Module, ast.FunctionDef, ast.If, ast.For, ast.While, ast.Try)
READS_INPUT = frozenset({"input", "raw_input", "stdin", "getpass", "fileinput"})


def global_scope(node: ast.AST) -> Iterator[ast.AST]:
    """`node` and all within it, except the insides of functions and classes."""
    yield node
    if not isinstance(node, DEFINITIONS):
        for child in ast.iter_child_nodes(node):
            yield from global_scope(child)


def names(nodes: Iterable[ast.AST], context: type[ast.AST] = ast.expr_context) -> set[str]:
    """The variables among `nodes` that are used in this way."""
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def declared_global(node: ast.AST) -> set[str]:
    """The names in the `global` statements within `node`."""
    return {name for n in ast.walk(node) if isinstance(n, ast.Global) for name in n.names}


def mentions(node: ast.AST) -> set[str]:
    """The global variables and the attributes that `node` uses."""
    nodes = list(ast.walk(node))
    found = names(nodes)
    if isinstance(node, DEFINITIONS):
        local = names(nodes, ast.Store) | {n.arg for n in nodes if isinstance(n, ast.arg)}
        found -= local - declared_global(node)
    return found | {n.attr for n in nodes if isinstance(n, ast.Attribute)}


def is_unwritten(function: ast.FunctionDef) -> bool:
    """Whether the body is no more than starter code has."""
    return not any(isinstance(s, (ast.Assign, ast.For, ast.If, ast.While)) for s in function.body)


class Source:
    """A student's file, parsed."""

    loaded: dict[str, Source] = {}  # noqa: RUF012

    def __init__(self, path: Path, name: str) -> None:
        self.path, self.name, self.text = path, name, ""
        self.tree = ast.Module(body=[], type_ignores=[])
        self.fault: Fault | None = None
        Source.loaded[str(path)] = self
        try:
            self.text = self.decode(path.read_bytes())
            compile(self.text, str(path), "exec", dont_inherit=True)
            self.tree = ast.parse(self.text)
        except SyntaxError as error:
            what = f"has a syntax error in line {error.lineno or 1}: {error.msg.rstrip('.?')}"
            self.fault = Fault("failed", what, errors=self.quote(error.lineno or 1))
        except (OSError, ValueError, RecursionError, MemoryError) as error:
            self.fault = Fault("failed", f"cannot be read: {getattr(error, 'strerror', error)}")
        self.definitions = {
            node.name: node for node in global_scope(self.tree) if isinstance(node, DEFINITIONS)
        }
        self.uses = {name: mentions(node) for name, node in self.definitions.items()}
        self.overwritten = self.find_overwritten()
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Try) and node.handlers:
                guard = ast.parse("try: pass\nexcept _trebles_fault: raise").body[0]
                assert isinstance(guard, ast.Try)
                for part in ast.walk(guard):
                    ast.copy_location(part, node.handlers[0])
                node.handlers.insert(0, guard.handlers[0])

    @staticmethod
    def decode(data: bytes) -> str:
        """The text of a file as Python reads it, or as an editor on Windows saved it."""
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return data.decode("utf-16")
        try:
            return importlib.util.decode_source(data)
        except (SyntaxError, UnicodeDecodeError):
            return data.decode("cp1252", "replace")

    def quote(self, line: int) -> str:
        """A line of the file, with its number."""
        text = "".join(self.text.split("\n")[line - 1 : line]).strip()
        return f"{self.path.name}, line {line}: {text}"

    def function(self, name: str, parameters: int) -> ast.FunctionDef | None:
        """The function with this name in either spelling, if it takes so many arguments."""
        for node in sorted(self.definitions.values(), key=lambda node: node.name != name):
            if isinstance(node, ast.FunctionDef) and same_name(node.name) == same_name(name):
                most = len(node.args.posonlyargs + node.args.args)
                if most - len(node.args.defaults) <= parameters <= most:
                    return node
        return None

    def signatures(self) -> list[str]:
        """Every function of the file with its parameters, and then those within others."""
        outer = self.definitions.values()
        found = [("", node) for node in outer] + [(f"{d.name}.", n) for d in outer for n in d.body]
        return [
            f"{owner}{node.name}({', '.join(a.arg for a in node.args.args)})"
            for owner, node in found
            if isinstance(node, FUNCTIONS)
        ]

    def reach(self, start: Iterable[str]) -> set[str]:
        """These names, and all that the functions among them use, however indirectly."""
        found, waiting = set(), list(start)
        while waiting:
            name = waiting.pop()
            if name not in found:
                found.add(name)
                waiting += self.uses.get(name, ())
        return found

    def binds(self, statement: ast.stmt) -> set[str]:
        """The global variables that `statement` assigns, itself or through a function."""
        called = self.reach(mentions(statement)) & self.definitions.keys()
        own = names(global_scope(statement), ast.Store)
        return own.union(*(declared_global(self.definitions[name]) for name in called))

    def constants(self) -> set[object]:
        """Every literal in the file."""
        return {node.value for node in ast.walk(self.tree) if isinstance(node, ast.Constant)}

    def reads_like_a_command(self) -> bool:
        """Whether it reads input with no prompt, and spells boards as commands are given them."""
        calls = (node for node in ast.walk(self.tree) if isinstance(node, ast.Call))
        prompts = any(call.args and names([call.func]) == {"input"} for call in calls)
        spelling = self.constants() & {".", "o", "xo", "ox", "TREBLES_GAME"}
        return bool(spelling and READS_INPUT & mentions(self.tree)) and not prompts

    def find_overwritten(self) -> dict[int, set[str]]:
        """For the line of each assignment, the variables that are set before they are next read."""
        found = {}
        for node in ast.walk(self.tree):
            for _, block in ast.iter_fields(node):
                unread: set[str] = set()
                for statement in reversed(block) if isinstance(block, list) else ():
                    if isinstance(statement, ast.Assign):
                        parts = list(ast.walk(statement))
                        unread = (unread | names(parts, ast.Store)) - names(parts, ast.Load)
                        found[statement.lineno] = unread
                    else:
                        unread = set()
        return found

    def compiled(self, statements: list[ast.stmt]) -> types.CodeType:
        """Code for some statements of the file."""
        module = ast.Module(body=statements, type_ignores=[])
        lazy = "from __future__ import annotations" in self.text
        return compile(module, str(self.path), "exec", dont_inherit=not lazy)


# ---------------------------------------------------------------------------------------------
# Loading it, without its game


class Console:
    """Stands in for the keyboard, so that a prompt holds nothing up."""

    MOST_PROMPTS = 20

    def __init__(self) -> None:
        self.answer, self.left = "", 0
        self.has_moved: Callable[[], bool] = lambda: False
        self.asked_after_move = False

    def will_answer(self, answer: str, times: int = MOST_PROMPTS) -> None:
        """Gives `answer` to so many prompts."""
        self.answer, self.left, self.asked_after_move = answer, times, False

    def input(self, *_: object) -> str:
        """Replaces the built-in function."""
        self.asked_after_move |= self.has_moved()
        if self.left <= 0:
            hint = "The computer's move must not wait for a person to type."
            raise Fault("failed", "asked for input again and again", hint)
        self.left -= 1
        return self.answer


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


def blank_displays(folder: Path) -> None:
    """Gives blanks to the files in `folder` alone: with `msvcrt`, `subprocess` expects Windows."""
    plain = builtins.__import__

    def import_or_blank(name: str, *more: Any, **named: Any) -> types.ModuleType:
        if name.partition(".")[0] in DISPLAY_MODULES:
            importer = Path(sys._getframe(1).f_code.co_filename)
            if folder in importer.parents:
                return Blank(name)
        return plain(name, *more, **named)

    vars(builtins)["__import__"] = import_or_blank


class Loader:
    """Runs the top level of a file, but for the statements that play its game."""

    # What a question before the game is told, until one is accepted: a mark, a size, a choice.
    ANSWERS = ("X", "3", "1", "y")

    def __init__(self, source: Source, space: dict[str, Any], move: str, helpers: list[str]):
        self.source, self.space, self.move, self.helpers = source, space, move, helpers
        self.needed = source.reach([move, *helpers] if move else source.definitions)
        for node in reversed(list(global_scope(source.tree))):
            if isinstance(node, (ast.Assign, ast.If)) and self.sets_needed(node):
                used = node.value if isinstance(node, ast.Assign) else node.test
                self.needed |= source.reach(mentions(used))
        self.needed -= source.definitions.keys() | vars(builtins).keys()
        # Once a statement has been left out, later ones may fail through no fault of their own.
        self.is_whole = not DISPLAY_MODULES & set(re.findall(r"(?:import|from) (\w+)", source.text))

    def sets_needed(self, statement: ast.stmt) -> bool:
        """Whether it assigns something that the functions need. They are given their board."""
        return bool(self.source.binds(statement) & self.needed - {"board"})

    def load(self) -> None:
        """Raises a `Fault` if the file would not load for the student either."""
        for statement in self.source.tree.body:
            self.consider(statement)
        # A function may be defined within the loop of the game.
        for name, definition in self.source.definitions.items():
            if name not in self.space or (name == self.move and not callable(self.space[name])):
                self.run(definition, must_work=name == self.move)
        for name in sorted(self.needed - self.space.keys()):
            self.assign(name, lambda _: True)

    def assign(self, name: str, fits: Callable[[Any], bool]) -> None:
        """Gives a global variable that only the game would have set a value that `fits`."""
        setters = [d for d in self.source.definitions.values() if name in declared_global(d)]
        nodes = [*global_scope(self.source.tree), *(n for d in setters for n in ast.walk(d))]
        for node in nodes:
            if name in self.space and fits(self.space[name]):
                return
            if isinstance(node, ast.Assign) and name in names(ast.walk(node), ast.Store):
                self.is_whole = False
                self.consider(node)

    def boards(self) -> Iterator[object]:
        """What the game assigns to `board`, or to a variable that it gives to the move."""
        nodes, given = list(ast.walk(self.source.tree)), {"board"}
        for node in nodes:
            if isinstance(node, ast.Call) and names([node.func]) == {self.move}:
                given |= names(node.args[:1])
        for block in (node.body for node in nodes if isinstance(node, BLOCKS)):
            for first, then in itertools.zip_longest(block, block[1:]):
                if isinstance(first, ast.Assign) and names(first.targets) & given:
                    # A loop that follows may fill it.
                    steps = [first, then] if isinstance(then, ast.For) else [first]
                    space, game = dict(self.space), {self.move, *READS_INPUT}
                    steps = [s for s in steps if not self.source.reach(mentions(s)) & game]
                    with contextlib.suppress(BaseException), time_limit(1):
                        exec(self.source.compiled(steps), space)  # noqa: S102
                    yield from (space.get(name) for name in sorted(names(first.targets)))

    def consider(self, statement: ast.stmt) -> None:
        """Runs `statement`, the parts of it that are no game, or nothing."""
        reached = self.source.reach(mentions(statement))
        asks, moves = bool(reached & READS_INPUT), self.move in reached
        is_needed = self.sets_needed(statement)
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            self.run(statement, must_work=self.is_whole)
        elif isinstance(statement, DEFINITIONS):
            self.run(statement, must_work=self.is_whole or statement.name == self.move)
        elif is_main_guard(statement) or (isinstance(statement, ast.Try) and (asks or moves)):
            self.is_whole = False
            for inner in statement.body if isinstance(statement, (ast.If, ast.Try)) else ():
                self.consider(inner)
        elif asks and is_needed and not moves:
            self.is_whole = False
            any(self.run(statement, answer=answer) for answer in self.ANSWERS)
        elif moves and is_needed and not asks and isinstance(statement, ast.Assign):
            self.run(statement, is_needed=True)
        elif asks or moves or isinstance(statement, ast.Assert):
            self.is_whole = False
        elif self.is_whole or reached & self.needed:
            must_work = self.is_whole and not reached & set(self.helpers)
            self.run(statement, must_work=must_work, is_needed=bool(reached & self.needed))

    def run(
        self,
        statement: ast.stmt,
        *,
        must_work: bool = False,
        is_needed: bool = False,
        answer: str = "",
    ) -> bool:
        """Returns whether `statement` ran to its end."""
        console.will_answer(answer, 4 if answer else 0)
        draws, is_import = dice.draws, isinstance(statement, (ast.Import, ast.ImportFrom))
        try:
            with time_limit(20 if is_needed or is_import else 1):
                exec(self.source.compiled([statement]), self.space)  # noqa: S102
        except (Fault, SystemExit):
            self.is_whole = False
            return False
        except Exception as error:  # noqa: BLE001
            if must_work:
                raise Fault.of(error) from None
            return False
        dice.is_hidden |= is_needed and dice.draws > draws
        return True


def is_main_guard(statement: ast.stmt) -> bool:
    """Whether this is `if __name__ == "__main__":`."""
    return isinstance(statement, ast.If) and "__name__" in mentions(statement.test)


class Importer(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Imports the student's other files as their hand-in is loaded."""

    def __init__(self, folders: list[Path]) -> None:
        self.folders = folders

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        if "." in name or importlib.machinery.PathFinder.find_spec(name):
            return None
        for folder in self.folders:
            if os.path.isfile(folder / f"{name}.py"):
                return importlib.machinery.ModuleSpec(name, self, origin=f"{folder / name}.py")
        return importlib.machinery.PathFinder.find_spec(name, [str(f) for f in self.folders])

    def exec_module(self, module: types.ModuleType) -> None:
        origin = module.__spec__ and module.__spec__.origin
        if origin:
            module.__file__ = origin
            source = Source(Path(origin), Path(origin).name)
            if source.fault:
                reply = source.fault.reply
                raise ImportError(f"{source.name} {reply['what']}")
            Loader(source, vars(module), "", []).load()


# ---------------------------------------------------------------------------------------------
# Trying every outcome of its random calls


class Retry(Fault):
    """The code has come back to a draw whose outcomes are all tried anyway."""


class TooMany(Fault):
    """The outcomes cannot all be tried."""


class Dice:
    """Replaces `random`. The draws of a call form a tree, which is walked by calling it again."""

    MOST_PATHS = 150
    MOST_DEPTH = 24
    MOST_WIDTH = 1000  # of the draws of one path, multiplied
    SAMPLES = 48
    SPREAD_DRAWS = 4  # in a sample, the first draws cover their ranges evenly

    def __init__(self) -> None:
        self.draws = 0
        self.is_hidden = False  # whether there is chance that is not drawn from here in a call
        self.generator = random.Random(0)
        self.uniform = self.generator.random
        self.is_walking = False
        self.path: list[int] = []  # the outcome of each draw
        self.widths: list[int] = []  # how many outcomes each has
        self.states: list[Hashable] = []  # the state of the student's code at each
        self.depth = 0
        self.loops: dict[Hashable, list[int]] = {}  # states that recur, and a path to each
        self.leads_to: dict[Hashable, set[Hashable]] = {}  # such states, or None for the end
        self.planned: list[float] = []  # the next draws of a sample, last first
        self.last_draw = sys.maxsize

    def install(self) -> None:
        """Makes every generator of `random` and `secrets` draw from here."""
        replacements: dict[str, Callable[..., object]] = {
            "_randbelow": lambda _, width: self.below(width),
            "getrandbits": lambda _, bits: self.below(1 << bits),
            "random": lambda _: self.fraction(),
            "shuffle": lambda _, items: self.shuffle(items),
        }
        for name, function in replacements.items():
            setattr(random.Random, name, function)
            setattr(random.SystemRandom, name, function)
            setattr(random, name, types.MethodType(function, self.generator))

    def fraction(self) -> float:
        """A draw from 0 up to 1."""
        self.draws += 1
        if self.is_walking:
            raise TooMany("", "")
        if self.draws > self.last_draw:
            hint = "Look for a loop that draws until it finds a cell, where it can find none."
            raise Fault("late", "never finishes: it draws random numbers for ever", hint)
        return self.planned.pop() if self.planned else self.uniform()

    def below(self, width: int) -> int:
        """A draw from 0 up to `width`."""
        if width <= 1:
            return 0
        if self.depth < len(self.path):
            self.draws += 1
            self.depth += 1
            return self.path[self.depth - 1] % width
        if not self.is_walking:
            return min(int(self.fraction() * width), width - 1)
        self.draws += 1
        self.branch(width)
        return 0

    def shuffle(self, items: list[Any]) -> None:
        """Draws the first place first, so that in a sample every item comes first."""
        for place in range(len(items) - 1):
            other = place + self.below(len(items) - place)
            items[place], items[other] = items[other], items[place]

    def branch(self, width: int) -> None:
        """Adds a draw to the path, unless it is one more turn of a loop that draws until it fits."""
        state = (width, code_state())
        if state in self.states:
            self.loops.setdefault(state, self.path[: self.states.index(state)])
        if state in self.loops:
            self.note_end(state)
            raise Retry("", "")
        paths = width
        for earlier in self.widths:
            paths *= earlier
        if paths > self.MOST_WIDTH or self.depth >= self.MOST_DEPTH:
            raise TooMany("", "")
        self.path.append(0)
        self.widths.append(width)
        self.states.append(state)
        self.depth += 1

    def note_end(self, end: Hashable) -> None:
        """Notes where the path has led."""
        for state in self.states:
            self.leads_to.setdefault(state, set()).add(end)

    def walk(self, call: Callable[[], None], has_time: Callable[[], bool]) -> bool:
        """Makes `call` once for each path. Returns whether there was time and room for all."""
        self.path, self.widths, self.states, self.loops, self.leads_to = [], [], [], {}, {}
        self.is_walking, self.planned = True, []
        try:
            for _ in range(self.MOST_PATHS):
                self.depth = 0
                try:
                    call()
                    self.note_end(None)
                except Retry:
                    pass
                while self.path and self.path[-1] + 1 >= self.widths[-1]:
                    del self.path[-1], self.widths[-1], self.states[-1]
                if not self.path:
                    self.try_endless_loop(call)
                    return True
                if not has_time():
                    break
                self.path[-1] += 1
        except TooMany:
            pass
        finally:
            self.is_walking, self.path, self.last_draw = False, [], sys.maxsize
        return False

    def try_endless_loop(self, call: Callable[[], None]) -> None:
        """If some loop was never seen to end, leads `call` into it to make sure."""
        ending: set[Hashable] = {None}
        for _ in self.loops:
            ending |= {state for state in self.loops if self.leads_to[state] & ending}
        for state, path in self.loops.items():
            if state not in ending:
                self.is_walking, self.path, self.depth = False, path, 0
                self.last_draw = self.draws + 20_000
                call()
                return

    def sample(self, call: Callable[[], None], has_time: Callable[[], bool]) -> None:
        """Makes `call` up to `SAMPLES` times, and at least once."""
        steps = [step / (self.SAMPLES - 1) * (1 - 1e-12) for step in range(self.SAMPLES)]
        orders = [sorted(steps, key=lambda _: self.uniform()) for _ in range(self.SPREAD_DRAWS)]
        for draws in zip(*orders):
            self.planned = list(draws)
            call()
            if not has_time():
                break
        self.planned = []


def code_state() -> Hashable:
    """Where the student's code is, and the variables that can still matter to it.

    A function that tries again by calling itself is in the same state at any depth beyond one.
    """
    state: dict[Hashable, object] = {}
    calls: set[Hashable] = set()
    frame: types.FrameType | None = sys._getframe(1)
    while frame is not None:
        code = frame.f_code
        if code.co_filename != __file__:
            source, variables = Source.loaded.get(code.co_filename), dict(frame.f_locals)
            arguments = code.co_varnames[: code.co_argcount]
            call = (code, *(summary(variables.get(name)) for name in arguments))
            if source:
                space = frame.f_globals
                variables = {**{n: space[n] for n in code.co_names if n in space}, **variables}
                for name in source.overwritten.get(frame.f_lineno, ()):
                    variables.pop(name, None)
            values = () if call in calls else tuple(map(summary, variables.values()))
            state.setdefault((call, frame.f_lasti), values)
            calls.add(call)
        frame = frame.f_back
    return tuple(state.items())


def summary(value: object) -> Hashable:
    """What stands for `value` in a state. A large table is a cache, and counts by its size."""
    if isinstance(value, (dict, list, set)):
        return repr(value) if len(value) <= 100 else len(value)
    if isinstance(value, (int, float, str, tuple)):
        return repr(value)
    if callable(value) or isinstance(value, (types.ModuleType, random.Random)):
        return None
    return summary(vars(value)) if hasattr(value, "__dict__") else repr(value)


# ---------------------------------------------------------------------------------------------
# Boards as courses hold them


class Layout:
    """A list, rows or a dictionary, and where each cell is in it."""

    def __init__(self, empty: Any, places: Sequence[tuple[Any, ...]]) -> None:
        self.empty, self.places = empty, places

    @classmethod
    def named(cls, name: str, size: int) -> Layout | None:
        """The layout of a shape, if it has one for so many cells."""
        empty = {
            "list": [" "] * size,
            "ten": [" "] * 10,
            "rows": [[None] * 3 for _ in range(3)],
            "numbered": [[1, 2, 3], [4, 5, 6], [7, 8, 9]],
        }
        return cls.of(empty.get(name), size)

    @classmethod
    def of(cls, board: object, size: int) -> Layout | None:
        """The layout of a board before the game, if it has so many cells."""
        places: list[tuple[Any, ...]] = []
        if isinstance(board, dict):
            places = [(key,) for key in board]
        elif isinstance(board, list) and all(isinstance(row, list) for row in board):
            places = [(r, c) for r, row in enumerate(board) for c in range(len(row))]
        elif isinstance(board, list):
            places = [(index,) for index in range(len(board))][len(board) == size + 1 :]
        if len(places) != size:
            return None
        layout = cls(board, places)
        # Some games make their first move as they set the board up.
        cells = layout.read(board)
        blanks = [cell for cell in cells if cell not in ("X", "O")]
        if not blanks:
            return None
        is_numbered = blanks[0] != blanks[-1] and isinstance(blanks[0], (int, str))
        unmarked = [type(blanks[0])(n + 1) if is_numbered else blanks[0] for n in range(size)]
        layout.empty = layout.write([b if c in ("X", "O") else c for c, b in zip(cells, unmarked)])
        return layout

    def write(self, cells: Sequence[object], blank: object = ...) -> Any:
        """A new board that holds `cells`, but is left empty where they are `blank`."""
        is_rows = len(self.places[0]) == 2
        board = [row[:] for row in self.empty] if is_rows else copy.copy(self.empty)
        for place, cell in zip(self.places, cells):
            if cell != blank:
                (board[place[0]] if is_rows else board)[place[-1]] = cell
        return board

    def copy(self, board: Any) -> Any:
        """A board like `board` that shares nothing with it."""
        return [row[:] for row in board] if len(self.places[0]) == 2 else board.copy()

    def read(self, board: Any) -> list[Any]:
        """The cells of `board`, in order."""
        if len(self.places[0]) == 2:
            return [board[row][column] for row, column in self.places]
        return [board[index] for (index,) in self.places]

    def name(self, cell: int) -> str:
        """A cell as the student's code would name it."""
        return "board" + "".join(f"[{shown(index)}]" for index in self.places[cell])


def as_integer(board: str) -> int:
    """A strip as the integer whose last digit is cell 0."""
    return int(board[::-1].replace(".", "0").replace("x", "1"))


def whole(value: Any) -> int | None:
    """`value` if it is a whole number, and no truth value."""
    is_whole = hasattr(value, "__index__") and not isinstance(value, bool)
    return operator.index(value) if is_whole else None


# ---------------------------------------------------------------------------------------------
# Asking for a move


class Game(NamedTuple):
    """What is played."""

    id: str
    size: int
    columns: int
    shared_marks: bool
    trial: str  # a board on which a move is quickly found


class Functions:
    """A hand-in that has a function for the move. It answers with a cell or a move's number."""

    def __init__(self, source: Source, shape: Shape, game: Game) -> None:
        self.shape, self.game = shape, game
        function = source.function(shape.name, shape.parameters)
        self.name = function.name if function else ""
        self.is_empty = bool(
            function and is_unwritten(function) and isinstance(function.body[-1], ast.Pass)
        )
        found = {h: source.function(h, HELPER_PARAMETERS.get(h, 2)) for h in shape.helpers}
        self.helpers = {kind: helper.name for kind, helper in found.items() if helper}
        module = sys.modules["handin"] = types.ModuleType("handin")
        self.space = vars(module)
        self.space["__file__"] = str(source.path)
        loader = Loader(source, self.space, self.name, list(self.helpers.values()))
        loader.load()
        self.at_first = {
            name: summary(self.space[name])
            for name in sorted(loader.needed - {"board"})
            if isinstance(self.space.get(name), (int, list, set))
        }
        self.uses_global = "board" in loader.needed or shape.layout == "global"
        self.marks = "XO"  # the other side's, and its own
        self.layouts: dict[int, Layout | None] = {}
        self.takes_any_size = shape.layout != "global"
        if shape.layout == "global":
            loader.assign("board", lambda board: Layout.of(board, game.size) is not None)
            self.adopt_global_board(source)
        elif self.name and shape.layout in ("list", "numbered"):
            self.adopt_own_board(loader.boards())

    def adopt_own_board(self, boards: Iterable[object]) -> None:
        """Uses the board that its own game sets up, unless it can only move on the course's."""
        size = self.game.size
        usual = self.layout(size)
        found = [layout for board in boards if (layout := Layout.of(board, size))]
        if found and all(layout.empty != usual.empty for layout in found):
            working = (layout for layout in (*found, usual) if self.can_move_on(layout))
            self.layouts[size] = next(working, found[0])
            self.takes_any_size = self.layouts[size] is usual

    def can_move_on(self, layout: Layout) -> bool:
        """Whether one call with this layout gives a move."""
        self.layouts[self.game.size] = layout
        console.will_answer("")
        with contextlib.suppress(BaseException), time_limit(1):
            self.caller(self.game.trial)()
            return True
        return False

    def adopt_global_board(self, source: Source) -> None:
        """Learns the layout from the global `board`, and the marks from the code."""
        self.layouts[self.game.size] = Layout.of(self.space.get("board"), self.game.size)
        if not self.layouts[self.game.size]:
            what = f"has {self.name}(), but no global variable `board` of {self.game.size} cells"
            raise Fault("failed", what, f"Let it take the board: {self.name}(board).")
        if "O" not in source.constants() and "o" in source.constants():
            self.marks = "xo"
        assigned = {
            node.value.value
            for node in ast.walk(source.definitions[self.name])
            if isinstance(node, ast.Assign)
            and isinstance(node.value, ast.Constant)
            and isinstance(node.targets[0], ast.Subscript)
        }
        if self.marks[0] in assigned and self.marks[1] not in assigned:
            self.marks = self.marks[::-1]

    def layout(self, size: int) -> Layout:
        """The layout for a board of so many cells."""
        if size not in self.layouts:
            self.layouts[size] = Layout.named(self.shape.layout, size)
        layout = self.layouts[size]
        assert layout
        return layout

    def marks_on(self, board: str) -> str:
        """The other side's mark and its own."""
        starts = board.count("x") == board.count("o")
        return "OX" if self.shape.mark == "X" or (starts and not self.shape.mark) else self.marks

    def arguments(self, board: str) -> list[Any]:
        """The board as the function takes it, and its second argument if it has one."""
        if self.shape.layout == "integer":
            return [as_integer(board), len(board)]
        cells = board.translate(str.maketrans("xo", self.marks_on(board)))
        return [self.layout(len(board)).write(cells, "."), "O"][: max(self.shape.parameters, 1)]

    def show(self, board: str) -> dict[str, object]:
        """The call for `board`, and the mark that the student's code plays there."""
        arguments = ", ".join(map(shown, self.arguments(board)))
        call = f"{self.name}({arguments})"
        if not self.shape.parameters:
            call = f"board = {arguments}; {self.name}()"
        return {"call": call, "plays_x": self.marks_on(board)[1] in "Xx"}

    def caller(self, board: str) -> Callable[[], tuple[str, Any]]:
        """What makes one call for `board`, and gives the kind of its outcome and the outcome."""
        before, *others = self.arguments(board)
        function = self.space[self.name]
        if self.shape.layout == "integer":
            return lambda: self.returned(function(before, *others), board)
        layout, mark = self.layout(len(board)), self.marks_on(board)[1]
        cells = layout.read(before)

        def call() -> tuple[str, Any]:
            given = layout.copy(before)
            if self.uses_global:
                self.space["board"] = given
            if self.shape.gives == "value":
                return self.returned(function(given, *others), board)
            console.has_moved = lambda: given != before
            try:
                value = function(given) if self.shape.parameters else function()
            except (Retry, TooMany):
                raise
            except BaseException as error:
                # A move stands if the function goes on to end the game, or to ask for the reply.
                goes_on = isinstance(error, SystemExit) or console.asked_after_move
                if not (goes_on and given != before):
                    raise
                value = None
            after = given if self.shape.parameters else self.space["board"]
            if after == before and self.shape.gives == "either":
                if type(value) is not type(before) or len(value) != len(before):
                    return self.returned(value, board)
                after = value
            if after == before:
                raise self.unchanged(value)
            return "cell", self.changed(cells, layout.read(after), board, mark)

        return call

    def kept(self) -> list[str]:
        """The global counters and lists that its calls have changed."""
        return [name for name, was in self.at_first.items() if summary(self.space.get(name)) != was]

    def unchanged(self, value: object) -> Fault:
        """The fault of a function that should have changed the board."""
        if value is None:
            hint = "Put the mark into the list that it is given, in a cell that is empty."
            hint = STARTER_HINT if self.is_empty else hint
            return Fault("no_answer", "left the board as it was", hint)
        hint = f"Put the mark into the list itself. (--function {self.name} accepts a returned move.)"
        return Fault("no_answer", f"returned {shown(value)[:60]}, and left the board as it was", hint)

    def changed(self, before: list[Any], after: list[Any], board: str, mark: str) -> int:
        """The one empty cell that has been given `mark`."""
        cells = [cell for cell, old in enumerate(before) if after[cell] != old]
        layout = self.layout(len(board))
        if len(cells) != 1:
            hint = "Stop after one mark, and take back any that it only tries."
            raise Fault("illegal", f"changed {len(cells)} cells, where one should change", hint)
        cell = cells[0]
        if board[cell] != ".":
            what = f"wrote over the {before[cell]} in {layout.name(cell)}"
            raise Fault("illegal", what, "Choose only among the cells that are empty.")
        if after[cell] != mark and not (self.game.shared_marks and after[cell] == "X"):
            put = f"put {shown(after[cell])[:40]} in {layout.name(cell)}"
            raise Fault("illegal", f"{put}, where its mark is the letter {shown(mark)}")
        return cell

    def returned(self, value: Any, board: str) -> tuple[str, Any]:
        """The move that a returned value names."""
        number, layout = whole(value), self.layouts.get(len(board))
        if layout and (isinstance(layout.empty, dict) or layout.places[0] == (1,)):
            keys = [place[0] for place in layout.places]
            if value not in keys:
                raise self.no_move(value, f"one of {keys[0]!r} to {keys[-1]!r}")
            cell = keys.index(value)
        elif number is not None and self.shape.layout != "rows":
            return "number", str(number)
        else:
            cell = self.pair(value, len(board))
        if board[cell] != ".":
            what = f"returned {shown(value)}, but that cell is taken"
            raise Fault("illegal", what, "Choose only among the cells that are empty.")
        return "cell", cell

    def pair(self, value: Any, size: int) -> int:
        """The cell in a returned row and column."""
        wanted = "(row, column)" if self.shape.layout == "rows" else "a whole number"
        if not isinstance(value, (tuple, list)) or len(value) != 2:
            raise self.no_move(value, wanted)
        (row, column), columns = map(whole, value), min(self.game.columns, size)
        if row is None or column is None:
            raise self.no_move(value, wanted)
        if not (0 <= row < size // columns and 0 <= column < columns):
            hint = "Rows and columns count from 0."
            raise Fault("illegal", f"returned {shown(value)}, which is off the board", hint)
        return row * columns + column

    @staticmethod
    def no_move(value: object, wanted: str) -> Fault:
        """The fault of returning `value`, which is no move."""
        hints = {
            type(None): "Every way through the function must end with `return` and a move.",
            float: "Divide with // to get a whole number.",
            str: "Return the number itself, not a string.",
        }
        what = f"returned {shown(value)[:60]}, where a move is {wanted}"
        return Fault("no_answer" if whole(value) is None else "illegal", what, hints.get(type(value)))

    def helper_cases(self, kind: str, board: str, end: str) -> Iterator[tuple[list[Any], object]]:
        """The arguments of a helper on `board` with the right answers. `end` is x, o, tie or ""."""
        if kind == "isGameOver":
            yield [as_integer(board), len(board)], bool(end)
        elif kind == "makeMove":
            number, player = as_integer(board), 1 + board.count("x") % 2
            for cell in (cell for cell, mark in enumerate(board) if mark == "." and not end):
                yield [player, number, cell], number + 10**cell
        elif kind in ("winner", "terminal"):
            winner = end.upper() if end in ("x", "o") else None
            given = self.layout(len(board)).write(board.upper(), ".")
            yield [given], winner if kind == "winner" else bool(end)
        else:
            # Either side may have started, and with equal counts the other order is listed too.
            is_even = board.count("x") == board.count("o") and not end
            for marks in ("XO",) if is_even else ("XO", "OX"):
                cells = board.translate(str.maketrans("xo", marks))
                for side, mark in zip("xo", marks):
                    yield [self.layout(len(board)).write(cells, "."), mark], end == side

    def try_helper(self, kind: str, boards: list[list[str]]) -> dict[str, object]:
        """How often a helper is wrong, and the first call that shows it."""
        name, tried, wrong, example = self.helpers[kind], 0, 0, None
        for board, end in boards:
            for index, (arguments, expected) in enumerate(self.helper_cases(kind, board, end)):
                channel.next_call()
                tried += 1
                got, is_late = self.wrong_answer(name, arguments, expected)
                wrong += got is not None
                if got is not None and example is None:
                    unchanged = list(self.helper_cases(kind, board, end))[index][0]
                    call = f"{name}({', '.join(map(shown, unchanged))})"
                    example = {"call": call, "expected": shown(expected), "got": got}
                if is_late:
                    return {"name": name, "tried": tried, "wrong": wrong, "example": example}
        return {"name": name, "tried": tried, "wrong": wrong, "example": example}

    def wrong_answer(
        self, name: str, arguments: list[Any], expected: object
    ) -> tuple[str | None, bool]:
        """What a helper gave, unless it was right, and whether it ran out of time."""
        console.will_answer("")
        if self.uses_global and isinstance(arguments[0], list):
            self.space["board"] = arguments[0]
        try:
            with time_limit(2):
                value = self.space[name](*arguments)
                # Code that asks such a question tests the answer with `if`.
                is_right = (bool(value) if isinstance(expected, bool) else value) == expected
                return None if is_right else shown(value)[:100], False
        except BaseException as error:  # noqa: BLE001
            fault = Fault.of(error).reply
            return f"no answer: it {fault['what']}", fault["cause"] == "late"


class LimitedFile(io.FileIO):
    """A file that takes no more than a command may print."""

    def write(self, data: Any) -> int:
        if self.tell() + len(data) > MOST_OUTPUT:
            hint = "Look for a print inside a loop that never ends."
            raise Fault("flooded", "printed more than 1 MiB", hint)
        return super().write(data)


class Script:
    """A file that answers as a command does. Its whole top level is run for each move."""

    def __init__(self, source: Source) -> None:
        self.source, self.code = source, source.compiled(source.tree.body)
        flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
        self.files = [os.open(SCRATCH / name, flags) for name in (".stdin", ".stdout", ".stderr")]
        self.given = set(os.listdir(SCRATCH))

    def run(self, board: str) -> dict[str, Any]:
        """What it prints for `board`, and its exit status. It finds no file of an earlier run."""
        for name in set(os.listdir(SCRATCH)) - self.given:
            shutil.rmtree(SCRATCH / name, ignore_errors=True)
            (SCRATCH / name).unlink(missing_ok=True)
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
        module.__file__ = str(self.source.path)
        try:
            exec(self.code, vars(module))  # noqa: S102
            threading = sys.modules.get("threading")
            for thread in threading.enumerate()[1:] if threading else ():
                thread.join(0 if thread.daemon else None)
        except SystemExit as end:
            status = end.code if isinstance(end.code, int) else int(end.code is not None)
        except Exception as error:  # noqa: BLE001
            status = 1
            os.write(self.files[2], f"{Fault.of(error).reply['errors']}\n".encode(errors="replace"))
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


class Survey:
    """Finds what a hand-in can do on each board."""

    # Seconds for calling again, over all boards. No board takes more than a tenth of what is left.
    REPEATS = 20.0
    LEAST_REPEATS = 0.02
    # Whatever is left, a quick call is made often enough for a loop that draws until it fits.
    QUICK_CALL, QUICK_CALLS = 0.02, 18

    def __init__(self, handin: Functions | Script) -> None:
        self.handin, self.left = handin, self.REPEATS

    def moves(self, board: str, seed: int, *, every_outcome: bool) -> dict[str, object]:
        """The distinct outcomes on `board`, or just one."""
        once = self.handin.caller(board)
        outcomes: dict[Hashable, dict[str, Any]] = {}
        times: list[float] = []
        limit = time.process_time() + max(self.left / 10, self.LEAST_REPEATS)

        def call() -> None:
            channel.next_call()
            console.will_answer("")
            began = time.process_time()
            try:
                kind, outcome = once()
            except (Retry, TooMany):
                raise
            except BaseException as error:  # noqa: BLE001
                kind, outcome = "fault", Fault.of(error).reply
            times.append(time.process_time() - began)
            if kind == "printed":
                key = (printed_number(outcome), outcome["status"])
            else:
                key = (kind, outcome["cause"] if kind == "fault" else outcome)
            outcomes.setdefault(key, {kind: outcome})

        def has_time() -> bool:
            is_owed = len(times) < self.QUICK_CALLS and max(times, default=0) < self.QUICK_CALL
            return is_owed or time.process_time() < limit

        dice.generator.seed(f"{seed} {board}")
        draws, is_complete = dice.draws, False
        if every_outcome:
            is_complete = dice.walk(call, has_time)
            if dice.draws == draws and has_time():
                # Only a second answer shows chance that comes from the clock or another library.
                call()
                dice.is_hidden |= len(outcomes) > 1
            if not outcomes or (has_time() and (dice.is_hidden or not is_complete)):
                dice.sample(call, has_time)
            self.left -= sum(times[1:])
        else:
            call()
        faults = [outcome["fault"] for outcome in outcomes.values() if "fault" in outcome]
        for fault in faults:
            hints = [fault["hint"], self.how_to_repeat(is_always=len(faults) == len(outcomes))]
            fault["hint"] = " ".join(filter(None, hints)) or None
        return {
            "outcomes": list(outcomes.values()),
            "random": dice.is_hidden or dice.draws > draws,
            "complete": is_complete and not dice.is_hidden,
            "seconds": max(times),
        }

    def how_to_repeat(self, *, is_always: bool) -> str | None:
        """Why pasting the call may not show its fault."""
        kept = self.handin.kept() if isinstance(self.handin, Functions) else []
        if kept:
            return (
                f"It keeps {', '.join(kept[:3])} from call to call, but is asked about boards in no "
                "game's order. Work everything out from the board."
            )
        return None if is_always else "It happens only by chance, so repeat the call to see it."


# ---------------------------------------------------------------------------------------------
# Finding the hand-in


def shapes_for(game: Game, function: str | None) -> list[Shape]:
    """The shapes to look for, in order."""
    if function:
        own = [s.helpers for s in SHAPES if s.layout == "list" and s.helpers]
        return [Shape(function, 1, "list", "either", own[0]), Shape(function, 0, "global", "either")]
    fitting = [shape for shape in SHAPES if shape.game in (None, game.id)]
    return [s for s in fitting if game.size == 9 or s.layout in ("list", "integer", "global")]


def choose(sources: list[Source], shapes: list[Shape]) -> tuple[Source, Shape | None]:
    """The file that is most likely the hand-in, and the shape of its move if it has one."""

    def fit(source: Source) -> Shape | None:
        return next((s for s in shapes if source.function(s.name, s.parameters)), None)

    def likelihood(source: Source) -> tuple[bool, ...]:
        shape = fit(source)
        function = shape and source.function(shape.name, shape.parameters)
        is_named = any(f"def{same_name(s.name)}(" in squeezed(source.text) for s in shapes)
        is_copy = bool(re.search(r"old|backup|copy|test|starter|template", source.name.lower()))
        is_written = not is_unwritten(function) if function else bool(source.fault)
        is_game = bool(re.search(r"tic|ttt|treble|connect|notakto", source.name.lower()))
        return (is_named, not is_copy, is_written, source.reads_like_a_command(), is_game)

    source = max(sources, key=likelihood)
    return source, fit(source)


def squeezed(text: str) -> str:
    """`text` without the spaces, underscores and capitals that spellings differ in."""
    return same_name(text).replace(" ", "")


def as_command(source: Source, board: str, *, has_function: bool) -> Script | None:
    """The file as a command, if it answers as one does or is plainly meant to."""
    is_meant = source.reads_like_a_command()
    if has_function and not is_meant:
        return None
    script, reads = Script(source), bool(READS_INPUT & mentions(source.tree))
    try:
        with time_limit(2):
            printed = script.run(board)
    except Fault:
        return script if is_meant and not has_function else None
    answers = printed["status"] == 0 and printed_number(printed) is not None
    ends_well = printed["status"] == 0 and reads and not source.definitions
    return script if answers or (not has_function and (is_meant or ends_well)) else None


def no_function(source: Source, shapes: list[Shape]) -> Fault:
    """The fault of a file in which no function fits."""
    second = {"integer": "n", "ten": "letter"}
    wanted = [
        f"{s.name}({', '.join(['board', second.get(s.layout, '')][: s.parameters])})" for s in shapes
    ]
    found = ", ".join(source.signatures()[:12]) or "none at all"
    hint = (
        f"One of these is needed, outside any class or function: {', '.join(wanted)}. "
        "--function NAME chooses another that takes the board. Or make the file a command, which "
        "reads a board and prints a move."
    )
    return Fault("failed", f"has no function for the computer's move; it defines {found}", hint)


def copy_neighbours(folder: Path) -> None:
    """Copies small data files to the working folder, where the student's code expects them."""
    for path in sorted(folder.iterdir())[:100]:
        with contextlib.suppress(OSError):
            if path.suffix != ".py" and path.is_file() and path.stat().st_size <= 1 << 23:
                shutil.copyfile(path, path.name)


def read_from(folder: Path) -> None:
    """Makes `open` read a file from `folder` if the working folder has none of that name."""
    plain = builtins.open

    def open_either(file: Any, mode: str = "r", *more: Any, **named: Any) -> Any:
        try:
            return plain(file, mode, *more, **named)
        except FileNotFoundError:
            if set(mode) <= set("rbt"):
                with contextlib.suppress(OSError):
                    return plain(folder / os.fsdecode(file), mode, *more, **named)
            raise

    vars(builtins)["open"] = vars(io)["open"] = open_either


def load(request: dict[str, Any]) -> tuple[Functions | Script | None, dict[str, object]]:
    """The hand-in if anything of it could be loaded, and the reply."""
    game = Game(**request["game"], trial=request["trial"])
    root = request["folder"] and Path(os.fsdecode(bytes(request["folder"])))
    paths = [Path(os.fsdecode(bytes(file))) for file in request["files"]]
    sources = [Source(p, p.relative_to(root).as_posix() if root else p.name) for p in paths]
    shapes = shapes_for(game, request["function"])
    source, shape = choose(sources, shapes)
    reply: dict[str, object] = {"file": source.name}
    handin: Functions | Script | None = None

    sys.argv, sys.path[:] = [source.name], [*sys.path[1:], *request["libraries"]]
    importer = Importer([source.path.parent, *([root] if root else [])])
    sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), importer)
    if root and request["in_scratch"]:
        copy_neighbours(source.path.parent)
    read_from(source.path.parent)
    blank_displays(root or source.path.parent)
    dice.is_hidden = bool(re.search(r"\b(np|numpy)\.random|urandom|uuid4", source.text))
    try:
        if source.fault:
            raise source.fault
        with without_pauses():
            if not (shape and request["function"]):
                handin = as_command(source, game.trial, has_function=bool(shape))
        if not handin:
            session.enter_context(without_pauses())
            session.enter_context(without_console())
            # The other functions are worth marking even where the move is missing.
            with_helpers = (s for s in shapes if any(source.function(h, 2) for h in s.helpers))
            used = shape or next(with_helpers, None)
            handin = Functions(source, used, game) if used else None
            if not shape:
                raise no_function(source, shapes)
        if isinstance(handin, Functions):
            reply["function"] = handin.name
            reply["any_size"] = handin.takes_any_size
    except Fault as fault:
        reply["fault"] = fault.reply
    reply["has_helpers"] = isinstance(handin, Functions) and bool(handin.helpers)
    return handin, reply


@contextlib.contextmanager
def without_pauses() -> Iterator[None]:
    """Makes sleeping and clearing the screen take no time."""
    sleep, system = time.sleep, os.system
    idle = re.compile(r"\s*(cls|clear|pause|color|title|sleep)\b")
    time.sleep = lambda _: None
    os.system = lambda command: 0 if idle.match(str(command)) else system(command)
    try:
        yield
    finally:
        time.sleep, os.system = sleep, system


@contextlib.contextmanager
def without_console() -> Iterator[None]:
    """Answers prompts, and throws away what is printed."""
    with open(os.devnull, "r+", encoding="utf-8", errors="replace") as nothing:
        for stream in range(3):
            os.dup2(nothing.fileno(), stream)
        # `exit()` closes standard input, so that is another object.
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), nothing, nothing
        builtins.input = console.input
        yield


# ---------------------------------------------------------------------------------------------
# Talking to trebles


class Channel:
    """The standard streams as they were at the start, out of the student's way."""

    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb")
        self.sent = time.monotonic()

    def send(self, line: str) -> None:
        """Writes one line at once."""
        self.replies.write(f"{line}\n".encode())
        self.replies.flush()
        self.sent = time.monotonic()

    def reply(self, value: object) -> None:
        """Writes one reply. Half of a surrogate pair is no text, so it is replaced."""
        self.send(json.dumps(value, ensure_ascii=False).encode(errors="replace").decode())

    def next_call(self) -> None:
        """Says that a call begins, unless the last line was sent only just now."""
        if time.monotonic() - self.sent > 0.01:
            self.send("")


def serve() -> None:
    """Answers requests until there are no more."""
    vars(builtins)["_trebles_fault"] = Fault
    vars(os)["_exit"] = sys.exit
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, expire)
    dice.install()
    channel.reply("ready")
    handin, reply = load(json.loads(channel.requests.readline())["load"])
    channel.reply(reply)
    if not handin:
        return
    survey = Survey(handin)
    for line in channel.requests:
        ((kind, request),) = json.loads(line).items()
        if kind == "moves":
            seed, every_outcome = request["seed"], request["every_outcome"]
            for board in request["boards"]:
                channel.reply(survey.moves(board, seed, every_outcome=every_outcome))
        elif kind == "show":
            channel.reply(handin.show(request["board"]))
        elif isinstance(handin, Functions):
            channel.reply([handin.try_helper(kind, request["boards"]) for kind in handin.helpers])


channel, console, dice, session = Channel(), Console(), Dice(), contextlib.ExitStack()

if __name__ == "__main__":
    serve()
