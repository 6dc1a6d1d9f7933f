"""Names that a list may have in another form than the one that people say."""

import re

_COUNTRIES = {
    "United Kingdom": r"u\.? ?k\.?|g\.?b\.?|(?:great )?britain|england|scotland|wales|northern ireland",
    "United States": r"u\.? ?s\.? ?a?\.?|america|states",
    "Netherlands": "holland",
}
_SHORT = """Dr Doctor, Mr Mister, Mrs Missus, Ms Miz, Prof Professor, Rev Reverend, XS extra small, S small, M medium,
    L large, XL extra large, AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado, CT Connecticut,
    DE Delaware, DC District of Columbia, FL Florida, GA Georgia, HI Hawaii, ID Idaho, IL Illinois, IN Indiana, IA Iowa,
    KS Kansas, KY Kentucky, LA Louisiana, ME Maine, MD Maryland, MA Massachusetts, MI Michigan, MN Minnesota,
    MS Mississippi, MO Missouri, MT Montana, NE Nebraska, NV Nevada, NH New Hampshire, NJ New Jersey, NM New Mexico,
    NY New York, NC North Carolina, ND North Dakota, OH Ohio, OK Oklahoma, OR Oregon, PA Pennsylvania, RI Rhode Island,
    SC South Carolina, SD South Dakota, TN Tennessee, TX Texas, UT Utah, VT Vermont, VA Virginia, WA Washington,
    WV West Virginia, WI Wisconsin, WY Wyoming"""
_WRITTEN = {" (?:positive|plus)": "+", " (?:negative|minus)": "-", " sharp": "#", r"\b(?:saint|street)": "St"}
_WRITTEN |= {r"\broad": "Rd", r"\bavenue": "Ave", r"\bmount": "Mt", r"\bdoctor": "Dr", r"\bmister": "Mr"}
_PAIRS = [pair.strip().split(" ", 1) for pair in _SHORT.split(",")]


def country_name(said: str) -> str:
    return next((name for name, others in _COUNTRIES.items() if re.fullmatch(f"(?i)(?:the )?(?:{others})", said)), said)


def as_written(said: str) -> str:
    """With "Saint Mary's" as "St Mary's", "A positive" as "A+" and "C sharp" as "C#"."""
    for words, written in _WRITTEN.items():
        said = re.sub(rf"(?i){words}\b", written, said)
    return said


def other_names(said: str) -> list[str]:
    """The short form of a long name, and the long form of a short one."""
    bare = re.sub("[. ]", "", said.lower())
    return [pair[1 - side] for pair in _PAIRS for side in (0, 1) if pair[side].lower().replace(" ", "") == bare]
