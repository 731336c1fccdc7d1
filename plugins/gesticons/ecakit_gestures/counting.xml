<gesticon version="1">
  <gesture name="count_1" category="counting" meaning="Holds up one finger."
           aliases="one" functions="refer_number_1" hold="0.8">
    <parallel>
      <static slot="PalmOrientation" value="DirA"/>
      <static slot="ExtFingerOrientation" value="DirUUUUUUUA"/>
      <sequence>
        <parallel>
          <static slot="HandShape" value="BSneutral (FBround all)"/>
          <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNear -1 -2 2"/>
        </parallel>
        <parallel>
          <static slot="HandShape" value="BSifinger"/>
          <static slot="HandLocation" value="LocShoulder LocCenterRRight LocNorm -2 -3 0"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="count_2" category="counting" meaning="Holds up two fingers."
           aliases="two" functions="refer_number_2" hold="0.8">
    <parallel>
      <static slot="PalmOrientation" value="DirA"/>
      <static slot="ExtFingerOrientation" value="DirUUUUUUUA"/>
      <sequence>
        <parallel>
          <static slot="HandShape" value="BSneutral (FBround all)"/>
          <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNear -1 -2 2"/>
        </parallel>
        <parallel>
          <static slot="HandShape" value="BSimofinger"/>
          <static slot="HandLocation" value="LocShoulder LocCenterRRight LocNorm -2 -3 0"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="count_3" category="counting" meaning="Holds up three fingers."
           aliases="three" functions="refer_number_3" hold="0.8">
    <parallel>
      <static slot="PalmOrientation" value="DirA"/>
      <static slot="ExtFingerOrientation" value="DirUUUUUUUA"/>
      <sequence>
        <parallel>
          <static slot="HandShape" value="BSneutral (FBround all)"/>
          <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNear -1 -2 2"/>
        </parallel>
        <parallel>
          <static slot="HandShape" value="BSffinger (ThAcr) (FBroll l) (FAdd l)"/>
          <static slot="HandLocation" value="LocShoulder LocCenterRRight LocNorm -2 -3 0"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="count_4" category="counting" meaning="Holds up four fingers."
           aliases="four" functions="refer_number_4" hold="0.8">
    <parallel>
      <static slot="PalmOrientation" value="DirA"/>
      <static slot="ExtFingerOrientation" value="DirUUUUUUUA"/>
      <sequence>
        <parallel>
          <static slot="HandShape" value="BSneutral (FBround all)"/>
          <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNear -1 -2 2"/>
        </parallel>
        <parallel>
          <static slot="HandShape" value="BSffinger (ThAcr)"/>
          <static slot="HandLocation" value="LocShoulder LocCenterRRight LocNorm -2 -3 0"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="count_5" category="counting" meaning="Holds up five fingers."
           aliases="five" functions="refer_number_5" hold="0.8">
    <parallel>
      <static slot="PalmOrientation" value="DirA"/>
      <static slot="ExtFingerOrientation" value="DirUUUUUUUA"/>
      <sequence>
        <parallel>
          <static slot="HandShape" value="BSneutral (FBround all)"/>
          <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNear -1 -2 2"/>
        </parallel>
        <parallel>
          <static slot="HandShape" value="BSffinger"/>
          <static slot="HandLocation" value="LocShoulder LocCenterRRight LocNorm -2 -3 0"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="count_6" category="counting" meaning="Holds up six fingers."
           aliases="six" functions="refer_number_6" hold="0.8">
    <parallel>
      <parallel scope="right_arm">
        <static slot="PalmOrientation" value="DirA"/>
        <static slot="ExtFingerOrientation" value="DirUUUUUUUA"/>
        <sequence>
          <parallel>
            <static slot="HandShape" value="BSneutral (FBround all)"/>
            <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNear -1 -2 2"/>
          </parallel>
          <parallel>
            <static slot="HandShape" value="BSifinger"/>
            <static slot="HandLocation" value="LocShoulder LocCenterRRight LocNorm -2 -3 0"/>
          </parallel>
        </sequence>
      </parallel>
      <parallel scope="left_arm">
        <static slot="PalmOrientation" value="DirA"/>
        <static slot="ExtFingerOrientation" value="DirUUUUUUUA"/>
        <sequence>
          <parallel>
            <static slot="HandShape" value="BSneutral (FBround all)"/>
            <static slot="HandLocation" value="LocUpperChest LocCenterLLeft LocNear 1 -2 2"/>
          </parallel>
          <parallel>
            <static slot="HandShape" value="BSffinger"/>
            <static slot="HandLocation" value="LocShoulder LocCenterLLeft LocNorm 2 -3 0"/>
          </parallel>
        </sequence>
      </parallel>
    </parallel>
  </gesture>

  <gesture name="count_7" category="counting" meaning="Holds up seven fingers."
           aliases="seven" functions="refer_number_7" hold="0.8">
    <parallel>
      <parallel scope="right_arm">
        <static slot="PalmOrientation" value="DirA"/>
        <static slot="ExtFingerOrientation" value="DirUUUUUUUA"/>
        <sequence>
          <parallel>
            <static slot="HandShape" value="BSneutral (FBround all)"/>
            <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNear -1 -2 2"/>
          </parallel>
          <parallel>
            <static slot="HandShape" value="BSimofinger"/>
            <static slot="HandLocation" value="LocShoulder LocCenterRRight LocNorm -2 -3 0"/>
          </parallel>
        </sequence>
      </parallel>
      <parallel scope="left_arm">
        <static slot="PalmOrientation" value="DirA"/>
        <static slot="ExtFingerOrientation" value="DirUUUUUUUA"/>
        <sequence>
          <parallel>
            <static slot="HandShape" value="BSneutral (FBround all)"/>
            <static slot="HandLocation" value="LocUpperChest LocCenterLLeft LocNear 1 -2 2"/>
          </parallel>
          <parallel>
            <static slot="HandShape" value="BSffinger"/>
            <static slot="HandLocation" value="LocShoulder LocCenterLLeft LocNorm 2 -3 0"/>
          </parallel>
        </sequence>
      </parallel>
    </parallel>
  </gesture>

  <gesture name="count_8" category="counting" meaning="Holds up eight fingers."
           aliases="eight" functions="refer_number_8" hold="0.8">
    <parallel>
      <parallel scope="right_arm">
        <static slot="PalmOrientation" value="DirA"/>
        <static slot="ExtFingerOrientation" value="DirUUUUUUUA"/>
        <sequence>
          <parallel>
            <static slot="HandShape" value="BSneutral (FBround all)"/>
            <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNear -1 -2 2"/>
          </parallel>
          <parallel>
            <static slot="HandShape" value="BSffinger (ThAcr) (FBroll l) (FAdd l)"/>
            <static slot="HandLocation" value="LocShoulder LocCenterRRight LocNorm -2 -3 0"/>
          </parallel>
        </sequence>
      </parallel>
      <parallel scope="left_arm">
        <static slot="PalmOrientation" value="DirA"/>
        <static slot="ExtFingerOrientation" value="DirUUUUUUUA"/>
        <sequence>
          <parallel>
            <static slot="HandShape" value="BSneutral (FBround all)"/>
            <static slot="HandLocation" value="LocUpperChest LocCenterLLeft LocNear 1 -2 2"/>
          </parallel>
          <parallel>
            <static slot="HandShape" value="BSffinger"/>
            <static slot="HandLocation" value="LocShoulder LocCenterLLeft LocNorm 2 -3 0"/>
          </parallel>
        </sequence>
      </parallel>
    </parallel>
  </gesture>

  <gesture name="count_9" category="counting" meaning="Holds up nine fingers."
           aliases="nine" functions="refer_number_9" hold="0.8">
    <parallel>
      <parallel scope="right_arm">
        <static slot="PalmOrientation" value="DirA"/>
        <static slot="ExtFingerOrientation" value="DirUUUUUUUA"/>
        <sequence>
          <parallel>
            <static slot="HandShape" value="BSneutral (FBround all)"/>
            <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNear -1 -2 2"/>
          </parallel>
          <parallel>
            <static slot="HandShape" value="BSffinger (ThAcr)"/>
            <static slot="HandLocation" value="LocShoulder LocCenterRRight LocNorm -2 -3 0"/>
          </parallel>
        </sequence>
      </parallel>
      <parallel scope="left_arm">
        <static slot="PalmOrientation" value="DirA"/>
        <static slot="ExtFingerOrientation" value="DirUUUUUUUA"/>
        <sequence>
          <parallel>
            <static slot="HandShape" value="BSneutral (FBround all)"/>
            <static slot="HandLocation" value="LocUpperChest LocCenterLLeft LocNear 1 -2 2"/>
          </parallel>
          <parallel>
            <static slot="HandShape" value="BSffinger"/>
            <static slot="HandLocation" value="LocShoulder LocCenterLLeft LocNorm 2 -3 0"/>
          </parallel>
        </sequence>
      </parallel>
    </parallel>
  </gesture>

  <gesture name="count_10" category="counting" meaning="Holds up ten fingers."
           aliases="ten" functions="refer_number_10" hold="0.8">
    <symmetrical dominant="right_arm" symmetry="SymMS">
      <parallel>
        <static slot="PalmOrientation" value="DirA"/>
        <static slot="ExtFingerOrientation" value="DirUUUUUUUA"/>
        <sequence>
          <parallel>
            <static slot="HandShape" value="BSneutral (FBround all)"/>
            <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNear -1 -2 2"/>
          </parallel>
          <parallel>
            <static slot="HandShape" value="BSffinger"/>
            <static slot="HandLocation" value="LocShoulder LocCenterRRight LocNorm -2 -3 0"/>
          </parallel>
        </sequence>
      </parallel>
    </symmetrical>
  </gesture>

  <gesture name="enumerate" category="counting" meaning="Ticks off three items on the fingers of the other hand."
           aliases="tick_off list_items" functions="signal_enumeration" hold="0.3" speed="0.85">
    <parallel>
      <static slot="Neck" value="0 5 0"/>
      <parallel scope="left_arm">
        <static slot="HandShape" value="BSffinger"/>
        <static slot="PalmOrientation" value="DirTU"/>
        <static slot="ExtFingerOrientation" value="DirRRAAUU"/>
        <static slot="HandLocation" value="LocLowerChest LocCenterLeft LocNorm -4 0 -1"/>
      </parallel>
      <parallel scope="right_arm">
        <static slot="HandShape" value="BSifinger"/>
        <static slot="PalmOrientation" value="DirDDL"/>
        <static slot="ExtFingerOrientation" value="DirLLAAU"/>
        <sequence>
          <static slot="HandLocation" mode="fingertip" value="LocUpperChest LocCCenter LocNorm 3 3 4"/>
          <static slot="HandLocation" mode="fingertip" value="LocUpperChest LocCCenterLeft LocFar -1.5 -2 -1"/>
          <static slot="HandLocation" mode="fingertip" value="LocUpperChest LocCCenter LocNorm 1 1 4"/>
          <static slot="HandLocation" mode="fingertip" value="LocUpperChest LocCCenter LocFar 3 -2 -1.5"/>
          <static slot="HandLocation" mode="fingertip" value="LocUpperChest LocCCenter LocNorm -1 -1 2"/>
          <static slot="HandLocation" mode="fingertip" value="LocChest LocCCenter LocFar 1.5 2 -3.5"/>
        </sequence>
      </parallel>
    </parallel>
  </gesture>
</gesticon>
