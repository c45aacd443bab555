"""WhatsApp exports from Android and iPhone, and lines copied from WhatsApp Web.

Dates are recognised by their shape and never parsed, so their order and language do not matter.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from studio.pack.cardlists.values import CardList, Line
from studio.pack.text import counted, tidy

_MARK = "\u200e"
_DIRECTION = "\u200e\u200f\u202a-\u202e\u2066-\u2069\u061c\ufeff"
_STEP = rf"[{_DIRECTION}]?[./\-年月년월]\s?"
_MONTH = r"[^\W\d_]{3,10}\.?"
_DATE = (
    rf"(?:\d{{1,4}}{_STEP}\d{{1,2}}{_STEP}\d{{1,4}}"
    rf"|\d{{1,2}}\.?[\s/-](?:de\s)?{_MONTH}[\s/-](?:de\s)?\d{{2,4}}|{_MONTH}\s\d{{1,2}},?\s\d{{4}})"
)
_SHORT_DATE = rf"(?:{_DATE}|\d{{1,2}}[./-]\d{{1,2}})"
_TIME = r"\d{1,2}(?:[:.]|\s?h\s?)\d\d(?:[:.]\d\d)?"
# Commas, "PM", "p. m.", "um", "午後", "in the evening".
_WORDS = r"[^\d\[\]:\-–]{0,18}?"
_STAMP = re.compile(
    rf"[{_DIRECTION}\s]{{0,8}}(?:"
    rf"\[[{_DIRECTION}]?(?:{_SHORT_DATE}{_WORDS}{_TIME}{_WORDS}|{_WORDS}{_TIME}{_WORDS}{_SHORT_DATE}{_WORDS})\]\s?"
    rf"|(?:{_DATE}{_WORDS}{_TIME}{_WORDS}|{_TIME}{_WORDS}{_DATE})\s[-–]\s"
    rf"|{_DATE},?\s{_TIME}(?:\s[AaPp][Mm])?:\s)"
)
_AUTHOR = re.compile(r"(.{1,80}?)(?::\s|：|:$)")
_QUOTE = re.compile('["“”„«»]')
_EVENT = re.compile(r" (changed (the|this|their) |created (the )?group |pinned a message)")
_EDITED = re.compile(
    r"<[^<>]{0,40}(edit|bearbeitet|modifi|bewerkt|redig"
    r"|düzenle|edytow|измен|編集|编辑|編輯|수정|تعديل)[^<>]{0,30}>\s*$",
    re.IGNORECASE,
)
_ATTACHMENT = re.compile(
    rf"[{_DIRECTION}]?(<(?=[^<>]*[ \u0e00-\ud7ff])[^\W\d][^<>]{{2,200}}>"
    r"|.{1,200}\.(jpe?g|png|webp|gif|heic|mp[34]|mov|opus|m4a|aac|ogg|pdf|vcf|zip|txt|csv|docx?|xlsx?|pptx?)"
    r" \([^()\d]{4,30}\))\s*"
)
_NOT_WRITTEN = re.compile(
    r"(null|(image|video|audio|sticker|gif|document|contact card|video note) omitted"
    r"|missed (voice|video) call"
    r"|waiting for this message.*|live location shared|[^\s:]{2,20}: https?://maps\.\S+|https?://\S+"
    r"|this message was deleted( by admin.*)?|you deleted this message( as admin)?"
    r"|messages and calls are end-to-end encrypted.*"
    r"|diese nachricht wurde gelöscht|du hast diese nachricht gelöscht|se eliminó este mensaje"
    r"|este mensaje fue eliminado|eliminaste este mensaje|ce message a été supprimé"
    r"|vous avez supprimé ce message|questo messaggio è stato eliminato|hai eliminato questo messaggio"
    r"|mensagem apagada|es[st]a mensagem foi apagada|você apagou es[st]a mensagem|dit bericht is verwijderd"
    r"|(u hebt|je hebt) dit bericht verwijderd|ta wiadomość została usunięta|bu mesaj silindi"
    r"|pesan ini (telah )?dihapus|(данное |это )?сообщение удалено|вы удалили (данное|это) сообщение"
    r"|このメッセージは削除されました|此消息已删除|삭제된 메시지입니다|تم حذف هذه الرسالة)[.。]?",
    re.IGNORECASE,
)
_POLL = re.compile(r"(POLL|UMFRAGE|ENCUESTA|SONDAGE|SONDAGGIO|ENQUETE|PEILING|EVENT):")
_SAMPLE_LINES = 60


def read_chat(lines: list[str]) -> CardList | None:
    """The messages that people wrote, oldest first, or `None` if this is no chat."""
    if not _is_chat(list(islice(filter(str.strip, lines), _SAMPLE_LINES))):
        return None
    start = next(index for index, line in enumerate(lines) if _STAMP.match(line))
    written, skipped = [], 0
    for first, rest, flagged in _messages(lines[start:]):
        if line := _written(first, rest, flagged):
            written.append(line)
        else:
            skipped += 1
    # A copy that starts in the middle of a message has text but no author.
    lead = [Line(text) for text in map(tidy, lines[:start]) if text]
    what = "photo, link or system message" if skipped == 1 else "photos, links and system messages"
    notes = [f"Left out {skipped:,} {what}."] if skipped else []
    if lead:
        notes.append(f"Kept {counted(len(lead), 'line')} from above the first message.")
    return CardList("chat", lines=(*lead, *written), notes=tuple(notes))


def _is_chat(sample: list[str]) -> bool:
    stamps = [(index, found) for index, line in enumerate(sample) if (found := _STAMP.match(line))]
    if not stamps:
        return False
    authored = sum(1 for index, found in stamps if _AUTHOR.match(sample[index], found.end()))
    return authored > 1 or (stamps[0][0] == 0 and (authored > 0 or len(stamps) > 1))


def _messages(lines: list[str]) -> Iterator[tuple[str, list[str], bool]]:
    """Each message's first line after the date, its other lines, and whether it is flagged as media."""
    message: tuple[str, list[str], bool] | None = None
    for line in lines:
        if stamp := _STAMP.match(line):
            if message:
                yield message
            message = line[stamp.end() :], [], line.startswith(_MARK)
        elif message:
            message[1].append(line)
    if message:
        yield message


@lru_cache(maxsize=256)
def _person(name: str) -> str | None:
    """`None` where the colon belongs to a notice, as in: Ann changed the subject to "Plan: B"."""
    if len(_QUOTE.findall(name)) % 2 or _EVENT.search(name):
        return None
    return tidy(name).removeprefix("~").strip() or "Someone"


def _written(first: str, rest: list[str], flagged: bool) -> Line | None:
    found = _AUTHOR.match(first)
    author = _person(found[1]) if found else None
    if not found or not author:
        return None
    opening = first[found.end() :]
    if _ATTACHMENT.fullmatch(opening):
        opening = ""
    elif opening.startswith(_MARK) and not opening.startswith("@", 1):
        # An iPhone marks whatever it wrote itself, in every language.
        return None
    body = "\n".join([opening, *rest]) if rest else opening
    if flagged and _MARK in body:
        body = body.partition(_MARK)[0]
        if re.search(r"\.\w{2,4}( •)?\s*$", body[-20:]):
            return None
    if body.rstrip().endswith(">") and (edited := _EDITED.search(body, max(0, len(body.rstrip()) - 100))):
        body = body[: edited.start()]
    text = tidy(body)
    if not text or _NOT_WRITTEN.fullmatch(text) or (rest and _POLL.match(text)):
        return None
    return Line(text, author)
