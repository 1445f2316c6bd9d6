"""Runs the engine on CPython behind a local web server, for `tatons play`.

Start reading at launch.py, the main loop, and then server.py. keeping.py saves the bag between runs.
usb_reader.py and own_tokens.py serve only the --reader option, and network.py and qr_code.py only --share.
"""
