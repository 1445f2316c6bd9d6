"""Turns a sound file into a phrase that is ready to encode: mono, trimmed, and as loud as every other.

Start reading at `read_phrase`, which decodes, equalises, trims and normalises. Every threshold is in
tuning.py. In this module, `loudness` is an array with the RMS level of each slice of 10 ms, and a run is a
range of consecutive slices. The page has the same method in features/own/voice/prepare.js.
"""

import os
from collections.abc import Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import Any, BinaryIO

import av
import numpy as np

from tatons.drivers.speech_codec import RATE
from tatons_host.errors import BadInput
from tatons_host.voice import tuning
from tatons_host.voice.encoder import Samples
from tatons_host.voice.tuning import MAX_FILE_BYTES, MAX_FILE_SECONDS, MAX_PHRASE_SECONDS, SLICE

# These are the container formats that FFmpeg may read. Playlists are left out, because they open other files.
_DEMUXERS = "wav,w64,aiff,caf,mov,mp3,aac,ogg,flac,matroska,asf,amr"
# Before PyAV 19, a title that is not UTF-8 is an error without this argument. PyAV 19 dropped the argument.
_IGNORE_BAD_METADATA: dict[str, Any] = (
    {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}
)
_MIN_PLAYABLE_SECONDS = 0.2  # A damaged file is accepted if at least this much of it plays.


class NotARecording(BadInput):
    """Little or nothing of the file can be decoded as audio."""


