"""AsciiDoc, as Asciidoctor reads it: the preprocessor, attributes, blocks, tables and macros."""
