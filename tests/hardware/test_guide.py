"""The guide's source: alike in every language, and true to the product."""

import re
import shlex

import click
import pytest

from tatons.outputs import status_led
from tatons_host import cli
from tatons_host.device.jobs import diagnosis
from tatons_host.printing.build import parts
from tatons_host.printing.build.guide import LINK, Guide
from tatons_host.words import LANGUAGES

GUIDES = {language: Guide(language) for language in LANGUAGES}


def blocks(language):
    return [block for chapter in GUIDES[language].chapters for block in chapter.blocks]


def sentences(block):
    cells = [cell for row in block.table for cell in row]
    return [*block.text, *block.unprinted, *block.bullets, *cells, block.check]


def test_the_languages_show_the_same_pictures_links_and_numbers():
    def facts(block):
        text = " ".join(sentences(block))
        pages = [re.sub(r"fr/|(\.fr)?\.md.*", "", target) for _, target in LINK.findall(text)]
        numbers = re.findall(r"\d+(?:[.,]\d+)?", LINK.sub(r"\1", text).replace("3D", ""))
        return block.picture, pages, {number.replace(",", ".") for number in numbers}

    for english, french in zip(blocks("en"), blocks("fr"), strict=True):
        assert facts(english) == facts(french)


def test_every_step_has_a_picture_and_nothing_in_the_catalogue_is_unused():
    words = GUIDES["en"].words
    assert all(block.picture for block in blocks("en") if re.match(r"\d+\. ", block.heading))
    assert {block.picture for block in blocks("en")} - {""} == set(words["pictures"])
    assert {key for lines in parts.LISTS.values() for key, _, _ in lines} == set(words["parts"])


def test_the_table_of_blinks_is_the_firmwares():
    (table,) = [block.table for block in blocks("en") if block.table and block.table[0][0] == "Blinks"]
    rows = {int(row[0]): " ".join(row).replace("cells", "battery") for row in table[1:]}
    assert set(rows) == {status_led.WELL, *status_led.CODES.values()}
    assert all(part.split("_")[0] in rows[blinks] for part, blinks in status_led.CODES.items())


def commands(language):
    text = " ".join(sentence for block in blocks(language) for sentence in sentences(block))
    return set(re.findall(r"`tatons (.*?)`", text))


@pytest.mark.parametrize("line", sorted(commands("en") | commands("fr")))
def test_the_product_takes_each_command_that_the_guide_gives(line):
    name, *arguments = shlex.split(line)
    command = cli.main.get_command(click.Context(cli.main), name)
    assert command is not None
    command.make_context(name, arguments)  # It raises on an unknown option or value, and runs nothing.
    if name == "doctor":
        assert set(arguments) <= set(diagnosis.PARTS)
