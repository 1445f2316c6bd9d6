"""A bag that speaks, and recordings to give it."""

import functools
import io

import av
import numpy as np
from click.testing import CliRunner

from support import Bag, phrase_of
from tatons.announcer import lessons
from tatons.drivers import speech_codec, voice_pack
from tatons.storage import store
from tatons_host.cli import main
from tatons_host.virtual.tags import STARTER_SET
from tatons_host.voice import encoder, pack, phrases

EN = phrases.by_name("en")
RATE = 11025
FIRST_TAKES = {
    text: takes[phrase_of(name)]
    for takes in map(phrases.takes, pack.LANGUAGES)
    for name, text in takes.items()
}


@functools.cache
def stand_in(language="en", without=()):
    """Every phrase of the catalogue, with its shipped sound if it has one: only a release needs them all."""
    data = shipped(language) or shipped("en")
    made = voice_pack.Pack(io.BytesIO(data), language)
    spoken = {}
    for name, text in phrases.takes(language).items():
        at, frames = made.find(name) or made.find("press")
        if name not in without:
            spoken[name] = text, data[at : at + frames * speech_codec.FRAME_BYTES]
    return pack.assemble(language, made.codebook, spoken)


class SpeakingBag(Bag):
    def __init__(self, steps="", voice="en", files=(), taught=True, stored=(), **settings):
        """If `taught`, the table has heard every lesson. `stored` adds to the bag's record."""
        record = {"tokens": STARTER_SET, "settings": {"voice": voice, **settings}, **dict(stored)}
        if taught:
            record["coached"] = lessons.HEARINGS
        packs = {f"voice.{language}": stand_in(language) for language in pack.LANGUAGES}
        super().__init__(steps, files={store.SLOTS[0]: store.encode(1, record), **packs, **dict(files)})

    def hear(self, steps, seconds=10):
        """The words of each phrase that begins during the steps, or soon after: its first take's."""
        said = [event["words"] for event in self.do(f"{steps}; wait {seconds}") if event["event"] == "say"]
        return [FIRST_TAKES.get(text, text) for text in said]


def words(names):
    return [EN[name] for name in names.split()]


def shipped(language="en"):
    return pack.shipped(f"voice.{language}")


def vowel(seconds=0.5, rate=RATE, pitch=180):
    """Something like speech: a pitch and its harmonics, which swell and fade."""
    time = np.arange(int(seconds * rate)) / rate
    harmonics = sum(np.sin(2 * np.pi * pitch * n * time) / n for n in range(2, 12))
    return 0.3 * harmonics * np.sin(np.pi * time / seconds) ** 0.3


def own_pack(language="en", seconds=0.3, **said):
    return encoder.make_pack(language, {name: (text, vowel(seconds)) for name, text in said.items()})


def record(path, sound, rate, codec="pcm_s16le", container=None):
    """`sound` has a row for each channel."""
    sound = np.atleast_2d(sound).astype(np.float32)
    layout = ("mono", "stereo")[len(sound) - 1]
    with av.open(str(path), "w", format=container) as file:
        stream = file.add_stream(codec, rate=rate, layout=layout, options={"strict": "experimental"})
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(sound), format="fltp", layout=layout)
        frame.sample_rate, frame.pts = rate, 0
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return path


def tatons(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)
