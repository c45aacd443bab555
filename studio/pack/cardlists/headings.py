"""The words that people put at the top of a column."""

import re

_CARDS = re.compile(
    r"((your|the|our|my|party|roast|card|question)[ _-]?)?"
    r"(cards?|questions?|texts?|prompts?|roasts?|jokes?|judge?ments?|statements?|messages?|fragen?|karten?"
    r"|preguntas?|tarjetas?|cartas?|cartes?|texte|texto|testo|tekst|domand[ae]|perguntas?|vraag|vragen"
    r"|kaart(en)?|pytani[ae]|fråga|frågor|spørsmål|вопросы?|карточк[аи]|текст|質問|问题|問題|질문)"
)
_AUTHORS = re.compile(
    r"(your |first )?name|authors?|by|from|who|sender|(written|added|submitted|suggested)[ _]by|autor|auteur"
    r"|autore|nombre|nome?|naam|von|автор|имя"
)
_OTHERS = re.compile(
    r"#|id|nr|number|time ?stamp|date|time|votes?|score|rating|notes?|comments?|category|tags?|type|status"
    r"|e-?mail( address)?|datum|zeitstempel|notiz|fecha|marca temporal|horodateur|№"
)
_DECORATION = re.compile(r"\s*[(\[][^()\[\]]*[)\]]$")
_LONGEST = 40


def _is(pattern: re.Pattern[str], cell: str) -> bool:
    return len(cell) <= _LONGEST and bool(
        pattern.fullmatch(_DECORATION.sub("", cell.lower()).strip(" :*.\t"))
    )


def names_cards(cell: str) -> bool:
    return _is(_CARDS, cell)


def names_authors(cell: str) -> bool:
    return _is(_AUTHORS, cell)


def is_heading(cell: str) -> bool:
    return names_cards(cell) or names_authors(cell) or _is(_OTHERS, cell)
