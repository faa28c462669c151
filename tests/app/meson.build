# What the window has that needs no display.
test('app-worker',
  executable('test-app-worker', 'test-worker.c', dependencies: app_dep),
  suite: 'engine',
  env: test_env,
  protocol: 'tap',
)
test('app-setting-words',
  executable('test-app-setting-words', 'test-setting-words.c', dependencies: app_dep),
  suite: 'engine',
  env: test_env,
  protocol: 'tap',
)
