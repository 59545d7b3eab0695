"""Events and combatants, as a GM reads them."""

from collections.abc import Iterable, Mapping

from meleeround.cli.terminal import plain, say
from meleeround.fight.reports import CombatantReport, Event
from meleeround.rules.steps import Step
from meleeround.sheets.places import MAIN_BODY

_RULE_COLUMN = 12


def show_steps(steps: Iterable[Step]) -> None:
    for step in steps:
        say(step.text, label=f"  {step.rule or 'base':<{_RULE_COLUMN}}")


def show_event(event: Event, brief: bool = False) -> None:
    say(event.text, bold=True)
    if brief:
        return
    if event.kind == "initiative":
        say("; ".join(step.text for step in event.steps), label=f"  {'base':<{_RULE_COLUMN}}")
    else:
        show_steps(event.steps)


def show_unused(rolls: list[str]) -> None:
    if rolls:
        say(f"Not needed: {', '.join(rolls)}.", fg="yellow")


def _of(now: int | None, full: int | None) -> str:
    return f"{now:,}" if now == full or full is None else f"{now:,}/{full:,}"


def protection(state: CombatantReport) -> str:
    """The force field, the main body of the armor, and whichever other pieces are damaged."""
    full = state.full
    parts = [f"field {_of(state.force_field, full.force_field)}"] if state.force_field is not None else []
    parts += [_of(state.armor[MAIN_BODY], full.armor[MAIN_BODY])] if state.armor else []
    pieces = (piece for piece in state.armor if piece != MAIN_BODY and state.armor[piece] < full.armor[piece])
    return ", ".join([*parts, *(f"{piece} {_of(state.armor[piece], full.armor[piece])}" for piece in pieces)])


def body(state: CombatantReport) -> str:
    full = state.full
    pools = (("MDC", state.mdc, full.mdc), ("SDC", state.sdc, full.sdc), ("HP", state.hp, full.hp))
    parts = [f"{name} {_of(now, most)}" for name, now, most in pools if now is not None]
    parts += [f"{part} {_of(now, full.parts[part])}" for part, now in state.parts.items() if now < full.parts[part]]
    return ", ".join(parts)


def pips(state: CombatantReport) -> str:
    """One mark an attack: `*` left, `.` spent, `!` borrowed from the next melee."""
    if state.status != "up" or state.left:
        return ""
    if state.attacks > 10:
        return f"{state.attacks_left}/{state.attacks}" + (f" !{state.borrowed}" if state.borrowed else "")
    return "*" * state.attacks_left + "." * (state.attacks - state.attacks_left) + "!" * state.borrowed


def remarks(state: CombatantReport) -> str:
    found = [state.status.upper()] if state.status != "up" else []
    found += [state.left.upper()] if state.left else []
    found += ["hidden"] if state.hidden else []
    found += state.conditions
    found += [f"moving {state.speed}"] if state.speed else []
    found += [f"cover -{state.cover}"] if state.cover else []
    found += [f"PPE {_of(state.ppe, state.full.ppe)}"] if state.ppe is not None else []
    found += [f"ISP {_of(state.isp, state.full.isp)}"] if state.isp is not None else []
    for name, load in state.ammunition.items():
        if load.lost:
            found.append(f"{name} lost")
        elif load.loaded != load.payload:
            found.append(f"{name} {load.loaded}/{load.payload}")
    return ", ".join(found)


def show_table(headers: Iterable[str], rows: Iterable[tuple[Iterable[str], str]]) -> None:
    """Each row is its cells and its style."""
    # Importing rich takes as long as a whole attack, so only tables pay for it.
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header in headers:
        table.add_column(Text(plain(header)), overflow="fold")
    for cells, style in rows:
        table.add_row(*(Text(plain(cell)) for cell in cells), style=style)
    console = Console()
    if not console.is_terminal:
        console.width = 200
    with console.capture() as captured:
        console.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def show_combatants(combatants: Mapping[str, CombatantReport], turn: str | None = None) -> None:
    rows = []
    for name, state in combatants.items():
        style = "bold" if name == turn else "" if pips(state) else "dim"
        label = f"{'> ' if name == turn else '  ' if turn else ''}{name}"
        rows.append(((label, state.side, pips(state), protection(state), body(state), remarks(state)), style))
    show_table(("Name", "Side", "Attacks", "Armor", "Body", "Notes"), rows)
