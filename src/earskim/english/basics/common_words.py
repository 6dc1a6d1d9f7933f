"""The words that say nothing of a topic, and those that tell English from other languages."""

# The stopwordsiso list holds "fire", "problem" and "computer", which can be what a text is about.
STOP_WORDS = frozenset(
    """a about above across after again against all almost along already also although always am among an and another
    any anyone anything are aren't around as at be because been before being below between both but by can can't cannot
    could couldn't did didn't do does doesn't doing don't down during each either else even ever every few for from
    further get gets got had hadn't has hasn't have haven't having he he'd he'll he's her here here's hers herself him
    himself his how however i i'd i'll i'm i've if in into is isn't it it'll it's its itself just let's many may me
    might more most much must my myself neither no nor not now of off often on once one only onto or other others our
    ours ourselves out over own per perhaps quite rather really said same say says shall she she'd she'll she's should
    shouldn't since so some someone something still such than that that's the their theirs them themselves then there
    there's therefore these they they'd they'll they're they've this those though through thus to too toward towards
    under until up upon us very via was wasn't we we'd we'll we're we've were weren't what what's when where whether
    which while who who's whom whose why will with within without won't would wouldn't yet you you'd you'll you're
    you've your yours yourself yourselves""".split()
)
# Common in English and rare elsewhere: "a", "in", "is", "to", "was" and "for" are words of other languages too.
TELLING_WORDS = frozenset(
    """the and that with this these those from have has been were would could should they their there them you your
    she his him its it which what when where who how why not but or can does did about out than then some any our
    thanks thank please i'm it's don't doesn't didn't can't won't isn't""".split()
)
