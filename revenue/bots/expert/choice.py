"""A move with its reason."""

from dataclasses import dataclass

from revenue.game.actions import Action
from revenue.game.notation import action_text


@dataclass(frozen=True, slots=True)
class Hint:
    """The expert's move, and why it makes it."""

    action: Action
    reason: str

    def to_dict(self) -> dict[str, str]:
        return {"action": str(self.action), "reason": self.reason}

    def __str__(self) -> str:
        return f"The expert's move: {action_text(self.action)}\n{self.reason}"
