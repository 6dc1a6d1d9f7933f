"""Kinds of words, which let the classifier treat a word it never saw in training like one it did."""

_KINDS = {
    "opener": """um umm uh uhh er erm ah oh ok okay alright right well so now then and but just please hey hi hello yeah
        actually wait sorry like also dear""",
    "murmur": """hm hmm hmmm mm mmm um umm uh er erm oh ooh ah aha ugh argh huh ha haha wow whoa yikes oops whoops phew
        gosh god goodness lord heavens jeez geez dang damn darn shoot crap blimey crikey grief sigh meh eh oof ouch
        yay boy man honestly seriously typical figures""",
    "opinion": """nice lovely great good bad awful terrible ridiculous interesting weird odd strange funny sad steep
        pricey expensive silly stupid annoying brilliant perfect wonderful useless easy hard shame pity finally hate
        love hope wish kidding joking forever always never ever""",
    "musing": """think thought wonder guess suppose reckon maybe probably perhaps remember forgot forget knew should
        better might somewhere hopefully apparently anyway""",
    "household": "honey darling sweetie babe mom mum dad kids guys dog cat coffee tea door glasses wallet purse keys",
    "move": """go going next previous prev back backward backwards forward forwards skip jump move scroll top bottom up
        down start beginning end home return ahead further onward onwards past rewind advance before after following
        last earlier later over along leave exit navigate head""",
    "halt": "stop pause halt quiet hush shush silence enough hold hang shut quit plenty",
    "resume": "continue resume carry keep proceed unpause",
    "operate": """click press hit tap push select choose pick tick untick check uncheck toggle type enter fill clear
        erase delete remove edit change replace correct fix insert paste copy cut undo redo activate expand collapse
        close dismiss refresh reload deselect unselect backspace spell set wipe scratch capitalize swap overwrite""",
    "voice": "repeat again faster slower louder quieter softer speed slow slowly fast volume mute pardon rate voice",
    "errand": """buy purchase order book reserve pay apply submit send reply forward attach upload download print save
        add share sign log register enroll enrol subscribe unsubscribe cancel confirm compare sort filter archive
        block report flag mark bookmark checkout schedule request accept decline withdraw renew finish complete
        finalize post email text play grab take put redeem track rebook upgrade highlight export""",
    "tell": """read skim summarize summarise summary gist overview describe description details reviews hear listen
        tell list recap outline shorten condense brief full whole entire rundown""",
    "widget": """button link box field checkbox dropdown menu tab option radio form dialog popup icon slider
        calendar key""",
    "place": """page heading section paragraph sentence line word chapter item result results row column table step
        inbox folder screen article story""",
    "wish": """want wanna wanting wanted need needs looking hoping trying planning interested like love gotta wish
        shopping searching hunting thinking fancy time""",
    "seek": "find search look browse locate compose write new some something anything",
    "ask": "what what's whats which who who's whose where where's when when's why how how's",
    "auxiliary": "is are was were does do did has have will can could would am may shall isn't doesn't",
    "meta": """help mean means meant supposed understand explain confused lost stuck instructions command commands
        options choices say talk speak work works happened happening happens wrong listening asking allowed""",
    "fact": """price prices cost costs fee fees fare rate total salary pay wage tuition deadline hours time times
        duration distance rating size weight cheapest cheaper best included available free much many long far layover
        stops policy discount warranty author benefits parking shipping""",
    "agree": """yes yeah yep yup sure ok okay fine correct right absolutely definitely certainly please thanks thank no
        nope nah none nothing nobody neither either both whichever whatever any same rather prefer""",
    "count": """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
        seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand half 0""",
    "ordinal": """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
        fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth 0th""",
    "date": """january february march april may june july august september october november december monday tuesday
        wednesday thursday friday saturday sunday today tomorrow tonight morning afternoon evening noon week weeks
        weekend month months year years day days night nights""",
    "dictation": "dot com org comma period underscore dash slash hyphen dear regards sincerely street road avenue lane",
    "speaker": "i i'm im i'd i'll i've we we're we'd we'll we've my our",
    "listener": "you your you're",
    "pointer": "this that it these those them one",
    "comment": "that's thats it's there's they're he's she's",
    "free text": """message body subject note notes comment comments reply dictate dictating describe description
        requests instructions statement essay reason why about question write anything more letter review""",
}

KINDS = {kind: frozenset(words.split()) for kind, words in _KINDS.items()}
