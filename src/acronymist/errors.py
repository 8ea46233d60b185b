"""The errors that bad input causes. Anything else that is raised is a bug."""


class AcronymistError(Exception):
    """Base of every error whose message is meant for the user."""


class InputError(AcronymistError, ValueError):
    """A text, phrase, data file or recipe is not valid."""


class ReadError(InputError):
    """A file cannot be read as a document. The message names the file and the cause."""


class ModelError(AcronymistError):
    """A model folder is missing, damaged, or of a format that this release does not know."""


class MissingExtraError(AcronymistError, ImportError):
    """An optional dependency is not installed. The message gives the command that installs it."""
