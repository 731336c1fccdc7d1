import os

# Set on import, so that fixtures of every scope and the commands that tests start have them too.
# eSpeak NG is quick and needs no download; a test of another engine names it.
os.environ["ECAKIT_TTS"] = "espeak"
# No test fills the user's speech cache, or passes because of what is in it.
os.environ["ECAKIT_SPEECH_CACHE_MB"] = "0"
