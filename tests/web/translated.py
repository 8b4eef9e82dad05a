"""A tab in one of the translations, which a test works by the English labels."""

import re
from functools import cache

from fruitflip_shared.text.catalogue import COUNT, GAP, language
from fruitflip_shared.text.languages import ENGLISH
from tests.web.browser import LABELS, Tab

MARKS = "[\u200f\u2068\u2069]"  # They are around each gap on a page that runs from right to left.


def unmarked(text):
    return re.sub(MARKS, "", text)


@cache
def patterns(code, group=""):
    """Give each sentence as its key, its gaps and a pattern. The longest come first."""
    forms = [
        (key, form) for key, each in language(code).forms.items() if key.startswith(group) for form in each
    ]
    forms.sort(key=lambda each: -len(GAP.sub("", each[1])))
    return [
        (key, GAP.findall(form), re.compile("(.+)".join(map(re.escape, GAP.split(form)[::2]))))
        for key, form in forms
    ]


def retold(text, source, target, group=""):
    """Give every way in which one language's sentence may read in another."""
    found = [
        (key, dict(zip(gaps, match.groups(), strict=True)))
        for key, gaps, pattern in patterns(source, group)
        if (match := pattern.fullmatch(text))
    ]
    return [
        language(target).tr(key, **gaps)
        for key, gaps in found
        if gaps.get(COUNT, "").isdigit() or len(language(target).forms[key]) == 1
    ]


def with_any_marks(text):
    """Give a pattern for a text. An element's name has a space wherever a part of it is a block."""
    return r"[\s\u200f\u2068\u2069]*".join(("", *map(re.escape, "".join(text.split())), ""))


class TranslatedTab(Tab):
    """Its browser asks for one language."""

    def __init__(self, context, code):
        super().__init__(context)
        self.language = code

    def _choices(self, english):
        ways = retold(english, ENGLISH, self.language) or [english]
        return f"(?:{'|'.join(map(with_any_marks, ways))})".replace("/", r"\/")

    def own(self, english):
        return re.compile(rf"^\s*{self._choices(english)}\s*$")

    def button_named(self, label):
        return re.compile(rf"^{self._choices(label)}(\s?:|$)")

    @property
    def text(self):
        return unmarked(super().text)

    def sees(self, words):
        """Wait for a whole sentence, or for the longest part of one that has some words."""
        whole = [way for way in retold(words, ENGLISH, self.language) if way != words]
        parts = [
            max(GAP.split(form)[::2], key=len)
            for key, forms in language(ENGLISH).forms.items()
            if re.sub(r"\d+", f"{{{COUNT}}}", words) in forms[-1]
            for form in language(self.language).forms[key]
        ]
        ways = [way.strip() for way in (*whole, *parts) if way.strip(" .!")] or [words]
        self.wait(lambda: any(" ".join(way.split()) in self.text for way in ways), repr(ways))

    @property
    def cards(self):
        return [
            retold(unmarked(label), self.language, ENGLISH, "card.")[0]
            for label in self.page.evaluate(LABELS)
        ]
