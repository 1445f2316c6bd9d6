"""Runs the installer's and the doctor's jobs for the page. It also runs on MicroPython.

A job is a generator that yields its needs (see device/jobs/needs.py). Each request from the page answers the
last need, and gets the next one back.
"""

import json
from binascii import a2b_base64, b2a_base64

from tatons.state import cards
from tatons_host.device import backup_file
from tatons_host.device.jobs import doctor, install, pico, report, rescue, voices
from tatons_host.device.jobs.diagnosis import FAILED, PARTS
from tatons_host.device.jobs.needs import Failure, need, sentence
from tatons_host.device.jobs.wording import Wording
from tatons_host.simulator.setup import stories

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from tatons_host.device.jobs.needs import Job, Need

    Table = dict[str, Any]

SUPPLIES = "tatons_host/simulator/setup/supplies.json"  # This is its path in the page's archive.
# The page abandons a job without telling us when the cable is pulled, so only the latest jobs are kept.
_MAX_JOBS = 8

_jobs: "dict[int, tuple[Job[Any], Wording]]" = {}
_supplies: "Table" = {}


def answer(request: "Table") -> "Need":
    """Start the job named by `job`, or resume job `id` with `answer`, and return its next need.

    A job's last need is `done` or `failed`.
    """
    if not _supplies:
        _supplies.update(_load_supplies())
    job_id = request.get("id")
    if job_id is None:
        name, language = str(request.get("job")), str(request.get("language"))
        if name not in _JOBS or language not in _supplies["sentences"]:
            raise ValueError("there is no such job, or no such language")
        job_id = _supplies["jobs"] = _supplies.get("jobs", 0) + 1
        _jobs.pop(job_id - _MAX_JOBS, None)
        _jobs[job_id] = _JOBS[name](request), Wording(_supplies["sentences"][language], _supplies["pins"])
    if not isinstance(job_id, int) or job_id not in _jobs:
        return need("forgotten")
    job, wording = _jobs.pop(job_id)
    try:
        wanted = job.send(request.get("answer") if "id" in request else None)
        _jobs[job_id] = job, wording
    except StopIteration as end:
        wanted = need("done", value=end.value)
    except Failure as failure:
        wanted = need("failed", words=failure.args[0])
    except (LookupError, TypeError, ValueError, AttributeError):  # A board may answer anything.
        wanted = need("failed", words=sentence("garbled_answer"))
    wanted["id"] = job_id
    return _add_text(wanted, wording)


def _add_text(wanted: "Need", wording: Wording) -> "Need":
    """Turn the need's sentence keys into text in the user's language."""
    if "words" in wanted:
        words = wanted.pop("words")
        wanted["text"] = wording.text(words)
        wanted["key"] = words["key"] if isinstance(words, dict) else None
        wanted["wires"] = wording.wires(words) if wanted.get("verdict") == FAILED else []
    if "part" in wanted:
        wanted["title"] = wording.text(sentence("parts." + wanted["part"]))
    if "choices" in wanted:
        wanted["labels"] = [wording.text(sentence(f"choices.{choice}")) for choice in wanted["choices"]]
    return wanted


def _load_supplies() -> "Table":
    if _in_a_browser():
        with open("/lib/" + SUPPLIES) as file:
            return dict(json.loads(file.read()))
    from tatons_host.simulator.setup import supplies

    return supplies.table()


def _in_a_browser() -> bool:
    return __file__.startswith("/lib/tatons_host/")


def _firmware() -> dict[str, bytes]:
    if not _in_a_browser():
        from tatons_host.simulator.setup import supplies

        return supplies.firmware()
    files = {}
    for name in _supplies["firmware"]:
        with open(f"/lib/pico/{name}", "rb") as file:
            files[name] = file.read()
    return files


def _install(request: "Table") -> "Job[list[str]]":
    files = _firmware()
    if not files:
        raise Failure(sentence("no_release"))
    own = a2b_base64(request["own"]) if "own" in request else None
    if own is not None:
        voices.check_own(own)
    selection = voices.Selection(request.get("languages"), own, request["language"])
    release = install.Release(files, _supplies["imports"])
    return (yield from install.install(release, selection, not request.get("agreed")))


def _examine(request: "Table") -> "Job[dict[str, str]]":
    parts = [part for part in PARTS if part in request["parts"]]
    return (yield from doctor.examine(parts, True, request["language"], request["required"]))


def _report(request: "Table") -> "Job[None]":
    yield from report.report(request["computer"], Wording(_supplies["for_reports"], _supplies["pins"]))
    yield from pico.start()


def _restart(request: "Table") -> "Job[None]":
    yield from pico.stop_any_bag()
    yield from pico.start()


def _command(request: "Table") -> "Job[Table]":
    return (yield from pico.command(request["line"]))


def _take(request: "Table") -> "Job[Table]":
    files = yield from rescue.take()
    encoded = {name: b2a_base64(data).decode().strip() for name, data in files.items()}
    backup = rescue.as_backup(files)
    if backup is None:
        return {"files": encoded, "text": None, "tokens": 0}
    return {"files": encoded, "text": backup_file.as_text(backup), "tokens": len(backup.tokens)}


def _put_back(request: "Table") -> "Job[None]":
    yield from rescue.put_back({name: a2b_base64(encoded) for name, encoded in request["files"].items()})


def _page_supplies(request: "Table") -> "Job[Table]":
    yield from ()  # This makes the function a generator, as every job must be.
    language = request["language"]
    titles = _supplies["sentences"][language]["parts"]
    return {
        "pictures": _supplies["pictures"],
        "wiring": _supplies["wiring"][language],
        "parts": [(part, titles[part]) for part in PARTS + ("tag", "voice")],
        "cards": list(zip(cards.NAMES, cards.WORDS)),
    }


_JOBS: "dict[str, Callable[[Table], Job[Any]]]" = {
    "describe": lambda request: pico.describe(),
    "install": _install,
    "examine": _examine,
    "report": _report,
    "restart": _restart,
    "command": _command,
    "take": _take,
    "put_back": _put_back,
    "stories": stories.look,
    "put_stories": stories.put,
    "supplies": _page_supplies,
}
