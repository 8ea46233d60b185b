"""What is done with analyses, a folder for each job. Guessing and counting serve several."""