def read_phrase(path: Path) -> Samples:
    """Return the file's phrase. A BadInput from here gives only the reason, and the caller names the file."""
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
                raise BadInput(f"it is larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
            sound = _trim(_equalise(_decode(file)))
    except OSError as error:
        raise BadInput(f"it cannot be read: {error.strerror}") from None
    if len(sound) > MAX_PHRASE_SECONDS * RATE:
        raise BadInput(
            f"it lasts {len(sound) / RATE:.1f} s without the silence at its ends, "
            f"and a phrase may last {MAX_PHRASE_SECONDS} s"
        )
    return _normalise(sound)


def _decode(file: BinaryIO) -> Samples:
    """Decode the file, resample it to RATE, and keep its clearest channel."""
    parts = []
    for _, frames in groupby(
        _playable_frames(file), lambda each: (each.sample_rate, each.layout.name, each.format.name)
    ):
        # A resampler accepts one input format, and a file may change its format part of the way through.
        resampler = av.AudioResampler("dblp", rate=RATE)
        try:
            pieces = [
                piece.to_ndarray() for frame in chain(frames, [None]) for piece in resampler.resample(frame)
            ]
        except (av.FFmpegError, ValueError):
            continue
        if pieces:
            channels = np.nan_to_num(np.hstack(pieces), posinf=0, neginf=0)
            parts.append(max(map(_without_glitches, channels), key=_channel_rank))
    if not parts:
        raise NotARecording("it is empty")
    return np.asarray(np.hstack(parts), np.float64)


def _playable_frames(file: BinaryIO) -> Iterator[av.AudioFrame]:
    """Yield the file's audio frames, skipping damaged packets as a media player does."""
    seconds, damaged = 0.0, False
    try:
        with av.open(file, "r", options={"format_whitelist": _DEMUXERS}, **_IGNORE_BAD_METADATA) as opened:
            if not opened.streams.audio:
                raise NotARecording("it has no sound track")
            for packet in opened.demux(opened.streams.audio[0]):
                try:
                    frames = packet.decode()
                except av.FFmpegError:
                    damaged = True
                    continue
                seconds += sum(frame.samples / frame.sample_rate for frame in frames)
                if seconds > MAX_FILE_SECONDS:
                    raise BadInput(
                        f"it lasts over {MAX_FILE_SECONDS} s; a phrase may last {MAX_PHRASE_SECONDS} s"
                    )
                yield from frames
    except (av.FFmpegError, OSError, ValueError):
        damaged = True
    if damaged and seconds < _MIN_PLAYABLE_SECONDS:
        raise NotARecording("it is damaged, or is not a recording (WAV, M4A, MP3, OGG or the like)")


def _without_glitches(sound: Samples) -> Samples:
    """Silence the few samples that are far above all the others, which can only be damage.

    Passing full scale is not enough to condemn a sample, since a floating-point file may do so throughout.
    """
    magnitudes = np.abs(sound)
    top = np.sort(magnitudes)[-tuning.TOP_SLICES * SLICE :][0]
    glitches = magnitudes > max(1, tuning.GLITCH_OVER_TOP * top)
    spread = tuning.GLITCH_SPREAD
    return np.where(np.convolve(glitches, np.ones(2 * spread + 1))[spread:-spread], 0, sound)


def _channel_rank(channel: Samples) -> tuple[float, float]:
    """Return a sort key for a channel: how far its words stand out from its noise, and then its level.

    Channels are not mixed, because one may be another's inverse. Nor is the loudest taken, because it may
    hold only hum.
    """
    loudness = _moving_rms(_equalise(channel), tuning.CHANNEL_SLICES * SLICE)[::SLICE]
    # Take a level that enough slices reach for a click not to set it.
    top = np.sort(loudness)[-(tuning.TOP_SLICES + tuning.CHANNEL_SLICES) :][0]
    signal_to_noise = top / max(_noise_floor(loudness), tuning.QUIETEST) if top >= tuning.QUIETEST else 0
    return (signal_to_noise if signal_to_noise > tuning.WORD_OVER_NOISE else 0), top


def _equalise(sound: Samples) -> Samples:
    """Cut the bass that the speaker cannot play, and boost the treble that the amplifier's filter cuts."""
    size = len(sound) + RATE // 10
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    response = hertz**2 / np.hypot(hertz**2, tuning.BASS_HERTZ**2) * np.hypot(1, hertz / tuning.TREBLE_HERTZ)
    return np.fft.irfft(np.fft.rfft(sound - sound.mean(), size) * response, size)[: len(sound)]


def _moving_rms(sound: Samples, window_samples: int) -> Samples:
    """Return the RMS level in a window centred on each sample."""
    energy = np.cumsum(np.pad(sound**2, (window_samples // 2 + 1, (window_samples - 1) // 2)))
    return np.sqrt(np.maximum(energy[window_samples:] - energy[:-window_samples], 0) / window_samples)


def _noise_floor(loudness: Samples) -> float:
    """Estimate the level of the room's noise.

    Some recorders start with perfect silence, which would give zero. So if many of the other slices share a
    steady low level, that level is used.
    """
    not_silent = loudness[loudness >= tuning.QUIETEST]
    lowest = np.percentile(not_silent, tuning.NOISE_PERCENTILE)
    min_steady_slices = max(tuning.STEADY_SHARE * len(not_silent), tuning.STEADY_SLICES)
    steady = (not_silent < tuning.STEADY_SPREAD * lowest).sum() > min_steady_slices
    return float(lowest if steady else np.percentile(loudness, tuning.NOISE_PERCENTILE))


def _without_knocks(loudness: Samples) -> Samples:
    """Return `loudness` with the slices of each knock set to zero.

    A knock peaks at once and has died down a tenth of a second later, whereas a syllable lasts.
    """
    first, last = tuning.KNOCK_AROUND
    neighbourhoods = np.lib.stride_tricks.sliding_window_view(
        np.pad(loudness, (-first, last)), last - first + 1
    )
    knocks = loudness == neighbourhoods.max(1)
    for start, stop, share in tuning.KNOCK_SHAPE:
        knocks &= neighbourhoods[:, start - first : stop - first + 1].max(1) < share * loudness
    cleaned, later = loudness.copy(), loudness[tuning.KNOCK_FALL_SLICES :]
    for peak in np.flatnonzero(knocks):
        # Follow the knock for as long as its level keeps falling.
        end = peak + 1
        while end < len(later) and later[end] < tuning.KNOCK_FALL * loudness[end]:
            end += 1
        cleaned[max(0, peak + first + 1) : end + 1] = 0
    return cleaned


def _is_voiced(sound: Samples) -> bool:
    """Return whether the sound has a pitch for about 40 ms, as a vowel does and a rustle does not."""
    size, (low, high) = tuning.PITCH_SLICES * SLICE, tuning.PITCH_HERTZ
    frames = np.lib.stride_tricks.sliding_window_view(sound, size)[::SLICE]
    autocorrelation = np.fft.irfft(np.abs(np.fft.rfft(frames, 2 * size)) ** 2)
    pitched = (
        autocorrelation[:, RATE // high : RATE // low].max(1) > tuning.PITCH_LIKENESS * autocorrelation[:, 0]
    )
    return bool(pitched.sum() >= tuning.PITCH_SLICES)


def _audible_runs(loudness: Samples, noise: float) -> list[slice]:
    """Return the runs of slices that stand out from the room's noise."""
    top = np.sort(loudness)[-tuning.TOP_SLICES]
    lowest, highest = top / np.array(tuning.AUDIBLE_UNDER_TOP)
    audible = loudness > np.clip(tuning.AUDIBLE_OVER_NOISE * noise, lowest, highest)
    edges = np.flatnonzero(np.diff(audible, prepend=False, append=False))
    return [slice(start, stop) for start, stop in edges.reshape(-1, 2)]


def _word_runs(sound: Samples, loudness: Samples, noise: float) -> list[slice]:
    """Return the runs that hold voiced speech.

    If none does, the person must have meant a whisper or a clap, so return the audible runs, preferring long
    ones.
    """
    cleaned = _without_knocks(loudness)
    min_peak = max(tuning.WORD_OVER_NOISE * noise, loudness.max() / tuning.WORD_UNDER_LOUDEST)
    long_runs = [
        run
        for run in _audible_runs(cleaned, noise)
        if run.stop - run.start >= tuning.WORD_SLICES and cleaned[run].max() > min_peak
    ]
    if voiced := [run for run in long_runs if _is_voiced(sound[run.start * SLICE : run.stop * SLICE])]:
        return voiced
    runs = _audible_runs(loudness, noise)
    return [run for run in runs if run.stop - run.start >= tuning.WORD_SLICES] or runs


def _trim(sound: Samples) -> Samples:
    """Keep the sound from its first word to its last. Noise, a button's click and a knock are not words."""
    loudness = _moving_rms(sound, SLICE)[::SLICE]
    if (
        len(loudness) < tuning.TOP_SLICES
        or (speech_level := np.sort(loudness)[-tuning.TOP_SLICES]) < tuning.QUIETEST
    ):
        raise BadInput("it is silent, or too short for a word")
    noise = _noise_floor(loudness)
    if speech_level < min(tuning.WORD_OVER_NOISE * noise, tuning.FAINT):
        raise BadInput("it has only a faint, steady noise; check which microphone records")
    words = _word_runs(sound, loudness, noise)
    loudest = max(loudness[run].max() for run in words)
    too_loud, near, margin = tuning.NOISE_OVER_WORDS * loudest, tuning.CONSONANT_SLICES, tuning.MARGIN_SLICES
    first, last = words[0].start, words[-1].stop
    # Extend the range over quiet runs nearby, because consonants have no pitch and may stand apart, as the p
    # and the s of "steps" do. Two rounds take in two such consonants at each end.
    quiet = [
        run for run in _audible_runs(np.minimum(loudness, loudest), noise) if loudness[run].max() <= too_loud
    ]
    for _ in range(2):
        for run in [run for run in quiet if run.stop > first - near and run.start < last + near]:
            first, last = min(first, run.start), max(last, run.stop)
    # A loud noise between the words is turned down to their level.
    gain = loudest / np.where(loudness > too_loud, loudness, loudest)
    sound = sound * np.interp(np.arange(len(sound)) / SLICE, np.arange(len(gain)), gain)
    kept = sound[max(0, first - margin) * SLICE : (last + margin) * SLICE]
    # Fade in and out over one slice, so that the cuts do not click.
    positions = np.arange(len(kept))
    return np.asarray(kept * np.minimum(1, np.minimum(positions, positions[::-1]) / SLICE))


def _normalise(sound: Samples) -> Samples:
    """Scale the phrase so that its loudest quarter second reaches MAX_RMS.

    A limiter then lowers the gain smoothly around any peak that would clip, and leaves the rest as it is.
    """
    sound = sound * tuning.MAX_RMS / _moving_rms(sound, tuning.RMS_SAMPLES).max()
    windows = np.lib.stride_tricks.sliding_window_view
    max_gain = np.pad(tuning.PEAK / np.maximum(np.abs(sound), tuning.PEAK), SLICE, constant_values=1)
    width = SLICE // 2 * 2 + 1
    gain = windows(windows(max_gain, width).min(1), width).mean(1)
    return np.asarray(sound * gain[: len(sound)])
