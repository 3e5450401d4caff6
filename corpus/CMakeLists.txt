clhunt_library(corpus FOLDERS . api formats LINK fmt::fmt)
