"""Random dice as text, each with the same dice built in icepool."""

import operator
from fractions import Fraction

import icepool

SIGNS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}


def chances(pairs):
    pairs = [pair for pair in pairs if pair[1]]
    whole = sum(ways for _, ways in pairs)
    return {total: Fraction(ways, whole) for total, ways in pairs}


def random_expression(random):
    text, die = random_pool(random)
    for _ in range(random.choice([0, 0, 1, 1, 2])):
        number, shape = random.randint(-4, 7), random.randrange(5)
        if shape == 0:
            text, die = f"({text})*{number}", die * number
        elif shape == 1:
            text, die = f"{number}-({text})", number - die
        elif shape == 2:
            text, die = f"{text}{number:+}", die + number
        else:
            other_text, other = random_pool(random)
            text, die = f"{text}+{number}*{other_text}", die + number * other
    return "".join(random.choice([c, c, c.upper(), c if c.isdigit() else f" {c} "]) for c in text), die


def random_pool(random):
    sides = random.choice(["F", 1, 2, 3, 4, 6, 6, 8, 10])
    faces = [-1, 0, 1] if sides == "F" else list(range(1, sides + 1))
    reroll, least, explode, keep, count = (random.random() < 0.4 for _ in range(5))
    number = random.randint(0, 5 if not (explode and keep) else 3 if len(faces) < 4 else 2)
    die, text = icepool.Die(faces), f"{number}d{sides}"

    def some_test():
        sign, face = random.choice(list(SIGNS)), random.randint(faces[0] - 1, faces[-1] + 1)
        return f"{sign}{face}", lambda rolled: SIGNS[sign](rolled, face)

    if reroll:
        written, again = some_test()
        die, text = die.map({face: die for face in faces if again(face)}), f"{text}ro{written}"
    floor = random.randint(faces[0], faces[-1] + 1) if least else faces[0]
    text += f"min{floor}" * least + "!" * explode
    word, amount = random.choice(["kh", "kl", "dh", "dl"]), random.randint(0, number + 2)
    text += f"{word}{amount}" * keep
    written, counts = some_test()
    text += ("cs" if written[0] == "=" else random.choice(["cs", ""])) * count + written * count

    def score(face):
        return int(counts(max(face, floor))) if count else max(face, floor)

    def kept_sum(shown):
        rising = sorted(shown)
        falling = rising[::-1]
        kept = {"kh": falling[:amount], "kl": rising[:amount], "dh": falling[amount:], "dl": rising[amount:]}
        return sum(map(score, kept[word]))

    # Each outcome of `one` is all the faces that one die and its added dice show.
    one = single = die.map(lambda face: (face,))
    for _ in range(9 * explode):
        one = single.map(
            lambda shown, added=one: (
                added.map(lambda more: shown + more, star=False) if shown[0] == faces[-1] else shown
            ),
            star=False,
        )
    if not number:
        return text, icepool.Die([0])
    if not keep:
        return text, number @ one.map(lambda shown: sum(map(score, shown)), star=False)
    return text, one.pool(number).expand().map(lambda chains: kept_sum(sum(chains, ())), star=False)


PIECES = [
    *"0123456789dddDF%+-*()!<>=  .,xk",
    *("d6", "2d6", "4d6", "d20", "kh", "kl", "dh", "dl", "ro", "min", "cs", ">=", "<=", "fire", "plus"),
    *("999999", "10000", "1000", "−", "×", "≥", "İ", "²", "٣", "\n", "\0", "\ud800"),
]
VALID = ["4d6ro<=2min2!kh3>=5", "5 (1d6 + 2) fire", "2*(1d4+1)-d%", "10-4dFdl1", "6d10cs>=8+3"]


def random_text(random):
    """Pieces of notation in any order, or good dice with a few slips."""
    if random.random() < 0.4:
        return "".join(random.choices(PIECES, k=random.randint(0, 9)))
    letters = list(random.choice(VALID))
    for _ in range(random.randint(1, 3)):
        place = random.randint(0, len(letters))
        letters[place : place + random.randint(0, 3)] = random.choices(PIECES, k=random.randint(0, 1))
    return "".join(letters)
