"""Making models from recipes, a folder for each kind. Only this package imports torch."""
