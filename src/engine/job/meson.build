engine_sources += files(
  'lg-job-paths.c',
  'lg-request.c',
)
subdir('pipeline')
subdir('recorded')
subdir('related')
subdir('run')
subdir('sources')
subdir('stages')
subdir('state')
subdir('validate')
