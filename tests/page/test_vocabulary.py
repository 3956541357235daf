"""The page reads a written text as Python does."""

from tests.data.test_vocabulary import FOUND, NAMES, TEXTS


def test_the_page_has_the_same_words(bench):
    for text, words in TEXTS.items():
        assert bench.page.evaluate("(text) => page.Vocabulary.split(text)", text) == words.split()
    find = "([names, text]) => new page.Vocabulary(names).wordsIn(text)"
    for text, names in FOUND.items():
        assert bench.page.evaluate(find, [NAMES, text]) == names
