"""PDF: from words on pages to lines, and from lines to paragraphs."""
