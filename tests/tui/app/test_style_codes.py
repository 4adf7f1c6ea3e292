import random

import pyte

from wordkin.tui.app.style_codes import shorten

STYLES = ("39;49", "1;39;49", "7;36;49", "4;39;49", "36;49", "39;44", "38;5;39;49", "39;48;5;49", "38;2;49;39;1;49")


def picture(frame):
    screen = pyte.Screen(240, 1)
    pyte.Stream(screen).feed("x" * 230 + "\r" + frame)
    cells = [screen.buffer[0][x] for x in range(240)]
    return [c.bg if c.data == " " and not (c.reverse or c.underscore) else c for c in cells]


def test_a_shortened_frame_paints_the_same_picture():
    rng = random.Random(0)
    for _ in range(200):
        pieces = [f"\x1b[{rng.choice(STYLES)}m{rng.choice(['a', ' ', ' ' * 13, '猫 '])}\x1b[0m" for _ in range(12)]
        pieces += ["bare", " " * 14, "\x1b[1;40H"]
        rng.shuffle(pieces)
        frame = "".join(pieces) + "end"
        assert picture(shorten(frame)) == picture(frame)


def test_a_style_is_sent_only_where_the_look_changes():
    frame = "\x1b[2;39;49ma\x1b[0m\x1b[39;49m \x1b[0m\x1b[2;39;49mb\x1b[0m\x1b[39;49mc\x1b[0m"
    assert shorten(frame) == "\x1b[2ma b\x1b[mc"


def test_only_the_colour_that_changes_is_sent_and_long_blanks_are_erased():
    frame = f"\x1b[97;44ma\x1b[0m\x1b[97;45mb\x1b[0m{' ' * 20}"
    assert shorten(frame) == "\x1b[97;44ma\x1b[45mb\x1b[m\x1b[20X\x1b[20C"
