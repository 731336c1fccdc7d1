"""COL in both forms: what is written reads back, in any fragments, and what is damaged says where."""

import random
import re
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

from ecakit_core.col import BinaryEncoder, Decoder, Header, XmlEncoder
from ecakit_core.errors import InputError, OutputError
from ecakit_core.frame import AudioCue, Event, Frame, ObjectPose
from ecakit_core.rig import FACE, FACE_INDEX, JOINT_INDEX, JOINTS, Skeleton
from ecakit_core.rotation import rotate, to_matrix, unit
from ecakit_core.stage import SHAPES, Camera, Character, SceneObject, Stage

FIXTURES = Path(__file__).parent.parent / "fixtures"
FROZEN = (FIXTURES / "frozen.col").read_text()
BONES = "".join(re.findall("<bone .*/>", FROZEN))
both_forms = pytest.mark.parametrize("encoder", [XmlEncoder, BinaryEncoder])


def decode(data, size=None):
    decoder, size = Decoder("take.col"), size or len(data) or 1
    items = [item for start in range(0, len(data), size) for item in decoder.feed(data[start : start + size])]
    return items + decoder.close()


def encode(encoder, header, frames):
    writer = encoder(header)
    return writer.start() + writer.encode(frames) + writer.finish()


def document(frames, doctype=""):
    return f'{doctype}<col version="2">\n<character id="ada">{BONES}</character>\n{frames}\n</col>'.encode()


def random_take(seed, moments=6):
    rng = np.random.default_rng(seed)

    def name():
        return "".join(rng.choice(list("ab <>&\"'%é漢\n\t\r"), 6))

    def point():
        return tuple(rng.uniform(0.01, 1, 3).tolist())

    characters = tuple(
        Character(f"{n}{name()}", Skeleton(rng.normal(size=(54, 3))), name(), point(), rng.uniform(-180, 180))
        for n in range(rng.integers(1, 4))
    )
    objects = tuple(SceneObject(shape + name(), point(), shape, point(), point()) for shape in SHAPES)
    header = Header(Stage(characters, objects, Camera(point(), point(), rng.uniform(5, 90))), rng.uniform(1, 120))
    frames = []
    poses = {c.id: [unit(rng.normal(size=(54, 4))), rng.normal(size=3), np.zeros(len(FACE))] for c in characters}
    for tick in range(moments):
        for character, (rotations, root, face) in poses.items():
            turned, moved = rng.random(54) < rng.random(), rng.random(len(FACE)) < rng.random()
            rotations[turned] = unit(rng.normal(size=(54, 4)))[turned]
            face[moved] = rng.choice([0, 1, rng.random()], len(FACE))[moved]
            root += rng.choice([0, 0.1])
            extras = (
                (AudioCue(name(), 0.125), AudioCue(name(), stop=True)),
                (ObjectPose(name(), point(), (0.0, 0.6, 0.0, 0.8), rng.choice([None, "r_wrist"])),),
                (Event(name(), name() + "]]>"),),
            )
            arrays = (array.astype(np.float32) for array in (rotations, root, face))
            frames.append(Frame(tick / header.fps, character, *arrays, *(extras if rng.random() < 0.5 else ())))
    return header, frames


@both_forms
@pytest.mark.parametrize("seed", range(12))
def test_any_take_reads_back_from_fragments_of_any_size(encoder, seed):
    header, frames = random_take(seed)
    read_header, *read = decode(encode(encoder, header, frames), random.Random(seed).choice([3, 17, 1000, None]))
    assert read_header == header
    slack = 0 if encoder is BinaryEncoder else 1
    for got, sent in zip(read, frames, strict=True):
        assert (got.character, got.audio, got.objects, got.events) == (
            sent.character,
            sent.audio,
            sent.objects,
            sent.events,
        )
        assert got.time == pytest.approx(sent.time, abs=1e-9)
        assert got.rotations.dtype == got.root.dtype == got.face.dtype == np.float32
        assert np.abs(to_matrix(got.rotations) - to_matrix(sent.rotations)).max() <= 3e-6 * slack
        assert np.abs(got.root - sent.root).max() <= 1e-6 * slack
        assert np.abs(got.face - sent.face).max() <= 1e-4 * slack


