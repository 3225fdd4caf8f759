"""All that a hand-in can do on one board."""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable
from typing import Any

from .chance import Interruption, dice
from .console import console
from .fault import Fault
from .functions import Functions
from .script import Script, printed_number


class Survey:
    """Finds what a hand-in can do on each board."""

    # Seconds for calling again, over all boards. No board takes more than a tenth of what is left.
    REPEATS = 20.0
    LEAST_REPEATS = 0.02
    # Whatever is left, a quick call is made often enough for a loop that draws until it fits.
    QUICK_CALL, QUICK_CALLS = 0.02, 18

    def __init__(self, handin: Functions | Script, next_call: Callable[[], None]) -> None:
        self.handin, self.next_call, self.left = handin, next_call, self.REPEATS

    def moves(self, board: str, seed: int, *, every_outcome: bool) -> dict[str, object]:
        """The distinct outcomes on `board`, or just one."""
        once = self.handin.caller(board)
        outcomes: dict[Hashable, dict[str, Any]] = {}
        times: list[float] = []
        limit = time.process_time() + max(self.left / 10, self.LEAST_REPEATS)

        def call() -> None:
            self.next_call()
            console.expect()
            began = time.process_time()
            try:
                kind, outcome = once()
            except Interruption:
                raise
            except BaseException as error:  # noqa: BLE001
                kind, outcome = "fault", Fault.of(error)
                if console.was_asked and not outcome.is_certain:
                    outcome.doubt = outcome.doubt or "shape"
            times.append(time.process_time() - began)
            if kind == "printed":
                key = (printed_number(outcome), outcome["status"])
            else:
                key = (kind, (outcome.cause, outcome.doubt) if kind == "fault" else outcome)
            outcomes.setdefault(key, {kind: outcome})

        def has_time() -> bool:
            is_owed = len(times) < self.QUICK_CALLS and max(times, default=0) < self.QUICK_CALL
            return is_owed or time.process_time() < limit

        dice.seed(f"{seed} {board}")
        draws, numpy_state, is_complete = dice.draws, dice.numpy_state(), False
        if every_outcome:
            is_complete = dice.walk(call, has_time)
            dice.is_hidden |= dice.numpy_state() != numpy_state
            if dice.draws == draws and has_time():
                # Only a second answer shows chance that comes from the clock or another library.
                call()
                dice.is_hidden |= len(outcomes) > 1
            if not outcomes or (has_time() and (dice.is_hidden or not is_complete)):
                dice.sample(call, has_time)
            self.left -= sum(times[1:])
        else:
            call()
            dice.is_hidden |= dice.numpy_state() != numpy_state
        faults = [outcome["fault"] for outcome in outcomes.values() if "fault" in outcome]
        for fault in faults:
            self.explain(fault, is_always=len(faults) == len(outcomes))
        return {
            "outcomes": list(outcomes.values()),
            "random": dice.is_hidden or dice.draws > draws,
            "complete": is_complete and not dice.is_hidden,
            "seconds": max(times),
        }

    def explain(self, fault: Fault, *, is_always: bool) -> None:
        """Adds to `fault` why pasting the call may not show it."""
        kept = self.handin.kept() if isinstance(self.handin, Functions) else []
        why = None if is_always else "It happens only by chance, so repeat the call to see it."
        if kept and not fault.is_certain:
            fault.doubt = fault.doubt or "state"
            why = f"It keeps {', '.join(kept[:3])} from call to call, but is asked in no game's order."
        fault.hint = " ".join(filter(None, [fault.hint, why])) or None
