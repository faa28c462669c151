app_sources += files('lg-help-window.c', 'lg-markdown.c')
