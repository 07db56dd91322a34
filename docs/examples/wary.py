"""A patrol that roams at random, and looks over its shoulder every few ticks."""

from footpad.plugin import Guard, Stand, ruling

BEHIND = {"n": "s", "ne": "sw", "e": "w", "se": "nw", "s": "n", "sw": "ne", "w": "e", "nw": "se"}


class Wary(Guard):
    name = "wary"

    class Settings(Guard.Settings):
        every: int = ruling(4, "Ticks from one look behind to the next.", least=2)

    goal = None

    def patrol(self, senses):
        if senses.tick % self.settings.every == 0:
            return Stand(BEHIND[senses.facing])
        if step := self.goal and self.walk_to(senses, self.goal):
            return step
        self.goal = senses.random(senses.space.width), senses.random(senses.space.height)
        return self.look_about(senses)
