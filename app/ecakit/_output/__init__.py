"""The files that ecakit makes itself: video, sound and pictures. Each module imports what only it needs."""
