"""Reads stat blocks by their labels, in any order and with any separators."""

import re
from collections.abc import Iterator

from meleeround.imports.bonus_text import PHRASE, bonuses_in
from meleeround.imports.draft import AMOUNT, COUNT, POOLS, SIGNED, Draft, is_nothing
from meleeround.imports.labels import LABEL, NUMBERS, PARTS, SEPARATOR, WORDS, field_named
from meleeround.imports.lines import Line, clean_lines
from meleeround.imports.notes import Notes
from meleeround.imports.weapon_text import DAMAGE, WEAPON_WORD, Card
from meleeround.sheets.sheet import ATTRIBUTES, BONUSES

_RULED_OFF = re.compile(r"[-=_~*] ?(?:[-=_~*] ?){2,}")
_CARD = re.compile(
    rf"(?<![a-z0-9-])(?<![0-9] )(mega[- ]?damage|s\.?d\.?c\.? damage|damage|(?:maximum |effective )*range|rate of fire|r\.?o\.?f\.?|payload|ammo|blast radius"
    rf"|(?:primary |secondary )?purpose|weight|(?:black market )?cost|bonus(?:es)? to strike|special features?){SEPARATOR}",
    re.I,
)
_NUMBERED = re.compile(r"[0-9]{1,2}[.)] (?=[A-Za-z])")
_ADDED = re.compile(
    r"in addition to|(?:does|do) not include|not including|plus (?:any |possible )*attribute|add(?:ed)? to (?:any )?attribute",
    re.I,
)
_TOTALS = re.compile(r"\b(?:includ(?:es?|ing)|with) (?:all |the )?(?:attribute|bonuses)|\btotals?\b", re.I)
_OTHER_GAMES = re.compile(
    r"\b(?:AC|HD|THAC0|STR|DEX|CON|WIS|CHA|Armor Class|Hit Dice|Toughness|Pace|Agility|Smarts|Spirit|Vigor|Challenge)\b:? ?d?[0-9]"
)
_TITLE_END = re.compile(r"[ ,(–—-]*\b[ORP]\.?C\.?C\b\.?\)?$|:$")
_ONCE_A_BLOCK = {*ATTRIBUTES, "hp", "hp/sdc", "mdc", "level"} - {"Spd"}
_IN_ARMOR = ("mdc", "sdc", "ar", "armor mdc", "armor sdc", "other")


