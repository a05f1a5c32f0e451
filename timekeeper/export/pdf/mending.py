"""Corrects what Qt writes. Each repair is as long as its fault, so no offset in the file moves."""

import re
import unicodedata

_GLYPH_MEANINGS = re.compile(rb"^(<\w{4}> <\w{4}> \[)([^\]]*)", re.MULTILINE)
_CHARACTER_MAP = re.compile(rb"beginbfrange.*?endbfrange", re.DOTALL)


def mended(pdf: bytes) -> bytes:
    # Qt 6.8.0 fails to close its first dictionary.
    pdf = pdf.replace(b"/False\n2\nendobj", b"/False>>\nendobj", 1)
    return _CHARACTER_MAP.sub(lambda found: _GLYPH_MEANINGS.sub(_as_typed, found[0]), pdf)


def _as_typed(found: re.Match[bytes]) -> bytes:
    """Qt takes a glyph for the first character that has it: a space for a tab, 人 for its radical."""
    return found[1] + re.sub(rb"<(\w{4})>", lambda code: b"<%04X>" % _usual(int(code[1], 16)), found[2])


def _usual(code: int) -> int:
    if code == ord("\t"):
        return ord(" ")
    is_radical_or_arabic_form = 0x2F00 <= code <= 0x2FD5 or 0xFE70 <= code <= 0xFEFC
    plain = unicodedata.normalize("NFKC", chr(code)) if is_radical_or_arabic_form else ""
    return ord(plain) if len(plain) == 1 else code
