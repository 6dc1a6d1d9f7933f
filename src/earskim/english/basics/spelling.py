"""Where tokens and sentences end."""

import re

CLITICS = r"n['’]t|['’](?:s|re|ve|ll|d|m)"
FUSED_START, FUSED_END = "can", "not"
"""One word that the treebank has as two."""
ABBREVIATIONS = (
    "Mr|Mrs|Ms|Mx|Dr|Prof|St|Mt|Ft|Jr|Sr|Gen|Gov|Sen|Rep|Rev|Lt|Col|Sgt|Capt|Inc|Ltd|Co|Corp|Ave|Rd|Fig|Vol|Nos?"
    "|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|vs?|ext|etc|al|approx|ca?|cf|pp?|[A-Z]"
)
CUT_SHORT = re.compile(r"[^aeiouy\W\d]+|\w+\.\w+|oz|min|max|sec|doz|gal|incl|excl|esp|dept")
# nupunkt learnt from law reports, and takes hundreds of plain words, such as "day" and "car", for abbreviations.
STOP_AFTER_WORD = re.compile(
    r"(?<= )(?!(?:approx|ave|dept|esp|etc|excl|feat|fig|incl|max|min|opp|prof|rev|seq|tel|viz|vol)\.)"
    r"(?:(?=[a-z]*?[aeiouy])[a-z]{3,}+|no|me|so|in|on|it|us|up|go|do|be|is)\. ++(?=[\"“‘(]?[A-Z])"
)
TITLE_OR_INITIALS = re.compile(
    r"\b(?:(?:St|Mt|Lt|Sgt|Cpl|Pvt|Maj|Brig|Adm|Cmdr|Supt|Insp|Fr|Mx|Mme|Mlle|Sra|Hr|Msgr|[Ee]xt)\.|(?:[A-Z]\.){2,})$"
)
OPENER = re.compile(r"(?:The|This|That|These|There|It|He|She|They|We|You|In|But|However)\b")
# Followed by a quotation, the speaker belongs to that one.
SPEAKER = re.compile(
    r"(?:[A-Z][\w.]{0,30} ){1,3}(?:said|says|asked|asks|cried|shouted|replied|answered|exclaimed|whispered|demanded)"
    r"""\b(?![,:]? ["“‘])"""
)