class _Block:
    """Takes a block's lines one at a time. `part` is the heading that they stand under."""

    def __init__(self, notes: Notes, line: int) -> None:
        self.notes, self.draft = notes, Draft(notes, line)
        self.part: str | None = None
        self.loose: Line | None = None  # a line with no label, which may be the name of what follows
        self.foreign = 0

    def flush(self) -> None:
        if self.loose:
            self.notes.add("skipped", self.loose.number, self.loose.text)
        self.loose = None

    def take(self, line: Line) -> None:
        text, draft = line.text, self.draft
        if not text:
            draft.locations.close_footnote()
            self.part = (
                self.part
                if self.part in ("weapons", "locations") and not self._part_is_begun()
                else None
                if self.part != "weapons"
                else "weapons"
            )
            return
        self.foreign += len(_OTHER_GAMES.findall(text[:2_000]))
        if _ADDED.search(text) and (draft.bonuses or "bonus" in text.lower() or PHRASE.search(text)):
            draft.bonuses_are = "extra"
        elif not draft.bonuses_are and "bonus" in text.lower() and _TOTALS.search(text):
            draft.bonuses_are = "bonuses"
        first = LABEL.match(text)
        field = field_named(first["marked"] or first["bare"]) if first else field_named(text)
        marked = bool(first and first["marked"]) or (field in PARTS and not first)
        if field and marked and field != "mdc":
            draft.locations.close_footnote()
        if (self.part == "locations" or text[0] == "*" or line.starred) and (
            not marked or field in ("mdc", "force_field")
        ):
            in_list = self.part == "locations" or draft.locations.points
            if (
                in_list
                and (field not in NUMBERS or field in ("mdc", "force_field"))
                and draft.locations.take(line.number, "*" * line.starred + text)
            ):
                return
        if (card := _CARD.match(text)) and self._card(line, card):
            return
        if (
            self.part == "armor"
            and (field in _IN_ARMOR or not field)
            and not PHRASE.match(text)
            and self._more_armor(line, field)
        ):
            return
        if field in PARTS and not first:
            self._open(field, text, "", line.number)
        elif first and (marked or self.part not in ("prose", "weapons") or field in _ONCE_A_BLOCK):
            if self.part == "requirements" and not marked:
                self.notes.add("skipped", line.number, f"{text}: requirements, not attributes")
                return
            self.flush()
            self.part = self.part if self.part == "bonuses" or (self.part == "locations" and field == "prose") else None
            self._scan(line)
        else:
            self._unlabelled(line)

    def _part_is_begun(self) -> bool:
        return self.part == "weapons" or bool(self.draft.locations.points)

    def _more_armor(self, line: Line, field: str | None) -> bool:
        """An armor's figures may follow on lines of their own."""
        draft = self.draft
        has_pool = draft.values.keys() & {"armor mdc", "armor sdc"}
        if (field in ("mdc", "sdc") and has_pool) or field == "other":
            return False
        if (
            field is None
            and has_pool
            and not re.match(r"(?:helmet|head|arms?|legs?|left|right|hands?|feet)\b", line.text, re.I)
        ):
            return False
        draft.wear(line.text, line.number)
        return True

    def _unlabelled(self, line: Line) -> None:
        text, draft = line.text, self.draft
        if self.part in ("spells", "psionic powers"):
            draft.add_powers(text, line.number)
        elif self.part in ("prose", "requirements"):
            self.notes.add("skipped", line.number, text)
        elif (
            PHRASE.match(text)
            and self.part == "weapons"
            and draft.cards
            and re.fullmatch(r"[-+] ?[0-9]+ to strike\.?", text)
        ):
            self._extend(text)
        elif PHRASE.match(text):
            self._scan(line)
        elif (
            (self.part == "weapons" or WEAPON_WORD.search(text[:60]))
            and (DAMAGE.search(text[:2_000]) or _CARD.search(text[:200]))
        ) or (self.part == "weapons" and _NUMBERED.match(text)):
            self.flush()
            self._weapons(text, line.number)
        elif self.part != "weapons" and (LABEL.search(text) or PHRASE.search(text)):
            self._scan(line)
        elif not (draft.values or draft.cards or draft.bonuses or self.part) and len(text) <= 100:
            draft.set("title", _TITLE_END.sub("", text), line.number)
        else:
            self.flush()
            self.loose = line

    def _extend(self, text: str) -> None:
        card, given = self.draft.cards[-1]
        self.draft.cards[-1] = card._replace(text=f"{card.text}; {text}"[:2_000]), given

    def _card(self, line: Line, first: re.Match[str]) -> bool:
        """A line such as `Payload: 20` belongs to the weapon above it."""
        draft, label = self.draft, first[1].lower()
        hurts = label.endswith("damage")
        if (
            hurts
            and re.fullmatch(
                r"[-+]? ?[0-9]{1,3}(?: s\.?d\.?c\.?)?\.?", re.split("[,;]", line.text[first.end() :])[0], re.I
            )
            and label == "damage"
        ):
            return False
        if (
            self.loose
            and (hurts or self.part == "weapons" or WEAPON_WORD.search(self.loose.text))
            and len(self.loose.text) <= 100
        ):
            draft.cards.append((Card(self.loose.number, _name(self.loose.text), ""), {}))
            self.loose = None
        elif (
            not draft.cards and draft.values.keys() == {"title"} and (hurts or WEAPON_WORD.search(draft.text("title")))
        ):
            draft.cards.append((Card(draft.line, _name(draft.text("title")), ""), {}))
        elif hurts and self.part != "weapons":
            self._weapons(line.text[first.end() :], line.number, "attack")
            return True
        elif self.part != "weapons" or not draft.cards:
            return False
        self.flush()
        self.part = "weapons"
        self._card_fields(line.text, line.number)
        return True

    def _card_fields(self, text: str, number: int) -> None:
        pieces = _CARD.split(text[:4_000])
        for label, value in zip(map(str.lower, pieces[1::2]), pieces[2::2], strict=True):
            card, given = self.draft.cards[-1]
            if label.endswith("damage"):
                card = card._replace(
                    text=f"{card.text}; {value}".lstrip("; ")[:2_000],
                    scale="MD" if "mega" in label else "SDC" if "d.c" in label or "dc" in label else card.scale,
                )
            elif label in ("payload", "ammo"):
                card = card._replace(payload=value.strip(" ,;"))
            elif label.startswith(("rate", "r.", "rof")):
                card = card._replace(rate=value)
            elif "radius" in label or "strike" in label:
                card = card._replace(
                    text=f"{card.text}; radius {value}"
                    if "radius" in label
                    else f"{card.text}; {value.strip(' .')} to strike"
                )
            else:
                self.notes.add("skipped", number, f"{label}: {value.strip(' ,;')}")
            self.draft.cards[-1] = card, given

    def _weapons(self, text: str, number: int, unnamed: str = "weapon") -> None:
        """One or several on a line."""
        if is_nothing(text):
            return
        entries: list[str] = []
        for part in re.split(r"(;|,(?![0-9]{3})(?![^(]{0,80}\))|(?<=[.)]) and )", text[:4_000]):
            head = re.split(r"[0-9]*[Dd][0-9]|\b[0-9]+ ?[MS]\.?D", part)[0]
            if not entries or (
                WEAPON_WORD.search(head)
                and not _CARD.search(head)
                and not re.search(r"\b(?:burst|round|per|with)\b", head, re.I)
            ):
                entries.append(part.strip())
            else:
                entries[-1] += part
        for entry in entries:
            entry = _NUMBERED.sub("", entry, count=1) if _NUMBERED.match(entry) else entry
            ends = [
                found.start()
                for found in (
                    DAMAGE.search(entry),
                    _CARD.search(entry),
                    re.search(r":| [-–—] |\(| varies", entry, re.I),
                )
                if found
            ]
            at, cards = min(ends, default=len(entry)), _CARD.search(entry)
            rest = entry[at : cards.start() if cards else None].strip(" :–—-,;")
            self.draft.cards.append((Card(number, _name(entry[:at]) or unnamed, rest), {}))
            if cards:
                self._card_fields(entry[cards.start() :], number)

    def _open(self, part: str, label: str, text: str, number: int) -> None:
        self.flush()
        self.part = part if part != "prose" or self.part != "locations" else self.part
        if part == "locations":
            self.draft.locations.mega = not label.lower().startswith("s")
            if text and not self.draft.locations.take(number, text):
                self.notes.add("skipped", number, text)
        elif part == "weapons" and text:
            self._weapons(text, number)
        elif part == "armor" and text:
            self.draft.wear(text, number)
        elif part in ("spells", "psionic powers") and text:
            self.draft.add_powers(text, number)
        elif part == "requirements":
            self.notes.add("skipped", number, f"{label}: {text}: requirements, not attributes")
        elif part == "prose":
            self.notes.add("skipped", number, f"{label}: {text}")
        if text and part in ("requirements", "spells", "psionic powers") and not text.endswith(","):
            self.part = None

    def _scan(self, line: Line) -> None:
        """Left to right, so that a number goes to the label or the phrase that reaches it first."""
        text, number, at = line.text, line.number, 0
        label, phrase = LABEL.search(text), PHRASE.search(text)
        while label or phrase:
            if phrase and (not label or phrase.start() < label.start()):
                self._leftover(text[at : phrase.start()], number)
                end = label.start() if label and label["marked"] and label.start() < phrase.end() else phrase.end()
                for name, words in bonuses_in(text[phrase.start(3) : end]):
                    if name:
                        self.draft.add_bonus(name, int(phrase[1] + phrase[2]), number)
                    else:
                        self.notes.add("skipped", number, f"{phrase[1]}{phrase[2]} {words}")
                at = end
            elif label:
                self._leftover(text[at : label.start()], number, first=not at)
                at = self._field(label, text, number)
            label = LABEL.search(text, at) if label and label.start() < at else label
            phrase = PHRASE.search(text, at) if phrase and phrase.start() < at else phrase
        self._leftover(text[at:], number)

    def _leftover(self, text: str, number: int, first: bool = False) -> None:
        words = re.sub(r"^(?:[ ,;.:]|and\b)+|[ ,;.:(–—-]+$", "", text[:300])
        if first and words and not self.draft.values and len(words.split()) <= 4 and re.search(r"[,;:(–—-] ?$", text):
            self.draft.set("title", words, number)
        elif re.search(r"\w", words) and not _ADDED.search(words):
            self.notes.add("skipped", number, words)

    def _field(self, label: re.Match[str], text: str, number: int) -> int:
        """Reads one label's value, and gives where it ends."""
        written, at = label["marked"] or label["bare"], label.end()
        field = field_named(written) or "other"
        if field in NUMBERS:
            pattern = (
                SIGNED
                if field in (*BONUSES, "parry/dodge")
                else COUNT
                if field in ("level", "attacks", "count", "critical")
                else AMOUNT
            )
            value = pattern.match(text, at)
            if not value or (text[at].isalpha() and (inner := LABEL.match(text, at)) and inner["marked"]):
                return at
            end, words = value.end(), value[0]
            if more := re.compile(
                r" ?(?:mph|kph|km/h)|\.[0-9]+| ?\(?(?:supernatural|robot\w*|bionic|augmented)\)?", re.I
            ).match(text, end):
                end, words = more.end(), words + more[0]
            elif (
                field in POOLS
                and (more := re.compile(r" ([0-9]{1,3})(?=$|[,;.] )").match(text, end))
                and words.isdigit()
            ):
                self.notes.add("assumed", number, f"'{words}{more[0]}' is a misprint of {words}{more[1]}")
                end, words = more.end(), words + more[1]
            self.draft.set(field, words, number)
            return end
        if field in ("attributes", "bonuses"):
            self.part = field
            return at
        end = _next_label(text, at, field)
        value_text = text[at:end].strip(" ,;")
        if field in WORDS and field != "other":
            self.draft.set(field, value_text, number)
        elif field == "other":
            self.notes.add("skipped", number, f"{written}: {value_text}")
        else:
            self._open(field, written, value_text, number)
        return end


