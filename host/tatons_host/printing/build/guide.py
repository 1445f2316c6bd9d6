"""Loads the build guide in one language from build.toml, and fills in its numbers and tables.

The result is chapters of blocks, which booklet.py prints and hardware/ writes as Markdown. The only markup in
their text is **bold**, `code` and [links](page.md#heading).
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from tatons.rules import TERRAINS
from tatons_host import words
from tatons_host.device import circuit
from tatons_host.printing.build import breadboard, model, parts, patterns
from tatons_host.words import Words

LINK = re.compile(r"\[([^]]+)\]\(([^)]+)\)")
POD_PIECES = ("pod-body", "pod-cover", "pod-tap-rim")


class Block(NamedTuple):
    """One unit of a chapter. Its fields are shown in this order, and any of them may be empty."""

    heading: str = ""
    beside: bool = False  # If this is set, the picture is small and stands beside the text.
    text: Sequence[str] = ()
    unprinted: Sequence[str] = ()  # The booklet leaves this out, since it leads into the repository.
    bullets: Sequence[str] = ()
    picture: str = ""
    table: Sequence[Sequence[str]] = ()  # The first row is the header.
    icons: Sequence[str] = ()  # These name a picture for each row below the header.
    check: str = ""  # This tells the builder how to check the step.


class Chapter(NamedTuple):
    name: str
    title: str
    blocks: list[Block]
    printed: bool  # A chapter that is not printed appears only in the Markdown.


class Guide:
    def __init__(self, language: str) -> None:
        catalogue = words.load(language)
        self.words, self._names = catalogue["build"], catalogue["common"]
        self.labels: Words = self.words["labels"] | {"ruler": catalogue["print"]["ruler"]}
        ways = catalogue["page"]["ways"]
        self._placeholders = (
            _numbers()
            | _flicker_remedy_holes()
            | {
                "grown_ups": catalogue["page"]["menu"],
                "phone_way": ways["phone"]["name"],
                "table_way": ways["table"]["name"],
            }
        )
        self.chapters = [self._chapter(name, entry) for name, entry in self.words["chapters"].items()]

    def _chapter(self, name: str, entry: Words) -> Chapter:
        """Build a chapter from its TOML, numbering the steps and replacing each table's name by its rows."""
        blocks, steps = [], 0
        for fields in self._fill_placeholders(entry["blocks"]):
            if "step" in fields:
                steps += 1
                fields["heading"] = f"{steps}. {fields.pop('step')}"
                fields.setdefault("beside", "table" not in fields)
            if "parts" in fields:
                fields["table"] = self.parts_table(*fields.pop("parts").split())
            elif fields.get("table") == "textures":
                fields["icons"] = TERRAINS
            if isinstance(fields.get("table"), str):
                fields["table"] = self._table(fields["table"])
            blocks.append(Block(**fields))
        return Chapter(name, entry["title"], blocks, name != "board")

    def _fill_placeholders(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._fill_placeholders(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self._fill_placeholders(item) for item in value]
        return value.format(**self._placeholders) if isinstance(value, str) else value

    def shopping_list(self, way: str) -> list[list[str]]:
        """Return what to buy for one of parts.WAYS: a header, a row for each part, and the total."""
        return self.parts_table(parts.WAYS[way])

    def parts_table(self, *names: str) -> list[list[str]]:
        """Return a table of the named parts lists. Each has a price column, blank for parts that it lacks."""
        *headers, euros = self.words["heads"]["parts"]
        headers += [self.words["lists"][name] for name in names] if len(names) > 1 else [euros]
        prices: dict[tuple[str, str], list[str]] = {}
        for column, name in enumerate(names):
            for key, quantity, cents in parts.LISTS[name]:
                prices.setdefault((key, quantity), [""] * len(names))[column] = self._format_price(
                    cents / 100
                )
        rows = [[quantity, *self.words["parts"][key], *cells] for (key, quantity), cells in prices.items()]
        totals = [f"**{self._format_price(parts.euros(name))}**" for name in names]
        return [headers, *rows, ["", f"**{self.labels['total']}**", "", *totals]]

    def _table(self, name: str) -> list[list[str]]:
        if name == "voice_holes":
            return [self.words["heads"]["holes"], *self._placement_rows(*breadboard.voice())]
        row_builders = {
            "first_wires": self._first_wire_rows,
            "pins": self._pin_rows,
            "holes": self._hole_rows,
            "textures": self._texture_rows,
        }
        return [self.words["heads"][name], *row_builders[name]()]

    def _first_wire_rows(self) -> list[list[str]]:
        return [
            [self.labels["marked"][wire.terminal], f"**{circuit.HEADER[wire.pin]}**", str(wire.pin)]
            for wire in circuit.essential_reader_wires()
        ]

    def _pin_rows(self) -> list[list[str]]:
        """Return a row for each connection: its part, terminal, components in series and far end."""
        rows = []
        for part, wires in circuit.by_part().items():
            ends = [(wire.terminal, wire.through, circuit.pin_name(wire.pin)) for wire in wires]
            ends += [
                (shunt.terminal, (shunt.component,), self.labels["own_ground"])
                for shunt in circuit.shunts(part)
            ]
            ends += [
                (join.start[1], (join.component,), f"{self.labels[join.end[0]]}, {join.end[1]}")
                for join in circuit.JOINS
                if join.start[0] == part and join.component != circuit.LINK
            ]
            for index, (terminal, through, end) in enumerate(ends):
                name = "" if index else f"**{self.labels[part]}**"
                rows.append([name, terminal, ", ".join(map(self._component_name, through)), end])
        return rows

    def _hole_rows(self) -> list[list[str]]:
        leads, components = breadboard.layout()
        corners = breadboard.pin_hole(1), breadboard.pin_hole(circuit.ROWS + 1)
        rows = [["Pico", self.labels["pico_holes"].format(first=corners[0], last=corners[1])]]
        return rows + self._placement_rows(leads, components)

    def _placement_rows(
        self, leads: list[breadboard.Lead], components: list[breadboard.Component]
    ) -> list[list[str]]:
        """Return rows that say which breadboard holes each component and each part's leads go in."""
        rows = []
        for name, (one, other) in components:
            template = self.labels["capacitor_holes" if name.endswith("µF") else "two_holes"]
            shown = self._component_name(name)
            rows.append([shown[0].upper() + shown[1:], template.format(one=one.label, other=other.label)])
        for part in (*breadboard.PARTS, "amplifier"):
            marked = self.labels["marked"]
            ends = [
                self.labels["lead_hole"].format(
                    terminal=marked.get(wire.terminal, wire.terminal), hole=f"**{hole.label}**"
                )
                for wire, hole in leads
                if wire.part == part
            ]
            if ends:
                rows.append([self.labels[part], " · ".join(ends)])
        return rows

    def _texture_rows(self) -> list[list[str]]:
        names = self._names["terrains"]
        return [[f"**{names[name].capitalize()}**", *self.words["textures"][name]] for name in TERRAINS]

    def _component_name(self, name: str) -> str:
        return circuit.component_name(name, self.labels)

    def _format_price(self, euros: float) -> str:
        return f"{euros:.2f}".replace(".", self.labels["decimal_mark"])


def anchor(heading: str) -> str:
    """Return what follows the # in a link to this heading, as GitHub computes it."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _flicker_remedy_holes() -> dict[str, object]:
    (link, diode), ring = breadboard.flicker_remedy()
    (reader_supply,) = [lead.hole for lead in breadboard.layout()[0] if lead.hole.pin_name == "3V3"]
    return {
        "link": [hole.label for hole in link.ends],
        "diode": diode.ends,
        "ring_hole": ring,
        "usb_hole": link.ends[0]._replace(row=1).label,
        "low_hole": reader_supply._replace(column=diode.ends[0].column).label,
    }


def _numbers() -> dict[str, int]:
    """Return the prices, sizes and printing times that the text quotes, rounded to whole numbers."""
    pod, sliced = model.pod(), model.sliced()

    def total(figure: str, pieces: Sequence[str]) -> float:
        return float(sum(sliced[piece][figure] for piece in pieces))

    figures = {f"{name}_euros": parts.euros(name) for name in parts.LISTS}
    figures |= {name: pod[name] for name in ("width", "height", "depth", "token_distance", "metal_distance")}
    figures |= {
        "pod_hours": total("minutes", POD_PIECES) / 60,
        "pod_grams": 5 * round((total("grams", POD_PIECES) + pod["parts_grams"]) / 5),
        "shell_hours": 12 * total("minutes", ("token-shell", "token-lid")) / 60,
        "plug_in_euros": parts.price_of("reader_with_socket", "ring_with_socket", "amplifier_with_socket"),
        "upgrade_euros": parts.pod_upgrade_euros(),
        "ten_boards_euros": parts.ten_carrier_builds_euros(),
        "stickers": parts.STICKERS,
        "side_cm": patterns.SIDE / 10,
        "opening_cm": patterns.OPENING / 10,
    }
    return {name: round(value) for name, value in figures.items()}
