"""One small level written twice: as a Footpad level, and as a PRISM model for the Storm model checker.

The model is made from docs/sneaking.md and alert-clock's rule, and uses nothing of Footpad's. The hall is
dark and has no inner walls, so every line is clear and a sentry sees only the three cells before it.
The model leaves out running and crouching, which makes Storm's task the smaller.
"""

from itertools import pairwise

WIDTH, HEIGHT = 24, 3
START, LOOT, EXIT = (1, 2), (24, 1), (1, 3)
PATROLS = [((6, 1), (6, 3)), ((10, 1), (13, 1)), ((17, 3), (21, 3))]
"""The two ends of each sentry's straight beat."""
PERIOD = 24
CLOCK = 4


def level_text():
    marks = {START: "@", LOOT: "$", EXIT: ">"}
    rows = ["".join(marks.get((x, y), ".") for x in range(1, WIDTH + 1)) for y in range(1, HEIGHT + 1)]
    wall = "#" * (WIDTH + 2)
    lines = [
        'rules = "alert-clock"',
        'light = "dark"',
        "map = '''",
        wall,
        *(f"#{r}#" for r in rows),
        wall,
        "'''",
    ]
    for ends in PATROLS:
        lines += ["[[sentry]]", f"route = {[list(end) for end in ends]}", 'mode = "back-and-forth"']
    return "\n".join(lines)


def poses(start, end):
    """A sentry's x, y and heading on each tick of the period. It faces the way that it last stepped."""
    length = abs(end[0] - start[0]) + abs(end[1] - start[1])
    dx, dy = (end[0] - start[0]) // length, (end[1] - start[1]) // length
    along = [length - abs(length - tick % (2 * length)) for tick in range(-1, PERIOD)]
    return [
        (start[0] + dx * n, start[1] + dy * n, dx * (n - was), dy * (n - was)) for was, n in pairwise(along)
    ]


def by_tick(values):
    return (
        "(" + "".join(f"t={tick} ? {value} : " for tick, value in enumerate(values[:-1])) + f"{values[-1]})"
    )


def prism_text():
    """`owed` counts the approach checks that a move has brought on, and they are rolled before the next."""
    lines, sentries = ["mdp"], range(len(PATROLS))
    for n, ends in enumerate(PATROLS):
        now = poses(*ends)
        then = now[1:] + now[:1]
        columns = {
            "x": (now, 0),
            "y": (now, 1),
            "nx": (then, 0),
            "ny": (then, 1),
            "hx": (then, 2),
            "hy": (then, 3),
        }
        for name, (table, part) in columns.items():
            values = [pose[part] for pose in table]
            lines.append(
                f"formula {name}{n} = {by_tick(values) if len(set(values)) > 1 else f'({values[0]})'};"
            )
        lines.append(f"formula near{n} = (x-x{n})*(x-x{n}) + (y-y{n})*(y-y{n}) <= 4;")
    lines += [
        "module thief",
        f"x : [1..{WIDTH}] init {START[0]}; y : [1..{HEIGHT}] init {START[1]}; t : [0..{PERIOD - 1}] init 0;",
        f"loot : bool init false; clock : [0..{CLOCK}] init 0; owed : [0..{len(PATROLS)}] init 0;",
    ]
    for dx in (-1, 0, 1):
        for dy in (-1, 0, 1):
            x, y = f"(x+({dx}))", f"(y+({dy}))"
            safe, checks = [f"{x}>=1 & {x}<={WIDTH} & {y}>=1 & {y}<={HEIGHT}"], []
            for n in sentries:
                east, south = f"({x}-nx{n})", f"({y}-ny{n})"
                square = f"{east}*{east} + {south}*{south}"
                safe.append(f"!({x}=x{n} & {y}=y{n}) & {square} > 0")
                safe.append(f"!({square} <= 2 & {east}*hx{n} + {south}*hy{n} > 0)")
                checks.append(f"({square} <= 4 & !near{n} ? 1 : 0)")
            lines.append(
                f"[] owed=0 & clock<{CLOCK} & {' & '.join(safe)} -> (x'={x}) & (y'={y})"
                f" & (t'=mod(t+1,{PERIOD}))"
                f" & (loot'=(loot | ({x}={LOOT[0]} & {y}={LOOT[1]}))) & (owed'={' + '.join(checks)});"
            )
    # The better of two dice is a 6 in 11 ways, a 4 or 5 in 16, and less in 9.
    slips = (
        f"{ways}/36 : (owed'=owed-1) & (clock'=min({CLOCK},clock+{n}))" for n, ways in enumerate((11, 16, 9))
    )
    lines += [
        f"[] owed>0 & clock<{CLOCK} -> {' + '.join(slips)};",
        "endmodule",
        f'label "out" = loot & x={EXIT[0]} & y={EXIT[1]} & owed=0 & clock<{CLOCK};',
    ]
    return "\n".join(lines)
