import os
import signal

# Set on import, so that fixtures of every scope and the commands that tests start have them too.
# eSpeak NG is quick and needs no download; a test of another engine names it.
os.environ["ECAKIT_TTS"] = "espeak"
# No test fills the user's speech cache, or passes because of what is in it.
os.environ["ECAKIT_SPEECH_CACHE_MB"] = "0"
# The tests already fill the cores, and numpy's spare threads would only spin against them.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

# A run in the background inherits an ignored SIGINT, and would pass that on to the commands that tests press Ctrl-C in.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)
