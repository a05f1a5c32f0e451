"""Turns the HTML of imported notes into plain text."""

import html
import re
from html.parser import HTMLParser

_BLOCKS = frozenset(["p", "div", "ul", "ol", "tr", "table", "blockquote", "section", "hr", "pre"]) | {
    f"h{level}" for level in range(1, 7)
}
_BREAKS = {"br": "\n", "li": "\n- ", "td": " ", "th": " "}
_UNSEEN = ("script", "style")
_MARKUP = re.compile(r"</[a-z][a-z0-9]*\s*>|<(p|br|hr|img|li)[\s/>]", re.IGNORECASE)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f]+")


class _Collector(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._hidden = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._hidden = tag in _UNSEEN
        self.parts.append("\n\n" if tag in _BLOCKS else _BREAKS.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        if tag in _BLOCKS:
            self.parts.append("\n\n")

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self.parts.append(re.sub(r"\s+", " ", data))


def one_line(text: str) -> str:
    """A name, with its own spaces but without markup, line breaks or control characters."""
    plain = plain_text(text) if _MARKUP.search(text) else html.unescape(text)
    return " ".join(filter(None, _CONTROLS.split(plain))) if plain.strip() else ""


def plain_text(text: str) -> str:
    """Text without markup keeps its own line breaks, and any angle brackets."""
    if not _MARKUP.search(text):
        return html.unescape(text).replace("\r\n", "\n").strip()
    collector = _Collector()
    # The parser gives up on a malformed "<![" section; as a comment it is skipped.
    collector.feed(text.replace("<![", "<! ["))
    collector.close()
    lines = "\n".join(" ".join(line.split()) for line in "".join(collector.parts).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip()
