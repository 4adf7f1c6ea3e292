"""Methods of Corpus that only other people's programs call."""

import pytest

from wordkin.corpus import InputError, load


def test_need_text_refuses_only_a_table_of_counts(write):
    load(write("plain.txt", "red wine\nred ink\n")).need_text("My analysis")
    table = load(write("counts.csv", "word,d1,d2\nwine,1,0\nink,0,2\nred,1,1\n"), counts=True)
    with pytest.raises(InputError, match=r"^My analysis needs running text, and .* is a table of counts\.$"):
        table.need_text("My analysis")
