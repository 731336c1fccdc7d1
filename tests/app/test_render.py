"""What the files hold, and that they are written whole or not at all."""

import json
import shutil
import signal
import subprocess
import sys
import time
import xml.etree.ElementTree as ET
from functools import partial
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

import ecakit
from ecakit_core.speech import Sound

render = partial(ecakit.render, avatar="mannequin")
SMALL = (96, 64)


def contents(folder):
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def plan_of(scripts, **options):
    render(scripts, "out.col", plan="plan.json", **options)
    return json.loads(Path("plan.json").read_text())


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image).astype(float)


def delay(track, sound, rate):
    """Where the sound begins in the track, in seconds, and how alike they are there."""
    times = np.arange(int(sound.duration * rate)) / rate
    wanted = np.interp(times, np.arange(len(sound.samples)) / sound.rate, sound.samples)
    size = len(track) + len(wanted)
    start = int(np.fft.irfft(np.fft.rfft(track, size) * np.fft.rfft(wanted, size).conj(), size).argmax())
    return start / rate, np.corrcoef(track[start : start + len(wanted)], wanted)[0, 1]


def test_the_plan_and_the_frames_are_on_one_clock(folder):
    (block,) = plan_of("hello.bml", fps=20)["blocks"]
    speech, gesture = sorted(block["behaviors"], key=lambda behavior: behavior["type"], reverse=True)
    assert (block["id"], block["character"], block["start"]) == ("b1", "ada", 0)
    assert [word["text"] for word in speech["words"]] == ["Meet", "Bob"] and speech["phonemes"][0]["symbol"] == "m"
    assert gesture["syncs"]["stroke"] == speech["syncs"]["bob"] == speech["words"][1]["start"]
    frames = ET.parse("out.col").findall("ecat")
    times = [float(frame.get("t")) for frame in frames]
    assert times == pytest.approx(np.arange(len(times)) / 20) and 0.29 < times[-1] - block["end"] < 0.36
    ((cued, cue),) = [(float(frame.get("t")), cue) for frame in frames for cue in frame.findall("audio")]
    assert cued - float(cue.get("offset")) == pytest.approx(speech["syncs"]["start"], abs=1e-6)
    assert cue.get("name") == "out.audio/b1-s1.wav" and Path(cue.get("name")).is_file()


def test_files_follow_each_other_exactly_at_any_frame_rate_and_may_reuse_ids(folder):
    scripts = [Path("hello.bml"), '<bml id="b1"/>', '<bml id="b1"><speech id="s1"><text>Bye.</text></speech></bml>']
    plan = plan_of(scripts, fps=1)
    first, empty, last = plan["blocks"]
    assert first["end"] == empty["start"] == last["start"] and not plan["warnings"]
    assert [word["text"] for word in last["behaviors"][0]["words"]] == ["Bye"]
    assert len(list(Path("out.audio").iterdir())) == 2
    assert plan_of(scripts, fps=47) == plan


def test_the_plan_leaves_out_what_a_later_block_replaced(folder):
    replacing = '<bml id="b2" composition="REPLACE"><wait id="w" duration="1"/></bml>'
    first, second = plan_of(Path("hello.bml").read_text() + replacing)["blocks"]
    assert (first["end"], first["behaviors"], second["end"]) == (0, [], 1)


@pytest.mark.parametrize("fps", [7, 60])
def test_the_sound_is_at_its_sample_in_a_wav(folder, fps):
    speech = next(b for b in plan_of("hello.bml", fps=5)["blocks"][0]["behaviors"] if b["type"] == "speech")
    render("hello.bml", "out.wav", fps=fps)
    track, spoken = (Sound.from_wav(Path(name).read_bytes()) for name in ("out.wav", "out.audio/b1-s1.wav"))
    start, likeness = delay(track.samples.astype(float), spoken, track.rate)
    assert start == pytest.approx(speech["syncs"]["start"], abs=1 / track.rate) and likeness > 0.99


