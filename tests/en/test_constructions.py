"""One line for each construction: a sentence, then what some of its verbs must be.

A verb is `word:voice` with any of `a=`, `t=` and `r=` for the agent, theme and recipient. A role names a word
that its span holds, or `-` for none. The voice `no` is any but a passive.
"""

import pytest

CASES = """
reduced relative | The goods seized at the border were auctioned. | seized:reduced t=goods a=-; auctioned:passive t=goods
reduced relative | She read a report prepared by the auditors. | read:active a=She; prepared:reduced t=report a=auditors
fronted participle | Built in 1850, the mill still grinds corn. | Built:reduced t=mill; grinds:active a=mill t=corn
fronted participle | Having lost the vote, the minister resigned. | lost:active a=minister t=vote
number as subject | The crash left two people killed and 14 injured. | killed:reduced t=people; injured:reduced t=14
ditransitive | The nurse gave the boy a sticker. | gave:active a=nurse t=sticker r=boy
ditransitive | The boy was given a sticker by the nurse. | given:passive a=nurse t=sticker r=boy
ditransitive | The prize awarded to the poet came with a cheque. | awarded:reduced t=prize r=poet
than expected | The job took longer than anticipated. | anticipated:reduced a=-
before its noun | Firemen searched the damaged building. | searched:active t=building; damaged:no
taken for an adjective | Houses damaged by the storm were repaired. | damaged:reduced t=Houses a=storm
coordinated past tenses | The cook peeled the onions, chopped them and left. | chopped:active a=cook; left:active a=cook
distant auxiliary | The fee may be, in some cases, waived by the bank. | waived:passive t=fee a=bank
distant auxiliary | The board has, after long talks, accepted the offer. | accepted:active a=board t=offer
headline | Teenager arrested after museum break-in | arrested:reduced t=Teenager
headline | Council Approved New Budget | Approved:active a=Council t=Budget
capitals | THE CAR USED BY THE GUNMEN WAS FOUND LATER. | USED:reduced t=CAR a=GUNMEN; FOUND:passive t=CAR
lower case | sam took the money raised by the club | took:active a=sam; raised:reduced t=money a=club
hard-wrapped lines | The forms must be\\r\\nsigned by\\r\\na parent. | signed:passive t=forms a=parent
curly apostrophe | They’re being watched by the guards. | watched:passive t=They a=guards
's is or has | He's broken the window. | broken:active a=He t=window
's is or has | It's made in Norway. | made:passive t=It
get-passive | The postman got bitten by a dog. | bitten:passive t=postman a=dog
active get | My sister got a new job. | got:active a=sister t=job
question | Was the letter signed by the manager? | signed:passive t=letter a=manager
question | What did the children eat? | eat:active a=children t=What
have something done | We had the roof repaired by a builder. | repaired:reduced t=roof a=builder
prepositional passive | The children were looked after by an aunt. | looked:passive t=children a=aunt
by-phrase of time | The report must be finished by Thursday. | finished:passive t=report a=-
by-phrase of amount | The budget was reduced by 12%. | reduced:passive t=budget a=-
by-phrase of manner | The alarm was triggered by accident. | triggered:passive a=-
by-phrase of place | The van was parked by the gate. | parked:passive t=van a=-
shared auxiliary | The sheets were folded and stored in a chest. | stored:passive t=sheets
shared auxiliary | They have sold the farm and bought a boat. | bought:active a=They t=boat
mixed coordination | The pilot was rescued and returned home. | rescued:passive t=pilot
mixed coordination | He was born in Lyon and wrote six novels. | born:passive t=He; wrote:active a=He t=novels
control and raising | The door appears to have been opened by a key. | opened:passive t=door
control and raising | The union urged the workers to reject the deal. | reject:active a=workers t=deal
relative clause | The woman who founded the school has retired. | founded:active a=woman t=school
relative clause | I liked the house that they bought. | bought:active a=they t=house
clinical note | No tenderness noted on palpation. | noted:reduced t=tenderness
markdown | - Old backups are removed weekly\\n- The script writes a log | removed:passive t=backups; writes:active a=script
typo | The message was recived by the server. | recived:passive t=message a=server
unseen verb | The samples flurbinated by the machine were discarded. | flurbinated:reduced t=samples a=machine
garden path | The runners raced past the church and stopped. | raced:active a=runners
look-alike | The field is full of ragweed. | ragweed:no
stative adjective | My parents are very interested in birds. | interested:no
perfect | The thieves had emptied the safe by dawn. | emptied:active a=thieves t=safe
is gone | The pain is gone. | gone:no
used to | This key is used to open the shed. | used:passive t=key
used to | My aunt used to keep bees. | used:active; keep:active a=aunt t=bees
progressive | The road is being widened. | widened:passive t=road
be in another clause | The problem is that the driver ignored the sign. | ignored:active a=driver t=sign
quotes | "I was tricked," said the widow. | tricked:passive t=I; said:active a=widow
apposition | Larsen, the team's captain, was suspended by the league. | suspended:passive t=Larsen a=league
clausal complement | The doctor said the wound had been cleaned. | said:active a=doctor; cleaned:passive t=wound
usual voice | The charity, located in Cork, helps sailors. | located:reduced t=charity; helps:active a=charity
by-phrase of a noun | A novel by Austen was adapted for radio. | adapted:passive t=novel a=-
absolute | With the gates locked by the porter, nobody could leave. | locked:reduced t=gates a=porter
hidden agent | The walls were cleaned using steam. | cleaned:passive a=-; using:active a=- t=steam
fragment | Designed a new website for the library. | Designed:active t=website
fragment | Translated by a former student. | Translated:reduced a=student
gapping | Mia washed the cups, and Leo the plates. | washed:active a=Mia t=cups
gapping | Two rooms were painted in May, the rest in June. | painted:passive t=rooms
ditransitive | Students offered a place must reply within a week. | offered:reduced r=Students t=place; reply:active a=Students
main verb like a noun | Pilots trained abroad lack licences. | trained:reduced t=Pilots; lack:active a=Pilots t=licences
clinical note | Patient examined and discharged by registrar. | examined:reduced t=Patient; discharged:reduced a=registrar
shared auxiliary | The cells were fixed, then stained. | stained:passive t=cells
state | We got lost in the woods. | lost:no
by-phrase of place | The town was flooded by the river. | flooded:passive a=river
main verb like a noun | Of the ninety interviewed last week, only a few support the plan. | interviewed:reduced t=ninety; support:active t=plan
progressive | The rules being drafted today cover fishing. | drafted:passive t=rules; cover:active a=rules t=fishing
be in another clause | Whatever the noise was stopped at midnight. | stopped:active
relative clause | The film the critics praised lost money. | praised:active a=critics t=film; lost:active a=film
state with an agent | The mayor said she was alarmed by the figures. | alarmed:passive t=she a=figures
far agent | The bridge was destroyed in a night raid by the rebels. | destroyed:passive t=bridge a=rebels
no object | The baby slept all afternoon. | slept:active a=baby t=-
"""  # noqa: E501
VOICES = {"active": "active", "passive": "passive", "reduced": "reduced_passive"}
ROLES = {"a": "agent", "t": "theme", "r": "recipient"}
LINES = [line.split(" | ") for line in CASES.strip().split("\n")]


