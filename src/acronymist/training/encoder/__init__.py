"""Fine-tuning language models as taggers, tuning them and exporting them."""
