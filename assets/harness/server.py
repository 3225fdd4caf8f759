"""The requests from `trebles`, and their replies.

It says "ready", and then answers requests in JSON, one a line:

    {"load": {...}}       find the move among some files and load it; one reply
    {"moves": {...}}      its moves on some boards; one reply for each board
    {"numbering": {...}}  whether its moves on some boards all fit another numbering; one reply
    {"show": {...}}       the call for one board, as a student would type it; one reply
    {"helpers": {...}}    try its other functions on some boards; one reply

An empty line among the replies says that another call has begun, so that each is timed by itself.
"""

from __future__ import annotations

import json
import os
import re
import sys
import time
from pathlib import Path
from typing import Any, NoReturn

from .boards import Game
from .chance import dice
from .console import console, skip_pauses
from .fault import Fault
from .functions import Functions
from .loader import Importer, read_from
from .script import Script, as_command
from .shapes import choose, no_function, shapes_for
from .source import Source
from .survey import Survey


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
        text = json.dumps(value, ensure_ascii=False, default=Fault.reply)
        self.send(text.encode(errors="replace").decode())

    def next_call(self) -> None:
        """Says that a call begins, unless the last line was sent only just now."""
        if time.monotonic() - self.sent > 0.01:
            self.send("")


def path(portable: list[int]) -> Path:
    """The path whose bytes were sent."""
    return Path(os.fsdecode(bytes(portable)))


def load(request: dict[str, Any]) -> tuple[Functions | Script | None, dict[str, object]]:
    """The hand-in if anything of it could be loaded, and the reply."""
    game, root = Game(**request["game"]), path(request["folder"])
    sources = [Source(p, p.relative_to(root).as_posix()) for p in map(path, request["files"])]
    shapes = shapes_for(game, request["function"])
    main, (source, shape) = sources[0], choose(sources, shapes)
    # The main file may be a copy, and its code should find itself where the student keeps it.
    origin = path(request["origin"]) if request["origin"] else main.path
    file = str(origin if source is main else source.path)

    sys.argv = [main.name]
    Importer(root, main.path, source.path).install()
    read_from(origin.parent)
    dice.is_hidden = bool(re.search(r"urandom|uuid4", source.text))
    handin: Functions | Script | None = None
    reply: dict[str, object] = {"file": main.name}
    try:
        if main.fault:
            raise main.fault
        restore_pauses = skip_pauses()
        script = Script(main, str(origin), path(request["scratch"]))
        is_named = bool(shape and request["function"])
        if not is_named and as_command(script, request["trial"], has_function=bool(shape)):
            restore_pauses()
            return script, reply
        for other in sources:
            reply["file"] = other.name
            # The move may be in the file that cannot be read.
            if other.fault and not shape:
                raise other.fault
        reply["file"] = source.name
        console.install()
        # The other functions are worth marking even where the move is missing.
        with_helpers = (s for s in shapes if any(source.function(h, 2) for h in s.helpers))
        if used := shape or next(with_helpers, None):
            handin = Functions(source, used, game, file)
            reply.update(handin.doubts(sources), has_helpers=bool(handin.helpers))
        if not (shape and isinstance(handin, Functions)):
            raise no_function(source, shapes)
        reply.update(function=handin.name, any_size=shape.layout != "global")
    except Fault as fault:
        reply["fault"] = fault
    return handin, reply


def prepare(most_memory: int | None) -> None:
    """Makes this process fit to run the student's code."""
    own, plain_exit = os.getpid(), os._exit

    def exit_call(status: int) -> NoReturn:
        # A forked child must really end, or it would go on to answer requests too.
        (sys.exit if os.getpid() == own else plain_exit)(status)

    vars(os)["_exit"] = exit_call
    if sys.platform != "win32" and most_memory:
        import resource

        # The student then gets a MemoryError with its line, before the supervisor would end it.
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        if hard == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (most_memory, hard))
    dice.install()


def serve() -> None:
    """Answers requests until there are no more."""
    channel = Channel()
    channel.reply("ready")
    request = json.loads(channel.requests.readline())["load"]
    prepare(request["most_memory"])
    handin, reply = load(request)
    channel.reply(reply)
    if not handin:
        return
    survey = Survey(handin, channel.next_call)
    for line in channel.requests:
        ((kind, request),) = json.loads(line).items()
        if kind == "moves":
            seed, every_outcome = request["seed"], request["every_outcome"]
            for board in request["boards"]:
                channel.reply(survey.moves(board, seed, every_outcome=every_outcome))
        elif kind == "show":
            channel.reply(handin.show(request["board"]))
        elif isinstance(handin, Functions) and kind == "numbering":
            channel.reply(handin.numbers_otherwise(request["boards"], channel.next_call))
        elif isinstance(handin, Functions):
            boards = request["boards"]
            channel.reply([handin.try_helper(h, boards, channel.next_call) for h in handin.helpers])