@pytest.mark.parametrize(("kind", "text", "verbs"), LINES, ids=[line[0] for line in LINES])
def test_construction(nlp, kind, text, verbs):
    doc = nlp(text.replace("\\r", "\r").replace("\\n", "\n"))
    for expected in verbs.split("; "):
        head, *roles = expected.split()
        word, voice = head.split(":")
        verb = next(token for token in doc if token.text == word)
        if voice == "no":
            assert not verb._.is_passive
        else:
            assert verb._.voice == VOICES[voice]
        for role, held in (role.split("=") for role in roles):
            span = verb._.get(ROLES[role])
            assert (span is None) if held == "-" else held in [token.text for token in span or ()]


def test_an_event_has_the_same_roles_in_every_voice(nlp):
    for text in (
        "The rebels kidnapped the workers.",
        "The workers were kidnapped by the rebels.",
        "The workers kidnapped by the rebels are safe.",
    ):
        frame = nlp(text)._.frames[0]
        assert frame.lemma == "kidnap"
        assert frame.role("agent").text.lower() == "the rebels"
        assert frame.role("theme").text.lower() == "the workers"


def test_a_span_covers_its_coordination_and_drops_its_preposition(nlp):
    [frame] = nlp("The chairs and tables were painted by Anna and her brother.")._.frames
    assert frame.role("theme").text == "The chairs and tables"
    assert frame.role("agent").text == "Anna and her brother"
    assert [(a.surface, a.active) for a in frame.arguments] == [("subject", "object"), ("by", "subject")]


def test_a_span_stops_before_the_next_past_tense(nlp):
    frames = nlp("Led a team and increased sales.")._.frames
    assert [frame.role("theme").text for frame in frames] == ["a team", "sales"]


def test_a_misspelt_role_is_not_taken_for_an_empty_one(nlp):
    with pytest.raises(ValueError, match="Unknown role 'agnet'"):
        nlp("Anna painted it.")._.frames[0].role("agnet")


@pytest.mark.parametrize(
    ("text", "negated"),
    [("The bill was paid.", False), ("The bill wasn't paid.", True), ("He never paid the bill.", True)],
)
def test_negation(nlp, text, negated):
    assert nlp(text)._.frames[0].negated is negated


@pytest.mark.parametrize(
    ("text", "lemma"),
    [("She found a coin.", "find"), ("They founded a club.", "found"), ("It was glorbified.", "glorbify")],
)
def test_lemma(nlp, text, lemma):
    assert nlp(text)._.frames[0].lemma == lemma
