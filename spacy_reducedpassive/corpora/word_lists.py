"""The closed classes of words that the labelling rules consult. Verbs and nouns are given as lemmas."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


RELATIVES = _words("who whom which that")
NEGATIONS = _words("not n't n’t never neither nor nt")
DEGREE_ADVERBS = _words("very so too quite rather extremely pretty somewhat fairly terribly")
# These have a participle after "be" but no passive.
INTRANSITIVES = _words(
    "appear arise arrive become belong come die disappear emerge exist fall go happen occur remain rise seem"
)
# Said of a person with no agent, these participles name a state: "I'm done", "we got lost".
STATES_OF_PEOPLE = _words("done finished headed lost stuck")
PERSONAL_PRONOUNS = _words("he i she we you")
LINKING_VERBS = _words("appear become feel grow look remain seem sound stay")
# These take an object that is also the subject of a bare verb after it.
SMALL_CLAUSE_VERBS = _words("find get have hear help keep leave let make need see want watch")
# Their only noun object is the hearer.
TELLING_VERBS = _words("ask assure inform notify promise remind teach tell warn")
# Their "to" phrase is a recipient, whatever it names.
GIVING_VERBS = _words(
    """accord administer allocate allot assign award bequeath cede concede dedicate deny disclose donate
    e-mail email entrust explain fax feed give grant hand issue lease lend loan mail offer owe pay
    pledge prescribe present promise provide recommend refund rent repay sell show submit supply teach tell"""
)
# Their "to" phrase is a recipient only if it names people.
SENDING_VERBS = _words(
    """bring convey deliver dispatch distribute forward pass post read relay report return send serve ship
    throw transfer transmit write"""
)
# These keep an object in the passive.
DITRANSITIVES = GIVING_VERBS | SENDING_VERBS | TELLING_VERBS | _words("afford allow charge deal fine spare")
# A relative clause on one of these usually says when, where or how.
ADVERBIAL_NOUNS = _words(
    "day evening extent hour manner minute moment month morning night place reason time way week year"
)
# After these a participle's silent subject is that of the main clause.
CONTROL_MARKERS = _words(
    "after although before by despite if in on once since though unless until upon when whenever while "
    "whilst without to order"
)
CONNECTIVE_PARTICIPLES = _words(
    "accord base compare concern consider couple follow give grant provide regard"
)
# What follows "by" as a time, an amount or a manner.
NON_AGENT_ENTITIES = _words("CARDINAL DATE MONEY ORDINAL PERCENT QUANTITY TIME")
NON_AGENT_NOUNS = _words(
    """% afternoon autumn dawn daybreak deadline dusk evening herself himself itself margin midday midnight
    morning myself nightfall noon now ourselves percent sunrise sunset themselves then today tomorrow tonight
    weekend yourself monday tuesday wednesday thursday friday saturday sunday"""
)
# The same with no article: "by accident", though not "by an accident".
NON_AGENT_IDIOMS = _words(
    """accident chance coincidence contrast default definition design e-mail email far fax force half hand
    mail means mistake name night phone post spring summer telephone virtue way winter"""
)
# The same with these articles.
NON_AGENT_PHRASES = frozenset(
    {("the", "end"), ("the", "time"), ("the", "way"), ("a", "factor"), ("a", "majority"), ("a", "third")}
)
