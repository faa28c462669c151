engine_sources += files(
  'lg-pipeline-job.c',
  'lg-pipeline-project.c',
  'lg-pipeline-relations.c',
  'lg-pipeline-xml.c',
  'lg-pipeline.c',
)
