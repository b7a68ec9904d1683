"""Bytes to text, in whichever encoding the file was saved."""

import codecs
import re
import unicodedata

from app.importers.limits import ImportProblem

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
MARKED = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Most likely first: that settles ties, which are the rule in a list with only one or two accents.
CODE_PAGES = {
    "cp1252": "Western European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "cp1250": "Central European (Windows)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
}
ORDINARY_SIGNS = "\u00a0×‘’–—“”«»•…°£€½Ø"
SAMPLE = 100_000
# What a chat window or a terminal adds to copied text: code fences and colour codes.
WRAPPING = re.compile(r"```[a-z]{0,10}(?=[\r\n]|\Z)|\x1b\[[0-9;]{0,20}m")


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, and the encoding's name if it had to be guessed."""
    certain = _unicode_encoding(data)
    guessed = None
    try:
        text = data.decode(certain or "utf-8")
    except UnicodeDecodeError as error:
        if certain:
            raise ImportProblem(f"The text is damaged or cut short at byte {error.start:,}. Save it again.") from error
        page = min(CODE_PAGES, key=lambda page: _oddness(data[:SAMPLE].decode(page, "replace")))
        text, guessed = data.decode(page, "replace"), CODE_PAGES[page]
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    sample = text[:SAMPLE]
    if len(re.findall(r"[\x00-\x08]", sample)) > 2 + len(sample) / 100:
        raise ImportProblem("This is not an army list or a map: it is neither text, a zip, nor a PNG, JPEG or WebP.")
    return WRAPPING.sub("", text), guessed


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in MARKED:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:400:2], data[1:400:2]
    if odd.count(0) > len(odd) / 3 and even.count(0) < len(even) / 20:
        return "utf-16-le"
    if even.count(0) > len(even) / 3 and odd.count(0) < len(odd) / 20:
        return "utf-16-be"
    return None


def _oddness(text: str) -> int:
    """How many words look like nothing that anyone would type."""
    words = (word for word in re.findall(r"[A-Za-z\x80-\U0010ffff]+", text) if not word.isascii())
    return sum(_is_odd(part) for word in words for part in re.split(f"[{ORDINARY_SIGNS}]", word) if not part.isascii())


def _is_odd(word: str) -> bool:
    if not word.isalpha() or not (word.islower() or word.isupper() or word.istitle()):
        return True
    scripts = {unicodedata.name(letter, "?").split()[0] for letter in word}
    all_accents = scripts == {"LATIN"} and len(word) > 2 and not any(letter.isascii() for letter in word)
    return len(scripts) > 1 or all_accents
