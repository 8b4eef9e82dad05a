"""A spreadsheet's numbers and dates as it shows them. A workbook holds only the value and a format code."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

SHOWN_DIGITS = 10  # In the format General.
PER_CENT = 100
CLOCK_HOURS = 12
SYSTEM_DATES = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd h:mm"}  # Each computer has its own.
POSITIVE, NEGATIVE, ZERO = range(3)  # The sections of a code.
DAY_ZERO = datetime(1899, 12, 30)
LITERAL = r'"[^"]*"|\\.|[_*].|\[[^\]]*\]'
NUMBER_PART = re.compile(
    rf"{LITERAL}|(?P<digits>General|[#0?][#0?,. ]*/[?#\d]+|\.?[#0?][#0?,.]*(?:E[+-]0+)?)", re.I
)
DATE_PART = re.compile(rf"(?P<field>\[h+\]|AM/PM|y+|m+|d+|h+|s+)|{LITERAL}", re.I)
MINUTES = re.compile(r"(?<=h:)m+|(?<=h\]:)m+|m+(?=:s)", re.I)


def shown(value: object, code: str) -> str:
    """Give a cell's text."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, code)
    if isinstance(value, time):
        value = datetime.combine(DAY_ZERO, value)
    if isinstance(value, timedelta):
        value = DAY_ZERO + value
    if isinstance(value, date):
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
        return _moment(moment, SYSTEM_DATES.get(code, code).split(";")[0])
    return str(value)


def _literal(part: str) -> str:
    """Give what a part of a code shows as it stands: quoted text, an escaped sign or a currency."""
    if part.startswith("[$"):
        return part[len("[$") : -1].partition("-")[0]
    return {'"': part[1:-1], "\\": part[1:]}.get(part[0], "")


def _number(value: float, code: str) -> str:
    """Format a number. A code may have sections of its own for negative numbers and for zero."""
    sections = code.replace("@", "General").split(";")
    wanted = POSITIVE if value > 0 else NEGATIVE if value < 0 else ZERO
    has_own = wanted < len(sections)
    section = sections[wanted if has_own else POSITIVE]
    size = Decimal(repr(abs(value))) * (PER_CENT if "%" in re.sub(LITERAL, "", section) else 1)
    text = NUMBER_PART.sub(
        lambda part: _digits(size, part[0]) if part["digits"] else _literal(part[0]),
        section.replace("\\ ", " "),
    )
    return f"-{text}" if value < 0 and not has_own else text


def _digits(size: Decimal, pattern: str) -> str:
    """Format a number with no sign."""
    if pattern.lower() == "general":
        return f"{size:.0f}" if size == int(size) else f"{Context(SHOWN_DIGITS).normalize(size):f}"
    if "/" in pattern:
        return _fraction(Fraction(size), pattern)
    whole, _, decimals = pattern.upper().partition("E")[0].partition(".")
    if "E" in pattern.upper():
        return f"{float(size):.{len(decimals)}E}"
    rounded = size.scaleb(len(decimals)).to_integral_value(ROUND_HALF_UP).scaleb(-len(decimals))
    before, _, after = f"{rounded:{',' if ',' in whole else ''}.{len(decimals)}f}".partition(".")
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    return before.lstrip("0").zfill(whole.count("0")) + (f".{after}" if after else "")


def _fraction(size: Fraction, pattern: str) -> str:
    """Format a number as a fraction, after its whole part if the pattern has room for one."""
    above, _, below = pattern.partition("/")
    nearest = size.limit_denominator(int("9" * len(below)))
    denominator = int(below) if below.isdecimal() else nearest.denominator
    numerator = round(size * denominator)
    if " " not in above.strip():
        return f"{numerator}/{denominator}"
    whole, rest = divmod(numerator, denominator)
    return f"{whole or ''} {rest}/{denominator}".strip() if rest else str(whole)


def _moment(moment: datetime, code: str) -> str:
    """Format a date or a time. Names of months and days are English."""
    hour = (moment.hour % CLOCK_HOURS or CLOCK_HOURS) if "am/pm" in code.lower() else moment.hour
    numbers = {"m": moment.month, "d": moment.day, "h": hour, "s": moment.second}
    fields = {letter * width: f"{number:0{width}}" for letter, number in numbers.items() for width in (1, 2)}
    names = {"yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "am/pm": "%p"}
    fields |= {field: moment.strftime(name) for field, name in names.items()}
    fields["yy"] = fields["yyyy"][-2:]  # Windows refuses %y before 1900, as for a time with no date.
    fields |= dict.fromkeys(("[h]", "[hh]"), str((moment - DAY_ZERO) // timedelta(hours=1)))
    code = MINUTES.sub(lambda part: f"{moment.minute:0{len(part[0])}}", code.replace("\\:", ":"))
    return DATE_PART.sub(
        lambda part: fields.get(part[0].lower(), "") if part["field"] else _literal(part[0]), code
    )
