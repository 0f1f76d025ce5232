"""The GPUs that a text names, in a tool's output or in prose."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from ortinstall._detect.pasted.clues import ERRORS, FLAGS, WORDS
from ortinstall._detect.survey import HostFacts
from ortinstall._model.host import Gpu, Vendor
from ortinstall._model.matrix import Matrix
from ortinstall._rules.lookups import capability_named, gfx_named

_MOST = 16  # from one source
_NAME = r"(?P<name>[A-Za-z][\w ./\[\]-]{1,60}?)"
_GFX = r"(?<![\w-])(gfx\d[0-9a-f]{2,3})(?![\w-])"
# A card that is listed twice has the same `place`.
_LISTINGS = (
    ("nvidia-smi", rf"(?<!\S)\d{{1,2}} {_NAME} (?:On|Off|TCC|WDDM|MCDM) (?P<place>[0-9A-F]{{4,8}}:\w\w:\w\w|N/A)"),
    ("the list of GPUs", rf"\bGPU (?P<place>\d{{1,2}}): {_NAME}(?= \(|$)"),
    ("torch's device", rf"\b(?:cuda|xpu):(?P<place>\d{{1,2}}) \(?{_NAME}(?= :|, \d{{1,6}}MiB|$)"),
)
_ROCMINFO = (
    r"Name: (gfx\d[0-9a-f]{2,3})\s(?:Uuid: \S{1,40}\s)?Marketing Name:(?: (?!Vendor)([\w ./-]{1,60}?)(?= Vendor|$))?"
)
# Beyond the title, a brand counts only as the writer's own.
_OWN_BRAND = r"(?:\A.{0,80}?|\b(?:my|(?:have|with|on|use|using) an?) )\b(amd|nvidia|intel) (?:i?gpu|card|graphic|video)"
_LABELLED = r"\b(?:gpus?|graphics?|video card|vga|3d controller|product name|显卡)\b[^:\n]{0,30}: ?(.{1,200})"

_MODELS = re.compile(
    r"(?:NVIDIA )?(?:GeForce |Quadro )?(?:[RG]TX|GT|MX)[ -]?(?:PRO |A)?\d{3,4}[MD]?"
    r"(?: ?(?:Ti|Super|Ada|Laptop GPU)){0,2}\b"
    r"|\b(?:NVIDIA|Tesla|Quadro) [A-Z]{1,2}\d{1,4}[A-Z]?\b|\bTITAN (?:RTX|V|Xp?)\b|\bDGX Spark\b"
    r"|\bJetson (?:AGX )?(?:Orin|Xavier|Thor|TX2|Nano)(?: Nano| NX)?|\b(?:AGX (?:Orin|Xavier)|Orin (?:Nano|NX))\b"
    r"|(?:AMD )?(?:Radeon )?\bRX ?\d{3,4}[MS]?(?: ?(?:XTX?|GRE))?\b"
    r"|\bRadeon (?:AI )?(?:PRO )?(?:[WVR]?\d{3,4}[MS]?|VII)\b"
    r"|(?:Intel )?\b(?:Arc (?:Pro )?[AB]?\d{2,3}[MVT]?|Iris Xe|UHD (?:Graphics )?\d{3})\b"
    r"|\bIntel (?:(?:U?HD|Arc|Xe|Iris(?: Plus)?) Graphics?|Graphics \d{3})"
    r"|\bSnapdragon (?:X2? (?:Elite|Plus)|X2?|8cx)\b|\bAdreno X\d-\d\d\b",
    FLAGS,
)
# Without a brand, as in "my 3060 Ti" or "a T4". These count only where the matrix knows the model.
_BARE_MODELS = re.compile(
    r"(?<![\w.,/#-])(?:(?P<code>(?-i:[TL]4|L40S?|A10G?|[ABHPV][1-8]00|MI\d{2,3}X?))\b"
    r"|(?:(?:a|my|nvidia|geforce|amd) |(?=\d{4} ?(?:ti|super|rtx|xtx?|laptop|\d\d? ?GB)\b))"
    r"(?P<number>\d{4})(?=\b|ti|xt)(?![.:-]\d))",
    FLAGS,
)
# The matrix's "RTX 40" stands for a series, and must not make a card of "a 4096 by 4096 image".
_NUMBERS = {"RTX": r"[2-5]0[5-9]0", "GTX": r"10[5-9]0|16[56]0", "RX": r"[5-9]\d[057]0"}
_VENDOR_WORDS: dict[Vendor, str] = {
    "amd": r"\b(?:amd|radeon|instinct|zluda|rx ?\d)",
    "intel": r"\b(?:intel|arc|iris|uhd)\b",
    "qualcomm": r"\b(?:qualcomm|snapdragon|adreno)\b",
    "nvidia": r"nvidia|geforce|tesla|quadro|titan|jetson|\b[rg]tx",
}


def read_gpus(text: str, matrix: Matrix) -> HostFacts:
    """For each vendor, the cards of the most trusted source. A later one can complete a name that was cut short."""
    chosen: dict[Vendor, tuple[str, list[Gpu]]] = {}
    for source, gpus, is_listing in _sources(text, matrix):
        has_card = any(not gpu.integrated for _, cards in chosen.values() for gpu in cards)
        for vendor in dict.fromkeys(gpu.vendor for gpu in gpus):
            own = [gpu for gpu in gpus if gpu.vendor == vendor]
            if vendor not in chosen:
                if is_listing or not has_card:
                    chosen[vendor] = source, own
            elif any(map(is_identified, own)) and not any(map(is_identified, chosen[vendor][1])):
                chosen[vendor] = source, own
    found = HostFacts(gpus=[gpu for _, cards in chosen.values() for gpu in cards])
    if chosen:
        found.sources["gpus"] = "; ".join(dict.fromkeys(source for source, _ in chosen.values()))
    return found


def is_identified(gpu: Gpu) -> bool:
    """Whether enough is known to judge a build by."""
    return bool(gpu.compute_capability or gpu.gfx or gpu.vendor not in ("nvidia", "amd"))


def _sources(text: str, matrix: Matrix) -> Iterator[tuple[str, list[Gpu], bool]]:
    """Each source's name, its GPUs, and whether it lists this machine's cards. The most trusted comes first."""
    for source, pattern in _LISTINGS:
        names = {found["place"]: found["name"] for found in re.finditer(pattern, text, FLAGS)}
        yield source, _cards(islice(names.values(), _MOST), matrix), True
    yield (
        "rocminfo",
        [_amd(name or None, gfx, matrix) for gfx, name in re.findall(_ROCMINFO, text, FLAGS)[:_MOST]],
        True,
    )
    labelled = re.findall(_LABELLED, text, FLAGS)[:_MOST]
    yield WORDS, _cards(dict.fromkeys(name for value in labelled for name in _models(value, matrix)), matrix), True
    # Prose often goes on to other people's cards, so only its first line with a card counts.
    lines = (line for line in text.split("\n") if _MODELS.search(line) or _BARE_MODELS.search(line))
    mentions = [gpus for line in islice(lines, _MOST) if (gpus := _cards(_models(line, matrix), matrix))]
    for gpus in sorted(mentions, key=lambda gpus: all(gpu.integrated for gpu in gpus))[:1]:
        yield WORDS, gpus, False
    if gfx := re.search(_GFX, text):
        yield ERRORS, [_amd(None, gfx[1], matrix)], False
    if found := re.search(r"(?:CUDA|compute) capability(?: of|:)? (?:sm_)?(\d{1,2})\.?(\d)\b", text, FLAGS):
        yield ERRORS, [Gpu("nvidia", compute_capability=f"{found[1]}.{found[2]}")], False
    if re.search(r"\bon (?:\w{1,6} )?jetson\b", text, FLAGS):
        yield WORDS, [Gpu("nvidia", integrated=True)], False
    brands = [value for value in labelled if len(value.split()) <= 3]  # as in "GPU: NVIDIA"
    brands += re.findall(_OWN_BRAND, text, FLAGS)[:1]
    brands += re.findall(r"^- \[x\] (\w{3,6})$", text, FLAGS)[:_MOST]  # an issue form's ticks
    brands += re.findall(r"\bzluda\b", text, FLAGS)[:1]  # which passes a Radeon off as a CUDA device
    yield WORDS, [Gpu(vendor) for vendor in dict.fromkeys(map(_vendor, brands)) if vendor], False


def _models(line: str, matrix: Matrix) -> list[str]:
    if names := _MODELS.findall(line):
        return list(dict.fromkeys(names))[:_MOST]
    for found in islice(_BARE_MODELS.finditer(line), _MOST):
        spellings = [found["code"]] if found["code"] else []
        for brand, numbers in _NUMBERS.items():
            spellings += [f"{brand} {found['number']}"] if re.fullmatch(numbers, found["number"] or "") else []
        names += [name for name in spellings if capability_named(matrix, name) or gfx_named(matrix, name)][:1]
    return list(dict.fromkeys(names))


def _vendor(name: str) -> Vendor | None:
    return next((vendor for vendor, words in _VENDOR_WORDS.items() if re.search(words, name, FLAGS)), None)


def _cards(names: Iterable[str], matrix: Matrix) -> list[Gpu]:
    return [gpu for name in names if (gpu := _card(name, matrix))]


def _card(name: str, matrix: Matrix) -> Gpu | None:
    vendor, capability, gfx = _vendor(name), capability_named(matrix, name), gfx_named(matrix, name)
    if vendor == "intel":
        return Gpu("intel", name, integrated=not re.search(r"\bArc (?:Pro )?[AB]\d", name, FLAGS))
    if vendor == "qualcomm":
        return Gpu("qualcomm", name, integrated=True)
    if vendor == "amd" or (gfx and not vendor):
        return _amd(name, gfx, matrix)
    if vendor or capability:
        on_board = any(row.jetson for row in matrix.architectures if row.compute_capability == capability)
        return Gpu("nvidia", name, capability, integrated=on_board)
    return None


def _amd(name: str | None, gfx: str | None, matrix: Matrix) -> Gpu:
    """An AMD GPU. Its name counts for more than a printed target, as rocminfo obeys HSA_OVERRIDE_GFX_VERSION."""
    gfx = gfx_named(matrix, name) or gfx
    return Gpu("amd", name, gfx=gfx, integrated=any(row.integrated for row in matrix.gfx_targets if row.gfx == gfx))
