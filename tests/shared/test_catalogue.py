"""The catalogue has every sentence that the code asks for, once, and no other."""

import ast
import re
from collections import Counter
from functools import cache
from pathlib import Path
from string import Formatter

from fruitflip_shared.errors import ARGUMENT_NAMES, ErrorCode, Problem, problem
from fruitflip_shared.text.catalogue import language
from fruitflip_shared.text.languages import ENGLISH, PSEUDO

ROOT = Path(__file__).parents[2]
CATALOGUE = ROOT / "shared" / "fruitflip_shared" / "text" / "messages.pot"
FORMS = language(ENGLISH).forms
KEY = r"[a-z][a-z-]*(?:\.[a-z0-9_-]+)+"


@cache
def sources():
    paths = (path for folder in ("server", "client", "shared") for path in (ROOT / folder).rglob("*"))
    return {
        path: path.read_text(encoding="utf-8") for path in paths if path.suffix in (".py", ".js", ".html")
    }


def gaps_of(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name is not None}


def python_calls():
    """Go through each call of `tr` whose key is written out, with the gaps that it fills."""
    for path, source in sources().items():
        for node in ast.walk(ast.parse(source)) if path.suffix == ".py" and "tr(" in source else ():
            is_tr = isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == "tr"
            if is_tr and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value, {keyword.arg for keyword in node.keywords}


def test_every_key_that_the_code_asks_for_is_in_the_catalogue():
    asked = {key for source in sources().values() for key in re.findall(rf'\btr\(\s*"({KEY})"', source)}
    assert asked - FORMS.keys() == set()


def test_the_python_fills_every_gap():
    for key, filled in python_calls():
        assert None in filled or gaps_of(FORMS[key][-1]) <= filled, key


def test_every_sentence_is_used():
    """A key may be put together, as `error.{code}` is. So may one that ends in `.you`."""
    everything = "\n".join(sources().values())
    written = set(re.findall(KEY, everything))
    prefixes = tuple(re.findall(r"""["`]([a-z][a-z.-]*\.)\$?\{""", everything))
    assert [
        key for key in FORMS if not {key, key.removesuffix(".you")} & written and not key.startswith(prefixes)
    ] == []


def test_no_key_and_no_sentence_is_written_twice():
    keys = Counter(re.findall(r'^msgctxt "(.*)"', CATALOGUE.read_text("utf-8"), re.M))
    sentences = Counter(forms[0] for forms in FORMS.values() if len(forms[0].split()) > 2)
    assert [each for each, count in (keys + sentences).items() if count > 1] == []


def test_gaps_have_names_and_a_plural_has_a_count():
    for key, forms in FORMS.items():
        assert all(gap.isidentifier() for form in forms for gap in gaps_of(form)), key
        assert len(forms) == 1 or "count" in gaps_of(forms[-1]), key


def test_each_error_has_a_sentence_whose_gaps_are_its_arguments():
    for code in ErrorCode:
        assert gaps_of(FORMS[f"error.{code}"][-1]) == set(ARGUMENT_NAMES.get(code, ())), code


def test_a_count_chooses_the_plural_form():
    waits = [problem(ErrorCode.CHALLENGE_TOO_SOON, "Bo", seconds).sentence for seconds in (1, 20)]
    assert waits == ["You can challenge Bo again in 1 second.", "You can challenge Bo again in 20 seconds."]


def test_the_pseudo_language_changes_every_letter_but_none_in_a_gap():
    worded = problem(ErrorCode.ROOM_FULL, "{K7XQ}").in_language(language(PSEUDO))
    assert re.findall("[A-Za-z]+", worded) == ["K", "XQ"]


def test_a_problem_from_a_newer_server_keeps_its_own_sentence():
    assert Problem("No.", "brand-new", ("1",)).in_language(language(PSEUDO)) == "No."
