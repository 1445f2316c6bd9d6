"""Finds the build guide's pictures by name.

A picture with labels is in DRAWN, and is drawn afresh for each language. Any other is an SVG of the `art`
package, or a PNG render of the pod.
"""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from importlib.resources.abc import Traversable

from tatons_host.device import circuit
from tatons_host.printing.build import breadboard_picture, patterns, wiring_pictures
from tatons_host.printing.build.drawing import Drawing
from tatons_host.words import Words

DRAWN: dict[str, Callable[[Words], Drawing]] = {
    "breadboard": breadboard_picture.draw,
    "breadboard-voice": breadboard_picture.draw_voice,
    "wiring": wiring_pictures.whole,
    **{f"wiring-{part}": partial(wiring_pictures.close_up, part) for part in circuit.by_part(latch=False)},
    "wiring-first-tag": wiring_pictures.first_tag,
    "wiring-latch": wiring_pictures.latch_close_up,
    "pattern-square": patterns.square,
    "pattern-collar": patterns.collar,
    "face": patterns.face,
}


def render(name: str) -> Traversable:
    """Return the PNG file of this name, which hardware/ rendered from the pod's 3D model."""
    return files(__package__) / "renders" / f"{name}.png"
