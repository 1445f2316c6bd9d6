"""The shipped stories on the smallest screens."""

from importlib.resources import files

import pytest
from playwright.sync_api import expect

from tatons_host.story.parse import parse

pytestmark = pytest.mark.slow

SMALLEST_SCREENS = [(320, 460), (568, 270)]
# This shows each passage in turn, and lists the first words of those that would have to be scrolled.
TOO_LONG = """async (passages) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const { draw } = await import("page/features/stories/scene.js");
    const { view } = await import("page/view.js");
    const told = document.getElementById("scene-told");
    return passages.flatMap(({ target, ...story }) => {
        draw({ ...view.bag, target, story: { ...view.bag.story, ...story } }, null);
        const excess = told.scrollHeight - told.clientHeight;
        return excess > 0 ? [`${told.textContent.slice(0, 40)} (${excess} px)`] : [];
    });
}"""


def runs_from(scene):
    """Yield each list of scenes that may be told from this one, up to the next token or the end."""
    if scene.waits() or scene.ends:
        yield [scene]
    else:
        yield from ([scene, *rest] for following in scene.next for rest in runs_from(following))


def spoken(line):
    return {"words": line.words, "ogre": line.ogre}


def passages(are_endings):
    """Yield every passage of the French stories, which are the longer, with each answer to a wrong token."""
    for path in (files("tatons_host.story") / "stories" / "fr").iterdir():
        story = parse(path.read_text(encoding="utf-8"))
        runs = [run for scene in story.scenes for run in runs_from(scene) if run[-1].ends == are_endings]
        for run in runs:
            scenes = [{"picture": each.picture, "lines": list(map(spoken, each.lines))} for each in run]
            answers = (run[-1].wrong or story.wrong) if run[-1].find else []
            for answer in [None, *map(spoken, answers)]:
                yield {"scenes": scenes, "target": run[-1].find, "answer": answer}


def test_a_story_is_played_to_its_end_and_no_passage_scrolls(table):
    t = table("send story story.fr.cake; wait 1; press; wait 1", locale="fr", reduced_motion="reduce")

    def check_passages_fit(are_endings):
        for way in ("table", "screen"):
            t.choose_way(way)
            for size in SMALLEST_SCREENS:
                t.resize(*size)
                assert t.page.evaluate(TOO_LONG, list(passages(are_endings))) == [], (way, size)

    t.do("tap ice1; wait 2")
    t.page.reload()
    t.says("Trouve le sable", "scene-told")
    check_passages_fit(are_endings=False)
    while (state := t.state())["phase"] == "search":
        t.do(f"tap {state['target'] or 'snow'}1; wait 3")
    expect(t.page.locator("body")).to_have_attribute("data-phase", "over")
    check_passages_fit(are_endings=True)
