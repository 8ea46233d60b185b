- id: acronymist
  name: acronymist
  description: Report undefined, unused and inconsistent acronyms.
  entry: acronymist check
  language: python
  files: (?i)\.(md|markdown|tex)$
  # The chapters of one LaTeX document must reach one process, which then reads it once.
  require_serial: true
