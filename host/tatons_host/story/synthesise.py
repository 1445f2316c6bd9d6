"""Remakes the shipped stories' packs from their texts: `python -m tatons_host.story.synthesise`.

It needs what voice/synthesise.py needs. A line that the pack already has, in the same voice, is kept.
"""

import io
from pathlib import Path

import click

from tatons.drivers import speech_codec as codec
from tatons.drivers.story_pack import StoryPack
from tatons_host import words
from tatons_host.errors import in_file
from tatons_host.story import pack
from tatons_host.story.parse import parse
from tatons_host.story.story import MAX_LINE_SECONDS, Story
from tatons_host.voice import encoder
from tatons_host.voice import pack as voice_pack
from tatons_host.voice.synthesise import speak

# The game's calls are brisk, at over 200 words a minute. A four-year-old needs a story to be slower.
_PACE = 0.85


def make_pack(story: Story, voices: Path | None, old: bytes | None) -> bytes:
    engine = words.load(story.language)["voice"]["engine"]
    kept = _recordings(old) if old else {}
    frames = {
        line.name: kept[line.ogre, line.words] for line in story.lines if (line.ogre, line.words) in kept
    }
    spoken = {}
    for line in story.lines:
        if line.name not in frames:
            text = line.words.replace('"', "")
            voice = engine | engine["ogre"] if line.ogre else engine
            spoken[line.name] = speak(text, voice | {"speed": voice["speed"] * _PACE}, voices)
            if len(spoken[line.name]) > MAX_LINE_SECONDS * codec.RATE:
                raise ValueError(f"line {line.at} lasts more than {MAX_LINE_SECONDS} s")
    if old and not spoken:
        codebook = voice_pack.Contents(old).codebook
    else:
        codebook, encoded = encoder.encode(list(spoken.values()))
        frames.update(zip(spoken, encoded, strict=True))
    return pack.build(story, codebook, frames)


def _recordings(data: bytes) -> dict[tuple[bool, str], bytes]:
    """Return the frames of each line in a pack, by whether the ogre says it and by its words."""
    contents, story = voice_pack.Contents(data), StoryPack(io.BytesIO(data))
    lines = [story.about()["title"]]
    for number in range(story.about()["scenes"]):
        lines += story.scene(number)["lines"] + story.scene(number)["wrong"]
    return {(line["ogre"], line["words"]): contents.frames(line["name"]) for line in lines}


@click.command(help=__doc__)
@click.argument("texts", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--voices",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of Kokoro's voices, in place of downloading them.",
)
@click.option("--afresh", is_flag=True, help="Keep no line: for a change of voice, speed, pitch or encoder.")
def main(texts: tuple[Path, ...], voices: Path | None, afresh: bool) -> None:
    for text in texts or sorted(Path(pack.TEXTS_FOLDER).glob("*/*.txt")):
        story = parse(text.read_text("utf-8"))
        if story.mistakes:
            raise click.ClickException("\n".join(str(in_file(str(text), *each)) for each in story.mistakes))
        name = pack.file_name(story, text.stem)
        try:
            data = make_pack(story, voices, None if afresh else pack.shipped(name))
        except ValueError as error:
            raise click.ClickException(f"{text}: {error}") from None
        Path(voice_pack.SHIPPED_FOLDER, name).write_bytes(data)
        click.echo(
            f"{name}: {len(story.lines)} lines, {pack.about(data)['seconds']} s, {len(data) // 1024} KB"
        )


if __name__ == "__main__":
    main()
