"""Events as sentences, for the log in the window and the terminal."""

from collections.abc import Sequence

from footpad.sim import events as ev
from footpad.sim.events import PLAYER
from footpad.sim.setup.survey import YOU
from footpad.space.cells import OFFSETS

CLUES = {
    "corpse": "a body",
    "unconscious": "a colleague out cold",
    "victim": "a colleague under attack",
    "absence": "an empty post",
    "loot": "the loot gone",
    "door": "a door left open",
    "lamp": "a lamp put out",
}
_SOUNDS = {"steps": "your steps", "door": "the door", "stone": "the stone", "struggle": "the struggle"}
_HANDLING = {
    "drag": "You take hold of {}.",
    "drop": "You drop {}.",
    "hide": "You hide {}.",
    "hostage": "You take {} hostage.",
    "release": "You let go of {}.",
}
_ORDERS = {"hold": "wait", "follow": "follow", "forward": "move up"}
_ENDINGS = {"escaped": "You escape.", "captured": "You are captured.", "dead": "The run is over."}


def describe(event: ev.Event, names: Sequence[str]) -> str | None:
    """A sentence, or None for what is too plain to mention, such as a step. `names` goes by number."""

    you = PLAYER if names[PLAYER] == YOU else None

    def does(who: int, verb: str) -> str:
        return f"You {verb}" if who == you else f"{names[who]} {verb}s"

    def be(who: int) -> str:
        return "You are" if who == you else f"{names[who]} is"

    def whom(who: int) -> str:
        return "you" if who == you else names[who]

    match event:
        case ev.Rolled(who=who, roll=roll):
            return roll.text if who == you else f"{names[who]}: {roll.text}"
        case ev.Checked(who=who, watcher=watcher, trigger=trigger, outcome=outcome):
            subject = "Your" if who == you else f"{names[who]}'s"
            return f"{subject} {trigger} check against {whom(watcher)}: {outcome}."
        case ev.Acted(who=who, target=target, action=action, outcome=outcome):
            subject = "Your" if who == you else f"{names[who]}'s"
            return f"{subject} {action}{'' if target is None else f' on {whom(target)}'}: {outcome}."
        case ev.Spotted(who=who, watcher=watcher):
            return f"{does(watcher, 'spot')} {whom(who)}!"
        case ev.Said(who=who, text=text):
            return f'{names[who]}: "{text}"'
        case ev.Discovered(who=who, clue=clue):
            return f"{names[who]} finds {CLUES[clue]}."
        case ev.Sounded(sound="bell"):
            return "The alarm bell rings!"
        case ev.Sounded(sound=sound, heard_by=hearers) if hearers and sound in _SOUNDS:
            listeners = (
                " and ".join(names[who] for who in hearers)
                if len(hearers) < 3
                else f"{len(hearers)} sentries"
            )
            return f"{listeners} hear{'s' if len(hearers) == 1 else ''} {_SOUNDS[sound]}."
        case ev.Hurt(who=who, damage=damage, left=left):
            return f"{does(who, 'take')} {damage} damage ({left} left)."
        case ev.Afflicted(who=who, condition=condition):
            return f"{be(who)} {condition}."
        case ev.Recovered(who=who, condition=condition) if condition in ("stunned", "unconscious", "held"):
            return f"{be(who)} no longer {condition}."
        case ev.Handled(who=who, how=how):
            return _HANDLING[how].format(names[who])
        case ev.WorkedDoor(who=0, open=opened):
            return f"{does(0, 'open' if opened else 'shut')} the door."
        case ev.WorkedLamp(who=who, lit=lit):
            return f"{does(who, 'light' if lit else 'douse')} the lamp."
        case ev.Took(thing=thing):
            return f"You take the {thing}."
        case ev.Used(item=item):
            return f"You use the {item}."
        case ev.Threw():
            return "You throw a stone."
        case ev.Ordered(order=order):
            return f"Your party will {order if you == PLAYER else _ORDERS[order]}."
        case ev.Directed(who=who, order=order):
            return f"{names[who]} will {_ORDERS[order]}."
        case ev.Led(who=who):
            return f"You control {names[who]}."
        case ev.Readied(who=who, target=target, action=action):
            return f"{names[who]} readies {action} on {names[target]}, for when another strikes."
        case ev.Left(who=who):
            return f"{names[who]} is out."
        case ev.Refused(move=move, reason=reason):
            return f"Cannot {'step ' * (move in OFFSETS)}{move}: {reason}."
        case ev.FightBegan():
            return "A fight begins."
        case ev.FightEnded():
            return "Nobody is hunting you now."
        case ev.Ended(result=result, ghost=ghost):
            return "You escape like a ghost." if ghost else _ENDINGS[result]
    return None
