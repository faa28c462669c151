man_dir = get_option('mandir') / 'man1'

if get_option('app')
  configure_file(
    input: 'loadgate.1.in',
    output: 'loadgate.1',
    configuration: {'VERSION': meson.project_version(), 'DOCS': docs_dir},
    install_dir: man_dir,
  )
endif

# It is written from the program's own --help.
if meson.can_run_host_binaries()
  installed_targets += custom_target(
    input: ['write_cli_page.py', 'loadgate-cli.1.in'],
    output: 'loadgate-cli.1',
    command: [find_program('python3'), '@INPUT@', cli, docs_dir, '@OUTPUT@'],
    install: true,
    install_dir: man_dir,
  )
endif
