from wordkin.corpus import load
from wordkin.engine.analyses.text.excerpts import line_at


def test_a_line_end_within_a_chinese_paragraph_is_no_space(write):
    corpus = load(write("a.txt", "我们今天下午\n讨论历史问题\n"), unit="paragraph")
    line = line_at(corpus, 0)
    assert line.left + line.word + line.right == "我们今天下午讨论历史问题"
