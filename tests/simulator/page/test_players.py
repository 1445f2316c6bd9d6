"""The players of tests/players, who now only read the table view."""

import pytest

from players import cardboard
from players.senses import TERRAIN, follow
from simulator.desk import eventually
from simulator.tab import PHONE

# What is new in the news; the guide's other lines; and the numbered pictures of a call.
READ = """() => {
    const fresh = [...document.querySelectorAll("#news span:not([data-read])")];
    fresh.forEach((span) => (span.dataset.read = ""));
    const lines = [...fresh, ...["hint", "next"].map((id) => document.getElementById(id))];
    const call = [...document.querySelectorAll("#call span:has(img)")];
    return [lines.map((line) => line.textContent).join(" "),
            call.map((span) => [Number(span.querySelector("b").textContent), span.querySelector("img").alt])];
}"""
PLACE = r"(?:the (first|last) (\w+) of tile (\d)|(\w+) \((?:tile (\d)|(\d+) (past|behind))|(\w+), just)"
SEATS = {"Pointy": 1, "Round": 2, "Zigzag": 3, "Flower": 4}
ELF = f"({'|'.join(SEATS)})"
LIST = rf"({TERRAIN}(?:, {TERRAIN})*)"


def by_page(table, text, call):
    def place(which, twin, its_tile, terrain, tile, count, way, at_start):
        if which or tile:
            return table.on_tile(its_tile or tile, twin or terrain, which)
        if way == "behind":
            return table.counted(table.elves[0], -count, terrain)
        return table.counted(table.line - 1, count or 0, terrain or at_start)

    def put_elf(owner, *where):
        table.elves[table.elf(SEATS.get(owner))] = place(*where)

    def put_ogre(*where):
        table.ogre = place(*where)

    def hit(player):
        table.holder = SEATS[player]
        table.hit()

    def face(name):
        assert len(table.places) == {"A": 16, "B": 24}[name]

    meanings = {
        "A new game": table.new_game,
        "Lay the tiles on face (.)": face,
        "The line is on the chequered mark": lambda: table.line and table.start_at(0),
        rf"The line goes after (\w+), and before {LIST}(?: \(from tile (\d))?": lambda before, after, tile: (
            table.put_line(tile, before, after.split(", "))
        ),
        "Each elf starts just behind": lambda: setattr(table, "elves", [table.line - 1] * len(table.elves)),
        rf"(?:The|{ELF}) elf is on {PLACE}": put_elf,
        rf"(?:The ogre is on|The ogre starts \d behind, on|Move the ogre to) {PLACE}": put_ogre,
        r"The die shows (\d)(?=\. Move the ogre that far)": table.roll,
        rf"{ELF} elf found \w+! Leave it out, and move the elf on one": hit,
        rf"Move (?:the|{ELF}) elf back one place, and put that token in the bag": lambda owner: (
            table.elf_back(SEATS.get(owner))
        ),
        "Put all the tokens in the bag": lambda: table.out.clear(),
        f"Only these tokens stay out: {LIST}": lambda out: setattr(table, "out", out.split(", ")),
        f"find ({TERRAIN})": lambda terrain: table.want([terrain]),
        r"find number (\d)": lambda number: table.want([call[number]]),
    }
    table.wanted = []
    follow(text.replace("\N{NO-BREAK SPACE}", " ").replace("’", "'"), meanings)


@pytest.mark.slow
@pytest.mark.parametrize("name", cardboard.GAMES)
def test_the_readers_table_is_the_bags(table, name):
    tab = table(f"{cardboard.set_up(name)}; dice 3 2 3", **PHONE)
    tab.choose_way("table")
    call, steps_so_far = {}, []

    def attend(cardboard_table, steps):
        tab.do(f"{steps}; wait 0.3")
        steps_so_far.append(steps)
        state, rolls = tab.state(), " ".join(steps_so_far).count(cardboard.HASTY)

        def agrees():
            text, pictures = tab.page.evaluate(READ)
            call.update(pictures)
            try:
                by_page(cardboard_table, text, call)
                cardboard_table.check(state, sum([3, 2, 3][:rolls]))
            except (AssertionError, KeyError) as error:  # The page may not have heard yet.
                print(steps, text, error)
                return False
            return True

        tab.settle()
        eventually(agrees)

    cardboard.play(name, tab.state, attend)
