// Scripts to start from. They need nothing in the scene.

export const EXAMPLES = {
  "A greeting": `<bml>
  <speech id="s">
    <text>
      <sync id="hi"/>Hello, and welcome!
      What would <sync id="you"/>you like me to say?
    </text>
  </speech>

  <!-- Each behavior is tied to a word. -->
  <gesture id="wave" lexeme="wave" stroke="s:hi"/>
  <gesture id="invite" lexeme="offer" mode="BOTH_HANDS"
      stroke="s:you" relax="s:end"/>
  <head id="tilt" lexeme="TILT" amount="0.3" stroke="s:you"/>
  <faceLexeme id="smile" lexeme="joy" amount="0.6"
      attackPeak="s:hi" relax="s:end"/>
</bml>
`,
  "Plain text": "A script can be plain text too. Type anything here, and I will say it.\n",
  "Looking and pointing": `<bml>
  <speech id="s">
    <text>
      The library is <sync id="there"/>over there,
      and the cafe is <sync id="up"/>upstairs.
    </text>
  </speech>

  <!-- A target is an object of the scene, or x y z in meters. -->
  <gaze id="look" target="2 1.5 1"
      ready="s:there-0.2" relax="s:there+0.6"/>
  <pointing id="library" target="2 1.5 1" stroke="s:there"/>
  <pointing id="cafe" target="-1 3 1" stroke="s:up"/>
</bml>
`,
  Feelings: `<bml>
  <speech id="s">
    <text>
      <sync id="lost"/>I thought that I had lost my keys.
      <sync id="found"/>But there they were, in the door!
      <sync id="glad"/>What a relief that was.
    </text>
  </speech>

  <faceLexeme id="sad" lexeme="sadness" amount="0.7"
      attackPeak="s:lost" end="s:found"/>
  <faceLexeme id="amazed" lexeme="surprise" amount="0.8"
      start="s:found" end="s:glad"/>
  <faceLexeme id="happy" lexeme="joy" amount="0.8"
      start="s:glad" end="s:end+1"/>
</bml>
`,
  "A gesture by its form (MURML)": `<utterance>
  <specification>
    The fish was <time id="t1"/>this long.<time id="t2"/>
  </specification>
  <behaviorspec id="length">
    <gesture>
      <affiliate onset="t1" end="t2"/>
      <constraints>
        <symmetrical dominant="right_arm" symmetry="SymMS">
          <parallel>
            <static slot="HandShape" value="BSflat"/>
            <static slot="PalmOrientation" value="PalmL"/>
            <static slot="ExtFingerOrientation" value="DirA"/>
            <static slot="HandLocation"
                value="LocChest LocPeripheryRight LocNorm"/>
          </parallel>
        </symmetrical>
      </constraints>
    </gesture>
  </behaviorspec>
</utterance>
`,
};