@pytest.mark.parametrize("name", ["frozen.col", "frozen.colb"])
def test_files_of_version_2_keep_their_meaning(name):
    header, first, second, third = decode((FIXTURES / name).read_bytes(), 1)
    (ada,) = header.stage.characters
    assert (header.fps, ada.id, ada.avatar, ada.position) == (10, "ada", "mannequin", (0.5, 0, 0))
    assert header.stage.objects == (SceneObject("ball", (0.3, 1, 0.4), "sphere", (0.1, 0.1, 0.1), (1, 0, 0)),)
    assert header.stage.camera == Camera((0, 1.5, 3), (0, 1.2, 0), 30)
    assert [frame.time for frame in (first, second, third)] == [0, 0.1, 0.2]
    forearm = [rotate(frame.rotations[JOINT_INDEX["l_elbow"]], np.array([1.0, 0, 0])) for frame in (first, third)]
    assert np.allclose(forearm, [[1, 0, 0], [0, 0, 1]], atol=1e-6)
    assert [frame.face[FACE_INDEX["jawOpen"]] for frame in (first, second, third)] == pytest.approx([0, 0.4, 0])
    assert second.audio == (AudioCue("frozen.audio/tone.wav", 0.012),)
    assert third.audio == (AudioCue("frozen.audio/tone.wav", stop=True),)
    assert third.objects == (ObjectPose("ball", (0.7, 1.4, 0.3), (0, 1, 0, 0), "l_wrist"),)
    assert third.events == (Event("emit", "<done> & dusted"),)


def test_matrices_multiply_row_vectors_and_omitted_parts_have_defaults():
    # The first row is where +X goes: the left forearm comes forward.
    elbow = '<joint name="l_elbow" m00="0" m02="1" m20="-1" m22="0"/>'
    header, frame, later = decode(document(f'<ecat t="0"><joints>{elbow}</joints></ecat><ecat t="1"/>'))
    assert (header.fps, header.stage.camera, header.stage.objects) == (30, Camera(), ())
    assert np.allclose(rotate(frame.rotations[JOINT_INDEX["l_elbow"]], np.array([1.0, 0, 0])), [0, 0, 1], atol=1e-6)
    assert np.array_equal(frame.root, header.stage.characters[0].skeleton.offsets[0])
    assert np.array_equal(later.rotations, frame.rotations) and not later.face.any()


@both_forms
def test_an_unchanged_pose_costs_almost_nothing(encoder):
    header, frames = random_take(0)
    writer, frame = encoder(header), frames[0]
    still = Frame(0.0, frame.character, frame.rotations, frame.root, frame.face)
    assert len(writer.encode([still])) > len(JOINTS) * 16
    assert len(writer.encode([still])) < 80


@both_forms
def test_a_frame_is_given_as_soon_as_its_last_byte_has_come(encoder):
    header, frames = random_take(1)
    writer, decoder = encoder(header), Decoder()
    decoder.feed(writer.start())
    for frame in frames[:3]:
        items = [item for byte in writer.encode([frame]) for item in decoder.feed(bytes([byte]))]
        assert items[-1].character == frame.character


@both_forms
def test_a_stream_that_is_cut_anywhere_is_reported(encoder):
    data = encode(encoder, *random_take(2, moments=2)).rstrip(b"\n")
    for length in [1, 5, len(data) - 1, len(data) - 5, *random.Random(0).sample(range(1, len(data)), 30)]:
        with pytest.raises(InputError, match=r"take\.col.*cut off"):
            decode(data[:length])
    with pytest.raises(InputError, match="empty"):
        decode(b"")


@pytest.mark.parametrize("name", ["frozen.col", "frozen.colb"])
def test_damage_gives_an_input_error_or_sound_frames(name):
    data, rng, refused = (FIXTURES / name).read_bytes(), random.Random(3), 0
    for _ in range(300):
        damaged = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            damaged[-rng.randrange(1, rng.choice([1700, len(data)]))] = rng.choice([rng.randrange(256), *b'0-e."'])
        try:
            frames = decode(bytes(damaged))[1:]
        except InputError:
            refused += 1
        else:
            assert all(np.isfinite(f.rotations).all() and np.isfinite(f.root).all() for f in frames)
    assert refused > 100


