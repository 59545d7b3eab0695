"""Turns pasted text into clean lines: markup off, a scanner's damage mended, broken lines joined."""

import re
from typing import NamedTuple

from meleeround.imports.notes import Notes

_MARKUP = re.compile(
    r"\[/?(?:b|i|u|size|color|colour|font|center|list|quote|spoiler|\*)(?:=[^\]]{0,30})?\]|</?[a-z]{1,6} ?/?>|'{2,3}|`",
    re.I,
)
_BOLD = re.compile(r"(\*\*|__)(?=\S)([^*]{1,120}?)(?<=\S)\1")
_LEAD = re.compile(r"^(?:[#>•·▪◦‣]+ ?|[-*] (?=\D)|=+ )")
_CHARACTERS = str.maketrans(
    {"−": "-", "‐": "-", "‑": "-", "×": "x", "：": ":", "|": " ", "\u00ad": None, "\u200b": None, "\ufeff": None}
)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_DIGIT_FOR = str.maketrans("IlO", "110")
_SCANNED_DICE = re.compile(
    r"(?<![A-Za-z0-9])([0-9Il][0-9O]? ?)D ?([0-9][0-9O]{0,2}|[Il][02O]{1,2})(?: ?x ?([0-9Il](?: ?[0O]){0,4}))?(?![A-Za-z0-9])"
)
_SCANNED_NUMBER = re.compile(r"(?<![A-Za-z0-9.'’-])(?=[IlO]{0,6}[0-9])[0-9IlO]{2,7}(?![A-Za-z0-9])")
_PAGE = re.compile(r"(?:page |p\. ?)?[0-9]{1,3}", re.I)
_RUNS_ON = re.compile(r"(?:\b(?:and|or|to|on|with|vs|does|is|of|a)|\+)$")
_HAS_OWN_LABEL = re.compile(r"[^:]{1,30}:|[a-z./ ]{1,24}[-–—=]? ?[-+]?[0-9]")
_LONGEST_JOIN = 2_000


class Line(NamedTuple):
    number: int
    text: str  # empty for a gap
    starred: bool = False  # it began with a bullet that may be a footnote's asterisk


def mended(text: str, number: int | None, notes: Notes) -> str:
    """With I and l read as 1, and O as 0, where they stand among digits."""

    def mend(match: re.Match[str]) -> str:
        right = match[0].translate(_DIGIT_FOR)
        right = right.replace(" ", "") if "D" in right else right
        if right != re.sub(" ?x ?", "x", match[0]):
            notes.add("assumed", number, f"'{match[0]}' is a misprint of {right}")
        return right

    return _SCANNED_NUMBER.sub(mend, _SCANNED_DICE.sub(mend, text))


def tidied(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", text.translate(_CHARACTERS)).split())


def clean_lines(text: str, notes: Notes) -> list[Line]:
    lines: list[Line] = []
    for number, raw in enumerate(text.split("\n"), 1):
        marked = tidied(_BOLD.sub(r"\2", _MARKUP.sub("", raw)))
        now = _LEAD.sub("", marked).removesuffix(" ==").removesuffix(" =").strip()
        before = lines[-1].text if lines and len(lines[-1].text) < _LONGEST_JOIN else ""
        if _PAGE.fullmatch(now) and not (before.endswith(":") and now.isdigit()):
            notes.add("skipped", number, f"{now}: a page number")
        elif before[-2:-1].isalpha() and before.endswith("-") and now[:1].isalpha() and not _HAS_OWN_LABEL.match(now):
            lines[-1] = lines[-1]._replace(
                text=(before[:-1] if now[0].islower() else before) + mended(now, number, notes)
            )
        elif before and now and _goes_on(before, now):
            if now.isdigit():
                notes.add("assumed", number, f"{now} belongs to the line above, and is no page number")
            lines[-1] = lines[-1]._replace(text=f"{before} {mended(now, number, notes)}")
        elif now or before:
            lines.append(Line(number, mended(now, number, notes), marked.startswith("* ")))
    return lines


def _goes_on(before: str, now: str) -> bool:
    if before.endswith(":") and now.isdigit():
        return True
    if now.startswith(("and ", "or ", "to ", "M.D. ", "M.D.,")) or now == "M.D.":
        return True
    return bool(_RUNS_ON.search(before[-8:])) or (
        now[0].islower() and not _HAS_OWN_LABEL.match(now) and before[-1] != ":"
    )
