"""Opening a model folder as whichever kind of tagger it holds."""

from os import PathLike

from acronymist.system.model_folder import BUNDLED, ModelFolder
from acronymist.tagging.encoder import EncoderTagger
from acronymist.tagging.ensemble import EnsembleTagger, read_ensemble
from acronymist.tagging.small import SmallTagger
from acronymist.tagging.tagger import KINDS, Tagger


def load_tagger(location: str | PathLike[str] | None = None) -> Tagger:
    """Load a small tagger, an encoder or an ensemble; with no location, the bundled tagger."""
    folder = ModelFolder.open(BUNDLED / "tagger" if location is None else location, *KINDS)
    if folder["kind"] == "encoder":
        return EncoderTagger(folder)
    if folder["kind"] == "ensemble":
        members, rule = read_ensemble(folder)
        return EnsembleTagger({name: load_tagger(path) for name, path in members.items()}, rule)
    return SmallTagger(folder)
