engine_tests += ['model/test-config', 'model/test-diff', 'model/test-extraction', 'model/test-gallery', 'model/test-json', 'model/test-refusals', 'model/test-relations']

complete_schema = executable('complete-schema', 'complete-schema.c', dependencies: engine_dep)

test('model-schema', python,
  args: files('test_schema.py'),
  suite: 'cli',
  env: test_env + {'LOADGATE_BUILD': meson.project_build_root()},
  depends: [cli, complete_schema],
  timeout: 300,
)
