"""What an interpreter makes of its own samples, and of input that is not in its language."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from ecakit_conformance._check import Failure, Raised, Skip, expect_type
from ecakit_conformance._interpreter.meaning import meaning
from ecakit_conformance._interpreter.subject import ERROR, InterpreterSubject
from ecakit_conformance._references import needs, reference_blocks
from ecakit_core.behavior import Behavior, Block, Speech
from ecakit_core.bml import read_bml, write_bml
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.source import Source
from ecakit_registry import Registry

_ODD = {
    "an empty source": "",
    "blank lines": " \n\t\n",
    "punctuation": "<<&>> {[(\"'\\ %s $1 @ # : ; = ]]>",
    "other alphabets": "Привет 你好 مرحبا 🙂 e\u0301",
    "control characters": "one\x00two\x1bthree\x0c",
    "XML of another kind": '<?xml version="1.0"?>\n<recipe serves="4"><egg/></recipe>',
}
# Each sample is cut off at these shares of its length.
_CUTS = (0.2, 0.5, 0.7, 0.9)


def samples(subject: InterpreterSubject) -> str:
    sound = [name for name in subject.samples if not ERROR.fullmatch(name)]
    if not sound:
        raise Failure('it has no samples; give the descriptor samples=lambda: {"speech": "a script in its language"}')
    references = reference_blocks()
    own = [name for name in sound if name not in references]
    for name in set(sound).difference(own):
        if lacking := sorted(needs(references[name]) - subject.plugin.capabilities):
            raise Failure(f'the sample "{name}" needs the capability "{lacking[0]}", which is not declared')
    note = f"; for the others there is {unknown('reference', own[0], references)}" if own else ""
    return f"{len(sound) - len(own)} of its {len(subject.samples)} samples stand for reference utterances{note}"


def blocks(subject: InterpreterSubject) -> str:
    count = 0
    for name, source in subject.sound_samples().items():
        made = expect_type(subject.script(source).blocks, tuple, "Script.blocks")
        if not made:
            raise Failure(f'the sample "{name}" gives no block')
        for block in made:
            if fault := _fault_in(expect_type(block, Block, "an item of Script.blocks"), source):
                raise Failure(f'in the sample "{name}", {fault}')
        if len({block.id for block in made}) < len(made):
            raise Failure(f'two blocks of the sample "{name}" have the same id')
        # An id that the script does not give must follow the source's, or two scripts in a row would share it.
        for block, again in zip(made, subject.script(replace(source, block_id="another")).blocks, strict=True):
            if block.id == again.id and block.id not in source.text:
                raise Failure(f'the sample "{name}" always gets the block id "{block.id}"; use source.block_id')
        count += len(made)
    return f"all {count} blocks have unique ids, references that resolve, and their places in the source"


def _fault_in(block: Block, source: Source) -> str | None:
    behaviors = [expect_type(each, Behavior, "a behavior") for each in expect_type(block.behaviors, tuple, "behaviors")]
    for name, uses in Counter(behavior.id for behavior in behaviors).items():
        if uses > 1 or not name or ":" in name:
            return f'the behavior id "{name}" is not unique in its block, is empty, or holds a colon'
    syncs: dict[str | None, list[str]] = {None: ["start", "end"]} | {each.id: list(each.syncs) for each in behaviors}
    for behavior in behaviors:
        place = behavior.location
        if place.file != source.name or not 1 <= place.line <= source.text.count("\n") + 1:
            return f'"{behavior.id}" has no place in the source; give it location=Location(source.name, line)'
        if isinstance(behavior, Speech):
            if behavior.text != " ".join(behavior.text.split()):
                return f"the text {behavior.text!r} must have single spaces between its words and none around them"
            if any(not 0 <= mark.offset <= len(behavior.text) for mark in behavior.marks):
                return f'a mark of "{behavior.id}" is outside its text; offsets count the characters of Speech.text'
            syncs[behavior.id] += [mark.id for mark in behavior.marks]
    refs = [tie.ref for behavior in behaviors for tie in behavior.ties]
    refs += [ref for constraint in block.constraints for ref in (constraint.anchor, *constraint.refs)]
    for ref in refs:
        if ref.block in (None, block.id) and ref.sync.partition(":")[0] not in syncs.get(ref.behavior, ()):
            return f'the reference "{ref}" names no sync point of the block'
    return None


def round_trip(subject: InterpreterSubject) -> str:
    sound = subject.sound_samples()
    for name, source in sound.items():
        made = subject.script(source).blocks
        try:
            again = read_bml(Source(write_bml(made), "its BML"))
        except InputError as error:
            raise Failure(f'the sample "{name}" gives a block that BML does not allow: {error.cause}') from error
        if again != made:
            lost = _differences(meaning(made), meaning(again))
            cause = lost or "use tuples throughout, and put ties in the order of their sync points"
            raise Failure(f'the sample "{name}" does not read back equal from canonical BML: {cause}')
    return f"all {len(sound)} samples read back equal from canonical BML"


def detection(subject: InterpreterSubject) -> str:
    def sureness(source: Source) -> float:
        sure = subject.call("detect", subject.plugin.detect, source)
        if not isinstance(sure, int | float) or not 0 <= sure <= 1:
            raise Failure(f"detect() gives {sure!r} for {source.name}, not a number from 0 to 1")
        return sure

    for what, text in _ODD.items():
        sureness(Source(text, what))
    sound = subject.sound_samples()
    registry = Registry()
    for name, source in sound.items():
        if not sureness(source):
            raise Failure(f'detect() gives 0 for its own sample "{name}", so ecakit would not choose it')
        chosen = registry.interpreter_for(source)
        if (theirs := chosen.detect(source)) > (ours := sureness(source)):
            rival = next(each.name for each in registry.listings("interpreter") if each.plugin is chosen)
            raise Failure(f'"{rival}" is surer of the sample "{name}" ({theirs:g} against {ours:g}) and would read it')
    return f"no installed interpreter is surer of any of its {len(sound)} samples"


def _faults(subject: InterpreterSubject, source: Source) -> list[Location]:
    """The places of the error, or of the warnings."""
    try:
        return [warning.location for warning in subject.interpret(source).warnings]
    except Raised as raised:
        if not isinstance(raised.error, InputError):
            raise Failure(f"for {source.name}, {raised}; raise InputError with the place") from raised
        return [raised.error.location]


def errors(subject: InterpreterSubject) -> str:
    faulty = {name: found[1] for name in subject.samples if (found := ERROR.fullmatch(name))}
    if not faulty:
        raise Skip('it has no faulty sample, with a name such as "error-line-2"')
    for name, line in faulty.items():
        places = _faults(subject, subject.samples[name])
        if not places:
            raise Failure(f'the faulty sample "{name}" gives neither an InputError nor a warning')
        if any(place.file != name for place in places):
            raise Failure(f'the fault in "{name}" has no position; give it Location(source.name, line)')
        lines = [place.line for place in places]
        if line and int(line) not in lines:
            cause = "; lines count from 1" if int(line) - 1 in lines else ""
            raise Failure(f'the fault in "{name}" is reported at line {lines[0]}, not {line}{cause}')
    return f"each fault is reported with its position: {', '.join(faulty)}"


def odd_input(subject: InterpreterSubject) -> str:
    sources = [Source(text, what) for what, text in _ODD.items()]
    for name, sample in subject.samples.items():
        sources += [Source(sample.text[: int(cut * len(sample.text))], f'a part of "{name}"') for cut in _CUTS]
    for source in sources:
        if any(place.file != source.name for place in _faults(subject, source)):
            raise Failure(f"the fault in {source.name} has no position; give it Location(source.name, line)")
    return f"{len(sources)} empty, foreign or cut-off sources each give a script, or an InputError that names them"


def repeatability(subject: InterpreterSubject) -> str:
    sound = subject.sound_samples()
    first = {name: subject.script(source) for name, source in sound.items()}
    for name in reversed(sound):
        if subject.script(sound[name]) != first[name]:
            raise Failure(f'the sample "{name}" is read differently the second time; keep no state between sources')
    return "a source is read the same whatever was read before"


def context(subject: InterpreterSubject) -> str:
    """What an interpreter adds of its own accord must be as sound as what it reads."""
    sound = subject.sound_samples()
    for name, bare in sound.items():
        source = replace(bare, context=subject.context)
        made = subject.interpret(source).blocks
        for fault in filter(None, (_fault_in(block, source) for block in made)):
            raise Failure(f'in the sample "{name}" with a context, {fault}')
        if subject.interpret(source).blocks != made:
            raise Failure(f'the sample "{name}" is read differently the second time; choose by source.context.seed')
    return f"all {len(sound)} samples give sound blocks, repeatably, when they come with a scene and gestures"


def meaning_of(capability: str) -> Callable[[InterpreterSubject], str]:
    def check(subject: InterpreterSubject) -> str:
        references = {name: block for name, block in reference_blocks().items() if capability in needs(block)}
        shown = [name for name in references if name in subject.samples]
        if not shown:
            raise Failure(f'it declares "{capability}" but has no sample of it; add one of {", ".join(references)}')
        for name in shown:
            made = subject.script(subject.samples[name]).blocks
            if difference := _differences(meaning([references[name]]), meaning(made)):
                raise Failure(f'the sample "{name}" does not mean what the reference does: {difference}')
        return f"it agrees with the reference on {', '.join(shown)}"

    return check


def _differences(expected: Counter[str], actual: Counter[str]) -> str:
    sides = {"it lacks": expected - actual, "it adds": actual - expected}
    return "; ".join(f"{verb} {next(iter(statements))}" for verb, statements in sides.items() if statements)
