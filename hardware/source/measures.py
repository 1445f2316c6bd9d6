"""What is measured on the model: the marked tables of model.md, and the figures that the guide takes."""

import re

from . import carrier, fitted, pod, sizes
from .markdown import table

_MARKED = re.compile(r"(<!-- (\w+): generated -->\n).*?(<!-- end -->)", re.DOTALL)


def refreshed(page: str) -> str:
    makers = {"sizes": part_sizes, "distances": distances}
    return _MARKED.sub(lambda found: f"{found[1]}\n{makers[found[2]]()}\n\n{found[3]}", page)


def for_the_guide() -> dict[str, object]:
    return {
        "width": pod.WIDTH,
        "height": pod.HEIGHT,
        "depth": round(pod.DEPTH + pod.FOOT.depth, 1),
        "corner": pod.CORNER,
        "token_distance": pod.TOKEN_DISTANCE,
        "metal_distance": pod.METAL_DISTANCE,
        "parts_grams": sizes.PARTS_GRAMS,
        "reader": sizes.READER[:2],
        "discs": {
            "ring": (*pod.RING_AT, sizes.RING.diameter),
            "reader": (*pod.READER_AT, pod.RIM_OUTSIDE),
            "button": (*pod.BUTTON_AT, sizes.BUTTON.diameter),
            "speaker": (*pod.SPEAKER_AT, sizes.SPEAKER.diameter),
        },
        "hole": pod.SOUND_HOLE,
        "holes": [(round(x, 1), round(y, 1)) for x, y in pod.sound_holes()],
    }


def part_sizes() -> str:
    def block(size: sizes.Block) -> str:
        return " × ".join(f"{side:g}" for side in size)

    def round_(size: sizes.Round) -> str:
        return f"⌀ {size.diameter:g} × {size.depth:g}"

    rows = [
        [
            "Pico",
            block(sizes.PICO),
            "Published case models, which also place its socket, holes, LED and BOOTSEL",
        ],
        ["Reader", block(sizes.READER), "Published case models, such as revk/SolarSystem's"],
        ["Piezo, at most", round_(sizes.PIEZO), "TDK's PS series data sheet"],
        ["Small ring", round_(sizes.SMALL_RING), "A published model of Adafruit's ring"],
        ["Large ring", round_(sizes.RING), "Typical"],
        [
            "Button",
            round_(sizes.BUTTON),
            "Published arcade panels give the hole and nut. The depth is typical.",
        ],
        ["Switch", block(sizes.SWITCH), "A published model, whose author says that it is rough"],
        ["Cell holder, with cells", block(sizes.HOLDER), "Typical"],
        ["Speaker, at most", round_(sizes.SPEAKER), "Typical"],
        ["Amplifier", block(sizes.AMPLIFIER), "Adafruit's PAM8302 board file. The depth is typical."],
        ["Power latch", block(sizes.LATCH), "Published measurements of Pololu's model"],
        ["USB plug's plastic body", block(sizes.USB_PLUG), "Typical, on the large side"],
    ]
    return table([["Part", "Millimetres", "Where the size comes from"], *rows])


def distances() -> str:
    antenna, placed = fitted.antenna(), fitted.parts() | {"carrier board": carrier.Carrier().whole()}
    rows = [
        [
            "The back of the pod, and so any token in the cloth bag",
            f"{pod.TOKEN_DISTANCE} or more",
            pod.DEPTH - antenna.bounding_box()[5],
        ],
        *(
            [f"The {name}", f"{pod.METAL_DISTANCE} or more", antenna.min_gap(placed[name], 200)]
            for name in ("cells", "ring", "speaker", "amplifier", "carrier board")
        ),
        ["The surface where tokens are tapped", "As little as possible", antenna.bounding_box()[2]],
    ]
    lines = [[str(what), str(wanted), f"{found:.1f}"] for what, wanted, found in rows]
    return table([["From the reader's antenna to", "Wanted, mm", "In the model, mm"], *lines])
