"""The manual must keep up with the product."""

import re
from pathlib import Path

import pytest

from tatons.link import commands
from tatons.setup import keys
from tatons.state import settings
from tatons_host.printing import PARTS
from tatons_host.scenario import events, parse, runtimes
from tatons_host.virtual import faults
from tatons_host.words import load, value_name

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("hardware/**/*.md")]
KEYS = {"en": "docs/keys.md", "fr": "docs/fr/keys.md"}
FIELDS = {field for name in events.EVENTS for field in events.fields_of(name)}


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("scenarios.md", {*events.EVENTS, *FIELDS, *parse.STEP_NAMES, *faults.NAMES}),
        ("link.md", {*commands.NAMES, *settings.NAMES}),
        ("printing.md", set(PARTS)),
    ],
)
def test_the_reference_names_everything(page, names):
    documented = set(re.findall(r"`(\w+)[` ]", (ROOT / "docs" / page).read_text("utf-8")))
    assert names - documented == set()


@pytest.mark.parametrize(("language", "page"), KEYS.items())
def test_the_table_of_keys_has_the_bag_s_rows_values_and_defaults(language, page):
    names = load(language)["common"]
    rows = re.findall(r"^\|(.*)\| (.*) \| (.*) \|$", (ROOT / page).read_text("utf-8"), re.MULTILINE)
    pages = [
        (names["terrains"][terrain] if index == 0 else "", name, values)
        for terrain, (_, pages) in keys.KEYS.items()
        for index, (name, values) in enumerate(pages)
        if not re.match("player[2-4]", name)
    ]
    for (token, title, listed), (terrain, name, values) in zip(rows[2:], pages, strict=True):
        assert token.strip() == terrain
        assert title.startswith(names["settings"][name]["name"] if values else names["actions"][name])
        if values:
            labels = {value: value_name(names, name, value).removesuffix(" s") for value in values}
            labels[settings.named(name).default] = f"**{labels[settings.named(name).default]}**"
            assert listed.removesuffix(" s") == ", ".join(labels.values())
        else:
            assert ("code" in listed) == (name in keys.NEED_THE_CODE)


@pytest.mark.parametrize(("language", "page"), KEYS.items())
def test_the_grown_up_code_is_the_documented_one(language, page):
    names = load(language)["common"]["terrains"]
    assert ", ".join(names[terrain] for terrain in keys.GROWN_UP_CODE) in (ROOT / page).read_text("utf-8")


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/fr/*.md")), ids=lambda page: page.name)
def test_a_french_page_is_in_the_french_readme_and_has_the_english_one_s_outline(page):
    def outline(path):
        return re.findall(r"^(#+|\||-|\d\.) ", path.read_text("utf-8"), re.MULTILINE)

    assert f"(docs/fr/{page.name})" in (ROOT / "README.fr.md").read_text("utf-8")
    assert outline(page) == outline(ROOT / "docs" / page.name)


def test_the_reference_example_plays():
    heard = []
    runtimes.on_cpython(
        parse.parse((ROOT / "docs/scenarios.md").read_text("utf-8").split("```")[1]), heard.append
    )
    assert heard[-1]["event"] == "miss"


@pytest.mark.parametrize("name", ["Game", "Bag"])
def test_the_python_examples_print_what_they_say(name, capsys):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/referee.md").read_text("utf-8"), re.DOTALL)
    (example,) = [each for each in examples if f"import {name}\n" in each]
    exec(example, {})
    assert capsys.readouterr().out == example.rpartition("  # ")[2]
    assert len(example.splitlines()) <= 10


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_inside_the_project_leads_somewhere(page):
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_the_readme_leads_to_every_page_of_the_manual():
    linked = set(re.findall(r"\(docs/([\w-]+\.md)", (ROOT / "README.md").read_text("utf-8")))
    assert {page.name for page in ROOT.glob("docs/*.md")} == linked
