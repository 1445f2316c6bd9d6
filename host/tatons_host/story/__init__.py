"""Reads stories from their text files, and makes the packs that bags play. docs/stories.md has the formats.

The `story`, `install` and `uf2` commands and the page use this package. Start reading at parse.py.

- parse.py turns a text into the Story of story.py, with the words of keywords.py.
- routes.py follows the story from scene to scene, to find its dead ends and to count its paths.
- pack.py builds a story's pack, reads one back, and finds the shipped ones.
- options.py reads the choice of stories that a command is given.
- synthesise.py remakes the shipped packs from the texts in stories/.

All but the last two also run on MicroPython, for the page.
"""
