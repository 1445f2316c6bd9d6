import itertools
import re

import pytest
from PIL import Image

from printing.catalogue import leaves
from printing.rendered import (
    PIXELS_PER_MM,
    dark,
    page_titled,
    pdf,
    picture,
    pixels,
    poppler,
    texts,
    word_boxes,
)
from tatons.rules import TERRAINS
from tatons.state import cards
from tatons_host.printing import PAPERS, WAYS, book, start
from tatons_host.printing.sheet import Box, Overflow, Sheet
from tatons_host.words import LANGUAGES, load, typeset

KITS = (*WAYS, "reference")
PRINTER_MARGIN = 10


@pytest.mark.parametrize(("paper", "size"), [("a4", "595.28 x 841.89"), ("letter", "612 x 792")])
def test_the_pages_are_the_paper_s_size_and_hold_no_bitmap(paper, size):
    assert size in poppler("pdfinfo", pdf("en", paper, "bag"), "-").decode()
    assert b"/Subtype /Image" not in pdf("en", paper, "bag")


@pytest.mark.parametrize("paper", PAPERS)
def test_the_ruler_measures_100_mm(paper):
    page = dark(picture(page_titled("Memo board"), paper))
    bottom = page.crop((0, 0, page.width // 3, page.height)).getbbox()[3]
    row = page.crop((0, bottom - 2, page.width, bottom)).resize((page.width, 1)).tobytes()
    longest = max(len(run) for run in re.findall(rb"[^\0]+", row))
    assert longest / PIXELS_PER_MM == pytest.approx(100, abs=0.5)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("title", ["Tokens: the faces", "Tokens: the backs"])
def test_there_are_twelve_tokens_50_mm_across(title, paper):
    page = dark(picture(page_titled(title), paper))
    top = (PAPERS[paper][1] - 256) / 2
    discs = page.crop((0, *pixels(top + 19), page.width, *pixels(top + 248)))

    def spans(projection):
        runs = re.finditer(rb"\x01+", bytes(projection))
        return [len(run[0]) / PIXELS_PER_MM for run in runs if len(run[0]) > 10 * PIXELS_PER_MM]

    assert spans(discs.getprojection()[1]) == pytest.approx([50.2] * 4, abs=0.3)
    lower = discs.crop((0, discs.height // 4, discs.width, discs.height))
    assert spans(lower.getprojection()[0]) == pytest.approx([50.2] * 3, abs=0.3)


@pytest.mark.slow
@pytest.mark.parametrize("kit", KITS)
@pytest.mark.parametrize(("language", "paper"), [("en", "letter"), ("fr", "a4")])
def test_no_word_leaves_the_printable_area_or_covers_another(language, paper, kit):
    width, height = PAPERS[paper]
    pages = word_boxes(language, paper, kit)
    assert len(pages) == (WAYS[kit].pages if kit in WAYS else 4)
    for number, words in enumerate(pages, 1):
        assert words
        for left, top, right, bottom, word in words:
            assert min(left, top, width - right, height - bottom) > PRINTER_MARGIN, (number, word)
        for a, b in itertools.combinations(words, 2):
            shared = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
            assert min(shared) < 0.6, (number, a, b)


@pytest.mark.slow
@pytest.mark.parametrize("kit", ["screen", "bag", "reference"])
def test_no_ink_falls_in_the_margin_of_the_shorter_paper(kit, tmp_path):
    pixels_per_mm = 2
    poppler(
        "pdftoppm", pdf("en", "letter", kit), "-r", str(25.4 * pixels_per_mm), "-", str(tmp_path / "page")
    )
    assert len(list(tmp_path.iterdir())) > 3
    for path in tmp_path.iterdir():
        with Image.open(path) as page:
            left, top, right, bottom = dark(page, below=250).getbbox()
            assert (
                min(left, top, page.width - right, page.height - bottom) > PRINTER_MARGIN * pixels_per_mm
            ), path


def test_text_that_does_not_fit_is_refused():
    sheet = Sheet("a4", "en")
    sheet.page("Title")
    with pytest.raises(Overflow):
        sheet.text(Box(20, 40, 30, 5), "more words than one short line can hold")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_letter_is_in_the_font(language):
    sheet = Sheet("a4", language)
    letters = {letter for _, text in leaves(load(language)["print"]) for letter in typeset(text)} - {"\n"}
    for font in sheet.pdf.fonts.values():
        assert {letter for letter in letters if ord(letter) not in font.cmap} == set()


def test_the_first_sheet_says_where_two_sided_printing_ends():
    last_tiles = page_titled("Tiles 7 and 8, face B")
    assert f"pages 1 to {last_tiles} on both sides" in texts("en")[1]


@pytest.mark.parametrize("part", ["cards", "tiles"])
def test_a_part_that_is_cut_from_both_sides_starts_on_a_new_sheet(part):
    pages = poppler("pdftotext", book.make("en", "a4", ["rules", part]).pdf, "-", "-").decode().split("\f")
    assert [bool(page.strip()) for page in pages[:4]] == [True, False, True, True]


def test_the_things_to_learn_are_shown_in_the_order_in_which_a_new_bag_asks_for_them(monkeypatch):
    shown = []
    monkeypatch.setattr(Sheet, "picture", lambda _, name, centre, height: shown.append((name, *centre)))
    monkeypatch.setattr(Sheet, "scene", lambda *_: None)
    monkeypatch.setattr(start.making, "draw", lambda _: None)
    start.draw(Sheet("a4", "en"))
    tokens = [name for name in TERRAINS for _ in range(2)]
    offered = [name.replace("_", "") if name in cards.ELVES else f"card_{name}" for name in cards.NAMES]
    assert [name for name, _, _ in shown] == tokens + offered
    for row in (shown[:12], shown[12:16], shown[16:]):
        assert len({y for _, _, y in row}) == 1
        assert row == sorted(row, key=lambda picture: picture[1])
