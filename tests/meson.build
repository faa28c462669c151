python = find_program('/usr/bin/python3', 'python3')
test_env = {
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_DEBUG': 'fatal-warnings',
  'LANGUAGE': 'C',
  'LC_ALL': 'C.UTF-8',
  'PYTHONDONTWRITEBYTECODE': '1',
}

subdir('support')
with_postgres = find_program('support/with-postgres')

# Each folder adds 'FOLDER/test-NAME' to this list, for the program test-NAME.c in it.
engine_tests = []
subdir('value')
subdir('model')
subdir('read')
subdir('rules')
subdir('store')
subdir('report')
subdir('job')
subdir('exchange')
foreach path : engine_tests
  name = path.replace('/test-', '-').replace('/', '-')
  program = executable('test-' + name, path + '.c',
    dependencies: [engine_dep, support_dep] + engine_private_deps,
  )
  test(name, program, suite: 'engine', env: test_env, protocol: 'tap', timeout: 300)
  if path in dialect_tests
    test(name + '-postgres', with_postgres,
      args: program,
      suite: 'postgres',
      env: test_env + {'LOADGATE_TEST_DIALECTS': 'postgres'},
      protocol: 'tap',
      timeout: 300,
    )
  endif
endforeach

subdir('bench')
subdir('fuzz')
subdir('cli')
subdir('po')
subdir('install')
subdir('docs')
if get_option('app')
  subdir('app')
  subdir('gui')
endif
