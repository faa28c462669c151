app_sources += files('lg-export-view.c', 'lg-import-list.c', 'lg-packages-page.c', 'lg-trial-window.c')
app_pages += 'packages'
