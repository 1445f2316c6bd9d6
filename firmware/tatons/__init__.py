"""The bag's firmware, which runs unmodified on MicroPython and on CPython.

On a Pico, main.py calls start.py. On a computer, tatons_host runs the same code on a virtual board. Start
reading at rules.py for the game, or at loop/app.py for the machine. docs/architecture.md has a map and a
glossary.
"""

__version__ = "0.5.0"
