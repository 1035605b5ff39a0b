"""The English words around a name that say whether it is a place, and what happens there."""

from ontokit.corpus.language import word_set

PROVINCES = word_set("emirate governorate krai oblast prefecture province state voivodeship")
DIVISIONS = PROVINCES | word_set("""
    borough canton county department district division municipality parish raion regency region
    republic territory
""")
SETTLEMENTS = word_set("city hamlet town village")

COMPASS = word_set("""
    north south east west northeast northwest southeast southwest
    north-east north-west south-east south-west
""")
OF_A_STATE = word_set("downstate upstate")
# "Northern Syria" is in Syria.
PARTS = (
    COMPASS
    | {f"{each}ern" for each in COMPASS}
    | word_set("central coastal downtown greater mainland metro rural suburban")
    | OF_A_STATE
)

# An adjective says where these are: "an Afghan village", but not "a Chinese restaurant".
TERRITORY = (
    SETTLEMENTS
    | DIVISIONS
    | word_set("""
    airport airspace alps area areas beach capital cities coast counties countryside court desert
    districts enclave governorates heartland island islands jail mainland mine mountains outskirts
    parliament part parts peninsula port ports prison provinces regions resort side soil states
    streets suburb suburbs territories towns township villages waters
    """)
)
# These are not in the place that they are named for: "the U.S. embassy", "the Syrian border".
ELSEWHERE = word_set("""
    aircraft airliner base bases boat border borders bound checkpoint consulate convoy embassies
    embassy ferry flight frontier mission plane ship style tanker train vessel
""")
# These act in their own town: "Houston police", "a Tulsa jury".
LOCAL_BODIES = word_set("""
    court deputies detectives firefighters judge jurors jury magistrate magistrates police
""")
# These usually are there: "Kabul University", but not "Memphis Street" or "the Houston Rockets".
FACILITIES = word_set("""
    airport cathedral college council court courthouse department fire harbor harbour hall hospital
    jail library office police port prison school schools station university valley zoo
""")

# A capital letter on these says nothing about a name.
GRAMMAR = word_set("""
    a about across after against also although an and around as at because before between both but
    by during for from he her his however i if in inside into it its last meanwhile near neither
    no now of off on or our outside over she since so some that the their then there these they this
    those throughout to today under until we what when where while who with within yesterday you
    monday tuesday wednesday thursday friday saturday sunday
""")
TITLES = word_set("""
    ambassador capt chief col coach detective dr gen general gov governor judge king lord lt mayor
    minister miss mr mrs ms officer president prime prince princess prof professor queen rep rev
    secretary sen senator sgt sheriff sir
""")
# Some small town has each of these names, which news nearly always uses for something else.
NOT_TOWNS = PARTS | word_set("""
    january february march april may june july august september october november december
    alps amazon andes arab arctic atlantic baltic caribbean caucasus christian christmas congress
    danube earth euphrates everest gulf himalaya himalayas islam jupiter kashmir korea kremlin
    kurdistan mars mediterranean nato nile pacific pentagon rhine sahara saturn taliban thames venus
""")
NOT_TOWNS |= {f"{each} coast" for each in (*COMPASS, "gulf")}
NOT_TOWNS |= {f"{each} sea" for each in ("black", "dead", "north", "red")} | {"middle east"}

# What follows these is a place, whatever else bears its name.
LOCATIVE = PARTS | word_set("across around in inside near outside throughout within")
SPEECH = word_set("added argued asked replied said says testified told wrote")

# What is done to a place on the spot. One that is "accused" may be far away.
ON_THE_SPOT = word_set("""
    annex attack batter besiege blockade bomb bombard capture conquer destroy devastate encircle
    engulf enter evacuate flood hit inundate invade invasion lash liberate occupation occupy overrun
    pound raid ravage reach recapture retake retook rock seize shake shell siege storm strike
    surround sweep target visit
""")