def _next_label(text: str, at: int, field: str) -> int:
    """Where a value in words ends. In gear and prose, a figure with no colon is part of the value."""
    for label in LABEL.finditer(text, at):
        inner = field_named(label["marked"] or label["bare"])
        if field in WORDS and field not in ("style", "punch"):
            if (
                label["marked"]
                or (label.start() > at and text[label.start() - 2] in ",;")
                or inner in _ONCE_A_BLOCK - {"level"}
            ):
                return label.start()
        elif (field in ("style", "punch") and (label["marked"] or text[label.start() - 2] in ",;")) or (
            label["marked"]
            and ":" in label[0]
            and field != "requirements"
            and inner not in (*_IN_ARMOR, "damage", "burst")
        ):
            return label.start()
    phrase = PHRASE.search(text, at) if field == "style" else None
    return phrase.start() if phrase else len(text)


def _name(text: str) -> str:
    return re.sub(
        r"^[0-9]{1,2}[.)] |^(?:an?|the) |\([0-9]+\)| (?:does|doing|inflicts|for|at)$", "", text.strip(" :;,.–—-(")
    ).strip(" :;,.")[:100]


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
    """A new block begins at a rule, at a second name, or at the title above a figure that is given a second time."""
    start, title, seen = 0, None, set[str]()
    for at, line in enumerate(lines):
        first = LABEL.match(line.text)
        field = field_named(first["marked"] or first["bare"]) if first else field_named(line.text)
        inner = (
            {field_named(each["marked"] or each["bare"]) for each in LABEL.finditer(line.text[:300])}
            if field not in ("requirements", "armor", "weapons", "prose")
            else set()
        )
        after_gap = at > start and not lines[at - 1].text
        figures = ({field} if field in ("name", "model", "locations", "mdc") else set()) | (
            inner & (_ONCE_A_BLOCK - {"mdc"})
        )
        again = {each for each in figures if each in seen}
        cut = None
        if _RULED_OFF.fullmatch(line.text):
            lines[at] = line._replace(text="")
            cut = (
                at
                if seen & _ONCE_A_BLOCK
                and any(
                    field_named(each["marked"] or each["bare"]) in seen
                    for later in lines[at + 1 : at + 4]
                    if (each := LABEL.match(later.text))
                )
                else None
            )
        elif again & {"name", "model"} or (field == "name" and after_gap and seen & _ONCE_A_BLOCK and "titled" in seen):
            cut = title if title is not None and title >= at - 2 else at
        elif again - {"mdc"} and (title is not None or after_gap or len(again) > 1):
            cut = at if title is None else title
        elif again and title is not None and title >= at - 2 and "armor" not in seen:
            cut = title
        if cut is not None and cut > start:
            yield lines[start:cut]
            start, title, seen = cut, None, set()
        elif (
            line.text
            and field is None
            and after_gap
            and len(line.text) <= 100
            and not figures
            and not PHRASE.match(line.text)
        ):
            title = at
        elif figures - again:
            title = None
        seen |= (
            {each for each in figures if each}
            | ({"titled"} if at == start and field is None else set())
            | ({"armor"} if field == "armor" else set())
        )
    yield lines[start:]


