"""Remakes the shipped packs from the word catalogues: `python -m tatons_host.voice.synthesise`.

It needs the `synthesiser` extra and espeak-ng. A take whose words the pack already has is kept as it is.
"""

import functools
import hashlib
import json
import re
import shutil
import subprocess
import wave
from pathlib import Path
from typing import Any

import click
import numpy as np

from tatons.drivers.voice_pack import FILE_PREFIX
from tatons_host import words
from tatons_host.voice import encoder, pack, phrases, sound

MODEL = "onnx-community/Kokoro-82M-v1.0-ONNX"
_MODEL_RATE = 24_000
_CACHE = Path(".cache", "synthesiser")
# This maps espeak-ng's IPA to the symbols of Kokoro's English, which has single letters for diphthongs and
# affricates, and no length marks.
_ENGLISH_PHONEMES = {
    "ʔn̩": "tᵊn",
    "n̩": "ᵊn",
    "aɪ": "I",
    "aʊ": "W",
    "eɪ": "A",
    "oʊ": "O",
    "ɔɪ": "Y",
    "dʒ": "ʤ",
    "tʃ": "ʧ",
    "ɚ": "əɹ",
    "ɾ": "T",
    "ː": "",
    "ɜ": "ɜɹ",
    "o": "ɔ",
    "ɹɹ": "ɹ",
}


def phonemes(text: str, accent: str) -> str:
    """Convert text to Kokoro's phonemes with espeak-ng.

    Each clause is converted separately, because espeak-ng drops the punctuation that gives Kokoro its
    intonation.
    """
    clauses = []
    for clause, mark in re.findall(r"([^.,!?:]+)([.,!?:]?)", text):
        command = ["espeak-ng", "-q", "--ipa", "-v", accent]
        ipa = subprocess.run(command, input=clause, capture_output=True, encoding="utf-8", check=True).stdout
        clauses.append(ipa.strip().replace("-", "") + mark)
    joined = " ".join(clauses)
    if "(" in joined:  # espeak-ng marks a switch of language in this way, as in "(en)".
        raise click.ClickException(f"espeak-ng reads a word of {text!r} in another language. Reword it.")
    if accent.startswith("en"):
        for espeak_symbols, kokoro_symbols in _ENGLISH_PHONEMES.items():
            joined = joined.replace(espeak_symbols, kokoro_symbols)
    return re.sub("^I ", "ˈI ", joined)  # Kokoro swallows a first "I" that has no stress.


def speak(text: str, engine: words.Words, voices: Path | None) -> encoder.Samples:
    """Synthesise one take, or read it from the cache. `engine` holds the catalogue's settings for Kokoro."""
    symbols = phonemes(text, engine["accent"])
    voice_settings = f"{MODEL} {engine['voice']} {engine['speed']} {engine['pitch']}"
    key = hashlib.sha256(f"{voice_settings} {symbols}".encode()).hexdigest()
    cached = _CACHE / f"{key}.wav"
    if not cached.exists():
        session, vocabulary = _load_model()
        tokens = [vocabulary[symbol] for symbol in symbols]
        name = f"{engine['voice']}.bin"
        styles = np.fromfile(voices / name if voices else _download(f"voices/{name}"), "<f4").reshape(
            -1, 1, 256
        )
        model_inputs = {"input_ids": [[0, *tokens, 0]], "style": styles[len(tokens) - 1]}
        samples = session.run(None, model_inputs | {"speed": np.array([engine["speed"]], np.float32)})[0]
        _CACHE.mkdir(parents=True, exist_ok=True)
        with wave.open(str(cached), "wb") as file:
            # Declaring a sample rate other than the model's is what shifts the pitch.
            file.setparams((1, 2, round(_MODEL_RATE * engine["pitch"]), 0, "NONE", ""))
            file.writeframes((samples.clip(-1, 1) * 32767).astype("<i2").tobytes())
    return sound.read_phrase(cached)


def make_pack(language: str, voices: Path | None, old: bytes | None) -> bytes:
    """Return a language's pack, reusing from the pack `old` each take whose words have not changed."""
    engine, texts = words.load(language)["voice"]["engine"], phrases.takes(language)
    old_pack = pack.Contents(old) if old else None
    frames = {
        name: old_pack.frames(name) for name in texts if old_pack and old_pack.words.get(name) == texts[name]
    }
    spoken = {
        name: speak(text, engine | engine.get(group, {}), voices)
        for group, takes in phrases.takes_by_group(language).items()
        for name, text in takes.items()
        if name not in frames
    }
    if old_pack and not spoken:
        codebook = old_pack.codebook
    else:
        codebook, encoded = encoder.encode(list(spoken.values()))
        frames.update(zip(spoken, encoded, strict=True))
    return pack.assemble(language, codebook, {name: (texts[name], frames[name]) for name in texts})


def _download(name: str) -> str:
    from huggingface_hub import hf_hub_download

    return str(hf_hub_download(MODEL, name))


@functools.cache
def _load_model() -> tuple[Any, dict[str, int]]:
    """Return Kokoro's inference session, and the token number of each phoneme."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # More threads gain little on phrases this short.
    vocabulary = json.loads(Path(_download("tokenizer.json")).read_text("utf-8"))["model"]["vocab"]
    return onnxruntime.InferenceSession(_download("onnx/model.onnx"), options), vocabulary


@click.command(help=__doc__)
@click.argument("languages", nargs=-1, type=click.Choice(pack.LANGUAGES))
@click.option(
    "--voices",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of Kokoro's voices, in place of downloading them.",
)
@click.option("--afresh", is_flag=True, help="Keep no take: for a change of voice, speed, pitch or encoder.")
def main(languages: tuple[str, ...], voices: Path | None, afresh: bool) -> None:
    if not shutil.which("espeak-ng"):
        raise click.ClickException("espeak-ng is not installed.")
    for language in languages or pack.LANGUAGES:
        path = Path(pack.SHIPPED_FOLDER, FILE_PREFIX + language)
        path.write_bytes(make_pack(language, voices, None if afresh else pack.shipped(path.name)))
        click.echo(f"{path.name}: {len(phrases.takes(language))} takes, {path.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
