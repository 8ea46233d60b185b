"""The sizes and constants on which the network's training and its decoder must agree."""

from acronymist.generation.symbols import ALPHABET, SYMBOLS, WAYS

# Stands for a probability of zero, whose logarithm and reciprocal must stay finite.
TINY = 1e-30
# Scores are clipped, so that a product of two weights fits a 32-bit float.
MAX_SCORE = 25.0
# Keeps the product of two learned vectors as tame as a single output.
DAMPING = 0.25
# Training starts from cheap skips and rare insertions.
SKIP_BIAS, INSERTION_BIAS = -2, -4

# Jumps are numbered by the letters that they go inside a word, and after those by the words.
LETTERS_BACK, LETTERS_ON, WORDS_BACK, WORDS_ON = 2, 6, 3, 4
SAME_WORD = LETTERS_BACK + 1 + LETTERS_ON + WORDS_BACK
_JUMPS = SAME_WORD + 1 + WORDS_ON

KEY_WIDTH, LINK_WIDTH = 32, 16
# One layer gives a letter's key, its score for each way, the cost of skipping it, its score for
# each jump from it, and its vectors as the origin and as the target of a move.
LETTER_HEADS = [KEY_WIDTH, WAYS, 1, _JUMPS, LINK_WIDTH, LINK_WIDTH]
# One gives the decoder's query for each way, its score for copying each symbol, for using a letter
# again, for using a word again, and for inserting each symbol.
DECODER_HEADS = [WAYS * KEY_WIDTH, SYMBOLS, 1, 1, len(ALPHABET)]
