app_sources += files('lg-flow-page.c')
app_pages += 'flow'
