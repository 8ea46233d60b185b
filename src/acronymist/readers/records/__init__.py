"""Files of many records, which stream: tables, JSON, PubMed and BioC."""
