"""Token taggers at run time: small ones, encoders and their ensembles."""
