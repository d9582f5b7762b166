"""Things that a student might type, for the answer readers in Python and in the browser."""

import random

PIECES = [
    *"0123456789" * 3,
    *"+-*/^()., " * 2,
    *"√∛x·²³−×÷=≈eE\t",
    "sqrt",
    "SQRT(",
    "cbrt",
    "**",
    "1e308",
    "0",
]
ODD = [
    *"x%;'\"<>\\\x00٣½🙂İ\u00a0\n",
    "nan",
    "inf",
    "__import__('os')",
    "9" * 60,
    "(" * 45,
    "-" * 45,
]


def typings(how_many, seed=0):
    dice = random.Random(seed)
    for _ in range(how_many):
        pool = PIECES + ODD * (dice.random() < 0.2)
        yield "".join(dice.choices(pool, k=dice.choice([0, 1, 2, 3, 4, 5, 7, 10, 30])))
