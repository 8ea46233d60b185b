"""Patterns that define several short forms at once, or share words between long forms."""

import re

from acronymist.identify.core.scan import clause_start, cue_word_end, is_capital
from acronymist.identify.core.site import COORDINATED, SHARED_WORDS, Site
from acronymist.identify.patterns.short_forms import is_short_form, site_before
from acronymist.identify.patterns.wording import BracketWording

_MAX_SHARED_WORDS = 4
_MAX_MEMBERS = 5

_WORD = re.compile(r"[^\s,;()\[\]]+")
_WORDS_THAT_FOLLOW = re.compile(rf"(?:\s[^\W\d_][\w-]{{1,30}}){{1,{_MAX_SHARED_WORDS}}}")


def propose_coordinated(
    text: str, opening: int, closing: int, wording: BracketWording, sites: list[Site]
) -> None:
    """Add sites for `heart rate and blood pressure (HR and BP)`."""
    if not _may_list_short_forms(text, opening + 1, closing, wording):
        return
    shorts = _short_forms_in(text, opening + 1, closing, wording)
    if not 2 <= len(shorts) <= _MAX_MEMBERS:
        return
    final = site_before(text, COORDINATED, *shorts[-1], opening)
    start = clause_start(text, final.end, 6 * len(shorts))
    joints = list(wording.joint.finditer(text, start, final.end))[-len(shorts) - 1 :]
    if len(joints) < len(shorts) - 1:
        return
    last_member = [word.start() for word in _WORD.finditer(text, joints[-1].end(), final.end)]
    proposed = [final]
    for number, short in enumerate(shorts[:-1]):
        # A long form may hold an "and" of its own, so its end can be an earlier joint.
        expected = len(joints) - (len(shorts) - 1) + number
        for joint in joints[max(0, expected - 1) : expected + 1]:
            proposed.append(site_before(text, COORDINATED, *short, joint.start()))
            for shared in last_member[1:][-_MAX_SHARED_WORDS:]:
                if _gives_a_letter(text, proposed[-1], shared):
                    sites.append(_completed(proposed[-1], shared, final.end))
    first_member = site_before(text, COORDINATED, *shorts[-1], joints[1 - len(shorts)].start())
    if len(last_member) <= 2:
        ends = [joint.start() for joint in joints[len(joints) + 2 - len(shorts) :]] + [final.end]
        for short, joint, end in zip(shorts[1:], joints[1 - len(shorts) :], ends, strict=True):
            _add_shared_head(text, short, first_member, (joint.end(), end), sites)
    for site in proposed:
        site.other_items = len(shorts) - 1
        site.is_announced = True
    sites += proposed


def _may_list_short_forms(text: str, start: int, end: int, wording: BracketWording) -> bool:
    """Say whether there are two capitals, and a joint may follow the first word."""
    joined = False
    capitals = 0
    for index in range(start, end):
        character = text[index]
        if "a" <= character <= "z":
            continue
        if character in "=<>%":
            return False
        capitals += is_capital(character)
        if character in "/,;":
            joined = True
        elif not joined and character.isspace() and not text[index + 1].isspace():
            if text[index + 1] not in wording.joint_initials:
                return False
            joined = True
    return joined and capitals >= 2 and end - start >= 5


def _short_forms_in(
    text: str, start: int, end: int, wording: BracketWording
) -> list[tuple[int, int]]:
    """Return the members of `HR, RR and BP, respectively`, or none if one is no short form."""
    if text.endswith(wording.respectively_ends, start, end):
        respectively = wording.respectively.search(text, start, end)
        end = respectively.start() if respectively else end
    members = []
    for joint in wording.member_joint.finditer(text, start, end):
        if not _is_member(text, start, joint.start()):
            return []
        members.append((start, joint.start()))
        start = joint.end()
    return [*members, (start, end)] if _is_member(text, start, end) else []


