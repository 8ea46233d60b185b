"""The main language that babel, polyglossia or the class's options give a document."""

from acronymist.lang.phrases import by_word

_CODES = by_word(
    {
        "ca": "catalan",
        "cs": "czech",
        "da": "danish",
        "de": "german ngerman austrian naustrian swissgerman nswissgerman",
        "el": "greek",
        "en": "english american british australian canadian UKenglish USenglish",
        "es": "spanish mexican",
        "fa": "persian farsi",
        "fi": "finnish",
        "fr": "french francais frenchb acadian canadien",
        "hu": "hungarian magyar",
        "it": "italian",
        "ja": "japanese",
        "ko": "korean",
        "nl": "dutch",
        "no": "norsk nynorsk norwegian",
        "pl": "polish",
        "pt": "portuguese portuges brazil brazilian",
        "ro": "romanian",
        "ru": "russian",
        "sv": "swedish",
        "tr": "turkish",
        "uk": "ukrainian",
        "vi": "vietnamese",
        "zh": "chinese",
    }
)


def language_among(options: list[str]) -> str:
    """Return the code of the language that `main=` names, else of the last one, if there is one."""
    pairs = [option.replace(" ", "").rpartition("=") for option in options]
    named = [value for key, _, value in pairs if key == "main"]
    names = named or [value for key, _, value in pairs if not key and value in _CODES]
    return _CODES.get(names[-1], "") if names else ""
