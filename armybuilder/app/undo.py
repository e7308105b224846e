"""Earlier and later states of something, each step with a name."""

from collections import deque
from collections.abc import Hashable
from typing import Generic, TypeVar

State = TypeVar("State")

_MOST_STEPS = 1000


class UndoStack(Generic[State]):
    def __init__(self, state: State) -> None:
        self.state = state
        self._done: deque[tuple[str, State]] = deque(maxlen=_MOST_STEPS)
        self._undone: list[tuple[str, State]] = []
        self._run: Hashable | None = None

    @property
    def undo_label(self) -> str:
        return self._done[-1][0] if self._done else ""

    @property
    def redo_label(self) -> str:
        return self._undone[-1][0] if self._undone else ""

    def push(self, label: str, state: State, merge_key: Hashable | None = None) -> None:
        if merge_key is None or merge_key != self._run:
            self._done.append((label, self.state))
        self.state, self._run = state, merge_key
        self._undone.clear()

    def end_run(self) -> None:
        self._run = None

    def undo(self) -> bool:
        if not self._done:
            return False
        label, earlier = self._done.pop()
        self._undone.append((label, self.state))
        self.state, self._run = earlier, None
        return True

    def redo(self) -> bool:
        if not self._undone:
            return False
        label, later = self._undone.pop()
        self._done.append((label, self.state))
        self.state, self._run = later, None
        return True
