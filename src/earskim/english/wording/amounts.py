"""English rules for money and units."""

import re

from earskim.english.wording.numbers import NUMBER, START, value_of
from earskim.language.script import rule

_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro", "₹": "rupee", "¥": "yen or yuan"}
_HUNDREDTHS = {"$": ("cent", "cents"), "€": ("cent", "cents"), "£": ("penny", "pence"), "₹": ("paisa", "paise")}
_DOLLARS = {"US": "U.S", "A": "Australian", "AU": "Australian", "C": "Canadian", "CA": "Canadian"}
_DOLLARS |= {"NZ": "New Zealand", "HK": "Hong Kong", "S": "Singapore"}
_SCALES = {"k": "thousand", "m": "million", "mn": "million", "mm": "million", "b": "billion", "bn": "billion"}
_SCALES |= {"t": "trillion", "tn": "trillion"}
_SCALE = r"(?i:[ -](?:thousand|[mb]illion|trillion|lakh|crore|bn|mn|tn)| m(?![-'’.]\w)|[kmbt]|[mbt]n|mm)\b"
_PERIODS = {"h": "hour", "hr": "hour", "s": "second", "d": "day", "mo": "month", "yr": "year"}
_PERIODS |= {word: word for word in "hour day night week month year person".split()}

# A plural that is not made with an s follows the bar.
_UNIT_LIST = """km kilometre, cm centimetre, mm millimetre, µm micrometre, nm nanometre, mi mile, ft foot|feet, yd yard,
    kg kilogram, g gram, mg milligram, mcg microgram, µg microgram, ng nanogram, lb pound, lbs pound, oz ounce,
    fl oz fluid ounce, ml millilitre, mL millilitre, dL decilitre, dl decilitre, µL microlitre, tsp teaspoon,
    tbsp tablespoon, mmol millimole, mol mole, kcal kilocalorie, kJ kilojoule, ha hectare,
    sq ft square foot|square feet, sq mi square mile, sq km square kilometre, ms millisecond, sec second,
    secs second, min minute, mins minute, hr hour, hrs hour, yr year, yrs year,
    mph mile per hour|miles per hour, kph kilometre per hour|kilometres per hour,
    Hz hertz|hertz, kHz kilohertz|kilohertz, MHz megahertz|megahertz, GHz gigahertz|gigahertz, kW kilowatt,
    MW megawatt, mW milliwatt, GW gigawatt, kWh kilowatt hour, MWh megawatt hour, mAh milliamp hour, mA milliamp,
    kV kilovolt, mV millivolt, dB decibel, kPa kilopascal, kB kilobyte, KB kilobyte, MB megabyte, GB gigabyte,
    TB terabyte, Mbps megabit per second|megabits per second, Gbps gigabit per second|gigabits per second,
    mmHg millimetre of mercury|millimetres of mercury, °C degree Celsius|degrees Celsius,
    °F degree Fahrenheit|degrees Fahrenheit, m metre, l litre, L litre, h hour, s second, V volt, W watt"""
_NAMES = re.findall(r"((?:fl |sq )?\S+) ([^,|]+)\|?([^,]*)(?:,\s+|$)", _UNIT_LIST)
_UNITS = {sign: (one, many or f"{one}s") for sign, one, many in _NAMES}
_ONLY_AFTER_A_SPACE = frozenset("mlLhsVW")
"""5m may be millions, and 60s a decade."""
_UNIT = "|".join(sorted(_UNITS, key=len, reverse=True))
_PER = rf"(?P<per>(?:/(?:{'|'.join(_PERIODS)}|{_UNIT})[²³]?(?!\w))*)"
_POWERS = {"": "", "²": "square ", "³": "cubic "}


def _grouped(number: str) -> str:
    """With a comma, so that it is not taken for a year."""
    return f"{number[0]},{number[1:]}" if len(number) == 4 and number.isdigit() else number


def _rates(written: str) -> str:
    said = ""
    for sign, power in re.findall(r"/([^/²³]+)([²³]?)", written):
        name = _PERIODS.get(sign) or _UNITS[sign][0]
        said += f" per {name} squared" if sign == "s" and power == "²" else f" per {_POWERS[power]}{name}"
    return said


def _scaled(number: str, scale: str | None) -> str:
    word = (scale or "").strip(" -").lower()
    return f"{_grouped(number)} {_SCALES.get(word, word)}".strip()


def _money(match: re.Match[str]) -> str:
    sign, amount = match["sign"], _scaled(match["low"], match["low_scale"])
    if match["high"]:
        is_rising = match["high_scale"] or value_of(match["low"]) < value_of(match["high"])
        amount += f" {'to' if is_rising else 'dash'} {_scaled(match['high'], match['high_scale'])}"
    hundredths = ""
    if sign in _HUNDREDTHS and (exact := re.fullmatch(r"([\d,]+)\.(\d\d)", amount)):
        amount, count = _grouped(exact[1]), int(exact[2])
        hundredths = f"{count} {_HUNDREDTHS[sign][count != 1]}" if count else ""
    country = f"{_DOLLARS[match['country']]} " if match["country"] else ""
    is_plural = amount != "1" and sign != "¥" and not match["article"]
    said = f"{amount} {country}{_CURRENCIES[sign]}{'s' * is_plural} {hundredths}"
    if amount == "0" and hundredths and not country:
        said = hundredths
    return (match["article"] or "") + said.strip() + _rates(match["per"])


def _measure(match: re.Match[str]) -> str:
    sign, number, power = match["unit"], match["number"], match["power"]
    is_sure = sign not in _ONLY_AFTER_A_SPACE or match["gap"] == " " or match["per"] or power
    if not is_sure or (sign == "s" and power):
        return match[0]
    name = _UNITS[sign][number != "1" and match["gap"] != "-"]
    return f"{_grouped(number)} {_POWERS[power]}{name}{_rates(match['per'])}"


MONEY = [
    rule(
        rf"(?P<article>\b[Aa]n? )?(?<![\w$])(?P<country>(?:{'|'.join(_DOLLARS)})(?=\$))?"
        rf"(?P<sign>[$£€₹¥]) ?(?P<low>{NUMBER})(?P<low_scale>{_SCALE})?"
        rf"(?:(?:[-–](?P=sign)?| [-–] (?P=sign))(?P<high>{NUMBER})(?P<high_scale>{_SCALE})?)?"
        rf"(?!\w|[.,]\d| comma){_PER}",
        _money,
    ),
    rule(rf"{START}({NUMBER})bn\b", r"\1 billion"),
]
UNITS = [
    rule(r"(?<=[¼-¾⅐-⅞] )tb?sp\b", lambda match: _UNITS[match[0]][0]),
    rule(r"(?<=\d)( ?)(?:[°º] ?([CF])\b|([℃℉]))", lambda match: f" °{match[2] or 'CF'[match[3] == '℉']}"),
    rule(r"μ(?=[gmL]\b)", "µ"),
    rule(
        rf"{START}(?P<number>{NUMBER})(?P<gap>[ -]?)(?P<unit>{_UNIT})(?P<power>[²³]?){_PER}(?![\w/]|['’.&-][A-Za-z])",
        _measure,
    ),
    rule(rf"{START}(\d)['’′] ?(\d\d?)(?:[\"”″]|'')", r"\1 foot \2"),
]
