"""Sending each frame as OSC bundles over UDP."""

import os
import socket
from collections.abc import Iterable, Iterator, Sequence

from pythonosc.osc_bundle_builder import IMMEDIATELY, OscBundleBuilder
from pythonosc.osc_message import OscMessage
from pythonosc.osc_message_builder import OscMessageBuilder
from pythonosc.osc_packet import OscPacket

from ecakit_core.errors import OutputError, unknown
from ecakit_core.frame import Frame
from ecakit_core.plugin import Output, ReadBack
from ecakit_core.stage import Stage
from ecakit_takes import ARKIT, capitalized
from ecakit_vmc._body import ROOT, places_from, transforms
from ecakit_vmc._face import FACES, expressions
from ecakit_vmc._targets import targets

# Bytes. With its headers it is within IPv6's least MTU, so that no network has to split it.
_LARGEST_PACKET = 1200
# Bytes before a bundle's first message, and before each message.
_BUNDLE_HEAD, _MESSAGE_HEAD = 16, 4


class Sender:
    """It sends at once; the caller keeps the pace. Nobody need be listening."""

    def __init__(self, stage: Stage, output: Output) -> None:
        self._face = os.environ.get("ECAKIT_VMC_FACE", "").lower() or FACES[0]
        if self._face not in FACES:
            raise OutputError(f"ECAKIT_VMC_FACE names {unknown('kind of face', self._face, FACES)}")
        self._characters = {character.id: character for character in stage.characters}
        self._targets = dict(zip(self._characters, targets(len(self._characters)), strict=True))
        families = {target.family for target in self._targets.values()}
        self._sockets = {family: socket.socket(family, socket.SOCK_DGRAM) for family in families}
        self._sent: dict[str, list[bytes]] = {}

    def apply(self, frames: Sequence[Frame]) -> None:
        for frame in frames:
            target, packets = self._targets[frame.character], list(_packets(self._messages(frame)))
            try:
                for packet in packets:
                    self._sockets[target.family].sendto(packet, target.address)
            except OSError as error:
                raise OutputError(f"cannot send to {target.name}: {error.strerror}; check ECAKIT_VMC_TARGET") from None
            self._sent[frame.character] = packets

    def read_back(self) -> ReadBack:
        """Decodes the last packets, as the protocol has no way to ask a receiver."""
        joints, face = {}, {}
        for character, packets in self._sent.items():
            messages = [each.message.params for packet in packets for each in OscPacket(packet).messages]
            values = {params[0]: params[1:] for params in messages if params}
            joints[character] = places_from(values)
            face[character] = {name: values[capitalized(name)][0] for name in ARKIT if capitalized(name) in values}
        return ReadBack(joints=joints, face=face)

    def close(self) -> None:
        for each in self._sockets.values():
            each.close()

    def _messages(self, frame: Frame) -> Iterator[OscMessage]:
        yield _message("OK", 1)
        yield _message("T", float(frame.time))
        for name, values in transforms(self._characters[frame.character], frame):
            yield _message("Root/Pos" if name == ROOT else "Bone/Pos", name, *values)
        for name, weight in expressions(frame.face, self._face).items():
            yield _message("Blend/Val", name, weight)
        yield _message("Blend/Apply")


def _message(address: str, *arguments: str | float) -> OscMessage:
    builder = OscMessageBuilder(f"/VMC/Ext/{address}")
    for argument in arguments:
        builder.add_arg(argument)
    return builder.build()


def _packets(messages: Iterable[OscMessage]) -> Iterator[bytes]:
    bundle, size = OscBundleBuilder(IMMEDIATELY), _BUNDLE_HEAD
    for message in messages:
        if size + _MESSAGE_HEAD + message.size > _LARGEST_PACKET:
            yield bundle.build().dgram
            bundle, size = OscBundleBuilder(IMMEDIATELY), _BUNDLE_HEAD
        bundle.add_content(message)
        size += _MESSAGE_HEAD + message.size
    yield bundle.build().dgram
