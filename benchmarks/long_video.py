"""How far apart sound and mouth are in a rendered .mp4, at its start and after five minutes.

The character says a made-up "ba": shut lips, and then an open mouth with a tone. Both are found in the decoded video.
"""

import tempfile
from pathlib import Path

import av
import numpy as np

import ecakit
from ecakit_core.speech import Sound

# A rate and a frame rate that do not divide the video's 48 kHz, so that any rounding would add up.
RATE, FPS = 22050, 29.97
SHUT = 0.5  # Seconds.
# Of the whole change of the picture. Less could be the encoder's noise.
MOVED = 0.15


def offsets(seconds: float, folder: Path) -> list[float]:
    """Seconds by which the mouth opens after the sound starts, at first and `seconds` later."""
    tone = 9000 * np.sin(2 * np.pi * 220 * np.arange(RATE // 2) / RATE)
    (folder / "ba.wav").write_bytes(Sound(np.pad(tone, (round(SHUT * RATE), 0)).astype(np.int16), RATE).to_wav())
    (folder / "ba.tsv").write_text(f"0.0\tA\n{SHUT}\tD\n{SHUT + 0.5}\tX\n")
    (folder / "ba.bml").write_text(f'<bml><speech ref="ba.wav"/><speech ref="ba.wav" start="{seconds}"/></bml>')
    video = folder / "ba.mp4"
    ecakit.render(folder / "ba.bml", video, avatar="mannequin", idle="none", camera="face", size=(64, 64), fps=FPS)

    with av.open(str(video)) as file:
        blocks = [(block.time, block.rate, abs(block.to_ndarray()[0]) > 0.1) for block in file.decode(audio=0)]
    loud = [time + heard.argmax() / rate for time, rate, heard in blocks if heard.any()]
    with av.open(str(video)) as file:
        pictures = [(picture.time, picture.to_ndarray(format="gray")) for picture in file.decode(video=0)]

    found = []
    for onset in (loud[0], next(time for time in loud if time > seconds / 2 + SHUT)):
        near = [(time, picture.astype(float)) for time, picture in pictures if abs(time - onset) < 0.25]
        whole = near[-1][1] - near[0][1]
        opened = [((picture - near[0][1]) * whole).sum() / (whole**2).sum() for _, picture in near]
        first = next(index for index, share in enumerate(opened) if share > MOVED)
        found.append((near[first - 1][0] + near[first][0]) / 2 - onset)
    return found


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for moment, offset in zip(("at the start", "after five minutes"), offsets(300, Path(folder)), strict=True):
            print(f"{1000 * offset:+6.1f} ms ({offset * FPS:+.2f} frames) {moment}")


if __name__ == "__main__":
    main()
