"""Calling a hand-in's function for the move, and its other functions."""

from __future__ import annotations

import contextlib
import sys
import types
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .boards import Game, Layout, as_integer, whole
from .chance import Interruption, summary
from .console import console
from .doubts import OwnGame
from .fault import STARTER_HINT, Doubt, Fault, shown, time_limit
from .loader import Loader
from .shapes import HELPER_PARAMETERS, Shape
from .source import Source, is_unwritten


class Functions:
    """A hand-in that has a function for the move. It answers with a cell or a move's number."""

    def __init__(self, source: Source, shape: Shape, game: Game, file: str) -> None:
        """Loads `source`, whose `__file__` is to be `file`."""
        self.shape, self.game = shape, game
        function = source.function(shape.name, shape.parameters)
        self.name = function.name if function else ""
        self.is_unwritten = bool(function and is_unwritten(function))
        found = {h: source.function(h, HELPER_PARAMETERS.get(h, 2)) for h in shape.helpers}
        self.helpers = {kind: helper.name for kind, helper in found.items() if helper}
        module = sys.modules["handin"] = types.ModuleType("handin")
        self.space = vars(module)
        self.space["__file__"] = file
        self.loader = Loader(source, self.space, self.name, list(self.helpers.values()))
        self.loader.load()
        if self.name and not callable(self.space.get(self.name)):
            raise Fault(
                "failed", f"has {self.name}, but only its game can define it", doubt="state"
            )
        self.at_first = {
            name: summary(self.space[name])
            for name in sorted(self.loader.needed - {"board"})
            if isinstance(self.space.get(name), (int, list, set))
        }
        self.uses_global = "board" in self.loader.needed or shape.layout == "global"
        self.layouts: dict[int, Layout | None] = {}
        self.last_returned: object = None
        self.has_game = False
        if shape.layout == "global":
            self.loader.set_up_board(lambda board: Layout.of(board, game.size) is not None)
            self.layouts[game.size] = Layout.of(self.space.get("board"), game.size)
            if not self.layouts[game.size]:
                what = f"has {self.name}(), but no global variable `board` of {game.size} cells"
                raise Fault(
                    "failed", what, f"Let it take the board: {self.name}(board).", doubt="board"
                )

    def doubts(self, sources: Sequence[Source]) -> dict[str, object]:
        """Why its legal answers may mislead, why a failure may be ours, and the sides that it has."""
        game = OwnGame(self.loader, sources)
        self.has_game = game.exists()
        fitting = [self.fits(board) for board in game.boards()]
        is_own = self.shape.layout == "global" or True in fitting
        # It is told its mark, or sees whose turn it is, or shows its mark by making it.
        is_told = self.shape.parameters == 2 or self.shape.gives == "change"
        state = game.state()
        # A dictionary is most often a cache, and `minimax` only counts its calls. Neither changes
        # an answer.
        kept = [name for name in state if not isinstance(self.space.get(name), dict)]
        doubt: Doubt | None = None
        if not is_own and False in fitting:
            doubt = "board"
        elif not self.game.shared_marks and game.has_other_marks(
            "" if is_told else self.shape.mark
        ):
            doubt = "mark"
        elif self.has_game and self.shape.mark and kept:
            doubt = "state"
        unknown_board = "board" if self.has_game and not is_own else None
        on_failure = doubt or ("state" if state else None) or game.uses_a_blank() or unknown_board
        has_no_side = self.game.shared_marks or not self.shape.mark
        sides = (True, True) if has_no_side else game.sides()
        return {"doubt": doubt, "doubt_on_failure": on_failure, "sides": sides}

    def fits(self, board: object) -> bool | None:
        """Whether `board` is the empty one of its shape, unless it is no board at all."""
        if self.shape.layout == "integer":
            return None if board is None else whole(board) is not None
        layout = Layout.of(board, self.game.size)
        return layout.empty == self.layout(self.game.size).empty if layout else None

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
        return "OX" if self.shape.mark == "X" or (starts and not self.shape.mark) else "XO"

    def arguments(self, board: str) -> list[Any]:
        """The board as the function takes it, and its second argument if it has one."""
        if self.shape.layout == "integer":
            return [as_integer(board), len(board)]
        cells = board.translate(str.maketrans("xo", self.marks_on(board)))
        return [self.layout(len(board)).write(cells, "."), "O"][: max(self.shape.parameters, 1)]

    def show(self, board: str) -> dict[str, object]:
        """The call for `board`, the mark that the student's code plays there, and its cells."""
        arguments = ", ".join(map(shown, self.arguments(board)))
        call = f"{self.name}({arguments})"
        if not self.shape.parameters:
            call = f"board = {arguments}; {self.name}()"
        return {"call": call, "plays_x": self.marks_on(board)[1] == "X", "names": self.names(board)}

    def names(self, board: str) -> list[str]:
        """What its code calls each cell, unless that is the number of the cell from 0."""
        layout = self.layouts.get(len(board))
        if not layout or self.game.moves_are_columns:
            return []
        if self.shape.layout == "numbered":
            return list(map(str, layout.read(layout.empty)))
        pairs = [place for place in layout.places if len(place) == 2]
        return list(map(shown, layout.keys() or pairs))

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
                value = function(given, *others)
                if value is None and given != before:
                    raise self.misfit("changed the board, and returned no move", "Return the move.")
                return self.returned(value, board)
            console.has_moved = lambda: given != before
            try:
                value = function(given) if self.shape.parameters else function()
            except Interruption:
                raise
            except BaseException as error:
                # A move stands if the function goes on to end the game, or to ask for the reply.
                goes_on = isinstance(error, SystemExit) or console.asked_after_move
                if not (goes_on and given != before):
                    raise
                value = None
            after = given if self.shape.parameters else self.space["board"]
            if after == before and self.shape.gives == "either":
                if not Layout.has_form(value, before):
                    return self.returned(value, board)
                after = value
            if after == before:
                raise self.unchanged(value)
            if not Layout.has_form(after, before):
                raise self.misfit("replaced the board with something else", None)
            return "cell", self.changed(cells, layout.read(after), board, mark)

        return call

    def misfit(self, what: str, hint: str | None) -> Fault:
        """The fault of an answer that its shape does not allow, though its own game may."""
        return Fault("no_answer", what, hint, doubt="shape" if self.has_game else None)

    def kept(self) -> list[str]:
        """The global counters and lists that its calls have changed."""
        return [name for name, was in self.at_first.items() if summary(self.space.get(name)) != was]

    def unchanged(self, value: object) -> Fault:
        """The fault of a function that should have changed the board."""
        if value is None:
            hint = "Put the mark into the list that it is given, in a cell that is empty."
            hint = STARTER_HINT if self.is_unwritten else hint
            return Fault("no_answer", "left the board as it was", hint)
        hint = (
            f"Put the mark into the list itself. (--function {self.name} accepts a returned move.)"
        )
        return self.misfit(f"returned {shown(value)[:60]}, and left the board as it was", hint)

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
            raise Fault(
                "illegal", f"{put}, where its mark is the letter {shown(mark)}", doubt="mark"
            )
        return cell

    def returned(self, value: Any, board: str) -> tuple[str, Any]:
        """The move that a returned value names."""
        number, layout = whole(value), self.layouts.get(len(board))
        self.last_returned, keys = value, layout.keys() if layout else None
        if keys:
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

    def no_move(self, value: object, wanted: str) -> Fault:
        """The fault of returning `value`, which is no move."""
        hints = {
            type(None): "Every way through the function must end with `return` and a move.",
            float: "Divide with // to get a whole number.",
            str: "Return the number itself, not a string.",
        }
        what = f"returned {shown(value)[:60]}, where a move is {wanted}"
        if value is None:
            return Fault(
                "no_answer", what, STARTER_HINT if self.is_unwritten else hints[type(None)]
            )
        if whole(value) is not None and self.shape.layout != "rows":
            return Fault("illegal", what)
        return self.misfit(what, hints.get(type(value)))

    def numbers_otherwise(self, boards: Sequence[str], next_call: Callable[[], None]) -> bool:
        """Whether every move that it returns on `boards` can be played in one other numbering."""
        values: set[str] = set()
        fitting = {0, 1, 2}
        for board in boards:
            next_call()
            console.expect()
            self.last_returned = None
            with contextlib.suppress(BaseException), time_limit(2):
                self.caller(board)()
            values.add(repr(self.last_returned))
            cells = self.other_cells(self.last_returned, len(board))
            fitting &= {
                way for way, cell in enumerate(cells) if board[cell : cell + 1] == "." and cell >= 0
            }
            if not fitting:
                return False
        # One answer to everything would fit by luck.
        return len(values) > 1

    def other_cells(self, value: Any, size: int) -> list[int]:
        """What `value` would stand for in each other numbering: a cell, the top of a column, or -1."""
        number, layout, columns = whole(value), self.layouts.get(size), min(self.game.columns, size)
        if number is not None:
            if self.game.moves_are_columns:
                return [number if number < columns else -1]
            return [number if layout and layout.keys() else number - 1]
        parts = list(map(whole, value)) if isinstance(value, (tuple, list)) else []
        if len(parts) != 2 or parts[0] is None or parts[1] is None:
            return []
        a, b = parts[0], parts[1]
        places = [(a - 1, b - 1), (b, a), (b - 1, a - 1)]
        return [row * columns + column if 0 <= column < columns else -1 for row, column in places]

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

    def try_helper(
        self, kind: str, boards: list[list[str]], next_call: Callable[[], None]
    ) -> dict[str, object]:
        """How often a helper is wrong, and the first call that shows it."""
        name, tried, wrong, example = self.helpers[kind], 0, 0, None
        for board, end in boards:
            for index, (arguments, expected) in enumerate(self.helper_cases(kind, board, end)):
                next_call()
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
        console.expect()
        if self.uses_global and isinstance(arguments[0], list):
            self.space["board"] = arguments[0]
        try:
            with time_limit(2):
                value = self.space[name](*arguments)
                # Code that asks such a question tests the answer with `if`.
                is_right = (bool(value) if isinstance(expected, bool) else value) == expected
                return None if is_right else shown(value)[:100], False
        except BaseException as error:  # noqa: BLE001
            fault = Fault.of(error)
            return f"no answer: it {fault.what}", fault.cause == "late"
