"""Events as sentences, for the log in the window and the terminal."""

from footpad.rules.core.party import ONE_CHECK
from footpad.rules.core.resolver import UNNOTICED
from footpad.sim import events as ev
from footpad.sim.events import PLAYER
from footpad.sim.queries.alarm import CAUSES, what_happens
from footpad.sim.state.stage import Stage
from footpad.space.cells import OFFSETS
from footpad.text import how_many, words

CLUES = {
    "corpse": "a body",
    "unconscious": "a colleague out cold",
    "victim": "a colleague under attack",
    "absence": "an empty post",
    "loot": "the loot gone",
    "door": "a door left open",
    "lamp": "a lamp put out",
}
_SOUNDS = {
    "steps": "your steps",
    "door": "the door",
    "stone": "the stone",
    "struggle": "the struggle",
    "lock": "the lock being forced",
}
_HANDLING = {
    "drag": "You take hold of {}.",
    "drop": "You drop {}.",
    "hide": "You hide {}.",
    "hostage": "You take {} hostage.",
    "release": "You let go of {}.",
}
_ORDERS = {"hold": "wait", "follow": "follow", "forward": "move up"}
_ENDINGS = {"escaped": "You escape.", "captured": "You are captured.", "dead": "The run is over."}


def describe(event: ev.Event, stage: Stage, *, plain: bool = False) -> str | None:
    """A sentence, or None for what is too plain to mention, such as a step.

    `plain` is for players. The commands keep each outcome's own name, which scripts may look for.
    """
    said = words if plain else str
    names, as_party = stage.survey.names, stage.survey.sneaks_as_party
    you, party = (None, stage.survey.members) if as_party else (PLAYER, (PLAYER,))
    one_check = as_party and stage.rules.world.party in ONE_CHECK

    def does(who: int, verb: str) -> str:
        return f"You {verb}" if who == you else f"{names[who]} {verb}s"

    def be(who: int) -> str:
        return "You are" if who == you else f"{names[who]} is"

    def whom(who: int) -> str:
        return "you" if who == you else names[who]

    match event:
        case ev.Rolled(who=who, target=target, roll=roll):
            if who != you:
                return f"{names[who]}: {roll.text}"
            # A roll against someone is followed by a line that says whose it was.
            return f"You: {roll.text}" if plain and target is None else roll.text
        case ev.Checked(who=who, watcher=watcher, trigger=trigger, outcome=outcome):
            if one_check and who in party:
                blame = "" if outcome == UNNOTICED else f", because of {names[who]}"
                return f"The party's {trigger} check against {names[watcher]}: {said(outcome)}{blame}."
            subject = "Your" if who == you else f"{names[who]}'s"
            return f"{subject} {trigger} check against {whom(watcher)}: {said(outcome)}."
        case ev.Acted(who=who, target=target, action=action, outcome=outcome):
            subject = "Your" if who == you else f"{names[who]}'s"
            return f"{subject} {action}{'' if target is None else f' on {whom(target)}'}: {said(outcome)}."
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
        case ev.WorkedDoor(who=int(who), open=opened) if who in party:
            return f"{does(who, 'open' if opened else 'shut')} the door."
        case ev.Forced(who=who, left=left):
            more = f"{how_many(left, 'tick')} to go"
            return f"{does(who, 'strain')} at the lock: {more}." if left else "The lock gives way."
        case ev.Unlocked(doors=doors):
            return f"It fits {how_many(len(doors), 'locked door')}."
        case ev.AlarmRose(rung=rung, cause=cause) if 0 < rung <= stage.level.ladder.top:
            name, changes = stage.level.ladder.name(rung), what_happens(stage.level, rung)
            return f"{CAUSES[cause]}, and the alarm rises to {name}{': ' * bool(changes)}{changes}."
        case ev.Arrived(who=who):
            return f"{names[who]} arrives."
        case ev.WorkedLamp(who=who, lit=lit):
            return f"{does(who, 'light' if lit else 'douse')} the lamp."
        case ev.Took(thing=thing, at=at):
            if plain and thing == "loot" and at in stage.level.optional:
                thing = "optional loot"
            return f"{'The party takes' if as_party else 'You take'} the {thing}."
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
