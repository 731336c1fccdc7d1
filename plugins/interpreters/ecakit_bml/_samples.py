"""BML as people write it, for the conformance suite, by the name of the reference utterance that each means."""

from ecakit_core.xmltext import ASAP

_BLOCKS = {
    "speech": "<speech>Hello, and welcome\n  to the museum.</speech>",
    "speech-symbols": "<speech>Tea &amp; cr&#234;pes cost 4 € at the café.</speech>",
    "speech-marks": '<speech><sync id="a"/>First left,<sync id="b"/> then right. <sync id="c"/></speech>',
    "speech-required": "<required><speech>We close at five.</speech></required>",
    "wait-then-speech": '<speech start="pause:end">Now then.</speech><wait id="pause" max-wait="0.8"/>',
    "head-nod": '<HEAD Lexeme="nod" stroke="bml:start + 1"/>',
    "head-before-word": """<speech id="talk">I think you are quite <sync id="m"/>right.</speech>
<head lexeme="NOD" stroke="talk:m - 0.25"/>""",
    "head-direction": '<headDirectionShift target="lamp" start="0.4" end="1.4"/>',
    "gesture-left": '<gesture lexeme="PUSH" mode="left_hand" stroke="1.4"/>',
    "gesture-on-word": """<gesture id="rise" lexeme="lift"/>
<speech>The tide comes <sync id="m" ref="rise:strokeStart"/>up to here.</speech>""",
    "gesture-form": """<murmlgesture><murml-description><parallel>
  <static slot="HandShape" value="BSfist"/>
  <static slot="HandLocation" value="LocChest LocCenterRight LocNorm"/>
</parallel></murml-description></murmlgesture>""",
    "coverbal": '<coverbal start="0.3"><step part="RIGHT_ARM" shape="push" duration="0.8" hold="0.3"/></coverbal>',
    "gaze-and-pointing": """<pointing id="show" target="lamp" stroke="1.5"/>
<gaze target="lamp" relax="show:relax" ready="show:stroke-0.3"/>""",
    "gaze-shift": '<gazeshift target="box" start="0.4" end="1.2"/>',
    "face-lexeme-left": '<faceLexeme lexeme="RAISE_LEFT_MOUTH_CORNER" amount="1" start="0.3" end="1.8"/>',
    "face-facs": '<faceFacs au="12" side="right" amount="0.9" start="0.4" attackPeak="0.8" end="1.9"/>',
    "face-parts": '<face amount="0.7" start="0.4" end="2"><lexeme lexeme="LOWER_BROWS"/><facs au="15"/></face>',
    "face-shift": '<faceShift amount="0.6" start="0.4" end="1"><lexeme lexeme="RAISE_MOUTH_CORNERS"/></faceShift>',
    "face-key-frames": """<murmlface><murml-description><dynamic><keyframing><phase>
  <frame ftime="0"><posture>(jawOpen 0)</posture></frame>
  <frame ftime="0.6"><posture>(jawOpen 0.7)</posture></frame>
</phase></keyframing></dynamic></murml-description></murmlface>""",
    "posture": """<posture start="0.3" ready="1.5" relax="2" end="3.2">
  <stance type="standing"/><pose part="ARMS" lexeme="ARMS_AKIMBO"/>
</posture>""",
    "posture-shift": """<postureShift start="0.3" end="1.6">
  <stance type="STANDING"/><pose part="WHOLEBODY" lexeme="LEANING_FORWARD"/>
</postureShift>""",
    "locomotion": '<locomotion target="lamp" manner="walk" start="0.3"/>',
    "run": '<locomotion target="-0.5 0 5" manner="run"/>',
    "flee": '<locomotion target="crate" steering="flee" distance="3"/>',
    "sit": '<postureShift seat="chair"><stance type="sitting"/></postureShift>',
    "grasp-left": '<grasp target="cup" joint="LEFT_HAND" stroke="1.6"/>',
    "grasp-and-let-go": '<grasp target="cup" hand="right" stroke="1.5" end="4"/>',
    "put": '<put target="cup" to="tray" start="take:end"/><grasp id="take" target="cup"/>',
    "object-add": '<object id="hat" shape="cone" size="0.2 0.3 0.2" color="#ff0000" position="0.3 1 1" start="0.4"/>',
    "object-hide": '<object target="ball" visible="false" start="0.4"/>',
    "emit": '<emit stroke="0.7"><Lamp xmlns="urn:example" level="1">on &amp; up</Lamp></emit>',
    "reply": """<head lexeme="NOD" stroke="question:q:map"/>
<speech start="question:q:end + 0.3">Yes, please.</speech>""",
    "synchronize": """<speech id="talk">All of that is <sync id="m"/>true.</speech><head id="nod" lexeme="NOD"/>
<constraint><synchronize><sync ref="nod:stroke"/><sync ref="talk:m"/></synchronize></constraint>""",
    "after": """<speech id="talk">Good night.</speech><head id="nod" lexeme="NOD"/>
<constraint><before ref="nod:start"><sync ref="talk:end + 0.2"/></before></constraint>""",
    "interrupt": '<bmla:interrupt target="first" start="0.2"/>',
    "activate": '<bmla:activate target="second" start="1.8"/>',
    "parameter-change": """<bmla:parametervaluechange target="first:f" paramId="amount" start="1" end="1.8">
  <bmla:trajectory type="linear" targetValue="1"/>
</bmla:parametervaluechange>""",
    "error-unclosed-line-3": "<speech>Hello.",
    "error-unknown-behavior-line-3": '<wait duration="1"/>\n<dance/>',
    "error-bad-value-line-2": '<head lexeme="NOD" amount="plenty"/>',
}

_ASAP = f' xmlns:bmla="{ASAP}"'

SAMPLES = {name: f"<bml{_ASAP * ('bmla:' in content)}>\n{content}\n</bml>\n" for name, content in _BLOCKS.items()}
