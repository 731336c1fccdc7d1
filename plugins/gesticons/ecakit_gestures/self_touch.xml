<gesticon version="1">
  <gesture name="think" category="self-touch" meaning="Holds the chin in thought."
           aliases="ponder hmm" functions="signal_thinking signal_uncertainty" hold="1.0" speed="0.7">
    <parallel>
      <static slot="HandShape" value="BSdfisto"/>
      <static slot="PalmOrientation" value="DirTTL"/>
      <static slot="ExtFingerOrientation" value="DirUUUL"/>
      <static slot="Neck" value="2 3 0"/>
      <static slot="Face" value="LOWER_BROWS 0.4 LOWER_LEFT_MOUTH_CORNER 0.3"/>
      <static slot="GazeDirection" value="DirAAAAAAAAUR"/>
      <sequence>
        <static slot="HandLocation" mode="knuckles" value="AtChin -2 -5 7"/>
        <static slot="HandLocation" mode="knuckles" value="AtChin 1 1 2"/>
        <static slot="HandLocation" mode="knuckles" value="AtChin 1 0 2"/>
        <static slot="HandLocation" mode="knuckles" value="AtChin 1 1 2"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="hand_on_heart" category="self-touch" meaning="Lays a hand on the heart, to be sincere."
           aliases="sincerely heartfelt" functions="signal_sincerity signal_thanks" hold="1.0" speed="0.65">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirT"/>
      <static slot="ExtFingerOrientation" value="DirLLLU"/>
      <static slot="Face" value="OBLIQUE_BROWS 0.4 RAISE_MOUTH_CORNERS 0.35"/>
      <sequence>
        <parallel>
          <static slot="HandLocation" mode="palm" value="LocUpperChest LocCCenter LocNear 0 0 1"/>
          <static slot="Neck" value="0 0 0"/>
        </parallel>
        <parallel>
          <static slot="HandLocation" mode="palm" value="LocUpperChest LocCCenter LocContact 2 3 -4"/>
          <static slot="Neck" value="0 6 6"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="rub_neck" category="self-touch" meaning="Rubs the base of the neck uneasily."
           aliases="awkward uneasy" functions="signal_embarrassment signal_discomfort" hold="0.3" speed="0.65">
    <parallel>
      <static slot="HandShape" value="BSflat (FBround all o)"/>
      <static slot="PalmOrientation" value="DirTTTD"/>
      <static slot="ExtFingerOrientation" value="DirLLLUUUT"/>
      <static slot="Neck" value="-6 -4 5"/>
      <static slot="Shoulders" value="0.2"/>
      <static slot="Face" value="OBLIQUE_BROWS 0.8 mouthStretch 0.5 mouthPress 0.5"/>
      <static slot="GazeDirection" value="DirAAAAAAR"/>
      <sequence>
        <static slot="HandLocation" mode="palm" value="AtThroat -4 -7 10"/>
        <repeat_alt number="4">
          <sequence>
            <static slot="HandLocation" mode="palm" value="AtThroat 0.5 -4 2"/>
            <static slot="HandLocation" mode="palm" value="AtThroat -2.5 -6 3"/>
          </sequence>
        </repeat_alt>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="scratch_head" category="self-touch" meaning="Scratches the head in puzzlement."
           aliases="puzzled confused" functions="signal_confusion signal_thinking" hold="0.2">
    <parallel>
      <static slot="PalmOrientation" value="DirLLD"/>
      <static slot="ExtFingerOrientation" value="DirUULL"/>
      <static slot="Face" value="OBLIQUE_BROWS 0.5 LOWER_MOUTH_CORNERS 0.3"/>
      <static slot="GazeDirection" value="DirAAAAAAAAUR"/>
      <sequence>
        <parallel>
          <static slot="HandShape" value="BSclaw"/>
          <static slot="HandLocation" mode="fingertip" value="AtCrown -9 1 2"/>
        </parallel>
        <repeat_alt number="5">
          <sequence>
            <parallel>
              <static slot="HandShape" value="BSclaw (FBround all o)"/>
              <static slot="HandLocation" mode="fingertip" value="AtCrown -3 -1.5 0"/>
            </parallel>
            <parallel>
              <static slot="HandShape" value="BSclaw"/>
              <static slot="HandLocation" mode="fingertip" value="AtCrown -4 -2.5 0"/>
            </parallel>
          </sequence>
        </repeat_alt>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="facepalm" category="self-touch" meaning="Drops the face into a palm."
           aliases="oh_no" functions="signal_exasperation signal_embarrassment" hold="1.0">
    <parallel>
      <static slot="HandShape" value="BSopen (FBround all wo)"/>
      <static slot="PalmOrientation" value="DirT"/>
      <static slot="ExtFingerOrientation" value="DirUUUL"/>
      <static slot="Face" value="CLOSE_EYES 1 OBLIQUE_BROWS 0.5"/>
      <sequence>
        <parallel>
          <static slot="HandLocation" mode="palm" value="AtEye 0 -4 13"/>
          <static slot="Neck" value="0 0 0"/>
        </parallel>
        <parallel>
          <static slot="HandLocation" mode="palm" value="AtEye 1 -4 4"/>
          <static slot="Neck" value="0 9 0"/>
          <static slot="Trunk" value="0 3 0"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="cover_mouth" category="self-touch" meaning="Covers the mouth in shock."
           aliases="gasp oops" functions="signal_shock signal_surprise" hold="0.9" speed="1.2">
    <parallel>
      <static slot="HandShape" value="BSflat (FBround all wo)"/>
      <static slot="PalmOrientation" value="DirT"/>
      <static slot="ExtFingerOrientation" value="DirUULLL"/>
      <static slot="Face" value="SURPRISE 0.7"/>
      <sequence>
        <static slot="HandLocation" mode="palm" value="AtMouth -7 -9 9"/>
        <parallel>
          <static slot="HandLocation" mode="palm" value="AtMouth -4 -4.5 2"/>
          <static slot="Trunk" value="0 -3 0"/>
          <static slot="Shoulders" value="0.3"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="touch_temple" category="self-touch" meaning="Taps the temple, to recall or to say think."
           aliases="remember use_your_head" functions="signal_recall signal_thinking" hold="0.5">
    <parallel>
      <static slot="HandShape" value="BSifinger"/>
      <static slot="PalmOrientation" value="DirLLLD"/>
      <static slot="ExtFingerOrientation" value="DirUULL"/>
      <static slot="Face" value="RAISE_BROWS 0.4"/>
      <repeat_alt number="3">
        <sequence>
          <static slot="HandLocation" mode="fingertip" value="AtTemple -5 0 2"/>
          <static slot="HandLocation" mode="fingertip" value="AtTemple -0.5 0 0.5"/>
        </sequence>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="wipe_brow" category="self-touch" meaning="Wipes the brow in relief."
           aliases="phew relieved" functions="signal_relief signal_effort" hold="0.15" speed="0.8">
    <parallel>
      <static slot="HandShape" value="BSflat (FBround all wo)"/>
      <static slot="PalmOrientation" value="DirTTD"/>
      <static slot="ExtFingerOrientation" value="DirLLLLU"/>
      <static slot="Face" value="cheekPuff 0.5 mouthFunnel 0.4 CLOSE_EYES 0.3 RAISE_BROWS 0.5"/>
      <sequence>
        <static slot="HandLocation" mode="fingertip" value="AtForehead 4 4 1"/>
        <static slot="HandLocation" mode="fingertip" value="AtForehead -5 4 0.5"/>
        <static slot="HandLocation" mode="fingertip" value="AtForehead -15 0 4"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="rub_belly" category="self-touch" meaning="Rubs the belly, hungry or full."
           aliases="hungry yummy" functions="signal_hunger signal_satisfaction" hold="0.2" speed="0.6">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirT"/>
      <static slot="ExtFingerOrientation" value="DirLLLLD"/>
      <static slot="Neck" value="0 2 4"/>
      <static slot="Face" value="RAISE_MOUTH_CORNERS 0.5"/>
      <sequence>
        <static slot="HandLocation" mode="palm" value="LocUpperStomach LocCCenter LocNear -4 3 -1"/>
        <dynamic slot="HandLocation" mode="palm">
          <dynamicElement type="curve">
            <value type="start" name="LocUpperStomach LocCCenter LocContact -1 3 -2"/>
            <value type="end" name="LocStomach LocCCenter LocContact -1 -2 -2"/>
            <value type="normal" name="DirA"/>
            <value type="shape" name="RightC"/>
            <value type="extension" name="Large"/>
          </dynamicElement>
          <dynamicElement type="curve">
            <value type="end" name="LocUpperStomach LocCCenter LocContact -1 3 -2"/>
            <value type="normal" name="DirA"/>
            <value type="shape" name="RightC"/>
            <value type="extension" name="Large"/>
          </dynamicElement>
          <dynamicElement type="curve">
            <value type="end" name="LocStomach LocCCenter LocContact -1 -2 -2"/>
            <value type="normal" name="DirA"/>
            <value type="shape" name="RightC"/>
            <value type="extension" name="Large"/>
          </dynamicElement>
          <dynamicElement type="curve">
            <value type="end" name="LocUpperStomach LocCCenter LocContact -1 3 -2"/>
            <value type="normal" name="DirA"/>
            <value type="shape" name="RightC"/>
            <value type="extension" name="Large"/>
          </dynamicElement>
        </dynamic>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="cover_ears" category="self-touch" meaning="Covers both ears against a noise."
           aliases="too_loud" functions="signal_noise signal_discomfort" mode="BOTH_HANDS" hold="1.0">
    <parallel>
      <static slot="HandShape" value="BSflat (FBround all wo)"/>
      <static slot="PalmOrientation" value="DirL"/>
      <static slot="ExtFingerOrientation" value="DirUUUTT"/>
      <static slot="Elbow" value="35"/>
      <static slot="Face" value="CLOSE_EYES 0.7 LOWER_BROWS 0.6 OPEN_LIPS 0.5"/>
      <sequence>
        <static slot="HandLocation" mode="palm" value="AtEar -9 -5 7"/>
        <static slot="HandLocation" mode="palm" value="AtEar -2 -2 3"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="rub_eye" category="self-touch" meaning="Rubs an eye with a knuckle."
           aliases="sleepy" functions="signal_tiredness" hold="0.15" speed="0.8">
    <parallel>
      <static slot="HandShape" value="BSfist"/>
      <static slot="PalmOrientation" value="DirTTL"/>
      <static slot="ExtFingerOrientation" value="DirUUUL"/>
      <static slot="Face" value="CLOSE_EYES 0.9 OBLIQUE_BROWS 0.4 eyeSquint 0.5 OPEN_LIPS 0.3"/>
      <sequence>
        <static slot="HandLocation" mode="knuckles" value="AtEye -3 -4 7"/>
        <repeat_alt number="4">
          <sequence>
            <parallel>
              <static slot="PalmOrientation" value="DirTTL"/>
              <static slot="HandLocation" mode="knuckles" value="AtEye 1.5 -0.5 1"/>
            </parallel>
            <parallel>
              <static slot="PalmOrientation" value="DirTLL"/>
              <static slot="HandLocation" mode="knuckles" value="AtEye 0 -1 1"/>
            </parallel>
          </sequence>
        </repeat_alt>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="touch_cheek" category="self-touch" meaning="Rests a hand on the cheek in concern."
           aliases="oh_dear worried" functions="signal_concern signal_sympathy" hold="1.0" speed="0.75">
    <parallel>
      <static slot="HandShape" value="BSflat (FBround all o)"/>
      <static slot="PalmOrientation" value="DirLLLTT"/>
      <static slot="ExtFingerOrientation" value="DirUUUTR"/>
      <static slot="Face" value="OBLIQUE_BROWS 0.9 LOWER_MOUTH_CORNERS 0.4 OPEN_LIPS 0.3"/>
      <sequence>
        <static slot="HandLocation" mode="palm" value="AtCheek -6 -8 6"/>
        <parallel>
          <static slot="HandLocation" mode="palm" value="AtCheek -2 -6.5 -0.5"/>
          <static slot="Neck" value="0 3 9"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="yawn" category="self-touch" meaning="Yawns behind a hand."
           aliases="bored" functions="signal_boredom signal_tiredness" hold="0.1" speed="0.55">
    <parallel>
      <static slot="HandShape" value="BSflat (FBround all wo)"/>
      <static slot="PalmOrientation" value="DirT"/>
      <static slot="ExtFingerOrientation" value="DirUULLL"/>
      <sequence>
        <parallel>
          <static slot="HandLocation" mode="palm" value="AtMouth -7 -9 10"/>
          <static slot="Face" value="OPEN_MOUTH 0.3"/>
        </parallel>
        <parallel>
          <static slot="HandLocation" mode="palm" value="AtMouth -6 -6 4"/>
          <static slot="Neck" value="0 -8 0"/>
          <static slot="Shoulders" value="0.35"/>
          <static slot="Face" value="jawOpen 1 mouthFunnel 0.3 eyeSquint 0.6 CLOSE_EYES 0.8 RAISE_BROWS 0.5"/>
        </parallel>
        <static slot="HandLocation" mode="palm" value="AtMouth -6 -6 6"/>
        <static slot="HandLocation" mode="palm" value="AtMouth -6 -6 4"/>
        <parallel>
          <static slot="Neck" value="0 0 0"/>
          <static slot="Shoulders" value="0"/>
          <static slot="Face" value="CLOSE_EYES 0.4"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="tuck_hair" category="self-touch" meaning="Tucks the hair behind an ear."
           aliases="preen shy" functions="signal_shyness" hold="0.2" speed="0.45">
    <parallel>
      <static slot="HandShape" value="BSneutral (FBround all o)"/>
      <static slot="PalmOrientation" value="DirL"/>
      <static slot="ExtFingerOrientation" value="DirUUUTT"/>
      <static slot="Neck" value="6 5 4"/>
      <static slot="Face" value="JOY 0.45"/>
      <static slot="GazeDirection" value="DirAAAALD"/>
      <dynamic slot="HandLocation" mode="fingertip">
        <dynamicElement type="curve">
          <value type="start" name="AtTemple 1 2 3"/>
          <value type="end" name="AtEar 0 0 -1"/>
          <value type="normal" name="DirL"/>
          <value type="shape" name="LeftC"/>
          <value type="extension" name="Normal"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="hug_self" category="self-touch" meaning="Hugs oneself against the cold."
           aliases="cold shiver" functions="signal_cold signal_discomfort" hold="0.5" speed="0.8">
    <parallel>
      <static slot="Neck" value="0 6 0"/>
      <static slot="Trunk" value="0 4 0"/>
      <static slot="Shoulders" value="0.8"/>
      <static slot="Face" value="OBLIQUE_BROWS 0.7 eyeSquint 0.5 mouthStretch 0.6 OPEN_LIPS 0.6"/>
      <parallel scope="right_arm">
        <static slot="HandShape" value="BSflat (FBround all o)"/>
        <static slot="PalmOrientation" value="DirTTR"/>
        <static slot="ExtFingerOrientation" value="DirLLLUT"/>
        <repeat_alt number="4">
          <sequence>
            <static slot="HandLocation" mode="palm" value="LocUpperChest LocCenterLeft LocContact 0 1 -7"/>
            <static slot="HandLocation" mode="palm" value="LocChest LocCenterLeft LocContact 0 2 -6"/>
          </sequence>
        </repeat_alt>
      </parallel>
      <parallel scope="left_arm">
        <static slot="HandShape" value="BSflat (FBround all o)"/>
        <static slot="PalmOrientation" value="DirTTL"/>
        <static slot="ExtFingerOrientation" value="DirRRRUT"/>
        <repeat_alt number="4">
          <sequence>
            <static slot="HandLocation" mode="palm" value="LocLowerChest LocCenterRight LocContact 3 -2 -3"/>
            <static slot="HandLocation" mode="palm" value="LocLowerChest LocCenterRight LocContact 3 -4 -3"/>
          </sequence>
        </repeat_alt>
      </parallel>
    </parallel>
  </gesture>

  <gesture name="hold_nose" category="self-touch" meaning="Pinches the nose against a smell."
           aliases="stinks smelly" functions="signal_disgust" hold="0.9">
    <parallel>
      <static slot="PalmOrientation" value="DirLLTTT"/>
      <static slot="ExtFingerOrientation" value="DirUUUL"/>
      <sequence>
        <parallel>
          <static slot="HandShape" value="BSdifingero"/>
          <static slot="HandLocation" mode="fingertip" value="AtNose -3 -3 8"/>
          <static slot="Face" value="DISGUST 0.4"/>
        </parallel>
        <parallel>
          <static slot="HandShape" value="BSdifingerc"/>
          <static slot="HandLocation" mode="fingertip" value="AtNose 0.5 -0.5 -1.5"/>
          <static slot="Face" value="DISGUST 0.7 noseSneer 0.4 eyeSquint 0.7"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="hands_on_hips" category="self-touch" meaning="Plants the hands on the hips."
           aliases="akimbo" functions="signal_confidence signal_impatience" mode="BOTH_HANDS" hold="1.2" speed="0.8">
    <parallel>
      <static slot="HandShape" value="BSflat (FBround all o)"/>
      <static slot="PalmOrientation" value="DirLLDT"/>
      <static slot="ExtFingerOrientation" value="DirAADDLL"/>
      <static slot="Elbow" value="60"/>
      <static slot="Neck" value="0 -3 0"/>
      <sequence>
        <static slot="HandLocation" mode="palm" value="LocStomach LocCenterRRight LocContact 0 -2 -9"/>
        <static slot="HandLocation" mode="palm" value="LocLowerStomach LocCenterRight LocContact 2 1 -10"/>
      </sequence>
    </parallel>
  </gesture>
</gesticon>
