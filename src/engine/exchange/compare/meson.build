engine_sources += files('lg-compare.c')
