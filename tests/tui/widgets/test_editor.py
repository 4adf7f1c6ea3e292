import pytest

from wordkin.tui.widgets.editor import Editor


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("left", "big ca|t"),
        ("left left right", "big ca|t"),
        ("right", "big cat|"),
        ("home left", "|big cat"),
        ("home right delete", "b|g cat"),
        ("home end", "big cat|"),
        ("left backspace", "big c|t"),
        ("left ctrl+w", "big |t"),
        ("left ctrl+u", "|"),
    ],
)
def test_typing_goes_where_the_keys_left_the_caret(keys, expected):
    editor = Editor("big cat", selected=False)
    for key in keys.split():
        assert editor.key(key)
    editor.insert("|")
    assert editor.text == expected


def test_typing_replaces_selected_text_unless_an_arrow_came_first():
    replaced = Editor("cat")
    replaced.insert("dog")
    kept = Editor("cat")
    kept.key("left")
    kept.insert("r")
    assert (replaced.text, kept.text) == ("dog", "cart")
