app_sources += files('lg-audit-page.c')
app_pages += 'audit'
