"""The page's features stay apart, and its types stay the same as what the firmware and the engine send."""

import ast
import re
from pathlib import Path

import pytest

from simulator.desk import Desk
from tatons.core import events
from tatons.state import settings
from tatons_host import simulator

PAGE = Path(simulator.__file__).with_name("page")
FEATURES = PAGE / "features"
TYPESCRIPT_NAMES = {
    "int": "number",
    "str": "string",
    "bool": "boolean",
    "Null": "null",
    "Any": "unknown",
}


def feature_of(path):
    """Return the name of the feature that a file is in, or None for a file of the core."""
    return path.relative_to(FEATURES).parts[0] if path.is_relative_to(FEATURES) else None


def imports_of(script):
    """Return every module that a script names, whether in a static import, a dynamic one or a type."""
    paths = re.findall(r'["`]((?:\.\.?|page)/[^"`]+\.js)["`]', script.read_text("utf-8"))
    return [((PAGE.parent if path.startswith("page/") else script.parent) / path).resolve() for path in paths]


def test_nothing_outside_a_feature_imports_it():
    imports = [(script, module) for script in PAGE.rglob("*.[jt]s") for module in imports_of(script)]
    assert len(imports) > 100
    crossings = [
        f"{script.relative_to(PAGE)} imports {module.relative_to(PAGE)}"
        for script, module in imports
        if feature_of(module) not in (None, feature_of(script))
    ]
    assert crossings == []


def test_a_change_is_told_only_through_a_signal():
    other_ways = re.compile(r"new (?:EventTarget|CustomEvent|Event)\(")
    assert [
        script.name for script in PAGE.rglob("*.js") if other_ways.search(script.read_text("utf-8"))
    ] == []


def interface(name):
    """Return the type of each field that types.d.ts declares. An optional field's name ends with `?`."""
    body = re.search(rf"interface {name} .*?\n}}", (PAGE / "types.d.ts").read_text("utf-8"), re.DOTALL)[0]
    return dict(re.findall(r"^  (\w+\??): (.+);$", body, re.MULTILINE))


def in_typescript(annotation):
    match annotation:
        case ast.Name(name):
            return TYPESCRIPT_NAMES[name]
        case ast.BinOp(left, ast.BitOr(), right):
            return f"{in_typescript(left)} | {in_typescript(right)}"
        case ast.Subscript(ast.Name("list"), item) | ast.Subscript(ast.Name("tuple"), ast.Tuple([item, _])):
            return f"{in_typescript(item)}[]"
        case ast.Subscript(ast.Name("dict"), ast.Tuple([key, value])):
            return f"Record<{in_typescript(key)}, {in_typescript(value)}>"
    raise AssertionError(f"This test cannot translate {ast.unparse(annotation)}.")


@pytest.fixture(scope="module")
def view():
    desk = Desk()
    desk.wait(1)
    return desk.view


def test_the_pages_status_is_the_firmwares(view):
    stub = ast.parse(Path(events.__file__).with_suffix(".pyi").read_text("utf-8"))
    classes = {node.name: node.body for node in stub.body if isinstance(node, ast.ClassDef)}
    fields = [
        node for node in classes["Facts"] + classes["ReportedStatus"] if isinstance(node, ast.AnnAssign)
    ]
    assert interface("Status") == {
        field.target.id + ("" if field.target.id in view["bag"] else "?"): in_typescript(field.annotation)
        for field in fields
    }


def test_the_pages_settings_are_the_firmwares():
    def type_of(setting):
        if isinstance(setting.default, list | tuple):
            return "string[]"
        if setting.name == "terrains":  # It is the first few, or a list of any.
            return "number | string[]"
        values = [*setting.choices, *(setting.numbers or ())]
        return " | ".join(sorted({TYPESCRIPT_NAMES[type(value).__name__] for value in values}))

    assert interface("Settings") == {setting.name: type_of(setting) for setting in settings.ALL}


def test_the_pages_view_has_the_engines_fields(view):
    assert set(interface("EngineView")) == set(view)
    always_there = {name for name in interface("Status") | interface("BagState") if not name.endswith("?")}
    assert always_there == set(view["bag"])
