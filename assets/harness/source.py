"""A student's file, parsed, and what its code uses."""

from __future__ import annotations

import ast
import builtins
import codecs
import importlib.util
import types
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import ClassVar

from .fault import Fault, quoters

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
READS_INPUT = frozenset({"input", "raw_input", "stdin", "getpass", "fileinput"})

# The student's `except` clauses come after one that passes this on.
vars(builtins)["_trebles_fault"] = Fault


def same_name(name: str) -> str:
    """What `snake_case` and `camelCase` spellings of a name have in common."""
    return name.replace("_", "").lower()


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


def blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    """Every list of statements within `node`."""
    for inner in ast.walk(node):
        for _, field in ast.iter_fields(inner):
            if isinstance(field, list) and field and isinstance(field[0], ast.stmt):
                yield field


def is_unwritten(function: ast.FunctionDef) -> bool:
    """Whether the body is no more than `pass`, after a docstring."""
    return all(
        isinstance(s, ast.Pass) or (isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant))
        for s in function.body
    )


def drop_annotations(tree: ast.Module) -> None:
    """Turns `x: int = 1` into `x = 1`, except in a class, where it may declare a field."""
    classes = [node.body for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    for block in list(blocks(tree)):
        for index, node in enumerate(block):
            if isinstance(node, ast.AnnAssign) and node.value and block not in classes:
                plain = ast.Assign(targets=[node.target], value=node.value)
                block[index] = ast.copy_location(plain, node)


def guard_handlers(tree: ast.Module) -> None:
    """Makes every `try` let a `Fault` through."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers:
            guard = ast.parse("try: pass\nexcept _trebles_fault: raise").body[0]
            assert isinstance(guard, ast.Try)
            for part in ast.walk(guard):
                ast.copy_location(part, node.handlers[0])
            node.handlers.insert(0, guard.handlers[0])


class Source:
    """A student's file, parsed."""

    loaded: ClassVar[dict[str, Source]] = {}

    def __init__(self, path: Path, name: str) -> None:
        self.path, self.name, self.text = path, name, ""
        self.tree = ast.Module(body=[], type_ignores=[])
        self.fault: Fault | None = None
        Source.loaded[str(path)], quoters[str(path)] = self, self.quote
        try:
            self.text = self.decode(path.read_bytes())
            compile(self.text, str(path), "exec", dont_inherit=True)
            self.tree = ast.parse(self.text)
        except SyntaxError as error:
            what = f"has a syntax error in line {error.lineno or 1}: {error.msg.rstrip('.?')}"
            self.fault = Fault("failed", what, errors=self.quote(error.lineno or 1))
        except OSError as error:
            self.fault = Fault("failed", f"cannot be read: {error.strerror}", doubt="machine")
        except (ValueError, RecursionError, MemoryError) as error:
            self.fault = Fault("failed", f"cannot be read: {error}")
        drop_annotations(self.tree)
        self.definitions = {
            node.name: node for node in global_scope(self.tree) if isinstance(node, DEFINITIONS)
        }
        self.uses = {name: mentions(node) for name, node in self.definitions.items()}
        self.overwritten = self.find_overwritten()
        guard_handlers(self.tree)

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

    def reached(self, node: ast.AST) -> set[str]:
        """The names that `node` uses, itself or through a function."""
        return self.reach(mentions(node))

    def called(self, node: ast.AST) -> list[ast.AST]:
        """The functions and classes that `node` uses, however indirectly."""
        return [self.definitions[n] for n in sorted(self.reached(node) & self.definitions.keys())]

    def binds(self, statement: ast.stmt) -> set[str]:
        """The global variables that `statement` assigns, itself or through a function."""
        own = names(global_scope(statement), ast.Store)
        return own.union(*map(declared_global, self.called(statement)))

    def constants(self) -> set[object]:
        """Every literal in the file."""
        return {node.value for node in ast.walk(self.tree) if isinstance(node, ast.Constant)}

    def find_overwritten(self) -> dict[int, set[str]]:
        """For the line of each assignment, the variables that are set before they are next read."""
        found = {}
        for block in blocks(self.tree):
            unread: set[str] = set()
            for statement in reversed(block):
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
