engine_sources += files(
  'lg-calendar.c',
  'lg-moment-format.c',
  'lg-moment-names.c',
  'lg-moment-spelling.c',
  'lg-number-spelling.c',
  'lg-number.c',
  'lg-scanner.c',
  'lg-spelling-messages.c',
  'lg-spelling.c',
  'lg-text.c',
  'lg-time-zone.c',
  'lg-type.c',
)
