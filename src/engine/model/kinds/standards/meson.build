engine_sources += custom_target('lg-iso-tables.c',
  output: 'lg-iso-tables.c',
  command: [write_iso_tables, 'countries'],
  depend_files: [iso_codes / 'iso_3166-1.json', iso_codes / 'iso_639-2.json'],
  capture: true,
)
engine_sources += files(
  'lg-check-digits.c',
  'lg-internet.c',
  'lg-iso-codes.c',
  'lg-phone-numbers.c',
  'lg-postcodes.c',
  'lg-standards.c',
)
