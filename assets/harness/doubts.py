"""Whether a file's own game calls its function as we do.

A function can have a listed name and still expect something else: other marks, another board, a
variable that its game keeps, or only ever to start. What is found here never changes how it is
called. It only says that a failure may be ours, and `trebles` then plays the program instead.
"""

from __future__ import annotations

import ast
import contextlib
import types
from collections.abc import Iterator, Sequence

from .console import Blank
from .fault import Doubt, time_limit
from .loader import Loader
from .source import (
    DEFINITIONS,
    READS_INPUT,
    Source,
    blocks,
    declared_global,
    mentions,
    names,
)

CHANGING_METHODS = frozenset({
    "add", "append", "clear", "discard", "extend", "insert", "pop", "remove", "update",
})  # fmt: skip
MARKS = frozenset({"X", "O", "x", "o"})


class OwnGame:
    """The code around the function that moves, in the files that have been loaded."""

    def __init__(self, loader: Loader, sources: Sequence[Source]) -> None:
        self.loader, self.source, self.move = loader, loader.source, loader.move
        self.sources = sources
        inner = {*self.source.reach([self.move])}
        # The blocks outside the function that call it, each with the places of those calls.
        self.calls = [
            (source, block, index)
            for source in sources
            for top in source.tree.body
            if not (source is self.source and getattr(top, "name", None) in inner - self.callers())
            for block in [[top], *blocks(top)]
            for index, statement in enumerate(block)
            if not any(blocks(statement)) and self.move in mentions(statement)
        ]

    def callers(self) -> set[str]:
        """The functions that both call the move and read input, which are part of a game."""
        reaches = {name: self.source.reach([name]) for name in self.source.definitions}
        return {
            n for n, r in reaches.items() if n != self.move and self.move in r and r & READS_INPUT
        }

    def exists(self) -> bool:
        """Whether anything calls the function."""
        return bool(self.calls) or any(self.move in mentions(s) for s in self.loader.skipped)

    def boards(self) -> Iterator[object]:
        """What the game gives to the function, or assigns to `board` or to a variable that it gives."""
        nodes = [node for source in self.sources for node in ast.walk(source.tree)]
        calls = [n for n in nodes if isinstance(n, ast.Call) and self.move in mentions(n.func)]
        given = [call.args[0] for call in calls if call.args]
        variables = {"board"} | names(given)
        assigned = [
            n.value for n in nodes if isinstance(n, ast.Assign) and names(n.targets) & variables
        ]
        for value in [*(it for it in given if not isinstance(it, ast.Name)), *assigned]:
            if not self.source.reached(value) & {self.move, *READS_INPUT, *variables}:
                board = None
                with contextlib.suppress(BaseException), time_limit(1):
                    board = eval(
                        compile(ast.Expression(value), "", "eval"), dict(self.loader.space)
                    )
                yield board

    def marks(self, node: ast.AST) -> set[str]:
        """The marks that `node` names, as literals or as global variables."""
        values = [n.value for n in ast.walk(node) if isinstance(n, ast.Constant)]
        values += [self.loader.space.get(name) for name in names(ast.walk(node))]
        return {value for value in values if isinstance(value, str) and value in MARKS}

    def has_other_marks(self, own: str) -> bool:
        """Whether the file has other marks than X and O, or gives its computer the other one."""
        literals = {c for source in self.sources for c in source.constants()}
        placed = {
            node.value.value
            for node in ast.walk(self.source.tree)
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Subscript)
            if isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)
        }
        others = (literals & {"x", "o"}) | (placed - {"X", "O", " ", "", "-", "_", "."})
        if others and not {"X", "O"} <= literals:
            return True
        # A returned move is marked in the same statement, or in the next.
        for _, block, index in self.calls if own else ():
            statement = block[index]
            takes_move = isinstance(statement, ast.Assign) and index + 1 < len(block)
            marks = self.marks(statement) or (self.marks(block[index + 1]) if takes_move else set())
            if marks and own not in marks:
                return True
        return False

    def state(self) -> set[str]:
        """The global variables of the function that its game, or its own calls, would change."""
        played = [*self.loader.skipped, ast.Expr(ast.Name(self.move, ast.Load()))]
        code = [
            part for statement in played for part in (statement, *self.source.called(statement))
        ]
        changed = {name for part in code for name in self.changed_by(part)}
        never_set = {n for d in self.source.definitions.values() for n in declared_global(d)}
        changed |= never_set - self.loader.space.keys()
        used = self.source.reach([self.move]) - {"board"}
        kept = (types.ModuleType, types.FunctionType)
        return {
            name for name in used & changed if not isinstance(self.loader.space.get(name), kept)
        }

    def changed_by(self, code: ast.AST) -> set[str]:
        """The global variables that `code` assigns, or changes in place."""
        changed = names(ast.walk(code), ast.Store)
        for node in ast.walk(code):
            if isinstance(node, (ast.Subscript, ast.Attribute)) and not isinstance(
                node.ctx, ast.Load
            ):
                changed |= variable(node)
            elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
                if node.func.attr in CHANGING_METHODS:
                    changed |= variable(node.func)
            elif isinstance(node, ast.Call) and self.changes_a_parameter(node):
                changed |= names(node.args)
        return changed & mentions(code) if isinstance(code, DEFINITIONS) else changed

    def changes_a_parameter(self, call: ast.Call) -> bool:
        """Whether `call` is of a function that may change a list that it is given."""
        called = [
            self.source.definitions[n] for n in names([call.func]) & self.source.definitions.keys()
        ]
        nodes = [node for function in called for node in ast.walk(function)]
        methods = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        is_list = any(
            isinstance(self.loader.space.get(n), (list, set, dict)) for n in names(call.args)
        )
        return is_list and bool(methods & CHANGING_METHODS or any(map(writes_an_item, called)))

    def uses_a_blank(self) -> Doubt | None:
        """The doubt of a function that uses what only stands in for a display."""
        used = (self.loader.space.get(name) for name in self.source.reach([self.move]))
        return "machine" if any(isinstance(value, Blank) for value in used) else None

    def sides(self) -> tuple[bool, bool]:
        """Whether the game is seen to let the function start, and to let it reply.

        That is plain only in a loop that has a statement for each side, with no mark made before it.
        """
        if not self.exists():
            return True, True
        for block in blocks(self.source.tree):
            for index, loop in enumerate(block):
                if isinstance(loop, (ast.While, ast.For)):
                    turns = [self.turn(statement) for statement in loop.body]
                    before = [s for s in block[:index] if not isinstance(s, DEFINITIONS)]
                    is_empty = not any(self.may_mark(statement) for statement in before)
                    if is_empty and set(turns) - {""} == {"computer", "person"}:
                        starts = turns.index("computer") < turns.index("person")
                        return starts, not starts
        return False, False

    def turn(self, statement: ast.stmt) -> str:
        """Whose move `statement` makes every time, if it is plainly that of one side."""
        reached = self.source.reached(statement)
        moves, asks = self.move in reached, bool(reached & READS_INPUT)
        if (moves or asks) and (isinstance(statement, ast.If) or (moves and asks)):
            return "either"
        return "computer" if moves else "person" if asks else ""

    def may_mark(self, statement: ast.stmt) -> bool:
        """Whether `statement` may put a mark on the board."""
        code = [statement, *self.source.called(statement)]
        is_set_up = isinstance(statement, ast.Assign) and isinstance(statement.value, ast.List)
        return (
            self.move in self.source.reached(statement)
            or any(map(writes_an_item, code))
            or (is_set_up and bool(self.marks(statement)))
        )


def variable(node: ast.expr) -> set[str]:
    """The variable that an expression such as `game.cells[4]` begins with."""
    while isinstance(node, (ast.Subscript, ast.Attribute)):
        node = node.value
    return names([node])


def writes_an_item(code: ast.AST) -> bool:
    """Whether `code` has an assignment such as `cells[4] = mark`."""
    return any(
        isinstance(n, ast.Subscript) and isinstance(n.ctx, ast.Store) for n in ast.walk(code)
    )
