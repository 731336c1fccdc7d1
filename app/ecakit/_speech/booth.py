"""Answering one speech job at a time, with each character's voice or with a recording."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ecakit._speech import passages
from ecakit._speech.cache import SpeechCache
from ecakit._speech.casting import Casting, Choice
from ecakit._speech.engine import trial
from ecakit._speech.recordings import Recordings
from ecakit._speech.wishes import Wish, tag
from ecakit_core.behavior import Speech
from ecakit_core.errors import EcakitError, InputError, SpeechError
from ecakit_core.plugin import SpeechJob
from ecakit_core.speech import SpeechRequest, Utterance
from ecakit_registry import Registry

# Years. SSML gives an age as a number.
_ADULT_FROM, _OLD_FROM = 16, 60


@dataclass(frozen=True, slots=True)
class Answer:
    """`faults` are those of the speech's files, of which the compiler knows nothing."""

    result: Utterance | SpeechError
    faults: tuple[str, ...] = ()


class Booth:
    """One set of engines, for one thread at a time. `voices` are the characters', which all booths share."""

    def __init__(
        self, registry: Registry, tts: str | None, notify: Callable[[str], None], voices: dict[str, Wish]
    ) -> None:
        cache = SpeechCache()
        self._casting = Casting(registry, tts, cache, notify)
        self._recordings = Recordings(cache)
        self._voices = voices

    def cast(self, character: str, voice: str) -> None:
        """Give a character a voice. Raises `InputError` if there is no such voice."""
        wish = self._casting.wish(voice)
        try:
            self._casting.choose(wish)
        except SpeechError as error:
            raise InputError(str(error)) from None
        self._voices[character] = wish

    def prepare(self, speeches: Sequence[Speech]) -> None:
        """Raises `EcakitError` if no engine can start, so that no block is left waiting for one."""
        requests = [SpeechRequest(s.text, s.markup) for s in speeches if s.recording is None and s.voice is None]
        # An engine that gave a character its voice has already shown that it works.
        engines = self._casting.engines if requests and not self._voices else []
        if len(engines) == 1 and not all(map(engines[0].has_cached, requests)):
            engines[0].start()

    def warm_up(self, characters: Iterable[str]) -> None:
        """Start each character's engine and load its voice, even if the cache has words of it. Raises `EcakitError`."""
        for character in characters:
            wish = self._voices.get(character)
            choice = self._casting.choose(wish) if wish else self._casting.default(trial(None))
            if choice.engine.trouble(choice.voice) and not wish:
                choice = self._casting.default(trial(None))
            if error := choice.engine.trouble(choice.voice):
                raise error

    def close(self) -> None:
        self._casting.close()
        self._recordings.close()

    def answer(self, job: SpeechJob, speech: Speech | None) -> Answer:
        faults: list[str] = []
        if speech and speech.recording is not None:
            try:
                return Answer(self._recordings.hear(speech, self._language(job), faults.append), tuple(faults))
            except Exception as error:  # noqa: BLE001 - The block that waits needs an answer.
                cause = str(error) if isinstance(error, EcakitError) else f"{type(error).__name__}: {error}"
                if not speech.text:
                    return Answer(SpeechError(cause), tuple(faults))
                faults.append(f"the transcript is synthesized instead of the recording: {cause}")
        try:
            return Answer(self._synthesize(job), tuple(faults))
        except EcakitError as error:
            return Answer(SpeechError(str(error)), tuple(faults))

    def _language(self, job: SpeechJob) -> str:
        """That of a recording, as its `xml:lang` or a voice's description says."""
        request = job.request
        whole = [each for each in request.markup if (each.start, each.end) == (0, len(request.text))]
        tags = [value for each in whole for name, value in each.attributes if name == "xml:lang"]
        wish = self._casting.wish(request.voice) if request.voice else self._voices.get(job.character, Wish())
        return tag(tags[-1]) if tags else wish.language or "en"

    def _synthesize(self, job: SpeechJob) -> Utterance:
        request, casting = replace(job.request, voice=None), self._casting
        cast = self._voices.get(job.character)
        own = casting.wish(job.request.voice) if job.request.voice else None
        if own and (own.language or not own.described):
            choice = casting.choose(own)
        else:
            # A speech in passages is never cached whole, so it cannot vouch for an engine.
            divided = own or any(map(passages.switches_voice, request.markup))
            choice = casting.choose(cast) if cast else casting.default(trial(None) if divided else request)
            if own:  # A gender or an age alone keeps the character's language.
                choice = casting.change(choice, own, keep_accent=True) if choice.traits() else casting.choose(own)
        # A voice that the speech itself names outranks the language that it inherits.
        if own and (own.name or own.language) and request.markup and _is_language_of_all(request):
            request = replace(request, markup=request.markup[1:])
        switch = partial(self._switch, keep_accent=bool(own or cast))
        return passages.speak(passages.divide(request, choice, switch))

    def _switch(self, current: Choice, traits: dict[str, str], *, keep_accent: bool) -> Choice | None:
        casting, years = self._casting, traits.get("age", "")
        try:
            if traits.get("name"):
                return casting.choose(casting.wish(traits["name"]))
            gender = traits.get("gender", "").lower() or None
            if gender not in (None, "female", "male") or (years and not (years.isdecimal() and len(years) < 4)):
                return None
            age = years and ("child" if int(years) < _ADULT_FROM else "adult" if int(years) < _OLD_FROM else "old")
            wish = Wish(language=tag(traits.get("xml:lang", "")) or None, gender=gender, age=age or None)
            return casting.change(current, wish, keep_accent=keep_accent)
        except SpeechError:
            return None


def _is_language_of_all(request: SpeechRequest) -> bool:
    first = request.markup[0]
    return (first.tag, first.start, first.end) == ("lang", 0, len(request.text))
