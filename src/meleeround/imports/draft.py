"""One sheet as it is being read: labelled values go in, whatever their source, and a fight file's sheet comes out."""

import re
from typing import Any

from meleeround.dice.notation import parse_dice
from meleeround.errors import Invalid
from meleeround.files.powers import shipped_powers
from meleeround.imports.labels import MDC, NUMBER_WORD, SDC, dotted, number_in
from meleeround.imports.location_text import Locations
from meleeround.imports.notes import Notes
from meleeround.imports.weapon_text import Card, read_weapon
from meleeround.sheets.places import MAIN_BODY
from meleeround.sheets.sheet import ATTRIBUTES, BONUSES
from meleeround.words import fold

POOLS = ("hp", "sdc", "mdc", "ppe", "isp", "force_field")
_WHOLE = ("level", "attacks", "count", "ar", "horror_factor", "spell_strength", "critical")
_NOTHING = re.compile(r"(?:n/?a|none|nil|no|not applicable|[-–—?]*)\.?", re.I)
_ATTRIBUTE = "|".join(dotted(name.lower()) for name in ("PE", "ME", "PS", "IQ"))
_OPERAND = rf"(?:[0-9]{{0,4}}d[0-9]{{1,4}}|[1-9][0-9]{{0,2}}(?:,[0-9]{{3}})+(?![0-9])|[0-9]{{1,9}}|(?:{_ATTRIBUTE})(?: attribute)?(?: number)?)"
#: A number, current/maximum, or dice in which an attribute may stand.
AMOUNT = re.compile(
    rf"(?:(?:current )?-?[0-9][0-9,]{{0,8}} ?(?:/|of|out of) ?[0-9](?:[0-9]|,[0-9]{{3}}){{0,8}}"
    rf"|{_OPERAND}(?:(?: ?[-+x*] ?|,? plus ){_OPERAND}(?! (?:to|on) )){{0,8}}(?: per level(?: of experience)?)?)(?![0-9])",
    re.I,
)
SIGNED = re.compile(r"[-+–]? ?[0-9]{1,4}(?![0-9]|d[0-9])%?", re.I)
COUNT = re.compile(rf"[0-9]{{1,9}}(?![0-9]|d[0-9])|(?:{NUMBER_WORD})\b", re.I)
_SPEED = re.compile(r"([0-9][0-9,]{0,5}(?:\.[0-9]{1,3})?) ?(mph|kph|km/h)", re.I)
_STRENGTHS = {"supernatural": "supernatural", "robot": "robotic", "bionic": "bionic", "augment": "augmented"}
_VEHICLE = re.compile(
    r"\b(?:vehicle|tank|truck|car|jeep|apc|hover\w*|\w*cycle|bike|jet|helicopter|aircraft|boat|ship|transport)\b", re.I
)


def is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text.strip(" ,;")))


