"""Numbers as people and spreadsheets write them."""

import re
import unicodedata

from app.importers.armies.roster import MAX_NUMBER

DASHES = str.maketrans(dict.fromkeys("\u2212\u2010\u2011–—", "-"))
NOTHING = re.compile(r"-*|n/?a|none|null|nan|\?", re.IGNORECASE)
PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?", re.IGNORECASE)
GROUPED = re.compile("[+-]?[1-9]\\d{0,2}(?P<mark>[ ,.'’])\\d{3}((?P=mark)\\d{3})*([.,]\\d{1,2})?")
# A thousand and more in one country, a little over one in the next.
AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


def plain(text: str) -> str:
    """Text with ordinary digits, spaces and minus signs."""
    return unicodedata.normalize("NFKC", text).translate(DASHES).strip()


def is_nothing(text: str) -> bool:
    return bool(NOTHING.fullmatch(plain(text)))


def number(text: str, *, thousands: bool = False) -> int | float | None:
    """The number, whole if it can be. `thousands` settles 1.250 as 1250; otherwise only a comma groups digits."""
    text = plain(text)
    if len(text) > 30:
        return None
    grouped = GROUPED.fullmatch(text)
    if grouped and (thousands or not PLAIN.fullmatch(text)):
        text = text.replace(grouped["mark"], "")
    text = text.replace(",", ".")
    if not PLAIN.fullmatch(text) or abs(value := float(text)) > MAX_NUMBER:
        return None
    return int(value) if value.is_integer() else value
