"""MURML for the conformance suite, by the name of the reference utterance that each means."""

SAMPLES = {
    "speech": "<utterance><specification>Hello, and welcome to the museum.</specification></utterance>",
    "speech-marks": """<definition><utterance>
  <specification><time id="t1"/> First left, <time id="t2"/> then right. <time id="t3"/></specification>
</utterance></definition>""",
    "gesture": '<utterance><behaviorspec><gesture><function name="lift"/></gesture></behaviorspec></utterance>',
    "gesture-on-word": """<utterance>
  <specification>The tide comes <time id="t1"/> up to here.</specification>
  <behaviorspec id="rising">
    <gesture>
      <affiliate onset="t1"/>
      <function name="lift"/>
    </gesture>
  </behaviorspec>
</utterance>""",
    "gesture-form": """<murml-description>
  <parallel>
    <static slot="HandShape" value="BSfist"/>
    <static slot="HandLocation" value="LocChest LocCenterRight LocNorm"/>
  </parallel>
</murml-description>""",
    "face-key-frames": """<murmlface><murml-description><dynamic><keyframing><phase>
  <frame ftime="0"><posture>(jawOpen 0)</posture></frame>
  <frame ftime="0.6"><posture>(jawOpen 0.7)</posture></frame>
</phase></keyframing></dynamic></murml-description></murmlface>""",
    "error-unclosed-line-3": "<utterance>\n  <specification>Hello.\n</utterance>",
    "error-unknown-time-line-4": """<utterance>
  <specification>Look <time id="t1"/> here.</specification>
  <behaviorspec><gesture id="lift">
    <affiliate onset="t9"/>
  </gesture></behaviorspec>
</utterance>""",
}
