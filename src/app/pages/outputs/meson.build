app_sources += files('lg-output-files.c', 'lg-outputs-page.c')
app_pages += 'outputs'
