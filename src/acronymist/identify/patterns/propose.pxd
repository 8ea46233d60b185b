from acronymist.identify.core.scan cimport scan
from acronymist.identify.patterns.brackets cimport propose_brackets
from acronymist.identify.patterns.cues cimport propose_cues
from acronymist.identify.patterns.lists cimport propose_lists
