"""Piper's neural voices. This module runs in the hosted process."""

import json
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from piper import PiperVoice, SynthesisConfig
from piper.config import PhonemeType, PiperConfig
from piper.patch_voice_with_alignment import add_alignment_output

from ecakit_core.errors import SpeechError, unknown
from ecakit_core.speech import Sound, Utterance
from ecakit_espeakng import match_words, words_from
from ecakit_piper._timing import group, phonemes_of

# The loudest sample of a sentence. It leaves room for a louder word, and is near eSpeak's.
_PEAK = 20000
# Voices kept loaded, at about 150 MB each: enough for a conversation.
_MOST_LOADED = 4


class Models:
    def say(self, files: tuple[str, str], speaker: str, text: str) -> Utterance:
        voice = _voice(*files)
        table, rate = voice.config.phoneme_id_map, voice.config.sample_rate
        symbols = _symbols(voice, text)
        # Piper gives no offsets, so its phonemes are matched with those of each word alone.
        # The comma keeps the full stop of "e.g." from being read as the end of a sentence.
        expected = [
            (each.symbol, word.span())
            for word in re.finditer(r"\S+", text)
            for each in group(_symbols(voice, word[0] + "," * (word.end() < len(text))))
        ]
        if not expected or not group(symbols):
            return Utterance(Sound(np.zeros(0, np.int16), rate), (), ())
        wave, lengths = voice.phoneme_ids_to_audio(voice.phonemes_to_ids(symbols), _settings(voice, speaker), True)
        if lengths is None:
            raise SpeechError(f"{files[0]} does not tell the lengths of its sounds; choose another voice")
        # The ids are those of the start sign and of each symbol, each followed by those of a blank.
        blank = len(table["_"])
        last_ids = np.cumsum([len(table[symbol]) + blank for symbol in ("^", *symbols)]) - blank - 1
        ends = (np.cumsum(lengths)[last_ids] / rate).tolist()
        phonemes = [phoneme for phoneme in phonemes_of(symbols, ends) if phoneme.start < phoneme.end]
        owners = match_words([p.symbol for p in phonemes], [(symbol, n) for n, (symbol, _) in enumerate(expected)])
        samples = (wave * _PEAK / (np.abs(wave).max() or 1)).astype(np.int16)
        words = words_from(text, [expected[owner][1] for owner in owners], phonemes)
        return Utterance(Sound(samples, rate), words, tuple(phonemes))


@lru_cache(_MOST_LOADED)
def _voice(model: str, config: str) -> PiperVoice:
    try:
        voice = PiperVoice(config=PiperConfig.from_dict(json.loads(Path(config).read_bytes())), session=_session(model))
    except Exception as error:
        raise SpeechError(f"Piper cannot load the voice in {model} and {config}: {error}") from error
    if voice.config.phoneme_type != PhonemeType.ESPEAK:
        raise SpeechError(f"{model} does not use eSpeak's phonemes, so it cannot move the lips; choose another voice")
    return voice


def _session(model: str) -> onnxruntime.InferenceSession:
    """`PiperVoice.load` would do this, but takes no options."""
    network = onnx.load(model)
    with suppress(ValueError):  # It tells the lengths of its sounds already, or never can.
        add_alignment_output(network)
    options = onnxruntime.SessionOptions()
    # Optimizing is over half of the loading, and makes these networks no faster.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    # Idle threads would spin, and take the cores from the drawing.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(network.SerializeToString(), options, providers=["CPUExecutionProvider"])


def _settings(voice: PiperVoice, speaker: str) -> SynthesisConfig:
    speakers = voice.config.speaker_id_map
    if speaker and speaker not in speakers:
        raise SpeechError(f"this Piper voice has {unknown('speaker', speaker, speakers)}")
    # Without noise, the same text always gives the same sound.
    return SynthesisConfig(speaker_id=speakers.get(speaker), noise_scale=0, noise_w_scale=0)


def _symbols(voice: PiperVoice, text: str) -> list[str]:
    """Only those that the voice knows, so that each has a duration."""
    joined = [symbol for sentence in voice.phonemize(text) for symbol in (" ", *sentence)]
    return [symbol for symbol in joined[1:] if symbol in voice.config.phoneme_id_map]
