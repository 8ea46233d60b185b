- id: acronymist
  name: acronymist
  description: Report undefined, unused and inconsistent acronyms.
  entry: acronymist check --named-only
  language: python
  files: (?i)\.(md|markdown|mdown|mkd|mdx|qmd|rmd|tex|ltx|rst|rest|adoc|asciidoc|ipynb|html?|xhtml|txt|docx)$
  exclude: (?i)(^|/)(requirements[^/]*|constraints|CMakeLists|robots|LICENSE)\.txt$
  # The pages of one work must reach one process, which then reads it once.
  require_serial: true
