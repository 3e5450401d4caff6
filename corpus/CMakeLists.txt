clhunt_library(corpus FOLDERS . formats LINK fmt::fmt)
