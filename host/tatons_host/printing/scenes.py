"""The small scenes that illustrate the kit's first page, each made of several pictures.

Positions are in mm from the top left corner of a panel that is WIDTH wide and HEIGHT high.
"""

import math

from tatons.rules import FACE_A
from tatons_host.printing.sheet import PlacedPicture

WIDTH, HEIGHT = 44, 35

# The scenes show the terrains on each side of the start line, as they are on face A.
_LAST, _FIRST, _SECOND = FACE_A[-1], *FACE_A[:2]
_HAND_HEIGHT = 15
_FINGERTIP = -0.14 * _HAND_HEIGHT, -0.46 * _HAND_HEIGHT  # This is measured from the middle of the hand.


def for_way(way: str) -> dict[str, list[PlacedPicture]]:
    """Return each scene by its name. They show the pod, the phone or the screen of that way."""
    bag = "bag" if way == "bag" else "cloth_bag"
    press = {
        "screen": [("tablet", 26, 15, 35, 0), _finger(15, 20, 35)],
        "phone": [("phone", 26, 17.5, 31, 0), _finger(25, 25.5, 80)],
        "bag": [("pod", 29, 16, 29, 0), _finger(22, 25.7, 80)],
    }[way]
    return {
        "open": [("pod", 28, 19, 28, 0), _finger(23, 6, 85)] if way == "bag" else [_alone(press[0])],
        "tap": _tapping(way, _FIRST),
        "press": press,
        "hold": [*press, ("pause", 7, 8, 12, 0)],
        "tiles": [("circuit", 23, 18, 33, 0), (bag, 23.3, 18, 14, 0)],
        "join": _tapping(way, "elf2"),
        "pawns": [
            *((terrain, 6 + 8.2 * index, 30, 7.8, 0) for index, terrain in enumerate([*FACE_A[-4:], _FIRST])),
            ("ogre", 7.5, 19.5, 14.5, 0),
            ("elf1", 30.5, 19.5, 14, 0),
            ("line", 39.5, 16, 13, 0),
        ],
        "feel": [
            ("elf1", 6.5, 26, 14, 0),
            (_FIRST, 17, 28, 11, 0),
            (bag, 33, 23, 22, 0),
            _finger(33.5, 14, 180),
        ],
        "right": [
            ("right", 36, 8, 10, 0),
            *((terrain, 9 + 13 * index, 28, 11, 0) for index, terrain in enumerate([_LAST, _FIRST, _SECOND])),
            ("arrow", 11, 18, 9, 0),
            ("elf1", 22, 16.5, 17, 0),
        ],
        "wrong": [
            ("wrong", 37, 8, 10, 0),
            ("pebbles", 8, 21, 11, 0),
            ("arrow", 16, 11, 8, 10),
            (bag, 26, 23, 22, 0),
        ],
        "roll": [
            ("sandglass", 7, 23, 16, 0),
            ("die", 18, 24, 10, -12),
            ("ogre", 33, 17, 20, 0),
            ("arrow", 33, 31, 7, 0),
        ],
        "win": [("line", 16, 21, 24, 0), ("elf1", 33, 18, 25, 12)],
    }


def _alone(device: PlacedPicture) -> PlacedPicture:
    name, _, _, height, degrees = device
    return name, WIDTH / 2 + 4, HEIGHT / 2, height, degrees


def _tapping(way: str, piece: str) -> list[PlacedPicture]:
    """Return the scene in which a token or an elf is shown to the referee."""
    is_elf = piece.startswith("elf")
    if way == "bag" and is_elf:
        return [("pod", 21, 18, 31, 0), (piece, 25.5, 19, 19, 0), _finger(30, 21, -70)]
    if way == "bag":
        return [("pod", 19, 17, 30, 0), (piece, 23.3, 24.3, 10, 0), _finger(28, 25, -70)]
    if way == "phone":
        return [(piece, 25, 15, 21 if is_elf else 15, 0), ("phone", 13, 19, 29, 0), _finger(28, 19, -30)]
    return [("tablet_elves" if is_elf else "tablet", 24, 16, 37, 0), _finger(22.5, 17 if is_elf else 13, -25)]


def _finger(x: float, y: float, degrees: float) -> PlacedPicture:
    """Return a hand whose fingertip is at this point. It points up, and is then turned clockwise."""
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    across, down = _FINGERTIP
    return "hand", x - across * cosine + down * sine, y - across * sine - down * cosine, _HAND_HEIGHT, degrees