def test_a_video_has_true_colors_and_its_sound_at_the_sample(folder):
    Path("room.toml").write_text("[objects.redbox]\nposition = [0.6, 1.3, 0]\nsize = 0.5")
    options = {"scene": "room.toml", "fps": 12.5}
    speech = next(b for b in plan_of("hello.bml", **options)["blocks"][0]["behaviors"] if b["type"] == "speech")
    render("hello.bml", "a:b.mp4", size=(159, 89), **options)
    render("hello.bml", "first.png", size=(160, 90), at=0, **options)
    data = Path("a:b.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    with av.open(str(folder / "a:b.mp4")) as container:
        video, audio = container.streams.video[0].codec_context, container.streams.audio[0].codec_context
        assert (video.name, video.pix_fmt, video.width, video.height, audio.name) == ("h264", "yuv420p", 160, 90, "aac")
        assert (video.colorspace, video.color_primaries, video.color_trc, video.color_range) == (1, 1, 1, 1)
        frames = list(container.decode(video=0, audio=0))
    pictures = [frame for frame in frames if isinstance(frame, av.VideoFrame)]
    assert [picture.time for picture in pictures] == pytest.approx(
        [float(f.get("t")) for f in ET.parse("out.col").findall("ecat")]
    )
    still, luma = pixels("first.png"), pictures[0].to_ndarray()[:90]
    red = still[..., 0] > 2 * still[..., 1]
    bt709 = 16 + still @ [0.2126, 0.7152, 0.0722] * 219 / 255  # BT.601 would make this red about 10 brighter.
    assert red.sum() > 300 and abs(np.median(luma[red] - bt709[red])) < 2
    track = np.concatenate([frame.to_ndarray()[0] for frame in frames if isinstance(frame, av.AudioFrame)])
    start, likeness = delay(track.astype(float), Sound.from_wav(Path("out.audio/b1-s1.wav").read_bytes()), 48_000)
    assert start == pytest.approx(speech["syncs"]["start"], abs=1 / 48_000) and likeness > 0.98


def test_a_contact_sheet_has_a_picture_for_each_sync_point_up_to_a_bound(folder):
    def cells(waits):
        script = "".join(f'<wait id="w{n}" start="{n}" duration="1"/>' for n in range(waits))
        render(f"<bml>{script}</bml>", "sheet.png", size=SMALL)
        drawn = (pixels("sheet.png") < 250).all(-1)
        rows = np.flatnonzero(drawn[:, 12:108].mean(1) > 0.9)  # A collar can be as white as the paper.
        return sum(drawn[row, 12 + 212 * column] for row in rows for column in range(drawn.shape[1] // 212)) / SMALL[1]

    assert (cells(0), cells(2), cells(60)) == (1, 3, 24)


def test_orbit_turns_only_the_picture(folder):
    for orbit in (0, 90):
        render("hello.bml", f"{orbit}.png", size=SMALL, at=0.5, orbit=orbit)
        render("hello.bml", f"{orbit}.txt", fps=5, orbit=orbit)
    assert pixels("0.png").shape == (64, 96, 3) and np.abs(pixels("0.png") - pixels("90.png")).mean() > 1
    assert Path("0.txt").read_text() == Path("90.txt").read_text()


@pytest.mark.parametrize("recording", ["take.col", "take.colb"])
def test_a_recording_looks_and_sounds_like_its_script(folder, recording):
    render("hello.bml", recording, fps=10)
    for name, source in (("script", "hello.bml"), ("take", recording)):
        render(source, f"{name}.png", size=SMALL, at=0.8)
        render(source, f"{name}.wav", fps=10)
    assert np.abs(pixels("script.png") - pixels("take.png")).mean() < 0.05
    assert Path("script.wav").read_bytes() == Path("take.wav").read_bytes()


@pytest.mark.parametrize("fps", [None, 25])
def test_a_recorded_sound_starts_and_stops_on_time(folder, fixtures, fps):
    render(fixtures / "frozen.col", "out.wav", fps=fps)
    track = Sound.from_wav(Path("out.wav").read_bytes())
    heard = np.flatnonzero(track.samples) / track.rate
    assert (heard[0], heard[-1]) == pytest.approx((0.088, 0.2), abs=0.001)


@pytest.mark.parametrize("name", ["../tone.wav", "{folder}/tone.wav", "link.wav", "absent.wav"])
def test_a_recording_plays_sounds_only_from_its_own_folder(folder, fixtures, name):
    shutil.copy(fixtures / "frozen.audio" / "tone.wav", folder)
    Path("in").mkdir()
    Path("in/link.wav").symlink_to(folder / "tone.wav")
    text = (fixtures / "frozen.col").read_text().replace("frozen.audio/tone.wav", name.format(folder=folder))
    Path("in/take.col").write_text(text)
    with pytest.raises(ecakit.EcakitError, match="no such file" if name == "absent.wav" else "outside"):
        render("in/take.col", "out.wav")


def test_warnings_are_returned_and_logged_and_the_rest_plays(folder, caplog):
    (warning,) = render("faulty.bml", "out.txt", fps=5)
    assert str(warning).startswith("faulty.bml:3: ") and caplog.messages == [str(warning)]
    assert "skullbase" in Path("out.txt").read_text()


@pytest.mark.parametrize("second", [Path("faulty.bml"), "<bml><speech></bml>"])
def test_a_failure_leaves_every_earlier_file_as_it_was(folder, second):
    render('<bml id="b1"><speech id="s1"><text>Old.</text></speech></bml>', "out.col", plan="plan.json", fps=5)
    before = contents(folder)
    with pytest.raises(ecakit.EcakitError):
        render([Path("hello.bml"), second], "out.col", plan="plan.json", fps=5, strict=True)
    assert contents(folder) == before


def test_rendering_again_replaces_its_own_files_and_no_others(folder):
    render("Old.", "out.col", fps=5)
    Path("out.audio/notes.txt").write_text("mine")
    before = contents(folder)
    render("Brand new.", "out.col", fps=5)
    after = contents(folder)
    assert after.keys() == before.keys()
    assert {name for name in after if after[name] != before[name]} == {"out.col", "out.audio/block1-s1.wav"}


def test_one_blocked_file_stops_them_all(folder):
    Path("out.audio").write_text("a file where the folder should go")
    before = contents(folder)
    with pytest.raises(ecakit.EcakitError, match="not a folder"):
        render("Hello.", "out.col", plan="plan.json", fps=5)
    assert contents(folder) == before


@pytest.mark.parametrize(("output", "stop"), [("out.colb", signal.SIGTERM), ("out.mp4", signal.SIGINT)])
def test_an_interrupted_render_leaves_nothing_behind(folder, output, stop):
    Path("long.bml").write_text('<bml><wait id="w" duration="9000"/></bml>')
    Path(output).write_text("earlier")
    before = contents(folder)
    command = [sys.executable, "-m", "ecakit", "render", "long.bml", "-o", output, "--avatar=mannequin", "--size=64x64"]
    # A test run in the background inherits a SIGINT that is ignored.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as process:
        while process.poll() is None and not list(folder.glob(f".ecakit-*/*/{output}")):
            time.sleep(0.05)
        process.send_signal(stop)
        errors = process.communicate()[1]
    assert process.returncode != 0 and "Traceback" not in errors
    assert contents(folder) == before
