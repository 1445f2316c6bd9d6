"""How much of the shipped speech Whisper understands. docs/figures.md has the method.

It needs the `recogniser` extra and espeak-ng. Run it alone to see each phrase that was misheard.
"""

import functools
import hashlib
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tatons.drivers import speech_codec as codec
from tatons.drivers.speaker import LEVELS
from tatons.drivers.voice_pack import FILE_PREFIX
from tatons.rules import TERRAINS
from tatons_host import words
from tatons_host.errors import UserError
from tatons_host.story import pack as story_pack
from tatons_host.voice import pack

MODEL = "openai/whisper-small"
_RATE = 16_000
_WINDOW_SECONDS = 10  # Whisper's own 30 would take four times as long.
_CACHE = Path(__file__).resolve().parent.parent / ".cache" / "recogniser"


class Score(NamedTuple):
    terrains: int  # Heard right, of each terrain at each volume.
    terrain_trials: int
    phrases: int
    misheard: dict[str, str]  # By the words that were said.
    phrases_right: int


def score(language: str) -> Score:
    contents = pack.Contents(pack.shipped(FILE_PREFIX + language) or b"")
    misheard: dict[str, str] = {}
    terrains = [_is_understood(contents, name, level, misheard) for name in TERRAINS for level in LEVELS[1:]]
    phrases = [_is_understood(contents, name, LEVELS[-1], misheard) for name in contents.words]
    return Score(sum(terrains), len(terrains), len(phrases), misheard, sum(phrases))


def story_score(language: str) -> Score:
    """Score every line of the language's shipped stories."""
    misheard: dict[str, str] = {}
    lines = []
    for story in story_pack.shipped_names():
        contents = pack.Contents(story_pack.shipped(story) or b"")
        if contents.language == language:
            lines += [_is_understood(contents, name, LEVELS[-1], misheard) for name in contents.words]
    return Score(0, 0, len(lines), misheard, sum(lines))


def _is_understood(contents: pack.Contents, name: str, level: int, misheard: dict[str, str]) -> bool:
    """Whether the phrase is heard word for word. If it is not, what was heard is added to `misheard`."""
    if not shutil.which("espeak-ng"):
        raise UserError("the recogniser's scoring needs espeak-ng")
    said, language = contents.words[name], contents.language
    heard = transcribe(contents.levels(name, level).tobytes(), language)
    right = _pronounced(said, language) == _pronounced(heard, language)
    if not right:
        misheard[said] = heard
    return right


def transcribe(levels: bytes, language: str) -> str:
    """One phrase alone. Whisper is told the language, and nothing else."""
    kept = _CACHE / hashlib.sha256(f"{MODEL} {_WINDOW_SECONDS} {language}".encode() + levels).hexdigest()
    if not kept.exists():
        _CACHE.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(_listen(levels, language)))
    return str(json.loads(kept.read_text()))


def _listen(levels: bytes, language: str) -> str:
    model = _model()
    from faster_whisper.tokenizer import Tokenizer

    sound = np.zeros(_WINDOW_SECONDS * codec.RATE)
    phrase = np.frombuffer(levels, "<u2") / codec.SILENCE - 1
    sound[codec.RATE // 4 :][: len(phrase)] = phrase
    resampled = np.fft.irfft(np.fft.rfft(sound), _WINDOW_SECONDS * _RATE) * _RATE / codec.RATE
    features = model.feature_extractor(resampled.astype(np.float32))[:, : 100 * _WINDOW_SECONDS]
    tokenizer = Tokenizer(model.hf_tokenizer, True, task="transcribe", language=language)
    start = [*tokenizer.sot_sequence, tokenizer.no_timestamps]
    (result,) = model.model.generate(model.encode(features), [start], beam_size=3, max_length=80)
    return str(tokenizer.decode(result.sequences_ids[0])).strip()


@functools.cache
def _model() -> Any:
    try:
        from ctranslate2.converters import TransformersConverter
        from faster_whisper import WhisperModel
    except ImportError:
        raise UserError('the recogniser is not installed: pip install ".[recogniser]"') from None
    folder = _CACHE / MODEL.partition("/")[2]
    if not folder.exists():
        TransformersConverter(MODEL, copy_files=["tokenizer.json"]).convert(str(folder), quantization="int8")
    return WhisperModel(str(folder), compute_type="int8", cpu_threads=1)


def _pronounced(text: str, language: str) -> str:
    """So that "7" equals "seven", and "appuie" equals "appui"."""
    plain = " ".join(re.findall(r"[\w']+", text.lower().replace("’", "'")))
    command = ["espeak-ng", "-q", "--ipa", "-v", words.load(language)["voice"]["engine"]["accent"]]
    sounds = subprocess.run(command, input=plain, capture_output=True, encoding="utf-8", check=True).stdout
    sounds = re.sub(r"[\sˈˌː-]", "", sounds)
    # French speakers drop the mute e at will, and many do not tell é from è.
    return sounds.replace("ə", "").replace("ɛ", "e") if language == "fr" else sounds


if __name__ == "__main__":
    for each in sys.argv[1:] or pack.LANGUAGES:
        found, told = score(each), story_score(each)
        for said, heard in (found.misheard | told.misheard).items():
            print(f"  {said} -> {heard}")
        print(
            f"{each}: {found.terrains} of {found.terrain_trials} terrains, "
            f"{found.phrases_right} of {found.phrases} phrases, "
            f"{told.phrases_right} of {told.phrases} lines of the stories"
        )
