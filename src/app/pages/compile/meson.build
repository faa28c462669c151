app_sources += files('lg-compile-page.c')
app_pages += 'compile'
