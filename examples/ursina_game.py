"""A character in your own Ursina game, on a floor and with a ball in her hand. She greets you at each Space."""

from ursina import Entity, Ursina, camera, color, invoke, time

from ecakit import Realizer
from ecakit_ursina import Cast

GREETING = """<bml><speech id="s"><text>Hello! I am an Entity now.</text></speech>
<gesture id="g" lexeme="wave" start="s:start"/></bml>"""

game = Ursina()
game.clock.max_dt = 0.1  # So that no step spans the wait for new speech.
camera.position = (0, 1, -6)
Entity(model="plane", scale=4, color=color.gray)

realizer = Realizer()
cast = Cast(realizer.stage)
ball = Entity(parent=cast.joint("l_wrist"), model="sphere", color=color.orange, position=(0.08, -0.05, 0), scale=0.08)


def perform():
    cast.apply(realizer.step(time.dt).frames)


def take_key(key):
    if key == "space":
        realizer.submit(GREETING)


Entity(update=perform, input=take_key)
invoke(realizer.submit, GREETING, delay=1)

if __name__ == "__main__":
    with realizer:
        game.run()
