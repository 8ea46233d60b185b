"""Long forms outside English, whose letters need not spell the short form."""
