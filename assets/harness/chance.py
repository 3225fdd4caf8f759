"""Trying every outcome of a function's random calls, and making the rest follow from a seed."""

from __future__ import annotations

import importlib
import os
import random
import sys
import types
from collections.abc import Callable, Hashable
from typing import Any

from .fault import Fault
from .source import Source

OWN_FOLDER = os.path.dirname(__file__)


class Interruption(Fault):
    """Ends a call for a reason of ours, which is no outcome of it."""

    def __init__(self) -> None:
        super().__init__("failed", "was interrupted")


class Retry(Interruption):
    """The code has come back to a draw whose outcomes are all tried anyway."""


class TooMany(Interruption):
    """The outcomes cannot all be tried."""


class Dice:
    """Replaces `random`. The draws of a call form a tree, which is walked by calling it again."""

    MOST_PATHS = 150
    MOST_DEPTH = 24
    MOST_WIDTH = 1000  # of the draws of one path, multiplied
    MOST_SPREAD = 1 << 32  # a fraction has too few bits for a wider draw
    SAMPLES = 48
    SPREAD_DRAWS = 4  # in a sample, the first draws cover their ranges evenly

    def __init__(self) -> None:
        self.draws = 0
        self.is_hidden = False  # whether there is chance that is not drawn from here in a call
        self.generator = random.Random(0)
        self.uniform = self.generator.random
        self.bits = self.generator.getrandbits
        self.numpy: Any = None  # its module `random`, once the student has imported it
        self.numpy_generators: list[Any] = []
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

    def adopt_numpy(self) -> None:
        """Makes numpy's generators follow from `seed`. Their outcomes cannot be walked."""
        if self.numpy:
            return
        # It draws as it is imported, which is no chance of the student's.
        kept, self.is_walking, self.path = (self.is_walking, self.path, self.draws), False, []
        self.numpy = importlib.import_module("numpy.random")
        self.is_walking, self.path, self.draws = kept
        plain = self.numpy.default_rng

        def default_rng(seed: object = None) -> Any:
            if seed is not None:
                return plain(seed)
            self.is_hidden = True
            self.numpy_generators = [*self.numpy_generators[:20], plain(self.bits(64))]
            return self.numpy_generators[-1]

        self.numpy.default_rng = default_rng
        self.numpy.seed(self.bits(32))

    def seed(self, seed: str) -> None:
        """Makes all chance from now on follow from `seed`."""
        self.generator.seed(seed)
        if self.numpy:
            self.numpy.seed(self.bits(32))
            for generator in self.numpy_generators:
                generator.bit_generator.state = self.numpy.PCG64(self.bits(64)).state

    def numpy_state(self) -> object:
        """Something that changes when numpy draws."""
        state = self.numpy.get_state() if self.numpy else None
        return state and (state[1][0], state[2])

    def fraction(self) -> float:
        """A draw from 0 up to 1."""
        self.draws += 1
        if self.is_walking:
            raise TooMany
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
            fraction = self.fraction()
            if width > self.MOST_SPREAD:
                return self.bits(width.bit_length() + 64) % width
            return min(int(fraction * width), width - 1)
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
            raise Retry
        paths = width
        for earlier in self.widths:
            paths *= earlier
        if paths > self.MOST_WIDTH or self.depth >= self.MOST_DEPTH:
            raise TooMany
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
        if os.path.dirname(code.co_filename) != OWN_FOLDER:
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


dice = Dice()