def _is_ours(block: _Block) -> bool:
    draft = block.draft
    attributes = draft.values.keys() & set(ATTRIBUTES[:-1])
    if block.foreign > 1 and len(attributes) < 3:
        return False
    marks = draft.values.keys() & {"sdc", "mdc", "ppe", "isp", "horror_factor", "armor mdc"} or draft.locations.points
    scaled = any(card.scale or re.search(r"m\.?d\b|s\.?d\.?c|mega", card.text, re.I) for card, _ in draft.cards)
    return bool(marks or scaled or len(attributes) > 1 or ("hp" in draft.values and "attacks" in draft.values))


def read_stat_blocks(text: str, notes: Notes) -> Iterator[Draft]:
    count = 0
    for lines in _blocks(clean_lines(text, notes)):
        written = [line for line in lines if line.text]
        if not written:
            continue
        notes.sheet = count
        block, read_before = _Block(notes, written[0].number), len(notes.read)
        for line in lines:
            block.take(line)
        block.flush()
        if _is_ours(block):
            count += 1
            yield block.draft
        else:
            del notes.read[read_before:]
            notes.sheet = None
            why = "it has another game's figures" if block.foreign > 1 else "it has no figures of this game"
            notes.add("skipped", written[0].number, f"Lines {written[0].number} to {written[-1].number}: {why}")
