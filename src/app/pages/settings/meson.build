app_sources += files('lg-settings-page.c')
app_pages += 'settings'
