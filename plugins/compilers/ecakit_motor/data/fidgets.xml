<!-- What waiting.toml needs besides the gesticon: movements that are made for oneself, and tell nobody anything. -->
<gesticon version="1">
  <gesture name="clasp_hands" category="self-touch" meaning="Lays one hand over the other, low in front.">
    <parallel>
      <parallel scope="left_arm">
        <static slot="HandShape" value="BSneutral (FBround all o)"/>
        <static slot="PalmOrientation" value="DirTTTU"/>
        <static slot="ExtFingerOrientation" value="DirRRDD"/>
        <static slot="HandLocation" mode="palm" value="LocHip LocCCenter LocContact 2 -2 -2"/>
      </parallel>
      <parallel scope="right_arm">
        <static slot="HandShape" value="BSneutral (FBround all o)"/>
        <static slot="PalmOrientation" value="DirTTTU"/>
        <static slot="ExtFingerOrientation" value="DirLLDD"/>
        <static slot="HandLocation" mode="palm" value="LocHip LocCCenter LocContact 0 -2 1"/>
      </parallel>
    </parallel>
  </gesture>
  <gesture name="glance_at_watch" category="self-touch" meaning="Lifts the wrist and reads the time." hold="1.0">
    <parallel>
      <static slot="Face" value="LOWER_BROWS 0.3"/>
      <static slot="GazeDirection" value="DirAADDD"/>
      <static slot="HandShape" value="BSfist"/>
      <static slot="PalmOrientation" value="DirDDDA"/>
      <static slot="ExtFingerOrientation" value="DirLLLLA"/>
      <static slot="HandLocation" value="LocChest LocCCenter LocNorm -4 -3 -1"/>
    </parallel>
  </gesture>
</gesticon>
