"""The intents and the roles of words, in the network's order. `training/requests/README.md` defines each."""

INTENTS = tuple(
    """stop cancel quit repeat help where back forward reload home next previous next_page previous_page top bottom
    continue go_to list read skim summarize faster slower in_full spell review ask click key select unselect fill clear
    form submit play dismiss sort filter find add remove quantity cart buy check_out log_in log_out register apply
    compose reply pass_on delete star task answer correct skip yes no unsure muse hold other""".split()
)
ROLES = tuple(
    """thing count value name first last email phone street city postcode country from to date end time people user
    password who subject message""".split()
)
