cli_sources = files(
  'commands/lg-command-answer.c',
  'commands/lg-command-audit.c',
  'commands/lg-command-bind.c',
  'commands/lg-command-check.c',
  'commands/lg-command-commit.c',
  'commands/lg-command-compact.c',
  'commands/lg-command-compile.c',
  'commands/lg-command-copy.c',
  'commands/lg-command-diff.c',
  'commands/lg-command-export.c',
  'commands/lg-command-history.c',
  'commands/lg-command-import.c',
  'commands/lg-command-init.c',
  'commands/lg-command-jobs.c',
  'commands/lg-command-profile.c',
  'commands/lg-command-read.c',
  'commands/lg-command-report.c',
  'commands/lg-command-run.c',
  'commands/lg-command-sql.c',
  'commands/lg-command-suggest.c',
  'commands/lg-command-undo.c',
  'commands/lg-command-validate.c',
  'lg-cli.c',
  'lg-desktop.c',
  'lg-each.c',
  'lg-inspecting.c',
  'lg-interrupt.c',
  'lg-job-flags.c',
  'lg-job-outputs.c',
  'lg-output-paths.c',
  'lg-password-prompt.c',
  'lg-read-flags.c',
  'main.c',
  'print/lg-diff-view.c',
  'print/lg-json-output.c',
  'print/lg-progress-bar.c',
  'print/lg-result-view.c',
  'print/lg-row-printer.c',
  'print/lg-run-view.c',
  'print/lg-terminal.c',
)

soup_dep = dependency('libsoup-3.0', version: '>= 3.2', required: get_option('api'))
if soup_dep.found()
  api_dir = meson.project_source_root() / 'data' / 'api'
  cli_sources += files(
    'api/lg-api-call.c',
    'api/lg-api-jobs.c',
    'api/lg-api-queue.c',
    'api/lg-api-server.c',
    'api/lg-command-serve.c',
  )
  cli_sources += gnome.compile_resources('api-resources', api_dir / 'api.gresource.xml',
    c_name: 'lg_api',
    source_dir: api_dir,
  )
  install_data(api_dir / 'openapi.json', install_dir: get_option('datadir') / 'loadgate')
endif

cli = executable('loadgate-cli', cli_sources,
  c_args: soup_dep.found() ? ['-DLG_HAVE_API'] : [],
  dependencies: [engine_dep, soup_dep, dependency('threads')],
  install: true,
  install_rpath: engine_dir,
)