def _is_member(text: str, start: int, end: int) -> bool:
    if not is_short_form(text, start, end):
        return False
    form = text[start:end]
    return not (" " in form or form.islower() or (form[1:].isalpha() and form[1:].islower()))


def propose_shared_words(
    text: str, site: Site, opening: int, closing: int, wording: BracketWording, sites: list[Site]
) -> None:
    """Add sites for a bracket that is one of a series whose long forms share words."""
    if site.extra_words or site.start >= site.end:
        return
    following = None
    if _may_be_joint(text, closing + 1, wording) and _opens_soon(text, closing):
        following = wording.members_that_follow.match(text, closing + 1)
    if following:
        # systolic (SBP) and diastolic blood pressure (DBP)
        starts = [word.start() for word in _WORD.finditer(text, *following.span(1))]
        for shared in starts[1:][-_MAX_SHARED_WORDS:]:
            if _gives_a_letter(text, site, shared):
                sites.append(_completed(site, shared, following.end(1) - 1))
    earlier = _closing_before(text, opening)
    in_series = (
        earlier >= 0
        and (text[earlier + 1] == ";" or _may_be_joint(text, earlier + 1, wording))
        and wording.joint.match(text, earlier + 1) is not None
    )
    if following or in_series:
        # scanning (SEM) and transmission (TEM) electron microscopy
        tail = _WORDS_THAT_FOLLOW.match(text, following.end() if following else closing + 1)
        if tail and _gives_a_letter(text, site, tail.start() + 1):
            for word in _WORD.finditer(text, *tail.span()):
                sites.append(_completed(site, tail.start() + 1, word.end()))
    # The member's own part is one word, after a comma or a joint.
    is_brief = in_series and text.count(" ", earlier, site.end) <= 2
    if is_brief and (before := wording.member_before.search(text, max(0, opening - 70), site.end)):
        # interleukin 1 (IL-1) and 6 (IL-6)
        short = (site.short_start, site.short_end)
        head = site_before(text, SHARED_WORDS, *short, before.start())
        _add_shared_head(text, short, head, before.span(1), sites)


def _gives_a_letter(text: str, site: Site, word_start: int) -> bool:
    """Say whether a word's initial is in the short form, after its first letter."""
    return text[word_start].lower() in text[site.short_start + 1 : site.short_end].lower()


def _may_be_joint(text: str, index: int, wording: BracketWording) -> bool:
    """Rule out cheaply most of what is no joint."""
    if index + 3 >= len(text):
        return False
    if not text[index].isspace():
        return text[index] in ",-"
    starts = wording.joint_starts
    return starts.has(text, index + 1, cue_word_end(text, index + 1))


def _opens_soon(text: str, closing: int) -> bool:
    """Say whether another bracket opens a few words after `closing`."""
    index = closing + 1
    limit = min(len(text) - 1, closing + 90)
    while index < limit and text[index] not in "([;:":
        index += 1
    return text[index] in "(["


def _closing_before(text: str, opening: int) -> int:
    """Return where a bracket closes a few words before `opening`, or -1."""
    for index in range(opening - 1, max(-1, opening - 46), -1):
        if text[index] in ")]":
            return index
    return -1


def _completed(site: Site, shared_start: int, shared_end: int) -> Site:
    completed = Site(SHARED_WORDS, site.short_start, site.short_end, site.start, site.end)
    completed.joined_start = shared_start
    completed.joined_end = shared_end
    return completed


def _add_shared_head(
    text: str, short: tuple[int, int], head: Site, own: tuple[int, int], sites: list[Site]
) -> None:
    """Add a site at which the words `own` take the place of the last word of `head`."""
    end = max(text.rfind(mark, head.start, head.end) for mark in " -")
    if end > head.start:
        site = Site(SHARED_WORDS, *short, head.start, end + (text[end] == "-"))
        site.joined_start = own[0] + (text[own[0]] == "-")
        site.joined_end = own[1]
        site.owns_joined = True
        sites.append(site)
