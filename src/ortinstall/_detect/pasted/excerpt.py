"""The part of a text that is searched for facts, without the markup that issues and consoles add."""

import re
from collections.abc import Iterable, Iterator

END = 1 << 18  # characters kept from each end. A whole GitHub issue has at most a quarter of that.

_SPACED_OUT = re.compile(r"(?:\S (?:  )?){16,}")  # a Windows console's NULs, pasted as spaces
_LINE_BREAK = re.compile(r"<br ?/?>|\\n(?![a-z_]{1,30}[\\.])")  # as HTML and JSON spell it, but not in C:\numpy\
_NOISE = re.compile(
    r"<!--[^<]{0,600}?-->|[(\[]e\.g\.[^()\[\]\n]{0,80}[)\]]|^- \[ \].*"  # what an issue template says, not its user
    r"|\d{4}-\d\d-\d\dT[\d:.]{8,15} - "  # ComfyUI stamps each piece of a line
    r"|^(?:> ?){1,4}|[*`\"®™✅]|\((?:R|TM|tm)\)|</?(?:b|code|pre|p|li|td|tr|details|summary)>"
    r"|(?<!:)\\(?=[_#])",  # Markdown's escape, but not the backslash of C:\_env
    re.MULTILINE,
)
_FORM_FIELD = re.compile(r"^#{2,6} ?(.{1,80})\n{1,4}(?=([^#\n].{0,200}))", re.MULTILINE)


class Excerpt:
    """Both ends of a text. Programs describe the machine as they start, and people add what they know at the end."""

    def __init__(self) -> None:
        self._head = self._tail = ""
        self.is_cut = False

    def watch(self, blocks: Iterable[str]) -> Iterator[str]:
        """Pass the blocks on, so that a stream can serve another reader too."""
        for block in blocks:
            self.add(block)
            yield block

    def add(self, block: str) -> None:
        room = END - len(self._head)
        self._head += block[:room]
        tail = self._tail + block[room:]
        self.is_cut |= len(tail) > END
        self._tail = tail[-END:]

    def text(self) -> str:
        """With single spaces between words, and each field of an issue form as `heading: value`."""
        text = self._head + "\n" * self.is_cut + self._tail
        text = _SPACED_OUT.sub(lambda run: " ".join(word.replace(" ", "") for word in run[0].split("   ")), text)
        text = _NOISE.sub("", _LINE_BREAK.sub("\n", text)).replace("：", ":")
        text = "\n".join(" ".join(line.split()) for line in text.split("\n"))
        return _FORM_FIELD.sub(r"\1: \2\n", text)
