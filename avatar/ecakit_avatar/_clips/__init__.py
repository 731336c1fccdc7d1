"""From the takes of a motion file to clips on our rig."""
