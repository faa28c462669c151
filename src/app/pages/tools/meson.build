app_sources += files('lg-tools-page.c')
app_pages += 'tools'
