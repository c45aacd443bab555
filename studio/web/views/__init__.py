"""One blueprint a module, named `bp`. The app registers every module here."""
