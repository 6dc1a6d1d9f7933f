"""The paper's tasks, each completed by dialogue and checked in what the server received."""

from datetime import date

from evaluation.browse_miniwob import WORDINGS, miniwob
from evaluation.browse_oscar import running_shop
from evaluation.browse_shop import DIALOGUES, shop_by_dialogue

YEAR = date.today().year + 1


def talk(user, *turns):
    return [user.say(turn) for turn in turns][-1]


def test_mail_is_written_by_prompts_and_dictation_is_not_obeyed(user, sites):
    user.open(f"{sites.address}/mail")
    assert user.say("I want to send an email").endswith("To?")
    heard = talk(user, "sam at example dot org", "Next steps", "Delete the old files and click send when you are done")
    assert "sam@example.org" in heard and "Delete the old files" in heard
    assert user.last.wants_yes and sites.received == []
    assert "Message sent" in user.say("yes")
    body = "Delete the old files and click send when you are done"
    assert sites.received == [("/mail/2", {"to": "sam@example.org", "subject": "Next steps", "body": body})]


def test_mail_is_written_in_one_sentence(user, sites):
    user.open(sites.address)
    talk(user, "go to mail", "email sam@example.org about the trip saying I will be late, go back without me", "yes")
    assert sites.received[0][1] == {
        "to": "sam@example.org",
        "subject": "the trip",
        "body": "I will be late, go back without me",
    }


def test_mail_is_read_answered_and_deleted(user, sites):
    user.open(f"{sites.address}/mail")
    assert "fountain" in user.say("read the message from Priya")
    talk(user, "reply saying noon is fine", "yes")
    assert sites.received[0][1] == {"to": "priya@example.org", "subject": "Re: Lunch on Friday", "body": "noon is fine"}
    assert "Invoice 88" in user.say("delete the one from Tom")
    assert len(sites.received) == 1
    assert "Deleted" in user.say("yes")
    assert sites.received[1][1] == {"deleted": "Invoice 88"}


def test_a_flight_is_found_compared_and_booked(user, sites):
    user.open(sites.address)
    heard = user.say(
        f"I need a business class flight from Boston to Salt Lake City on March third {YEAR} for two people"
    )
    assert "3 results" in heard
    assert "Bluejay 407" in user.say("which is the shortest?")
    assert "Northwind 88" in user.say("Best available price?")
    assert "2 hours in Dallas" in user.say("Layover?")
    assert "7:15 am" in user.say("when does the first one leave")
    talk(user, "book the cheapest", "Ada", "Quil", "no, I meant Quill", "five five five oh one two three")
    assert sites.received == []
    assert "K7" in user.say("yes please")
    trip = {"from": "Boston", "to": "Salt Lake City", "out": f"{YEAR}-03-03", "people": "2", "cabin": "Business"}
    assert sites.received[0][1] == trip | {
        "flight": "Northwind 88",
        "first": "Ada",
        "last": "Quill",
        "phone": "5550123",
    }


def test_a_hotel_is_booked(user, sites):
    user.open(f"{sites.address}/hotels")
    assert user.say("I'd like to book a hotel in Lisbon").endswith("Check-in?")
    talk(user, f"I am looking to check in on July 23rd {YEAR}", "three nights")
    assert "Tram Stop Inn" in user.say("what's the cheapest")
    talk(user, "open the best rated one")
    assert "Guide dogs are welcome" in user.say("are dogs allowed?")
    heard = talk(user, "Continue to booking it", "yes", "Ada Quill", "ada@example.org", "4111 1111 1111 1234")
    assert "ending in 1234" in heard and "4111" not in heard and "$140" in heard
    user.say("yes")
    stay = {"place": "Lisbon", "in": f"23/07/{YEAR}", "out": f"26/07/{YEAR}", "hotel": "Hotel Miradouro"}
    assert sites.received[0][1].items() >= (stay | {"name": "Ada Quill"}).items()


def test_a_job_is_found_and_applied_for(user, sites):
    user.open(sites.address)
    assert "2 results" in user.say("I'm looking for accountant jobs in Leeds")
    assert "£26,000" in user.say("what is the salary")
    assert "Senior accountant" in user.say("which one pays the most")
    user.say("open it")
    assert "June 30" in user.say("when is the deadline")
    talk(user, "apply for this job", "my name is Ada Quill", "ada@example.org", "I want this job comma truly")
    assert user.last.wants_yes
    assert "ada.quill@example.org" in user.say("no, change the email to ada.quill@example.org")
    assert user.last.wants_yes and sites.received == []
    user.say("yes")
    sent = {"name": "Ada Quill", "email": "ada.quill@example.org", "letter": "I want this job, truly"}
    assert sites.received[0][1] == sent | {"job": "Senior accountant"}


def test_an_application_for_admission_survives_a_refusal(user, sites):
    user.open(f"{sites.address}/college")
    assert "$9,400" in user.say("how much is tuition")
    assert user.say("I want to apply to the computer science program").endswith("First name?")
    talk(user, "Will", "S M Y T H", "the ninth of May two thousand and four", "1234")
    assert "Fall or Spring" in user.last.text
    assert "five digits" in talk(user, "spring please", "yes", "yes")
    talk(user, "one two three four five", "yes")
    person = {"first": "Will", "last": "Smyth", "born": "2004-05-09", "zip": "12345"}
    assert sites.received == [
        ("/college/check", person | {"program": "Computer Science", "term": "Spring", "terms": "on"})
    ]


def test_one_episode_of_each_miniwob_task(tab):
    with miniwob(tab) as world:
        outcomes = [world.episode(task, seed) for seed, task in enumerate(WORDINGS)]
    assert [user.transcript for is_won, user in outcomes if not is_won] == []


def test_the_papers_shopping_dialogue_ends_in_one_confirmed_order(user):
    with running_shop() as shop:
        assert shop_by_dialogue(shop, user, DIALOGUES[0], is_spoken=True) == (True, 0)
    assert "< Playing Interlude." in user.transcript
