"""Stories for tests, with a moment of silence for each line's recording."""

from tatons.drivers.speech_codec import FRAME_BYTES
from tatons_host.story import pack
from tatons_host.story.parse import parse

SOCK = """\
# A comment.
title: The lost sock
wrong: Oh! Not that one.
wrong: ogre: Can I eat it?

scene: river
picture: river
The river is in our way.
ogre: I cannot swim!
Find something to cross it!
find: bridge
next: cow, snail

scene: cow
There is a cow.
next: fork

scene: snail
There is a snail.
next: fork

scene: fork
Take any token you like!
if sand, snow: beach
otherwise: wood

scene: beach
Dig for it!
find: sand
wrong: That will not dig.
next: home

scene: wood
The sock was in a tree.
end

scene: home
And they all went to sleep.
end
"""


def packed(text=SOCK, frames=20):
    """Each line lasts so many frames, of which there are 43 in a second."""
    story = parse(text)
    assert story.mistakes == []
    return pack.build(story, b"", {line.name: bytes(frames * FRAME_BYTES) for line in story.lines})


def titled(title, blocks=1, language="en"):
    """A pack that takes about so many blocks of a drive."""
    text = f"title: {title}\nlanguage: {language}\n"
    text += f"scene: one\n{title} begins.\nfind: ice\nnext: two\nscene: two\nend"
    return packed(text, (blocks * 4088 - 3000) // 2 // FRAME_BYTES)
