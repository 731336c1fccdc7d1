"""Video with alpha, GIFs and backgrounds, and the combinations of outputs that cannot work."""

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

import ecakit

SMALL = {"avatar": "mannequin", "size": (96, 64), "camera": "bust"}
CHEST, CORNER = (60, 48), (2, 2)


def decoded(path):
    """The pictures as RGBA, and the sound's samples."""
    with av.open(str(path)) as file:
        stream = file.streams.video[0]
        # FFmpeg's own decoder for VP9 drops the alpha.
        decoder = av.CodecContext.create("libvpx-vp9", "r") if path.suffix == ".webm" else stream.codec_context
        pictures = [
            frame.to_ndarray(format="rgba") for packet in file.demux(stream) for frame in decoder.decode(packet)
        ]
    with av.open(str(path)) as file:
        return pictures, np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)])


@pytest.fixture(scope="module")
def cutout(tmp_path_factory):
    path = tmp_path_factory.mktemp("cutout") / "a.png"
    ecakit.render("Hello.", path, at=0, background="transparent", **SMALL)
    return np.asarray(Image.open(path)).astype(int)


def test_a_still_can_be_transparent(cutout):
    assert (cutout[CORNER][3], cutout[CHEST][3]) == (0, 255)


@pytest.mark.parametrize("name", ["a.webm", "a.mov"])
def test_video_keeps_its_alpha_colors_and_sound(folder, cutout, name):
    ecakit.render("Hello.", name, fps=10, **SMALL)
    pictures, sound = decoded(folder / name)
    assert np.abs(pictures[0][..., 3] - cutout[..., 3]).mean() < 2
    assert np.abs(pictures[0][CHEST] - cutout[CHEST]).max() < 12
    assert len(sound) / 48000 == pytest.approx(len(pictures) / 10, abs=0.05)
    assert sound.any()


def test_an_image_fills_the_picture_behind_the_character(folder, cutout):
    image = Image.new("RGB", (900, 100), "red")
    image.paste("blue", (300, 0, 600, 100))
    image.save("wide.png")
    ecakit.render("Hello.", "a.png", at=0, background=folder / "wide.png", **SMALL)
    alpha = cutout[..., 3:] / 255
    assert np.abs(np.asarray(Image.open("a.png")) - alpha * cutout[..., :3] - (1 - alpha) * [0, 0, 255]).max() < 2


def test_a_color_is_exact_in_video(run, folder):
    assert run("render hello.bml -o a.mp4 --size 96x64 --fps 2 --background 00b140").status == 0
    assert np.abs(decoded(folder / "a.mp4")[0][0][CORNER] - [0, 0xB1, 0x40, 255]).max() < 4


@pytest.mark.parametrize(("background", "corner"), [("white", [255] * 4), ("transparent", [0] * 4)])
def test_a_gif_loops_at_the_true_pace(folder, cutout, background, corner):
    ecakit.render("Hello.", "a.gif", fps=15, background=background, **SMALL)
    with Image.open("a.gif") as gif:
        assert gif.info["loop"] == 0
        frames = [(np.asarray(each.convert("RGBA")), each.info["duration"]) for each in ImageSequence.Iterator(gif)]
    assert sum(duration for _, duration in frames) == pytest.approx(1000 * len(frames) / 15, abs=5)
    assert np.abs(frames[0][0][CHEST] - cutout[CHEST]).max() < 12
    assert all(picture[CORNER].tolist() == corner and picture[CHEST][3] == 255 for picture, _ in frames)
    assert any((picture != frames[0][0]).any() for picture, _ in frames)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-o a.mp4 --background transparent", "write .webm or .mov"),
        ("-o a.png --background transparent", "add --at"),
        ("-o a.glb --background red", "is for pictures"),
        ("-o a.mp4 --background gren", 'did you mean "green"'),
        ("-o a.mp4 --background #12345", "hex digits"),
        ("-o a.mp4 --background missing.jpg", "missing.jpg: cannot read the background: No such file"),
        ("-o a.mp4 --background faulty.bml", "not an image"),
        ("-o a.mp4 --background cut.png", "damaged"),
        ("-o whole.png --at 0 --background whole.png", "also an input"),
        ("--translator gltf", "writes a file"),
        ("--translator vmc", "ecakit play"),
    ],
)
def test_what_cannot_work_is_explained(run, folder, arguments, cause):
    Image.effect_noise((64, 64), 50).save("whole.png")
    (folder / "cut.png").write_bytes((folder / "whole.png").read_bytes()[:900])
    before = {file: file.read_bytes() for file in folder.iterdir()}
    status, _, err = run(f"render hello.bml {arguments}")
    assert status == 1
    assert cause in err
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


def test_an_exports_sound_never_replaces_the_recording_that_it_speaks(run, folder):
    assert run("render hello.bml -o hello.wav").status == 0
    recording = (folder / "hello.wav").read_bytes()
    status, _, err = run("render hello.wav -o hello.csv")
    assert status == 1
    assert "cannot write hello.wav beside hello.csv" in err
    assert (folder / "hello.wav").read_bytes() == recording
