"""A character in your own Panda3D game. She holds a ball; press Space and she speaks again."""

from direct.showbase.ShowBase import ShowBase

from ecakit import Realizer
from ecakit_panda3d import Cast

game = ShowBase()
game.disable_mouse()
game.camera.set_pos(0, -3, 1.2)
# Otherwise the wait for new speech would count as time, and cut off its first word.
game.clock.max_dt = 0.1

realizer = Realizer()
cast = Cast(realizer.stage, game.render)

ball = game.loader.load_model("models/smiley")
ball.reparent_to(cast.joint("l_wrist"))
ball.set_pos(0.08, 0, -0.05)
ball.set_scale(0.04)


def greet():
    realizer.submit(
        '<bml><speech id="s"><text>Hello, and welcome to your game.</text></speech>'
        '<gesture id="g" lexeme="wave" start="s:start"/></bml>'
    )


def perform(task):
    cast.apply(realizer.step(game.clock.dt).frames)
    return task.cont


game.task_mgr.add(perform)
game.accept("space", greet)
game.do_method_later(1, greet, "greet", extraArgs=[])

if __name__ == "__main__":
    with realizer:
        game.run()
