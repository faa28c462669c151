cli_tests = [
  'basics',
  'cells',
  'check',
  'compact',
  'compile',
  'configure',
  'converted',
  'dialects',
  'due',
  'evidence',
  'exact_sql',
  'faults',
  'fixes',
  'fixtures',
  'formulas',
  'history',
  'incremental',
  'inputs',
  'layouts',
  'limits',
  'listed',
  'locale',
  'many',
  'near_duplicates',
  'packages',
  'placeholders',
  'previews',
  'project',
  'queries',
  'ranges',
  'read',
  'references',
  'reports',
  'run',
  'runs',
  'sheets',
  'standards',
  'subqueries',
  'surprises',
  'table_schema',
  'template',
  'terminal',
  'titles',
  'totals',
  'verdict',
  'waivers',
  'workbooks',
]
if soup_dep.found()
  cli_tests += 'api'
endif

foreach name : cli_tests
  test('cli-' + name, python,
    args: files('test_@0@.py'.format(name)),
    suite: 'cli',
    env: test_env + {'LOADGATE_BUILD': meson.project_build_root()},
    depends: [cli, catalogues],
    timeout: 300,
  )
endforeach

if odbc_dep.found()
  foreach name : postgres_dep.found() ? ['odbc', 'target'] : ['odbc']
    test('cli-' + name, find_program('../support/with-odbc'),
      args: [with_postgres.full_path(), files('../support/with-mariadb'), python.full_path(), files('test_@0@.py'.format(name))],
      suite: 'cli',
      env: test_env + {'LOADGATE_BUILD': meson.project_build_root()},
      depends: cli,
      timeout: 300,
    )
  endforeach
endif

if postgres_dep.found()
  foreach name : ['postgres', 'in_database']
    test('cli-' + name.replace('_', '-'), with_postgres,
      args: [python.full_path(), files('test_@0@.py'.format(name))],
      suite: 'cli',
      env: test_env + {'LOADGATE_BUILD': meson.project_build_root()},
      depends: cli,
      timeout: 300,
    )
  endforeach
endif
