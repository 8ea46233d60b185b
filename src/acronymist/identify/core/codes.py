"""The sizes of the arrays that the hot loops work on, and the codes in them.

They have a module of their own because a compiled module's constants cannot be imported.
"""

MAX_WORDS = 48
MAX_LETTERS = 480
MAX_SHORT_LETTERS = 24
MAX_SHORT_LENGTH = 26
MAX_FEATURES = 160
TREE_DEPTH = 6

# Leaves are stored in whole steps of a log-odds, so that every machine sums them alike.
STEPS_PER_LOGIT = 4096

# A long form lies within this many characters of its short form, which keeps time linear.
REACH = 300

# Where a letter stands in its word.
INNER = 0
BOUNDARY = 1  # a capital inside a word, or a change between letters and digits
INITIAL = 2

# What stands between a word and the one before it; the last that applies counts.
SPACE = 0
HYPHEN = 1
SYMBOL = 2
QUOTE = 3
BRACKET = 4
COMMA = 5
EDGE = 6

# The roles of words; those from ARTICLE on are function words.
CONTENT = 0
NUMBER = 1
ARTICLE = 2
LINK = 3
CONJUNCTION = 4
CLAUSE = 5

# What a noun stands for, where that bears on a long form.
THING = 0
BODY = 1  # "Department"
PEOPLE = 2  # "reviewers"
