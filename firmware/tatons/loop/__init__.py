"""Runs the bag: each pass of the main loop gives every part a turn, and a crash leads to a restart.

start.py calls it on a Pico, and the virtual board calls it on a computer. Start reading at App.step() in
app.py. supervisor.py wraps that method with the watchdog and the handling of crashes.
first_voice.py turns the voice on in a new bag.
"""
