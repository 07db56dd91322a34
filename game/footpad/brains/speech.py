"""The short things that sentries say, so that the player can tell what they think."""

from footpad.sim.minds.senses import Senses

_LINES: dict[str, tuple[str, ...]] = {
    "look": ("Hm?", "What was that?", "Eh?"),
    "glimpse": ("Someone there?", "Did that move?", "I saw something."),
    "noise": ("I heard that.", "Who's making that noise?", "Something over there."),
    "spot": ("Intruder!", "There! Stop!", "To me! A thief!"),
    "help": ("Coming!", "On my way!", "Where?"),
    "bell": ("I'll ring the bell!", "To the bell!"),
    "lost": ("Where did they go?", "Lost them. Spread out!", "They were just here."),
    "search": ("Someone is in here.", "Come out, you."),
    "nothing": ("Only the wind.", "Rats, I suppose.", "Nothing there."),
    "give-up": ("Gone. I'll keep an eye out.", "They can't have got far."),
    "corpse": ("Murder!", "Dead! We have a killer in here!"),
    "unconscious": ("Hey! Wake up!", "Who did this to you?"),
    "victim": ("Let go of them!", "We're under attack!"),
    "absence": ("That post is empty.", "Who is meant to be on watch there?"),
    "loot": ("We've been robbed!", "It's gone!"),
    "door": ("That door was shut.", "Who left that open?"),
    "lamp": ("Who put the lamp out?", "It's dark over there."),
    "way-out": ("I'll watch the way out!", "Nobody leaves!"),
    "flee": ("I'm not dying for this!", "Help! Help!"),
}
_CALM_CUES = ("nothing", "give-up")
_LOUD_CUES = ("spot", "help", "corpse", "victim", "flee")
_NOISES = {
    "beast": ("Grrr…", "RAARF!"),
    "undead": ("Hhhh…", "Hsssss!"),
    "construct": ("Tick, tick…", "CLANG!"),
    "formless": ("Glop…", "SPLORCH!"),
}


def speak(senses: Senses, cue: str) -> None:
    """Lines go by the tick rather than by dice, so talk never makes a patrol uncertain."""
    creature = senses.creature
    if creature.mind == "intelligent":
        senses.say(_LINES[cue][(senses.number + senses.tick) % len(_LINES[cue])])
    elif cue not in _CALM_CUES:
        formless = creature.mind == "beast" and "no-vitals" in creature.traits
        senses.say(_NOISES["formless" if formless else creature.mind][cue in _LOUD_CUES])
