"""What any program needs: files, encodings, workers, progress, extras and the model folder."""
