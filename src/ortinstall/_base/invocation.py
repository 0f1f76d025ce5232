"""The running command's name and its own options, so that a refusal can print that command with a change."""

from contextvars import ContextVar

own_words: ContextVar[tuple[str, ...]] = ContextVar("own_words", default=("apply",))