@pytest.mark.parametrize(
    ("frames", "message"),
    [
        ('<ecat t="0"><joints><joint name="l_elbw"/></joints></ecat>', 'did you mean "l_elbow"'),
        ('<ecat t="0"><joints><joint name="vl5" m00="-1"/></joints></ecat>', "not a rotation"),
        ('<ecat t="0"><joints><joint name="vl5" m01="nan"/></joints></ecat>', "not a rotation"),
        ('<ecat t="0"><joints><joint name="vl5" m01="0,5"/></joints></ecat>', "m01 of <joint> must be a finite"),
        ('<ecat t="0"><face><weight name="jawOpen" value="40"/></face></ecat>', "from 0 to 1"),
        ('<ecat t="0"><root position="0 inf 0"/></ecat>', "3 finite numbers"),
        ('<ecat t="0" character="eda"/>', 'did you mean "ada"'),
        ('<ecat t="1"/><ecat t="0.5"/>', "time must run forward"),
        ("<ecat/>", 'needs the attribute "t"'),
        ('<ecat t="0"><joint name="vl5"/></ecat>', 'did you mean "joints"'),
        ('<ecat t="0"/><camera/>', "before the first frame"),
        ('<character id="bo"/>', "lacks 54 of the 54 bones"),
        ('<ecat t="0"></col>', "mismatched tag"),
    ],
)
def test_faults_name_file_line_and_cause(frames, message):
    with pytest.raises(InputError, match=rf"^take\.col:3: .*{message}"):
        decode(document(frames))


def test_lines_are_counted_past_65535():
    with pytest.raises(InputError, match=r"^take\.col:70003: "):
        decode(document("\n" * 70_000 + "<ecat/>"))


def test_other_versions_and_other_files_are_refused():
    for data, message in (
        (b'<col version="3">', "version 3"),
        (b"<bml/>", "not <col>"),
        (b"\x89PNG\r\n", "not binary"),
    ):
        with pytest.raises(InputError, match=message):
            decode(data)


def test_entities_and_dtds_are_never_read(tmp_path):
    dtd = tmp_path / "col.dtd"
    dtd.write_text('<!ENTITY word "from the DTD">')
    event = '<ecat t="0"><event name="e">&word;</event></ecat>'
    external = f'<!DOCTYPE col SYSTEM "{dtd.as_uri()}">'
    for doctype in ("", '<!DOCTYPE col [<!ENTITY word "inline">]>', external):
        with pytest.raises(InputError, match="entit"):
            decode(document(event, doctype))
    assert len(decode(document('<ecat t="0"/>', external))) == 2


@pytest.mark.parametrize("start", ['<ecat t="0"><event name="e">', '<ecat t="', "<!--"])
def test_an_endless_element_is_refused_and_the_decoder_stays_failed(start):
    decoder = Decoder()
    decoder.feed(document(start).removesuffix(b"</col>"))
    with pytest.raises(InputError, match="longer than 1 MB"):
        for _ in range(40):
            decoder.feed(b"x" * 65536)
    with pytest.raises(InputError, match="longer than 1 MB"):
        decoder.close()


def test_an_oversized_record_is_refused_before_it_has_come():
    decoder = Decoder()
    with pytest.raises(InputError, match="longer than 1 MB"):
        decoder.feed(BinaryEncoder(random_take(0)[0]).start() + b"F\xff\xff\xff\x7f")


@both_forms
def test_memory_does_not_grow_with_the_stream(encoder):
    header, (frame, *_) = random_take(4)
    writer, decoder = encoder(header), Decoder()
    decoder.feed(writer.start() + writer.encode([frame]))
    again, sizes = writer.encode([frame]), []
    tracemalloc.start()
    try:
        for _ in range(2):
            for _ in range(500):
                decoder.feed(again)
            sizes.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert sizes[1] - sizes[0] < 10_000


@both_forms
def test_a_frame_that_could_not_be_read_back_is_not_written(encoder):
    header, (frame, *_) = random_take(5)
    frame.root[0] = np.nan
    with pytest.raises(OutputError, match="not finite"):
        encoder(header).encode([frame])
