engine_tests += ['model/test-config', 'model/test-diff', 'model/test-extraction', 'model/test-json', 'model/test-refusals', 'model/test-relations']

test('model-schema', python,
  args: files('test_schema.py'),
  suite: 'cli',
  env: test_env + {'LOADGATE_BUILD': meson.project_build_root()},
  depends: cli,
  timeout: 300,
)
