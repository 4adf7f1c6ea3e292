import textwrap

import pytest

from wordkin.corpus import load
from wordkin.engine import Workbench, frequency

TURNS = [("Ann Lee", "Shall we go?"), ("P02", "Not yet."), ("Ann Lee", "Why not?"), ("P02", "My reason: it rains.")]


def tokens_by_speaker(corpus):
    return {row.group: row.tokens for row in frequency(Workbench(corpus, by="speaker"), corpus.words[0])}


@pytest.mark.parametrize(
    ("name", "turn"),
    [
        ("a.txt", "{who}: {said}\n"),
        ("a.txt", "{who}:\n{said}\n\n"),
        ("a.txt", "[00:01:0{n}] {who}: {said}\n"),
        ("a.txt", "{who} (00:0{n}): {said} #00:00:0{n}-3#\n"),
        ("a.txt", "{who}  0:0{n}\n{said}\n\n"),
        ("a.txt", "[{who}] 10:00:0{n}\n{said}\n\n"),
        ("a.txt", "{who}：{said}\r\n"),
        ("a.txt", "00:00:0{n} {who}\n{said}\n"),
        ("a.txt", "0:0:{n}.0 --> 0:0:{n}.920\n{who}\n{said}\n"),
        ("a.md", "**{who}:** {said}\n\n"),
        ("a.srt", "{n}\n00:00:0{n},000 --> 00:00:0{n},900\n[{who}]: {said}\n\n"),
        ("a.vtt", "00:00:0{n}.000 --> 00:00:0{n}.900\n{who}: {said}\n\n"),
        ("a.vtt", "00:00:0{n}.000 --> 00:00:0{n}.900\n<v {who}>{said}\n\n"),
    ],
)
def test_labels_become_the_field_speaker(write, name, turn):
    text = "".join(turn.format(who=who, said=said, n=n) for n, (who, said) in enumerate(TURNS, 1))
    corpus = load(write(name, "WEBVTT\n\n" * name.endswith("vtt") + text))
    assert tokens_by_speaker(corpus) == {"Ann Lee": 5, "P02": 6}
    assert [corpus.text(each) for each in range(len(corpus))] == [said for _, said in TURNS]


def test_a_long_wrapped_answer_is_one_turn_and_a_hit_keeps_its_line(write):
    answer = textwrap.fill("P01: " + "We kept bees on the hill, and sold the honey in town. " * 12, 60)
    path = write("talks/one.txt", f"Recorded in May\n\nInterviewer: Well?\n\n{answer}\n\nNote: it was cold.\n")
    write("talks/two.txt", "INTERVIEWER: And you?\nP02: Goats.\n")
    corpus = load(path.parent)
    assert tokens_by_speaker(corpus) == {"(none)": 3, "Interviewer": 3, "P01": 148, "P02": 1}
    assert (corpus.source(2), corpus.groups) == ("one.txt:5", ["one.txt", "two.txt"])
    people = write("people.csv", "participant,age\nP01,old\nP02,young\n")
    bench = Workbench(load(path.parent, fields_from=str(people)), where="age=young")
    assert bench.corpus.words == ["goats"]


def test_whispers_times_are_no_words(write):
    corpus = load(write("a.txt", "[00:00.000 --> 00:04.000]  Good day.\n[00:04.000 --> 00:06.500]  Sit down.\n"))
    assert corpus.words == ["good", "day", "sit", "down"]


@pytest.mark.parametrize(
    "text",
    [
        "He said: go.\nShe had one aim: to stay.\nWarning: ice.\nHe said: no.\n",
        "INFO: started\nERROR: failed\nINFO: stopped\nERROR: again\n",
        "Title: Moss\nAbstract: It grows.\nTitle: Fern\nAbstract: It spreads.\n",
        "Plant: moss\nSoil: wet\nLight: low\nPlant: fern\nSoil: damp\nLight: low\n",
        "colour: red\nsize: big\ncolour: blue\nsize: small\n",
        "John 3:16\nFor God so loved\nMark 1:1\nThe beginning\nJohn 1:1\nIn the beginning\nMark 2:1\nAnd again\n",
        "Ann: hello\nBo: hello\n" * 2 + "A line of a long story.\n" * 60,
        "Participants: Forty took part.\n\nSpeakers: Two were used.\n",
        "".join(f"Chapter {n}: The End\nIt ended.\n\n" for n in range(1, 6)),
        "Monday 9:30\nRain.\nTuesday 10:00\nSun.\n" * 2,
        "Speaker: loud and clear\nBattery: poor\n",
    ],
)
def test_a_colon_in_ordinary_text_is_no_speaker(write, text):
    path = write("a.txt", text)
    assert load(path).words == load(path, read_as="text").words


def test_the_guess_can_be_overridden_either_way(write):
    path = write("a.txt", "Ann: hello\nBo: hello\n" * 2 + "A line of a long story.\n" * 60)
    assert tokens_by_speaker(load(path, speakers="on")) == {"Ann": 2, "Bo": 362}
    assert "ann" in load(write("b.txt", "Ann: hello\nBo: hello\n" * 2), speakers="off").words


@pytest.mark.parametrize("name", ["bob ray", "bob’s iPhone", "Bob Ray | Acme"])
def test_a_name_as_people_type_it_into_a_meeting(write, name):
    cues = (f"00:0{n}.000 --> 00:0{n}.900\n{who}: hi\n\n" for n, who in enumerate(["Ann", name] * 2))
    assert tokens_by_speaker(load(write("a.vtt", "WEBVTT\n\n" + "".join(cues)))) == {"Ann": 2, name: 2}


def test_a_cover_is_no_turn_and_a_file_can_stay_whole(write):
    path = write("a.txt", "Interviewer: Ann\nParticipant: P03\n\n" + "I: Why?\nR: For fun.\n" * 3)
    assert tokens_by_speaker(load(path)) == {"(none)": 4, "I": 3, "R": 6}
    assert (len(load(path, unit="file")), load(path, unit="file").size) == (1, 13)
