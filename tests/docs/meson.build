docs_env = test_env + {'LOADGATE_BUILD': meson.project_build_root()}

test('docs-reference', python, args: files('test_reference.py'), suite: 'docs', env: docs_env, depends: cli, timeout: 300)
test('docs-examples', postgres_dep.found() ? find_program('../support/with-postgres') : find_program('env'),
  args: [python.full_path(), files('test_examples.py')],
  suite: 'docs',
  env: docs_env,
  depends: cli,
  timeout: 300,
)
