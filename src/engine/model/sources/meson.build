engine_sources += files(
  'lg-connection.c', 'lg-odbc-address.c',
  'lg-dataset.c',
  'lg-policy.c',
  'lg-read-settings.c',
  'lg-schedule.c',
  'lg-source.c',
  'lg-strategy-needs.c',
)
