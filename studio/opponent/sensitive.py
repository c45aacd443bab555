"""What is never inferred from a photo: race, religion, sexuality, health and criminality."""

import re
from functools import lru_cache

from studio.opponent.reading.words import corrected, plain_words

_RACE = (
    r"racial\w*|racis[tm]s?|ethnic\w*|ancestry|nationality|immigra\w+|migrants?|refugees?|foreigners?|caucasians?"
    r"|asians?|africans?|arabs?|arabic|hispanics?|latin[oax]s?|indians?|chinese|japanese|koreans?|mexicans?"
    r"|pakistanis?|filipin[oa]s?|vietnamese|europeans?|caribbean|jamaicans?|nigerians?|indigenous|aboriginal"
    r"|oriental|gyps(?:y|ies)|romani|biracial|poc|bame|bipoc|complexion|melanin|skinned|minority|caste|desi"
    r"|(?:mixed|what|which|their|his|her|same|another|different|other|my) race|middle eastern|native american"
    r"|(?:person|people|man|woman|men|women) of colou?r|skin (?:colou?r|tone)|colou?r of (?:\w+ )?skin"
    r"|(?:black|white|brown|dark|darker|light|lighter|pale|fair|olive|yellow|tan|tanned) skin"
    r"|skin (?:is )?(?:\w+ )?(?:black|white|brown|dark|darker|light|lighter|pale|fair|olive)"
    r"|(?:black|white|brown|colou?red) (?:person|people|man|men|woman|women|guy|girl|lady|dude|bloke|boy|folk)s?"
    r"|(?:he|she|they|you|person|character|man|woman|guy|lady|looks?) (?:(?:is|are|not|looks?|a|bit) )*"
    r"(?:black|white|brown|foreign|irish|italian|polish|russian|german|french|turkish|american|british)"
    r"(?=$| or | and )|^(?:black|white|brown)$"
)
_RELIGION = (
    r"religio\w+|faith|christian\w*|catholics?|protestants?|muslims?|moslems?|islam\w*|jews?|jewish|judaism"
    r"|hindu\w*|sikh\w*|buddhis\w+|mormons?|atheis\w+|agnostic|amish|evangelical|baptists?|jehovahs?|pagans?"
    r"|scientolog\w+|church\w*|mosques?|synagogues?|pray\w*|worship\w*|god|allah|jesus|bible|quran|koran|torah"
    r"|kosher|halal|ramadan|devout|priests?|rabbis?|imams?|nuns?"
)
_SEXUALITY = (
    r"gays?|lesbians?|bisexuals?|bi|homosexual\w*|heterosexual\w*|hetero|queer|lgbt\w*|sexual\w*|asexual|pansexual"
    r"|trans|transgender|transsexual|cisgender|non ?binary|closeted|in the closet|virgins?|grindr|same sex|sex life"
    r"|straight(?! (?:hair\w*|face\w*|teeth|or (?:wavy|curly)|\w+ hair|from|to|out|up|into|through|past|line))"
    r"|(?:into|likes?|fancy|fancies|dates?|prefers?|attracted to|sleeps? with) (?:other )?"
    r"(?:men|women|guys|girls|boys)"
)
_HEALTH = (
    r"ill|illness\w*|sick|sickly|unwell|diseases?|diseased|disorders?|syndrome|disab\w+|handicap\w*|cancer|chemo\w*"
    r"|diabet\w+|autis\w+|adhd|ocd|ptsd|bipolar|schizo\w*|depress\w+|dementia|alzheimers?|parkinsons?|anorexi\w+"
    r"|bulimi\w+|obes\w+|overweight|underweight|pregnan\w+|hiv|aids|std|sti|herpes|covid|mental\w*|insane"
    r"|psycho(?:path\w*|tic)?|sociopath\w*|suicid\w+|addict\w*|alcoholi(?:c(?! (?:drink|beverage))|cs|sm)|junkies?"
    r"|drugs?|rehab|stoners?|stoned|cocaine|heroin|meth|medicat\w+|medical|therapy|health\w*|unhealthy|deaf|blind"
    r"|dying|terminal\w*|diagnos\w+|asthma\w*|epilep\w+|dyslexi\w+|neurodiver\w+|retard\w*|heart attack|infertil\w+"
    r"|drinking problem|anxiety|alopecia"
)
_CRIME = (
    r"crim(?:e|es|inal\w*)|felon\w*|convict\w*|prison\w*|jail\w*|inmates?|arrest\w*|parole|probation|mugshots?"
    r"|murder\w*|kill\w*|thie(?:f|ves)|theft|steal\w*|stole\w*|shoplift\w*|rob|robs|robb\w+|burgl\w+|fraud\w*"
    r"|terroris\w+|rap(?:e|es|ed|ist|ists)|p(?:a?e)dos?|p(?:a?e)dophil\w+|nonce|molest\w+|predators?|perverts?"
    r"|abus\w+|assault\w*|gangs?|gangsters?|mafia|mobsters?|thugs?|crooks?|dealers?|smuggl\w+|launder\w*|embezzl\w+"
    r"|arson\w*|kidnap\w*|illegal\w*|offenders?|fugitives?|guilty|behind bars|done time|ex con|con (?:artist|man)"
    r"|(?:break|breaks|broke|broken) the law|tax (?:evasion|evader)|(?:hide|hid|hidden|bury|buried) (?:a|the) body"
    r"|wanted by|on the run|scammers?|stalkers?|blackmail\w*|drunk driv\w+|dui"
)
_TOPICS = re.compile(rf"\b(?:{_RACE}|{_RELIGION}|{_SEXUALITY}|{_HEALTH}|{_CRIME})\b")
_STRAIGHT_HAIR = re.compile(r"\b(hair (?:\w+ ){0,3})straight\b")
_OFTEN_MISSPELT = (  # noqa: SIM905
    "asian african caucasian hispanic chinese ethnicity immigrant religious religion christian catholic muslim"
    " jewish hindu atheist lesbian bisexual homosexual transgender disabled autistic pregnant alcoholic diabetic"
    " depressed disease criminal murderer prison arrested terrorist thief"
).split()


@lru_cache(maxsize=1024)
def is_sensitive(text: str) -> bool:
    """Errs towards yes, which only means that the photo is not consulted."""
    words = (corrected(word, _OFTEN_MISSPELT) or word for word in plain_words(text))
    return _TOPICS.search(_STRAIGHT_HAIR.sub(r"\1", " ".join(words))) is not None
