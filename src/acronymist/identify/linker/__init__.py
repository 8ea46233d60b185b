"""The one model that decides which long form, if any, a short form is given."""
