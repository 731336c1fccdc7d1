"""Internal: how much ecakit takes. docs/limits.md states each figure, and any may be raised in a later version."""

from ecakit_core.errors import InputError, Location

__all__ = ["Limit", "LiveLimit", "ServerLimit", "check_count"]


class Limit:
    """For files, options and arguments."""

    # Bytes of a text file of any kind. The phonemes of a two-hour recording take 20 MB as a TextGrid in UTF-16.
    TEXT_FILE = 32 << 20
    # Bytes of motion as text, in BVH or the original COL: a quarter of an hour at 120 frames a second.
    MOTION_FILE = 128 << 20
    # Bytes of a model, on disk and unpacked. The most detailed for games have 200 MB, and unpack to twice that.
    MODEL = 1 << 30
    # Characters of TOML, which is read at about a megabyte a second. A scene at its other limits has a fifth of this.
    TOML = 1_000_000
    # Characters of plain text or calls, and spoken characters in any script: four hours, or five long chapters.
    WORDS = 250_000
    # Characters and elements of a script or gesticon in XML. That much plain text, converted, has half of each.
    MARKUP = 8_000_000
    ELEMENTS = 150_000
    # Levels in XML or TOML. Real files have about ten, and the code that walks a tree is recursive.
    NESTING = 100
    # Blocks in a script: one for each sentence of the longest text.
    BLOCKS = 10_000
    # Behaviors and constraints in a block: more than one a second beside an hour's recording.
    BEHAVIORS = 5_000
    # Strokes in one behavior.
    REPETITIONS = 1000
    # Seconds that a script may write. A slip such as 1e9 would otherwise render without end.
    TIME = 24 * 3600
    # Seconds of a performance from files, or of one step. Anything longer is mistyped, and would not fit in a WAV file.
    DURATION = 12 * 3600
    # Seconds of a sound file. Two hours at 48 kHz take 700 MB.
    RECORDING = 2 * 3600
    # Twice the largest crowd that users bring. All objects go into one frame for a translator that joins late.
    CHARACTERS = 1000
    OBJECTS = 1000
    # Buttons in a panel. The largest studies have some hundreds.
    BUTTONS = 2000
    # Joints in a BVH file, and those times its frames, of which each becomes a matrix of 64 bytes.
    JOINTS = 2000
    JOINT_FRAMES = 8_000_000
    # Any number that has no narrower limit. Beyond it nothing is a time, a length or an angle.
    NUMBER = 1e12
    # Any number in TOML. Beyond it a float32 no longer holds a place to the millimeter.
    SETTING = 10_000
    # Pixels a side. Video encoders refuse less, and graphics drivers more.
    SMALLEST_SIDE = 16
    LARGEST_SIDE = 8192
    # Frames a second. Faster than any display; only measurements ask for as many.
    FPS = 1000
    # Megabytes of a live session's log unless the user says otherwise: most of a day of unbroken speech.
    LOG_MB = 4000
    # Bytes of one line of a log, on disk or unpacked. The longest is the sound of a long recording.
    LOG_LINE = 512 << 20
    LOG_SETTINGS = 64 << 20


class LiveLimit:
    """Each keeps one request from stalling the frames or filling the memory."""

    # Characters of one script: some hours of speech.
    SCRIPT = 200_000
    # Characters of one piece of streamed text, which is read between frames.
    TEXT = 20_000
    # Characters spoken in one block, about five minutes. A block is scheduled between two frames.
    SPEECH = 5_000
    # Seconds of one synthesized speech, which pauses could make far longer than its text.
    SYNTHESIZED = 600.0
    # Characters of one emit, which must fit in a frame on a socket.
    EMITTED = 60_000
    # Behaviors in one block.
    BEHAVIORS = 200
    # Blocks that have not ended, from all senders together.
    BLOCKS = 500
    # Seconds of streamed sound that a character has yet to play.
    AUDIO = 120.0
    # Streams of sound that wait for one character, each with a thread.
    STREAMS = 50
    # Seconds that a block may last, and that any time in it or in a command may lie ahead.
    DURATION = 3600.0
    # Times that a movement may be repeated.
    REPEATS = 1000
    # Characters of a name, such as a block's id or a label.
    NAME = 200


class ServerLimit:
    """What one client may ask of the server."""

    # Bytes in a message: a long script, or fifteen seconds of speech as base64.
    LARGEST_MESSAGE = 1 << 20
    # Interpreters, translators and requests that wait for a block, all together.
    MOST_CLIENTS = 64
    # Connections to the HTTP port, of which a browser keeps six open.
    MOST_CONNECTIONS = 128
    # Messages a second. Sliders, a microphone and a fast language model together send fewer.
    MESSAGE_RATE = 200
    # Messages of feedback, or events, that may wait for one client: several minutes of steady talk.
    LONGEST_QUEUE = 10_000
    # Bytes that those messages may have together.
    LARGEST_QUEUE = 8 << 20
    # Characters of events in one frame. Even escaped, they stay within what a decoder takes.
    MOST_EVENT_TEXT = 1 << 16
    # Seconds that a client may take to state its role, to send a request's body, or to read what it has been sent.
    PATIENCE = 30.0
    # Bytes a second. A long sound gets the time to cross a link as slow as this, too.
    SLOWEST_LINK = 50_000
    # Bytes that the system may hold for a client. By default it would hide a minute of frames, and a stop behind them.
    SEND_BUFFER = 1 << 16


def check_count(count: int, limit: int, what: str, where: Location, remedy: str = "divide it into several") -> None:
    """`what` is such as "blocks in a script"."""
    if count > limit:
        raise InputError(f"the limit is {limit:,} {what}, and this has more; {remedy}", where)
