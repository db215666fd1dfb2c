"""What people see of the bot: its messages, and its answers to what they did."""

import asyncio
import re
import time
from dataclasses import dataclass, field

# Only a test that would otherwise hang waits this long.
PATIENCE = 300


def _walk(components):
    for part in components:
        yield part
        yield from _walk(part.get("components", []))


def blank_notification(body, is_dm):
    """What is wrong with a new message that notifies someone, if anything is."""
    content, pinged = body.get("content") or "", body.get("allowed_mentions", {}).get("users", [])
    if (pinged or is_dm) and not re.sub(r"<@\d+>", "", content).strip():
        return f"a phone would show nothing of {body}"
    if not all(f"<@{each}>" in content for each in pinged):
        return f"someone who is to be pinged is not mentioned in {content!r}"
    return None


@dataclass
class Message:
    id: int
    channel_id: int
    body: dict = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict, repr=False)
    # The content that it was created with, which is all that a phone shows.
    notification: str = ""

    @property
    def parts(self):
        return list(_walk(self.body.get("components", [])))

    @property
    def text(self):
        texts = [self.body.get("content"), *(part.get("content") for part in self.parts)]
        return "\n".join(filter(None, texts))

    @property
    def controls(self):
        """Each button and menu entry as (label, id, value). A button's value is None."""
        return [
            (entry["label"], part["custom_id"], entry.get("value"))
            for part in self.parts
            if "custom_id" in part and not part.get("disabled")
            for entry in part.get("options", [part] if "label" in part else [])
        ]

    @property
    def labels(self):
        return [label for label, _, _ in self.controls]

    @property
    def pinged(self):
        return {int(each) for each in self.body.get("allowed_mentions", {}).get("users", [])}


@dataclass
class Exchange:
    """A command or click. Await it for the bot's first answer; the times count from its sending."""

    id: int
    channel_id: int
    original: Message | None
    sent_at: float = field(default_factory=time.perf_counter)
    seconds_to_acknowledge: float | None = None
    seconds_to_answer: float | None = None
    answers: list[Message] = field(default_factory=list)
    _answered: asyncio.Event = field(default_factory=asyncio.Event)

    def acknowledge(self):
        self.seconds_to_acknowledge = time.perf_counter() - self.sent_at

    def answer(self, message):
        if not self.answers:
            self.seconds_to_answer = time.perf_counter() - self.sent_at
        self.answers.append(message)
        self._answered.set()

    def __await__(self):
        yield from asyncio.wait_for(self._answered.wait(), PATIENCE).__await__()
        return self.answers[0]
