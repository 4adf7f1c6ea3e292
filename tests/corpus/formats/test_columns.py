import pytest

from wordkin.corpus import InputError, load


def test_the_text_column_is_chosen_sensibly_and_named(write):
    path = write("t.csv", "url,comment,story\nhttp://example.org/a/very/long/link,ok,the printer is on fire\n")
    assert load(path).report.files[0].column == "story" and "--text-column" in load(path).report.notes[0]
    assert load(path, text_column="COMMENT").words == ["ok"]
    with pytest.raises(InputError, match=r'no column "body".*url, comment, story'):
        load(path, text_column="body")
