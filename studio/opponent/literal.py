"""Tells a plain question about the picture from a roast line, by its grammar alone."""

import re

WHO = r"(?:he|she|they|it|you|(?:the|this|that|your|ur) (?:mystery )?+\w+)"
_PLACE = (
    r"(?:in|on|at|by|near|inside|outside|under|behind|beside|against|next to|in front of) (?:an?|the|some) .+"
    r"|indoors|outdoors|inside|outside|underwater"
)
# "Going to win" and "looking like trouble" are about the person, not the pose.
_POSE = r"(?!being|looking like|\w+thing)\w{2,}ing (?!to\b).+"
BODY = (
    r"(?:face|head|forehead|hair\w*|parting|eye|eyebrow|brow|lash|ear|nose|cheek|cheekbone|lip|teeth|jaw"
    r"|tooth|mouth|jawline|chin|neck|shoulder)s?"
)
_IS = re.compile(rf"(?:is|are) {WHO} ({_PLACE}|{_POSE})")
_HAS = re.compile(rf"(?:(?:do|does) {WHO} have|(?:has|have) {WHO} got) (.+ {BODY})")
_ITS = re.compile(rf"(?:is|are|do|does) (?:their|his|her|your|the) ((?:{BODY}|background|backdrop|wall) .+)")
_STATES = re.compile(rf"this (?:person|one) (?:is ({_PLACE}|{_POSE})|(wear|hold)s (.+)|has (.+ {BODY}))")
_THERE = re.compile(r"(?:is|are) there (.+ (?:behind \w+|in the (?:background|photo|picture)))")


def pictured(question: str) -> str | None:
    """The phrase to look for, where a lower-case question or card is about a place, a pose or the face."""
    question = question.rstrip("?!. ")
    if found := _IS.fullmatch(question):
        return found[1]
    if found := _STATES.fullmatch(question):
        doing, verb, what, feature = found.groups()
        return doing or (f"{verb}ing {what}" if verb else f"with {feature}")
    if found := _ITS.fullmatch(question):
        return f"with their {found[1]}"
    found = _HAS.fullmatch(question) or _THERE.fullmatch(question)
    return f"with {found[1]}" if found else None
