import pytest

from wordkin.tui.common.plain import plain


@pytest.mark.parametrize("text", ["καλημέρα", "α particle", "Σωκράτης", "col·lecció", "m² of CO₂ at 20°C", "马克·吐温"])
def test_words_stay_as_they_were_written(text):
    assert plain(f"│{text} ━━╸") == f"|{text} ==-"


def test_formulas_become_ascii():
    assert plain("G² · log₂(2 × 1) − s²/Σ PPMI² U·Sᵖ 45.0°, 1×1…") == "G2 . log2(2 x 1) - s2/S PPMI2 U.Sp 45.0o, 1x1~"


def test_a_square_never_becomes_a_digit_of_its_number():
    assert plain("s²/Σ (R × PPMI)² = 286.9481²/3 U·Sᵖ/R") == "s2/S (R x PPMI)2 = 286.9481^/3 U.Sp/R"
