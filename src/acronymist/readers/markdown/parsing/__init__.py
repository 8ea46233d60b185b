"""From Markdown to tokens that know their place: markdown-it, its plugins and our own rules."""
