engine_sources += files(
  'lg-report-supplier.c',
  'lg-report-workbook.c',
  'lg-supplier-guides.c',
  'lg-xlsx-parts.c',
  'lg-xlsx.c',
)
