import itertools
import re

import pytest
from PIL import Image, ImageChops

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
from tatons_host import art
from tatons_host.printing import PAPERS, PARTS, book
from tatons_host.printing.pawns import PAWNS
from tatons_host.printing.sheet import Box, Overflow, Sheet
from tatons_host.words import LANGUAGES, typeset

EDITIONS = list(itertools.product(LANGUAGES, PAPERS))
PRINTER_MARGIN = 10


@pytest.mark.parametrize(("paper", "size"), [("a4", "595.28 x 841.89"), ("letter", "612 x 792")])
def test_the_pages_are_the_paper_s_size_and_hold_no_bitmap(paper, size):
    assert size in poppler("pdfinfo", pdf("en", paper), "-").decode()
    assert b"/Subtype /Image" not in pdf("en", paper)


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


@pytest.mark.parametrize(("language", "paper"), EDITIONS)
def test_no_word_leaves_the_printable_area_or_covers_another(language, paper):
    width, height = PAPERS[paper]
    pages = word_boxes(language, paper)
    assert len(pages) == len(texts("en"))
    for number, words in enumerate(pages, 1):
        assert words
        for left, top, right, bottom, word in words:
            assert min(left, top, width - right, height - bottom) > PRINTER_MARGIN, (number, word)
        for a, b in itertools.combinations(words, 2):
            shared = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
            assert min(shared) < 0.6, (number, a, b)


def test_no_ink_falls_in_the_margin_of_the_shorter_paper():
    for number in range(1, len(texts("en")) + 1):
        page = picture(number, "letter")
        left, top, right, bottom = dark(page, below=250).getbbox()
        assert min(left, top, page.width - right, page.height - bottom) > PRINTER_MARGIN * PIXELS_PER_MM, (
            number
        )


def test_text_that_does_not_fit_is_refused():
    sheet = Sheet("a4", "en")
    sheet.page("Title")
    with pytest.raises(Overflow):
        sheet.text(Box(20, 40, 30, 5), "more words than one short line can hold")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_letter_is_in_the_font_and_no_markup_is_printed(language):
    sheet = Sheet("a4", language)
    letters = {letter for _, text in leaves(sheet.words) for letter in typeset(text)} - {"\n"}
    for font in sheet.pdf.fonts.values():
        assert {letter for letter in letters if ord(letter) not in font.cmap} == set()
    assert not re.search(r"[{}*_]", "".join(texts(language)))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_authors_are_credited_with_the_rules(language):
    assert "Élodie Clément" in texts(language)[3]
    assert "Théo Rivière" in texts(language)[3]


def test_the_first_sheet_says_where_two_sided_printing_ends():
    last_tiles = page_titled("Tiles 7 and 8, face B")
    assert f"pages 1 to {last_tiles} on both sides" in texts("en")[1]


def test_the_kit_opens_with_a_first_game_and_ends_with_three_pages_of_reference():
    assert page_titled("Your first game") == 1
    titles = "sounds: in play", "sounds: the bag", "the six keys"
    assert [page_titled(title) for title in titles] == [19, 20, 21]
    assert len(texts("en")) == 21


@pytest.mark.parametrize("name", [name for name, part in PARTS.items() if part.two_sided])
def test_a_two_sided_part_fills_whole_sheets(name):
    assert book.make("en", "a4", [name]).pages % 2 == 0


def test_any_two_pawns_differ_in_height_and_in_outline():
    page = picture(page_titled("Pawns and line"))
    paper = ImageChops.difference(page, Image.new("RGB", page.size, "white")).convert("L")
    top, x, outlines = dark(page.crop(pixels(12, 40, 198, 100))).getbbox()[1] + pixels(40)[0], 12, []
    for pawn in PAWNS:
        strip = paper.crop((*pixels(x), top, *pixels(x + pawn.width), top + pixels(pawn.height + 24)[0]))
        rows = [strip.crop((0, y, strip.width, y + 1)).getbbox() for y in range(*pixels(24), strip.height)]
        outlines.append([left / PIXELS_PER_MM for left, *_ in rows])
        x += pawn.width + 1
    for a, b in itertools.combinations(outlines, 2):
        assert abs(len(a) - len(b)) >= pixels(5)[0]
        assert max(abs(a[len(a) * at // 100] - b[len(b) * at // 100]) for at in range(100)) > 3.5


def test_the_tokens_to_learn_stand_in_one_numbered_row_in_the_bag_s_order():
    shown = re.findall(r'href="#(\w+)" transform="translate\((\d+) (\d+)\)', art.svg("build_enrol").decode())
    shown = [(int(x), y, name) for name, x, y in shown if name in TERRAINS]
    assert [name for _, _, name in sorted(shown)] == [name for name in TERRAINS for _ in range(2)]
    assert len({y for _, y, _ in shown}) == 1
    rows = {}
    for _, top, _, _, word in sorted(word_boxes("en", "a4")[0]):
        rows.setdefault(round(top), []).append(word)
    assert [str(number) for number in range(1, 13)] in rows.values()
