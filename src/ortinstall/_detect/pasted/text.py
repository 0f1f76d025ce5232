"""Reads a pasted text of any length, without the markup that consoles and issue trackers add."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from ortinstall._base.files import decode_text

BLOCK = 1 << 16
END = 1 << 16  # characters kept from each end, which is the most that a GitHub issue can hold

# Colour codes, also as they look once a paste has replaced the escape character.
_COLOUR = re.compile(r"(?:\x1b|␛|←|\ufffd|\^\[|\\(?:x1b|u001b|033))\[[0-9;?]{0,32}[A-Za-z]")
_NUL = re.compile(r"\\(?:x00|u0000)|[\0␀]")  # on Windows, onnxruntime writes UTF-16 among narrow text
_FRAME = re.compile(r"[|\u2500-\u257f\u00a0]")
# What a quotation, docker compose, CI services and BuildKit put before every line, and so inside a wrapped phrase.
_PREFIX = re.compile(
    r"\n(?:(?:> ?){1,4}|[\w.-]{1,80} {1,40}\| |\d{4}-\d\d-\d\d[T ][\d:.]{8,20}Z? |#\d{1,4} [\d.]{1,9} )"
)
_LOOKALIKES = {"\r\n": "\n", "\r": "\n", "\ufeff": "", "‘": "'", "’": "'", "“": '"', "”": '"'}
_SPACED_OUT = re.compile(r"(?:\S (?:  )?){16,}")  # a Windows console's NULs, pasted as spaces
_LINE_BREAK = re.compile(r"<br ?/?>|\\n(?![a-z_]{1,30}[\\.])")  # as HTML and JSON spell it, but not in C:\numpy\
_NOISE = re.compile(
    r"<!--[^<]{0,600}?-->|[(\[]e\.g\.[^()\[\]\n]{0,80}[)\]]|^- \[ \].*"  # what an issue template says, not its user
    r"|\([^()\n]{0,80}, etc\.?\)"
    r"|\d{4}-\d\d-\d\dT[\d:.]{8,15} - "  # ComfyUI stamps each piece of a line
    r"|^(?:> ?){1,4}|[*`\"®™✅]|\((?:R|TM|tm)\)|</?(?:b|code|pre|p|li|td|tr|details|summary)>"
    r"|(?<!:)\\(?=[_#])",  # Markdown's escape, but not the backslash of C:\_env
    re.MULTILINE,
)
_FORM_FIELD = re.compile(r"^#{2,6} ?(.{1,80})\n{1,4}(?=([^#\n].{0,200}))", re.MULTILINE)


def read_text(stream: BinaryIO) -> Iterator[str]:
    """The text in blocks, so that memory does not grow with a log."""
    mark = b""
    for block in _blocks(stream):
        text = decode_text(mark + block)
        if not mark and block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            mark = block[:2]
        text = _NUL.sub("", text)
        for odd, usual in _LOOKALIKES.items():
            text = text.replace(odd, usual)
        yield _FRAME.sub(" ", _PREFIX.sub("\n", _COLOUR.sub("", text)))


def _blocks(stream: BinaryIO) -> Iterator[bytes]:
    """Cut between lines or words, so that no character or colour code is split."""
    held = b""
    while data := stream.read(BLOCK):
        held += data
        if len(held) >= BLOCK:
            cut = next((at for mark in b"\n " if (at := held.rfind(mark, BLOCK // 2)) > 0), len(held))
            if b"\0" in held:
                cut -= cut % 2
            yield held[:cut]
            held = held[cut:]
    yield held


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
