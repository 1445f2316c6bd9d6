"""The job of `tatons tag`: reads one tag with the doctor's probes, on a Pico that needs no firmware.

The probes and their drivers are sent into the Pico's RAM and imported from there. So nothing is written to
its flash, and it does not matter which firmware it has, if any.
"""

from tatons_host.device.jobs import diagnosis, doctor, pico
from tatons_host.device.jobs.diagnosis import PASSED, Finding
from tatons_host.device.jobs.needs import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tatons_host.device.jobs.needs import Job

PROBES = "tatons/probes/reader.py"
WAIT_SECONDS = 30

# This file system holds source files in a dict, and offers only what `import` asks of one.
_LOAD_PROBES = """
import gc, io, rp2, select, time, vfs

class InMemory:
    def mount(self, readonly, mkfs):
        pass

    def stat(self, path):
        if path in sources:
            return (0x8000,) + (0,) * 9
        if any(name.startswith(path + '/') for name in sources):
            return (0x4000,) + (0,) * 9
        raise OSError(2)

    def open(self, path, mode):
        return io.BytesIO(sources.pop(path))

vfs.mount(InMemory(), '/memory')
sys.path[:] = ['/memory']
for name in [name for name in sys.modules if name.startswith('tatons')]:
    del sys.modules[name]
from tatons.probes.reader import ReaderProbes
probes = ReaderProbes(machine, os, sys, select, gc, open, rp2, time)
"""


def read_tag(sources: dict[str, bytes]) -> "Job[bool]":
    """Test the reader, wait for a tag and report its UID. Return whether one was read.

    `sources` holds PROBES and the modules that it imports, by their paths.
    """
    yield from pico.stop()
    yield from pico.run("sources = {}")
    for path, source in sources.items():
        yield from pico.send(f"sources['/{path}'] = data", source)
    yield from pico.run(_LOAD_PROBES)

    examination = doctor.Examination({}, attended=False)
    reader = yield from examination.check("reader")
    yield from examination.report("reader", reader)
    if reader.verdict != PASSED:
        return False
    yield say("ask_sticker")
    uids = yield from doctor.probe("search", 1000 * WAIT_SECONDS)
    yield from examination.report("tag", Finding(PASSED, *uids) if uids else diagnosis.tags([], {}))
    return bool(uids)
