app_sources += files('lg-start-page.c')
app_pages += 'start'
