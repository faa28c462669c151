app_sources += files('lg-compare-page.c')
app_pages += 'compare'