class Draft:
    def __init__(self, notes: Notes, line: int | None) -> None:
        self.notes, self.line = notes, line
        self.values: dict[str, tuple[int | None, str]] = {}  # by field: the line, and the text
        self.bonuses: dict[str, int] = {}
        self.bonuses_are: str | None = None  # `bonuses` or `extra`, if the source says
        self.locations, self.pieces = Locations(notes), Locations(notes)
        self.armor: dict[str, Any] = {}
        self.cards: list[tuple[Card, dict[str, Any]]] = []
        self.powers: list[str] = []
        self.given: dict[str, Any] = {}  # keys that need no reading

    def set(self, field: str, text: str, line: int | None) -> None:
        text = text.strip(" ,;")
        if field in ("hp/sdc", "sdc/hp"):
            both = text.split("/")
            if len(both) != 2:
                self.notes.add("skipped", line, f"{field.upper()} '{text}' is not two numbers")
            for pool, part in zip(field.split("/"), both, strict=False) if len(both) == 2 else ():
                self.set(pool, part, line)
        elif is_nothing(text) or not text:
            return
        elif field in BONUSES or field == "parry/dodge":
            if SIGNED.fullmatch(text):
                for name in field.split("/"):
                    self.add_bonus(name, int(re.sub(r"[ %]", "", text).replace("–", "-")), line)
            else:
                self.notes.add("skipped", line, f"{field} '{text}' is not a number")
        elif field not in self.values:
            self.values[field] = line, text
        elif self.values[field][1] != text:
            self.notes.add("skipped", line, f"{field} '{text}': it was given already, as {self.values[field][1]}")

    def add_bonus(self, name: str, value: int, line: int | None) -> None:
        if name in self.bonuses:
            self.notes.add(
                "skipped",
                line,
                f"{value:+} {name}: it was given already, as {self.bonuses[name]:+}, and is not counted twice",
            )
        else:
            self.bonuses[name] = value
            self.notes.add("read", line, f"{name} {value:+}")

    def add_powers(self, text: str, line: int | None) -> None:
        known = {fold(name).replace(" ", ""): name for name in shipped_powers()}
        for part in re.split(r"[,;]|\band\b", re.sub(r"\([^)]*\)", "", text)):
            name = known.get(fold(part).replace(" ", ""))
            if name and name not in self.powers:
                self.powers.append(name)
                self.notes.add("read", line, f"power: {name}")
            elif level := re.search(r"\b(minor|major|master)\b", part, re.I):
                self.given.setdefault("psychic", level[1].lower())
            elif not is_nothing(part):
                self.notes.add("skipped", line, f"{part.strip(' .')}: write this power's figures in yourself")

    def text(self, field: str) -> str:
        return self.values.get(field, (None, ""))[1]

    def _amount(self, field: str, attributes: dict[str, Any], level: int) -> int | str | None:
        line, text = self.values[field]
        match = AMOUNT.match(re.sub(r"^([0-9]+)[.,]00?$", r"\1", text))
        if not match or (
            re.match(r"[.,][0-9]|d\b", text[match.end() :], re.I) and not re.fullmatch(r"[0-9]+[.,]00?", text)
        ):
            self.notes.add("skipped", line, f"{field} '{text}' is not a whole number or dice")
            return None
        written = match[0].lower().replace("out of", "/").replace(" of experience", "").replace("current ", "")
        if part := re.fullmatch(r"(-?[0-9,]+) ?(?:/|of) ?([0-9,]+)", written):
            now, most = (int(each.replace(",", "")) for each in part.groups())
            return most if now == most else now if field in ATTRIBUTES else f"{now}/{most}"

        def score(name: re.Match[str]) -> str:
            value = attributes.get(re.sub("[^a-z]", "", name[1])[:2].upper())
            if value is None:
                raise Invalid(f"It needs {name[1].upper()}, which is not given.")
            return f"({value})" if isinstance(value, str) else f"({value}d1)"

        try:
            worked = re.sub(rf"({_ATTRIBUTE})(?: attribute)?(?: number)?", score, re.sub(r",? plus ", "+", written))
            dice = parse_dice(worked.removesuffix(" per level"))
            terms = [term if not (worked.endswith("level") and term is dice.terms[-1]) else None for term in dice.terms]
            parts = [type(dice)((term,)) if term else type(dice)(dice.terms[-1:]).repeated(level) for term in terms]
            flat = sum(each.min for each in parts if each.is_flat)
            rolled = "".join(str(term) for each in parts if not each.is_flat for term in each.terms).removeprefix("+")
        except Invalid as error:
            self.notes.add("skipped", line, f"{field} '{text}': {error.message}")
            return None
        value = f"{rolled}{flat:+}" if rolled and flat else rolled or flat
        if worked != written or worked.endswith("level"):
            self.notes.add("assumed", line, f"{field} '{match[0]}' comes to {value}")
        if (
            field in ATTRIBUTES
            and isinstance(value, int)
            and re.fullmatch(r"[1-9]0[468]", str(value))
            and field != "Spd"
        ):
            self.notes.add(
                "skipped", line, f"{field} {value} may be a misprint. Did you mean {str(value).replace('0', 'D')}?"
            )
            return None
        return value

    def _numbers(self) -> dict[str, Any]:
        sheet: dict[str, Any] = {}
        for field in (each for each in _WHOLE if each in self.values):
            line, text = self.values[field]
            if (match := COUNT.match(text)) and not re.match(r"[.,][0-9]*[1-9]", text[match.end() :]):
                sheet[field] = number_in(match[0])
            else:
                self.notes.add("skipped", line, f"{field} '{text}' is not a whole number")
        if speed := _SPEED.match(self.text("Spd")):
            sheet["top_speed"] = f"{speed[1]} {speed[2].lower()}"
            self.values["top_speed"] = self.values.pop("Spd")
        attributes: dict[str, Any] = {}
        for field in (each for each in (*ATTRIBUTES, *POOLS, "armor mdc", "armor sdc") if each in self.values):
            if (value := self._amount(field, attributes, sheet.get("level") or 1)) is None:
                continue
            if field in ATTRIBUTES:
                attributes[field] = value
            elif field.startswith("armor"):
                self.armor.setdefault(field[-3:], value) if value else None
            elif value or field == "sdc":
                sheet[field] = value
        for field, value in (sheet | attributes).items():
            self.notes.add("read", self.values[field][0], f"{field.replace('_', ' ')}: {value}")
        return sheet | ({"attributes": attributes} if attributes else {})

    def _kind(self, name: str, sheet: dict[str, Any], located: bool) -> str:
        """One of a sheet's kinds, or `power` or `body` for a suit with nobody in it."""
        about = " ".join([name, *map(self.text, ("model", "class", "race"))])
        alive = "hp" in sheet or len(sheet.get("attributes", ())) > 3
        if not alive and re.search(r"power(?:ed)? armou?r", about, re.I):
            return "power"
        if not alive and re.search(r"armou?r\b|\bsuit\b|\bplate\b", about, re.I) and "crew" not in self.values:
            return "body"
        if re.search(r"\b(?:cy)?borg\b", about, re.I) and "mdc" in sheet:
            return "borg"
        if not alive and ("mdc" in sheet or "sdc" in sheet):
            if _VEHICLE.search(about) and not re.search(r"robot", about, re.I):
                return "vehicle"
            if self.values.keys() & {"crew", "model"} or re.search(r"\b(?:robot|walker|mech|drone|bot)\b", about, re.I):
                return "robot"
        mighty = sheet.get("strength") == "supernatural" or re.search(r"demon|dragon|supernatural", about, re.I)
        return "supernatural" if mighty and "mdc" in sheet else "robot" if located and not alive else "person"

    def _weapons(self, level: int, mounted: bool, places: dict[str, Any]) -> list[dict[str, Any]]:
        weapons: dict[str, dict[str, Any]] = {}
        for card, given in self.cards:
            weapon = read_weapon(card, self.notes, given)
            if weapon.pop("per level", False) and "damage" in weapon:
                weapon["damage"] = str(parse_dice(weapon["damage"]).repeated(level))
                self.notes.add(
                    "assumed",
                    card.line,
                    f"{card.name}: its damage is per level, so {weapon['damage']} at level {level}",
                )
            if mounted and "mount" not in given:
                weapon["mount"] = "vehicle"
            if card.name.lower() in places:
                weapon["mounted_on"] = card.name.lower()
            if fold(card.name) in weapons:
                self.notes.add("skipped", card.line, f"{card.name} is listed twice, and the first is kept")
            else:
                weapons[fold(card.name)] = weapon
                self.notes.add("read", card.line, f"{card.name}: {weapon['kind']}, {weapon.get('damage', 'no damage')}")
        return list(weapons.values())

    def finish(self) -> dict[str, Any]:
        notes, sheet = self.notes, self._numbers()
        name = next(filter(None, map(self.text, ("name", "title", "model", "race", "class"))), "") or (
            self.cards[0][0].name if self.cards and not sheet else ""
        )
        if not name:
            name = "Unnamed"
            notes.add("assumed", self.line, "It has no name, so it is called Unnamed")
        strong = " ".join(map(self.text, ("PS", "strength"))).lower()
        if strength := next((kind for word, kind in _STRENGTHS.items() if word in strong), None):
            sheet["strength"] = strength
        sheet |= {"ley_line_walker": True} if re.search(r"ley line walker", self.text("class"), re.I) else {}
        pool = "mdc" if self.locations.mega else "sdc"
        for key, place in ((pool, MAIN_BODY), ("force_field", "force field")):
            if (points := self.locations.pop(place)) is not None and sheet.setdefault(key, points) != points:
                notes.add("skipped", self.line, f"{place} {points}: it was given already, as {sheet[key]}")
        places = self.locations.data()
        kind = self.text("kind").lower() or self._kind(name, sheet, bool(places))
        if kind != "person" and not self.text("kind"):
            notes.add(
                "assumed",
                self.line,
                f"{name} is {kind + ' armor' if kind in ('power', 'body') else 'of the kind ' + kind}",
            )
        weapons = self._weapons(sheet.get("level") or 1, kind in ("robot", "vehicle", "power"), places)
        if kind in ("power", "body"):
            self.armor = {"name": name, "type": kind} | {
                key: sheet.pop(key) for key in ("mdc", "sdc", "ar") if key in sheet
            }
            self.armor |= {"locations": places} if places else {}
            if kind == "power":
                self.armor |= {key: sheet.pop(key) for key in ("attributes", "top_speed", "strength") if key in sheet}
                self.armor |= {"weapons": weapons} if weapons else {}
                weapons = []
        else:
            sheet |= ({"kind": kind} if kind != "person" else {}) | ({"locations": places} if places else {})
        sheet |= self._armor(sheet) | ({"weapons": weapons} if weapons else {}) | self._bonuses(sheet)
        for power in self.powers:
            sheet.setdefault("spells" if shipped_powers()[power].is_spell else "psionics", []).append(power)
        if self.text("punch"):
            punch = read_weapon(Card(self.values["punch"][0], "punch", self.text("punch")), notes)
            sheet |= {"punch": punch["damage"]} if "damage" in punch else {}
        if "style" in self.values:
            notes.add(
                "skipped",
                self.values["style"][0],
                f"The style '{self.text('style')}' gives no bonuses by its name alone",
            )
        return {"name": name[:100]} | sheet | self.given

    def wear(self, text: str, line: int | None) -> None:
        """Reads the likes of `Road plate, M.D.C. 42/60` or `vest (A.R. 10, 50 S.D.C.)`."""
        if is_nothing(text):
            return
        number = r"([0-9][0-9,]{0,8}(?: ?/ ?[0-9]{1,7})?)"
        starts = [len(text)]
        for key, label in (("ar", dotted("ar")), ("mdc", MDC), ("sdc", SDC)):
            before, after = (
                rf"(?<![a-z]){label}:? ?[-–]? ?{number}(?![0-9]| ?(?:{MDC}|{SDC}))",
                rf"(?<![0-9/]){number} ?{label}(?![a-z])",
            )
            if found := re.search(before, text, re.I) or re.search(after, text, re.I):
                self.set("armor ar" if key == "ar" else f"armor {key}", found[1].strip(","), line)
                starts.append(found.start())
        for part in re.finditer(
            r"(?:main body|helmet|head|(?:left |right )?(?:arms?|legs?|hands?|feet|foot))(?: \(2\))?[ :–—-]{1,3}[0-9]{1,7}(?:/[0-9]{1,7})?",
            text,
            re.I,
        ):
            self.pieces.take(line, part[0])
            starts.append(part.start())
        if len(starts) == 1 and (bare := re.search(rf"(?:^|[(,:–-] ?){number}\)?\.?$", text)):
            self.set("armor mdc", bare[1], line)
            self.notes.add("assumed", line, f"The armor's {bare[1]} is M.D.C.")
            starts.append(bare.start())
        name = re.sub(r"[ ,;:(–—-]*(?:with|has)?[ ,;:(–—.-]*$", "", text[: min(starts)][:100])
        self.set("armor name", name, line)

    def _armor(self, sheet: dict[str, Any]) -> dict[str, Any]:
        armor, (line, name) = self.armor, self.values.get("armor name", (self.line, ""))
        if (main := self.pieces.pop(MAIN_BODY)) is not None:
            armor["mdc"] = main
        if not (armor.keys() & {"mdc", "sdc"}):
            if name:
                self.notes.add("skipped", line, f"The armor '{name}' has no M.D.C. or S.D.C. given")
            return {}
        if rating := number_in(self.text("armor ar")) or (
            "sdc" in armor and "ar" not in armor and sheet.pop("ar", None)
        ):
            armor["ar"] = rating
        armor |= {"locations": pieces} if (pieces := self.pieces.data()) else {}
        armor |= {"type": "power"} if re.search(r"power armou?r", name, re.I) else {}
        self.notes.add(
            "read", self.values.get("armor mdc", (line,))[0], f"armor: {armor.get('mdc') or armor.get('sdc')}"
        )
        return {"armor": ({"name": name} if name else {}) | armor}

    def _bonuses(self, sheet: dict[str, Any]) -> dict[str, Any]:
        if not self.bonuses:
            return {}
        rolled = any(isinstance(score, str) for score in sheet.get("attributes", {}).values())
        key = self.bonuses_are or ("extra" if rolled else "bonuses")
        if not self.bonuses_are:
            what = (
                "add to those from its attributes, which are rolled"
                if rolled
                else "are totals, with attributes counted in"
            )
            self.notes.add("assumed", self.line, f"Its bonuses {what}")
        return {key: self.bonuses}
