"""Every relative link in the manual leads to a file, and every anchor to a heading."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    inline = [child for token in tokens(page) for child in token.children or ()]
    return [token.attrs[key] for token in inline for key in ("href", "src") if key in token.attrs]


def anchors(page):
    """As GitHub makes them from the headings."""
    parsed = tokens(page)
    headings = [parsed[at + 1].content for at, token in enumerate(parsed) if token.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    broken = []
    for link in links(page):
        url = urlsplit(link)
        if url.scheme:
            continue
        file = page.parent / unquote(url.path) if url.path else page
        if not file.exists() or (url.fragment and url.fragment not in anchors(file)):
            broken.append(link)
    return broken


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_resolves(page):
    assert broken_links(page) == []


def test_broken_links_are_found_and_code_is_not_read(tmp_path):
    (tmp_path / "other.md").write_text("## pip's `settings`\n\n```sh\n# comment\n```\n")
    page = tmp_path / "page.md"
    page.write_text(
        "# Top\n\n[good](other.md#pips-settings) [good](#top) [web](https://example.org/a.md) `[code](no.md)`\n"
        "[bad](gone.md) [bad](#bottom) ![bad](gone.svg)\n\n| Table |\n|---|\n| [bad](other.md#comment) |\n"
    )
    assert broken_links(page) == ["gone.md", "#bottom", "gone.svg", "other.md#comment"]
