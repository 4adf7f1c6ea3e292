"""A number in the few cells that a matrix has for it."""

import math

from wordkin.engine.numeric.viewport import Profile


def compact(value: float, whole: bool, room: int = 4) -> str:
    """At most four characters, and a sign. A value under 0.01 takes up to `room`, to keep two digits."""
    sign = "-" if value < 0 else ""
    size = abs(value)
    if size >= 9999.5:
        # The small addition makes 999,500 read 1M, where it would round to 1000k.
        power = min(4, int(math.log10(size + size / 1999)) // 3)
        return f"{sign}{size / 1000**power:.0f}{' kMGT'[power]}"
    if size >= 99.95 or (whole and size == round(size)):
        return f"{sign}{size:.0f}"
    if size < 1e-9:  # rounding noise
        return f"{sign}≈0"
    if size < 0.00995:
        zeros = -int(f"{size:.1e}".partition("e")[2]) - 1
        forms = [f"{size:.{zeros + digits}f}"[1:] for digits in (2, 1)]
        forms.insert(1, f"{size:.1e}".replace("e-0", "e-"))
        return sign + next((form for form in forms if len(form) <= room), f"{size:.0e}".replace("e-0", "e-"))
    if size < 0.9995:
        return sign + f"{size:.3f}".removeprefix("0")
    decimals = 2 if size < 9.995 else 1
    return f"{sign}{size:.{decimals}f}"


def digits_for(profile: Profile) -> int:
    """The cells that a number of a matrix needs, without its sign."""
    if profile.whole_numbers and profile.peak < 1000:
        return len(compact(profile.peak, True))
    return 4 if profile.typical >= 0.01 else 5 if profile.typical >= 0.001 else 6
